//! The C++ standard library, precompiled once and kept in the user's cache folder.

use std::{
    fs::{self, File, TryLockError},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::BaseStrategy;

use super::{Toolchain, cpp, run_tool};
use crate::{Error, Result, error::At, files, sandbox::Stop};

const HEADER: &str = "bits/stdc++.h";

/// A folder to search before the system's headers. Without a usable cache there is none, and compiling is slower.
pub(super) fn folder(toolchain: &Toolchain, stop: Stop) -> Result<Option<PathBuf>> {
    let Ok(base) = etcetera::choose_base_strategy() else { return Ok(None) };
    let mut key = DefaultHasher::new();
    let changed = fs::metadata(&toolchain.program).and_then(|compiler| compiler.modified()).ok();
    (&toolchain.program, changed, cpp::FLAGS, cpp::FAST).hash(&mut key);
    let cache = base.cache_dir().join("foregone");
    let folder = cache.join(format!("header-{:016x}", key.finish()));
    match build(toolchain, &cache, &folder, stop) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        built => Ok(built.ok().map(|()| folder)),
    }
}

fn build(toolchain: &Toolchain, cache: &Path, folder: &Path, stop: Stop) -> Result<()> {
    if folder.exists() {
        return Ok(());
    }
    fs::create_dir_all(cache).at(cache)?;
    let lock = File::create(cache.join("header.lock")).at(cache)?;
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        if stop() {
            return Err(Error::Cancelled);
        }
        thread::sleep(Duration::from_millis(20));
    }
    if folder.exists() {
        return Ok(());
    }
    // Each is about 100 MB, so those of earlier compilers and of interrupted builds go.
    for stale in files::entries(cache)?.iter().filter(|path| path.is_dir() && files::name(path).starts_with("header-"))
    {
        fs::remove_dir_all(stale).at(stale)?;
    }
    let draft = tempfile::Builder::new().prefix("header-").tempdir_in(cache).at(cache)?;
    // When the precompiled form does not fit a program, g++ reads this file, which passes on to the real header.
    files::place(draft.path(), HEADER, format!("#include_next <{HEADER}>\n").as_bytes())?;
    files::place(draft.path(), "all.h", format!("#include <{HEADER}>\n").as_bytes())?;
    let output = format!("{HEADER}.gch");
    let arguments = [cpp::FLAGS, cpp::FAST, &["-x", "c++-header", "all.h", "-o", &output]].concat();
    run_tool(&toolchain.program, &arguments, draft.path(), &toolchain.readable, stop)?
        .map_err(|errors| Error::invalid(HEADER, errors))?;
    fs::rename(draft.path(), folder).at(folder)
}
