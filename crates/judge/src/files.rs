//! Reading files as people save them, and listing folders.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};
use tempfile::TempDir;

use crate::{Error, Result, error::At};

/// How deep a package's folders may nest. It also ends a loop of symbolic links.
pub(crate) const MAX_DEPTH: usize = 16;

/// Reads a file of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || Error::invalid(path, format!("the file is larger than the limit of {} KiB", limit / 1024));
    let file = File::open(path).at(path)?;
    if file.metadata().at(path)?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).at(path)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads a text file of at most `limit` bytes, in UTF-8 or as its byte-order mark says, with Unix line ends.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(decode(&read_bytes(path, limit)?))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

/// Test data as [`decode`] gives it, except that bytes which are not UTF-8 are left alone.
pub(crate) fn clean(bytes: Vec<u8>) -> Vec<u8> {
    let marked = Encoding::for_bom(&bytes).is_some();
    if marked || bytes.contains(&b'\r') && str::from_utf8(&bytes).is_ok() { decode(&bytes).into() } else { bytes }
}

/// A folder's entries in order of name, without hidden ones. A folder that does not exist has none.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = fs::read_dir(folder).at(folder)?.map(|entry| Ok(entry.at(folder)?.path()));
    let mut paths = listing.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| !name(path).starts_with('.') && name(path) != "__MACOSX");
    paths.sort();
    Ok(paths)
}

/// Every file below a folder, in order of name, with its path from there.
pub(crate) fn files_below(root: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    let mut pending: Vec<_> = entries(root)?.into_iter().rev().map(|path| (name(&path), path)).collect();
    while let Some((relative, path)) = pending.pop() {
        if !path.is_dir() {
            found.push((relative, path));
        } else if relative.matches('/').count() < MAX_DEPTH {
            let children = entries(&path)?.into_iter().rev();
            pending.extend(children.map(|child| (format!("{relative}/{}", name(&child)), child)));
        } else {
            return Err(Error::invalid(path, format!("folders nest more than {MAX_DEPTH} deep")));
        }
    }
    Ok(found)
}

/// Writes a file below `folder`, making the folders between.
pub(crate) fn place(folder: &Path, relative: &str, contents: &[u8]) -> Result<PathBuf> {
    let path = folder.join(relative);
    if let Some(parent) = path.parent().filter(|&parent| parent != folder) {
        fs::create_dir_all(parent).at(parent)?;
    }
    fs::write(&path, contents).at(&path)?;
    Ok(path)
}

pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().unwrap_or_default().to_string_lossy().into_owned()
}

/// A new folder that only this user can enter, removed when dropped.
pub(crate) fn scratch() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(builder.prefix("foregone-").tempdir()?)
}
