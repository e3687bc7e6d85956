//! Unpacking a zipped package, and keeping a package's links inside it.

use std::{
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::{Error, Result, error::At, files};

/// The most that an archive may unpack to.
const MAX_BYTES: u64 = 2 << 30;
const MAX_ENTRIES: usize = 50_000;

/// Unpacks an archive, and returns the folder in it that has `problem.yaml`.
pub(super) fn unpack(path: &Path) -> Result<(TempDir, PathBuf)> {
    let invalid = |reason: String| Error::invalid(path, reason);
    let broken = |error: zip::result::ZipError| invalid(format!("not a usable zip file: {error}"));
    let mut archive = ZipArchive::new(BufReader::new(File::open(path).at(path)?)).map_err(broken)?;
    if archive.len() > MAX_ENTRIES {
        return Err(invalid(format!("the archive has more than {MAX_ENTRIES} entries")));
    }
    // The reader refuses an entry that holds more than it declares.
    let mut size: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(broken)?;
        let name = entry.name().map_err(broken)?;
        if entry.enclosed_name().is_none() || name.starts_with('/') {
            return Err(invalid(format!("the entry {name:?} points outside the archive")));
        }
        size = size.saturating_add(entry.size());
    }
    if size > MAX_BYTES {
        return Err(invalid(format!("the archive unpacks to more than {} GiB", MAX_BYTES >> 30)));
    }
    let folder = files::scratch()?;
    archive.extract(folder.path()).map_err(broken)?;
    let mut candidates = [folder.path().to_owned()].into_iter().chain(files::entries(folder.path())?);
    let root = candidates.find(|candidate| !candidate.is_symlink() && super::is_package(candidate));
    Ok((folder, root.ok_or_else(|| invalid("the archive has no problem.yaml".into()))?))
}

/// Refuses a package that links to a file outside itself: a failed case would show that file.
pub(super) fn check_links(root: &Path, parts: &[&str]) -> Result<()> {
    let inside = fs::canonicalize(root).at(root)?;
    for part in parts.iter().map(|part| root.join(part)).filter(|part| part.exists()) {
        let below = files::files_below(&part)?.into_iter().map(|(_, path)| path);
        for path in [part.clone()].into_iter().chain(below) {
            if !fs::canonicalize(&path).at(&path)?.starts_with(&inside) {
                return Err(Error::invalid(path, "this is a link to a file outside the package"));
            }
        }
    }
    Ok(())
}
