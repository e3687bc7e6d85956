//! Source code and its language.

use std::{collections::BTreeMap, fmt, path::Path};

use serde::{Deserialize, Serialize};

use crate::{Error, Result, files};

/// The most source code that one program may have, in bytes.
pub const MAX_SOURCE_BYTES: u64 = 4 << 20;

/// A language that the judge runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// C++17, by the system's `g++`.
    Cpp,
    /// Python 3, by the system's `python3`.
    Python,
    /// Rust 2021, by the system's `rustc`.
    Rust,
}

impl Language {
    /// Every language.
    pub const ALL: [Language; 3] = [Language::Cpp, Language::Python, Language::Rust];

    /// The language that a file's name says.
    pub fn of(path: impl AsRef<Path>) -> Option<Language> {
        let extension = files::extension(path);
        match extension.to_lowercase().as_str() {
            "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
            "c" if extension == "C" => Some(Language::Cpp),
            "py" | "py3" => Some(Language::Python),
            "rs" => Some(Language::Rust),
            _ => None,
        }
    }

    /// The usual ending of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Language::Cpp => "cpp",
            Language::Python => "py",
            Language::Rust => "rs",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Language::Cpp => "C++17",
            Language::Python => "Python 3",
            Language::Rust => "Rust",
        })
    }
}

/// A program's source: one file, or a folder of them.
#[derive(Clone, Debug)]
pub struct Submission {
    pub(crate) language: Language,
    /// The file where the program starts.
    pub(crate) main: String,
    pub(crate) files: BTreeMap<String, String>,
}

impl Submission {
    /// Source that is held in memory. Messages call it `solution.cpp`, `solution.py` or `solution.rs`.
    pub fn new(language: Language, source: &str) -> Submission {
        let main = format!("solution.{}", language.extension());
        Submission { language, files: [(main.clone(), files::decode(source.as_bytes()))].into(), main }
    }

    /// Reads a source file, or a folder that holds one program.
    pub fn open(path: &Path) -> Result<Submission> {
        Submission::of_files(path, read_sources(path)?, |name| Language::of(name))
    }

    /// Its language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The text of its main file.
    pub fn source(&self) -> &str {
        &self.files[&self.main]
    }

    pub(crate) fn of_files(
        path: &Path,
        files: BTreeMap<String, String>,
        language_of: fn(&str) -> Option<Language>,
    ) -> Result<Submission> {
        let sources: Vec<_> = files.keys().filter_map(|name| Some((name, language_of(name)?))).collect();
        let Some(&(first, language)) = sources.first() else {
            return Err(Error::invalid(path, "not C++ (.cpp, .cc), Python 3 (.py) or Rust (.rs)"));
        };
        if let Some((other, _)) = sources.iter().find(|source| source.1 != language) {
            return Err(Error::invalid(path, format!("{first} and {other} are in different languages")));
        }
        let main = sources.iter().map(|source| source.0).find(|name| is_main(name)).unwrap_or(first).clone();
        if files[&main].lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")) {
            return Err(Error::invalid(path, "its first line asks for Python 2, and the judge runs Python 3"));
        }
        Ok(Submission { language, main, files })
    }

    /// The same with a package's included files, which replace its own and may bring the main file.
    pub(crate) fn including(&self, included: &BTreeMap<String, String>) -> Submission {
        let mut whole = self.clone();
        whole.files.extend(included.clone());
        if let Some(main) = included.keys().find(|name| is_main(name) && Language::of(name) == Some(self.language)) {
            whole.main.clone_from(main);
        }
        whole
    }
}

fn is_main(name: &str) -> bool {
    name.starts_with("main.") || name.starts_with("__main__.")
}

/// The text of a file, or of every file below a folder, by name.
pub(crate) fn read_sources(path: &Path) -> Result<BTreeMap<String, String>> {
    let paths = if path.is_dir() { files::files_below(path)? } else { vec![(files::name(path), path.into())] };
    let mut total = 0;
    let read = |(name, file): (String, std::path::PathBuf)| {
        let text = files::read_text(&file, MAX_SOURCE_BYTES)?;
        total += text.len() as u64;
        if total > MAX_SOURCE_BYTES {
            return Err(Error::invalid(path, format!("more than {} KiB of source code", MAX_SOURCE_BYTES / 1024)));
        }
        Ok((name, text))
    };
    paths.into_iter().map(read).collect()
}
