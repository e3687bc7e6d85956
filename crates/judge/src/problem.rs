//! A problem as the judge sees it: cases, limits and a way to check.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Duration,
};

use tempfile::TempDir;

use crate::{Check, Comparison, Error, Language, Result, Signature, Validator, files, groups::Group};

/// The largest input or answer file, in bytes.
pub const MAX_TEST_BYTES: u64 = 512 << 20;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, over all threads.
    pub time: Duration,
    /// Resident memory in bytes. The stack may take all of it.
    pub memory: u64,
    /// Bytes of standard output and standard error together, and of files.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Duration::from_secs(2), memory: 256 << 20, output: 64 << 20 }
    }
}

impl Limits {
    /// How long a program may take by the clock, not counting time spent waiting for a core.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

/// How a submission gets its input and gives its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Standard input and output.
    #[default]
    Stdio,
    /// A class with a method, or in Rust a function. A program that reads standard input is taken too.
    Method(Signature),
    /// A conversation with the problem's validator.
    Interactive,
}

/// An input or an answer.
#[derive(Clone, Debug)]
pub enum Data {
    /// Held in memory.
    Text(Arc<str>),
    /// Read when it is needed.
    File(PathBuf),
}

impl Data {
    /// Its bytes, without a byte-order mark and with Unix line ends.
    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Data::Text(text) => text.as_bytes().into(),
            Data::File(path) => files::clean(files::read_bytes(path, MAX_TEST_BYTES)?).into(),
        })
    }
}

impl From<String> for Data {
    fn from(text: String) -> Data {
        Data::Text(text.into())
    }
}

/// One test.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its name, such as `sample/1`.
    pub name: String,
    /// What the submission reads.
    pub input: Data,
    /// What the checker compares with.
    pub answer: Data,
    pub(crate) extras: Extras,
}

/// What a Kattis package may add to a case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub arguments: Vec<String>,
    pub validator_flags: Vec<String>,
    /// Flags by input validator. Those under the empty name are for every one.
    pub input_validator_flags: BTreeMap<String, Vec<String>>,
    /// A folder of files to put in the submission's own.
    pub files: Option<PathBuf>,
}

impl Case {
    /// A case with nothing but an input and an answer.
    pub fn new(name: impl Into<String>, input: impl Into<Data>, answer: impl Into<Data>) -> Case {
        Case { name: name.into(), input: input.into(), answer: answer.into(), extras: Extras::default() }
    }

    /// Every `NAME.in` below a folder with its `NAME.ans` or `NAME.out`, with numbers in names in numeric order.
    pub fn pairs_in(folder: &Path) -> Result<Vec<Case>> {
        let found = files::files_below(folder)?;
        let by_name: HashMap<_, _> = found.iter().map(|(name, path)| (name.to_lowercase(), path)).collect();
        let mut cases = Vec::new();
        for (name, input) in found.iter().filter(|(name, _)| files::extension(name).eq_ignore_ascii_case("in")) {
            let stem = &name[..name.len() - ".in".len()];
            let exact = Some(input.with_extension("ans")).filter(|path| path.is_file());
            let alike = |ending| Some(by_name.get(&format!("{stem}.{ending}").to_lowercase())?.to_path_buf());
            let answer = exact.or_else(|| alike("ans")).or_else(|| alike("out"));
            let answer = answer.ok_or_else(|| Error::invalid(input, "there is no .ans or .out file beside it"))?;
            cases.push(Case::new(stem, Data::File(input.clone()), Data::File(answer)));
        }
        if cases.is_empty() {
            return Err(Error::invalid(folder, "not a folder with .in and .ans files"));
        }
        cases.sort_by_cached_key(|case| natural_key(&case.name));
        Ok(cases)
    }
}

/// Sorts `2` before `10`.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

/// What decides whether an output is right.
#[derive(Clone, Debug, Default)]
pub enum Checker {
    /// A [`Comparison`], under each case's flags.
    #[default]
    Tokens,
    /// A function in this process.
    Function(Arc<dyn Check>),
    /// Programs that must all accept. In an interactive problem the first is the one that converses.
    Programs(Vec<Arc<Validator>>),
}

impl From<Comparison> for Checker {
    fn from(comparison: Comparison) -> Checker {
        Checker::Function(Arc::new(comparison))
    }
}

/// Everything needed to judge a submission. One problem can serve many threads at once.
#[derive(Clone, Debug)]
pub struct Problem {
    /// How submissions talk.
    pub style: Style,
    /// What decides whether an output is right.
    pub checker: Checker,
    pub(crate) limits: Limits,
    pub(crate) cases: Vec<Case>,
    /// How the cases add up to a score. Without it, all must pass.
    pub(crate) scoring: Option<Group>,
    /// How to raise the time limit, which until then is only the least that it can be.
    pub(crate) inference: Option<Arc<Inference>>,
    /// How many times the validator may have a submission run on one case.
    pub(crate) passes: usize,
    /// Files that are added to every submission in a language.
    pub(crate) included: HashMap<Language, BTreeMap<String, String>>,
    /// Keeps an unpacked archive for as long as cases point into it.
    pub(crate) unpacked: Option<Arc<TempDir>>,
}

/// A time limit that a package leaves to be worked out from its accepted solutions.
#[derive(Debug)]
pub(crate) struct Inference {
    pub solutions: Vec<PathBuf>,
    pub multiplier: f64,
    pub result: OnceLock<Duration>,
}

impl Problem {
    /// A problem in which every case must pass.
    pub fn new(style: Style, limits: Limits, checker: Checker, cases: Vec<Case>) -> Problem {
        let included = HashMap::new();
        Problem { style, checker, limits, cases, scoring: None, inference: None, passes: 1, included, unpacked: None }
    }

    /// Its cases, in the order in which they are judged.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Its limits. Where a package states no time limit, this is the least one until a submission has needed more.
    pub fn limits(&self) -> Limits {
        let inferred = self.inference.as_ref().and_then(|inference| inference.result.get());
        Limits { time: inferred.copied().unwrap_or(self.limits.time), ..self.limits }
    }

    /// The same problem on other cases, all of which must pass. They take the validator flags of its first case.
    pub fn with_cases(mut self, mut cases: Vec<Case>) -> Problem {
        let flags = self.cases.first().map(|case| case.extras.validator_flags.clone()).unwrap_or_default();
        cases.iter_mut().for_each(|case| case.extras.validator_flags.clone_from(&flags));
        self.inference = self.inference.map(|old| {
            Arc::new(Inference {
                solutions: old.solutions.clone(),
                multiplier: old.multiplier,
                result: OnceLock::new(),
            })
        });
        Problem { cases, scoring: None, ..self }
    }

    /// The same problem with another time limit.
    pub fn with_time_limit(self, time: Duration) -> Problem {
        Problem { limits: Limits { time, ..self.limits }, inference: None, ..self }
    }

    /// The same problem with another memory limit, in bytes.
    pub fn with_memory_limit(self, memory: u64) -> Problem {
        Problem { limits: Limits { memory, ..self.limits }, ..self }
    }
}
