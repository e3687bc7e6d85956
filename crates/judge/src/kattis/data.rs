//! A package's `data` folder: its cases and how they are grouped.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_norway::Value;

use super::config::{self, Metadata, Settings, words};
use crate::{
    Case, Data, Error, Result, Validator, files,
    groups::{Grading, Group, Member},
    problem::Extras,
};

/// The score of `secret` in the 2025-09 format, unless it says otherwise.
const FULL_SCORE: f64 = 100.0;

pub(super) struct Reader<'a> {
    pub metadata: &'a Metadata,
    pub grader: Option<Arc<Validator>>,
    pub cases: Vec<Case>,
    /// Whether any group is set up in the legacy way, as drafts of the newer format also were.
    pub legacy_groups: bool,
}

impl Reader<'_> {
    /// Reads the folder of the group `name`, which is empty for `data` itself.
    pub(super) fn group(&mut self, folder: &Path, name: &str, inherited: &Settings) -> Result<Group> {
        let legacy_file = folder.join("testdata.yaml");
        self.legacy_groups |= legacy_file.exists();
        let own = self.settings(&legacy_file)?.overlaid(&self.settings(&folder.join("test_group.yaml"))?);
        let settings = inherited.overlaid(&own);
        let first = self.cases.len();
        let mut members = Vec::new();
        for path in entries(folder, name.is_empty())? {
            let inner = format!("{name}{}{}", if name.is_empty() { "" } else { "/" }, files::name(&path));
            let start = self.cases.len();
            if path.is_dir() {
                let group = self.group(&path, &inner, &settings)?;
                if self.legacy_groups || name.is_empty() || path.join("test_group.yaml").exists() {
                    members.extend((!group.members.is_empty()).then_some(Member::Group(group)));
                    continue;
                }
            } else {
                self.cases.push(self.case(&path, &inner, &settings)?);
            }
            match members.last_mut() {
                Some(Member::Cases(range)) => range.end = self.cases.len(),
                _ => members.push(Member::Cases(start..self.cases.len())),
            }
        }
        if self.legacy_groups {
            return self.legacy_group(folder, name, members, &settings);
        }
        Ok(aggregated_group(name, members, &own, self.cases.len() - first))
    }

    fn legacy_group(&self, folder: &Path, name: &str, members: Vec<Member>, settings: &Settings) -> Result<Group> {
        let mut flags = settings.words("grader_flags");
        flags.retain(|flag| name.is_empty() || flag != "ignore_sample");
        let grading = if settings.words("grading") == ["custom"] {
            let missing = || Error::invalid(folder, "`grading: custom` needs a program in graders/");
            Grading::Program(self.grader.clone().ok_or_else(missing)?, flags)
        } else {
            Grading::Flags(flags)
        };
        Ok(Group {
            name: name.into(),
            members,
            breaks: settings.words("on_reject") != ["continue"],
            requires: Vec::new(),
            accept_score: settings.number("accept_score").unwrap_or(1.0),
            reject_score: settings.number("reject_score").unwrap_or(0.0),
            grading,
        })
    }

    fn case(&self, input: &Path, name: &str, inherited: &Settings) -> Result<Case> {
        let answer = input.with_extension("ans");
        if !answer.is_file() {
            return Err(Error::invalid(input, "there is no .ans file beside it"));
        }
        let settings = inherited.overlaid(&self.settings(&input.with_extension("yaml"))?);
        let own_flags = words(settings.get(&["output_validator_args", "output_validator_flags"]));
        let extras = Extras {
            arguments: settings.words("args"),
            validator_flags: [words(&self.metadata.validator_flags), own_flags].concat(),
            input_validator_flags: by_validator(settings.get(&["input_validator_args", "input_validator_flags"])),
            files: Some(input.with_extension("files")).filter(|folder| folder.is_dir()),
        };
        let name = name.strip_suffix(".in").unwrap_or(name).into();
        Ok(Case { name, input: Data::File(input.into()), answer: Data::File(answer), extras })
    }

    fn settings(&self, path: &Path) -> Result<Settings> {
        config::read(path, |text| self.metadata.fill_in(text))
    }
}

/// The inputs and subgroups of a folder, in order of base name.
fn entries(folder: &Path, is_root: bool) -> Result<Vec<PathBuf>> {
    let mut paths = files::entries(folder)?;
    paths.retain(|path| match (is_root, path.is_dir()) {
        (true, is_dir) => is_dir && ["sample", "secret"].contains(&files::name(path).as_str()),
        (false, true) => files::extension(path) != "files",
        (false, false) => files::extension(path) == "in",
    });
    paths.sort_by_cached_key(|path| if path.is_dir() { path.clone() } else { path.with_extension("") });
    Ok(paths)
}

/// A group of the 2025-09 format.
fn aggregated_group(name: &str, members: Vec<Member>, own: &Settings, cases: usize) -> Group {
    let default = if name == "secret" { "sum" } else { "pass-fail" };
    let aggregation = own.words("score_aggregation").pop().unwrap_or_else(|| default.into());
    let most = own.number("max_score").unwrap_or(if name == "secret" { FULL_SCORE } else { 0.0 });
    let flags = |flags: &str| Grading::Flags(flags.split(' ').map(String::from).collect());
    let (grading, breaks, accept_score) = match aggregation.as_str() {
        _ if name.is_empty() => (flags("ignore_sample"), false, 0.0),
        "sum" => (flags("sum first_error accept_if_any_accepted"), false, most / cases.max(1) as f64),
        "min" => (flags("min first_error"), true, most),
        _ => (Grading::AllOrNothing, true, most),
    };
    let requires = own.words("require_pass");
    Group { name: name.into(), members, breaks, requires, accept_score, reject_score: 0.0, grading }
}

fn by_validator(flags: &Value) -> BTreeMap<String, Vec<String>> {
    match (flags.get("name"), flags.as_mapping()) {
        (Some(name), _) => [(words(name).concat(), words(flags))].into(),
        (None, Some(map)) => map.iter().map(|(name, flags)| (words(name).concat(), words(flags))).collect(),
        (None, None) => [(String::new(), words(flags))].into(),
    }
}
