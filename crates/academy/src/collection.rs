//! The problems that a site serves: the built-in ones, and those in a coach's folders.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use foregone_setter::Task;
use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use crate::{Error, Result};

/// How far below a folder problems are looked for.
const DEPTH: usize = 6;

/// Problems with distinct ids.
pub struct Collection {
    tasks: IndexMap<String, Task>,
    /// The real paths that have been visited, so that a task linked into several groups' folders is served once.
    seen: HashSet<PathBuf>,
}

impl Collection {
    /// Starts from these problems.
    pub fn new(tasks: impl IntoIterator<Item = Task>) -> Collection {
        let tasks = tasks.into_iter().map(|task| (task.info().id.clone(), task)).collect();
        Collection { tasks, seen: HashSet::new() }
    }

    /// Adds the problem folders and Kattis packages at or below `folder`. The id of `2019/final/a` is `2019-final-a`.
    ///
    /// One bad problem does not keep the others out: it gets a warning, as does one that takes an earlier one's id.
    pub fn add_folder(&mut self, folder: &Path, mut warn: impl FnMut(String)) -> Result<()> {
        let refuse = |reason: String| Error::Folder { path: folder.into(), reason };
        let (mut found, was_seen) = (Vec::new(), folder.canonicalize().is_ok_and(|real| self.seen.contains(&real)));
        self.find(folder, DEPTH, &mut found, &mut warn).map_err(|error| refuse(error.to_string()))?;
        if found.is_empty() && !was_seen {
            return Err(refuse("there is no problem folder or Kattis package here".to_owned()));
        }
        let opened: Vec<_> = found.par_iter().map(|path| Task::open(path)).collect();
        for (path, task) in found.iter().zip(opened) {
            match task {
                Err(error) => warn(format!("left out: {error}")),
                Ok(task) => {
                    let above = path.strip_prefix(folder).ok().and_then(Path::parent).into_iter().flatten();
                    let id = above.map(|part| part.to_string_lossy()).chain([task.info().id.as_str().into()]).join("-");
                    if self.tasks.insert(id.clone(), task.with_id(id.clone())).is_some() {
                        warn(format!("{} takes the place of an earlier problem called `{id}`", path.display()));
                    }
                }
            }
        }
        Ok(())
    }

    fn find(
        &mut self,
        path: &Path,
        depth: usize,
        found: &mut Vec<PathBuf>,
        warn: &mut impl FnMut(String),
    ) -> io::Result<()> {
        if !self.seen.insert(path.canonicalize()?) {
            return Ok(());
        }
        if Task::is_at(path) {
            found.push(path.into());
        } else if path.is_dir() && depth > 0 {
            let entries =
                fs::read_dir(path)?.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            for inner in entries.map(|entry| entry.path()).sorted() {
                if let Err(error) = self.find(&inner, depth - 1, found, warn) {
                    warn(format!("left out: {}: {error}", inner.display()));
                }
            }
        }
        Ok(())
    }

    /// From easy to hard, and then those without an estimate.
    pub(crate) fn into_ladder(self) -> Vec<Arc<Task>> {
        self.tasks.into_values().map(Arc::new).sorted_by_key(|task| task.info().difficulty.unwrap_or(u8::MAX)).collect()
    }
}
