//! The files of a problem folder, on disk or built into the binary.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use foregone_judge::{Language, MAX_SOURCE_BYTES, Submission, read_text};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::{Error, Result, error::refuse};

/// The endings of the files that a problem is made of, besides programs.
const ENDINGS: [&str; 5] = [".toml", ".game", ".md", ".h", ".hpp"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Folder {
    /// Where it is, or the problem's id if it is built in.
    pub path: PathBuf,
    pub on_disk: bool,
    /// The text files at the top and in `wrong/`.
    pub files: BTreeMap<String, String>,
    /// The names of the other files there.
    pub unread: BTreeSet<String>,
}

impl Folder {
    pub(crate) fn read(path: &Path) -> Result<Folder> {
        let mut folder = Folder { path: path.into(), on_disk: true, ..Folder::default() };
        for inner in ["", "wrong/"].into_iter().filter(|inner| path.join(inner).is_dir()) {
            for entry in fs::read_dir(path.join(inner)).map_err(|error| Error::file(path, error))? {
                let file = entry.map_err(|error| Error::file(path, error))?.path();
                let name = format!("{inner}{}", file.file_name().unwrap_or_default().display());
                let known = Language::of(&file).is_some() || ENDINGS.iter().any(|ending| name.ends_with(ending));
                match (file.is_file() && !name[inner.len()..].starts_with('.'), known) {
                    (true, true) => folder.add(name, read_text(&file, MAX_SOURCE_BYTES)?)?,
                    (true, false) => _ = folder.unread.insert(name),
                    (false, _) => {}
                }
            }
        }
        Ok(folder)
    }

    /// Takes a file in. A program's comments may be in any encoding, but contestants read the prose, bar its comments.
    pub(crate) fn add(&mut self, name: String, text: String) -> Result<()> {
        let is_prose = name.ends_with(".md") || name.ends_with(".toml");
        if let Some(line) = text.lines().position(|line| is_prose && line.contains('\u{FFFD}')) {
            refuse!("{}, line {}: this is not UTF-8 or UTF-16; save it as UTF-8", self.place(&name), line + 1);
        }
        let text = if name.ends_with(".md") { without_comments(&text) } else { text };
        self.files.insert(name, text);
        Ok(())
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.files.get(name).map(String::as_str)
    }

    /// A file's name as messages give it.
    pub(crate) fn place(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }

    /// The first program whose name starts with `prefix`, with the headers beside it. Without one, nothing.
    pub(crate) fn program_files(&self, prefix: &str) -> BTreeMap<String, String> {
        let Some(&(main, _)) = self.programs(prefix).first() else { return BTreeMap::new() };
        let belongs =
            |name: &str| name == main || !name.contains('/') && (name.ends_with(".h") || name.ends_with(".hpp"));
        self.files.iter().filter(|file| belongs(file.0)).map(|(name, text)| (name.clone(), text.clone())).collect()
    }

    /// The programs whose paths start with `prefix`, in order of name: so `.cpp` comes before `.py` and `.rs`.
    pub(crate) fn programs(&self, prefix: &str) -> Vec<(&str, Submission)> {
        let files = self.files.iter().filter(|(name, _)| name.starts_with(prefix));
        files.filter_map(|(name, text)| Some((name.as_str(), Submission::new(Language::of(name)?, text)))).collect()
    }
}

fn without_comments(markdown: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_MATH).into_offset_iter() {
        let text = markdown[range.clone()].trim_start();
        if matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)) && text.starts_with("<!--") {
            kept += &markdown[from..range.start];
            from = range.end - text.split_once("-->").map_or(0, |(_, after)| after.len());
        }
    }
    kept + &markdown[from..]
}
