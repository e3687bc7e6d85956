//! `problem.toml`, as it is written. `docs/setting.md` describes each key.

use std::{collections::BTreeMap, fmt};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    pub title: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub topics: Vec<String>,
    pub difficulty: Option<u8>,
    pub submission: Option<String>,
    pub clarification: Option<String>,
    #[serde(default)]
    pub source: Source,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub input: Input,
    #[serde(default)]
    pub fields: BTreeMap<String, FieldEntry>,
    #[serde(default)]
    pub position: BTreeMap<String, String>,
    #[serde(default)]
    pub output: Output,
    #[serde(default)]
    pub moves: BTreeMap<String, MoveEntry>,
    #[serde(default)]
    pub tests: Tests,
    #[serde(default)]
    pub examples: Vec<ExampleEntry>,
}

/// The contest that a problem comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// The contest or site, such as `TopCoder`.
    pub name: Option<String>,
    /// The problem's name or number there.
    pub problem: Option<String>,
    /// A link to the original.
    pub url: Option<String>,
    /// The age groups or divisions that were given it.
    pub groups: Vec<String>,
    /// The round, such as `SRM 574`.
    pub round: Option<String>,
    /// The year of the round.
    pub year: Option<u16>,
}

/// The name, round, year and groups, as in `TopCoder, SRM 574, 2013 (Division 1)`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let year = self.year.map(|year| year.to_string());
        write!(f, "{}", [&self.name, &self.round, &year].into_iter().flatten().format(", "))?;
        if self.groups.is_empty() { Ok(()) } else { write!(f, " ({})", self.groups.join(", ")) }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub seconds: Option<f64>,
    pub memory_mib: Option<u32>,
    pub output_mib: Option<u32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Input {
    pub format: Option<String>,
    pub method: Option<String>,
    pub interactive: bool,
    pub constraints: Vec<String>,
}

/// A range alone, or a table.
pub(crate) type FieldEntry = toml::Value;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FieldTable {
    pub range: Option<String>,
    pub letters: Option<String>,
    pub length: Option<String>,
    pub once: String,
    pub distinct: bool,
    pub sorted: bool,
    pub total: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Output {
    pub win: Option<String>,
    pub lose: Option<String>,
    pub draw: Option<String>,
    pub always: Option<String>,
    pub first_move: bool,
    pub case_sensitive: Option<bool>,
    pub tolerance: Option<f64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MoveEntry {
    pub write: Option<String>,
    pub doing: Option<String>,
    pub does: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tests {
    pub count: Option<usize>,
    pub seed: u64,
    pub answers: Option<Answerer>,
    pub shapes: Vec<BTreeMap<String, String>>,
    pub inputs: Vec<String>,
}

/// Who supplies the tests' answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answerer {
    Solver,
    Reference,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExampleEntry {
    pub input: String,
    pub output: String,
    pub note: Option<String>,
}
