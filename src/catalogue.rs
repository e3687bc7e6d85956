//! The problems that are built into the binary.

use std::path::Path;

use foregone_setter::{Result, Task};
use foregone_solver::rules::Error;
use include_dir::{Dir, include_dir};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");

/// Every built-in problem, from easy to hard.
pub fn problems() -> Result<Vec<Task>> {
    let mut problems = PROBLEMS.dirs().map(read).collect::<Result<Vec<_>>>()?;
    problems.sort_by_key(|problem| problem.info().difficulty);
    Ok(problems)
}

/// The problem at `path`, or else the built-in one with that id.
pub fn load(path: &Path) -> Result<Task> {
    let Some(wanted) = path.to_str().filter(|name| !name.contains(['.', '/', '\\']) && !Task::is_at(path)) else {
        return Task::open(path);
    };
    match PROBLEMS.dirs().find(|folder| id(folder).eq_ignore_ascii_case(wanted)) {
        Some(folder) => read(folder),
        None if path.exists() => Task::open(path),
        None => Err(Error::unknown("problem", wanted, PROBLEMS.dirs().map(id))
            .help("name a problem folder, a Kattis package, or an id from `foregone list`")
            .into()),
    }
}

fn id<'a>(folder: &Dir<'a>) -> &'a str {
    folder.path().to_str().unwrap_or_default()
}

fn read(folder: &Dir) -> Result<Task> {
    let files = folder.files().chain(folder.dirs().flat_map(Dir::files)).filter_map(|file| {
        let name = file.path().strip_prefix(folder.path()).ok()?.to_str()?;
        Some((name.to_owned(), file.contents_utf8()?.to_owned()))
    });
    Task::from_files(id(folder), files)
}
