//! Writing a set of files all at once, or not at all, and never over anything.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{self, Path},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{Error, Result, error::refuse};

/// Refuses a path that holds anything.
pub(crate) fn check_free(target: &Path) -> Result<()> {
    if target.symlink_metadata().is_ok() && !fs::read_dir(target).is_ok_and(|mut entries| entries.next().is_none()) {
        refuse!("{} exists already; name a new or empty folder", target.display());
    }
    Ok(())
}

/// Writes files into a folder, or into an archive if the name ends in `.zip`.
pub(crate) fn write_all(target: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<()> {
    check_free(target)?;
    write(target, files).map_err(|error| Error::file(target, error))
}

fn write(target: &Path, files: &BTreeMap<String, Vec<u8>>) -> io::Result<()> {
    // An empty folder is kept and filled, as it may be someone's working folder.
    let (whole, exists) = (path::absolute(target)?, target.is_dir());
    let beside = if exists { &whole } else { whole.parent().ok_or(io::ErrorKind::InvalidInput)? };
    fs::create_dir_all(beside)?;
    let scratch = tempfile::Builder::new().prefix(".foregone-").tempdir_in(beside)?;
    let draft = scratch.path().join("draft");
    if !exists && target.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        let mut archive = ZipWriter::new(File::create(&draft)?);
        for (name, contents) in files {
            archive.start_file(name, SimpleFileOptions::default())?;
            archive.write_all(contents)?;
        }
        archive.finish()?;
    } else {
        for (name, contents) in files {
            let path = draft.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&draft))?;
            fs::write(path, contents)?;
        }
    }
    if !exists {
        return fs::rename(draft, whole);
    }
    fs::read_dir(draft)?
        .try_for_each(|entry| entry.and_then(|entry| fs::rename(entry.path(), whole.join(entry.file_name()))))
}
