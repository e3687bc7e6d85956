//! Kattis problem packages, in the legacy and 2025-09 formats.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Duration,
};

use crate::{
    Checker, Comparison, Error, Language, Limits, Problem, Report, Result, Style, Validator, Verdict, files,
    problem::Inference, submission::read_sources,
};

mod archive;
mod config;
mod data;

use config::{Metadata, Settings, label, words};

const VERSIONS: [&str; 6] = ["legacy", "legacy-icpc", "2025-09", "2025-09-draft", "2023-07", "2023-07-draft"];
/// Everything in a package that is read.
#[rustfmt::skip]
const PARTS: [&str; 14] = [
    "problem.yaml", "domjudge-problem.ini", ".timelimit", "data/sample", "data/secret", "include", "submissions",
    "graders", "statement", "problem_statement",
    "output_validator", "output_validators", "input_validators", "input_format_validators",
];
const DEFAULT_MEMORY_MIB: u32 = 2048;
const DEFAULT_OUTPUT_MIB: u32 = 8;
const MAX_SECONDS: f64 = 3600.0;

/// A Kattis package.
#[derive(Clone, Debug)]
pub struct Package {
    /// The problem's name.
    pub title: String,
    /// The contest that it comes from.
    pub source: Option<String>,
    /// A link to that contest.
    pub source_url: Option<String>,
    /// Its keywords.
    pub keywords: Vec<String>,
    /// Its statement in Markdown or LaTeX, in English if there is one.
    pub statement: Option<PathBuf>,
    /// What the judge needs.
    pub problem: Problem,
    /// The programs that check its inputs.
    pub input_validators: Vec<Arc<Validator>>,
    /// Its example submissions, in any language.
    pub examples: Vec<Example>,
    /// The paths below `submissions` of those whose folder states no verdict.
    pub unfiled: Vec<String>,
}

/// A submission that comes with a package.
#[derive(Clone, Debug)]
pub struct Example {
    /// Its path below `submissions`.
    pub name: String,
    /// Its file or folder.
    pub path: PathBuf,
    /// What its folder's name says of it.
    pub expected: Expectation,
}

/// How an example submission should fare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// It gets this verdict.
    Verdict(Verdict),
    /// It is accepted with a score, but fails some case.
    Partial,
    /// It fails some case, in any way.
    Rejected,
}

impl Expectation {
    fn of_folder(name: &str) -> Option<Expectation> {
        Some(match name {
            "accepted" => Expectation::Verdict(Verdict::Accepted),
            "wrong_answer" => Expectation::Verdict(Verdict::WrongAnswer),
            "time_limit_exceeded" => Expectation::Verdict(Verdict::TimeLimit),
            "run_time_error" => Expectation::Verdict(Verdict::RuntimeError),
            "partially_accepted" => Expectation::Partial,
            "rejected" | "brute_force" => Expectation::Rejected,
            _ => return None,
        })
    }

    /// Whether a report bears it out. The format has no folders for the memory and output limits: the first counts
    /// as a crash, and a program that floods its output would otherwise be wrong or run out of time.
    pub fn is_met_by(self, report: &Report) -> bool {
        use Verdict::*;
        match self {
            Expectation::Partial => report.verdict == Accepted && report.score.is_some(),
            Expectation::Rejected => report.first_failure().is_some_and(|case| case.verdict != JudgeError),
            Expectation::Verdict(Accepted) => report.verdict == Accepted && report.first_failure().is_none(),
            Expectation::Verdict(expected) => {
                let counts = matches!(
                    (expected, report.verdict),
                    (RuntimeError, MemoryLimit) | (WrongAnswer | TimeLimit, OutputLimit)
                );
                counts || report.verdict == expected
            }
        }
    }
}

fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file()
}

impl Package {
    /// Whether a path looks like a package: a folder with `problem.yaml`, or a `.zip` or `.kpp` file.
    pub fn is_at(path: &Path) -> bool {
        is_package(path) || path.is_file() && ["zip", "kpp"].contains(&files::extension(path).to_lowercase().as_str())
    }

    /// Reads a package from a folder or a zip file. Nothing is compiled or run.
    pub fn open(path: &Path) -> Result<Package> {
        if is_package(path) {
            return Package::read(path, path);
        }
        if path.is_dir() {
            return Err(Error::invalid(path, "not a Kattis package: there is no problem.yaml"));
        }
        let (unpacked, root) = archive::unpack(path)?;
        // An error should name the place in the archive, not in a folder that is about to go.
        let mut package = Package::read(&root, path).map_err(|error| match error {
            Error::Invalid { path: inner, reason } => {
                Error::invalid(path.join(inner.strip_prefix(&root).unwrap_or(&inner)), reason)
            }
            other => other,
        })?;
        package.problem.unpacked = Some(Arc::new(unpacked));
        Ok(package)
    }

    fn read(root: &Path, origin: &Path) -> Result<Package> {
        archive::check_links(root, &PARTS)?;
        let file = root.join("problem.yaml");
        let metadata: Metadata = config::read(&file, |text| text)?;
        if let Some(version) = metadata.problem_format_version.as_deref().filter(|given| !VERSIONS.contains(given)) {
            return Err(Error::invalid(file, format!("format version {version} is neither legacy nor 2025-09")));
        }
        if metadata.is("submit-answer") || root.join("static_validator").exists() {
            return Err(Error::invalid(file, "submit-answer problems and static validators are not supported"));
        }
        let (examples, unfiled) = examples(root)?;
        let statement = statement(root)?;
        let stem = origin.canonicalize().ok().and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()));
        let title = label(&metadata.name).or_else(|| title_in(statement.as_ref()?)).or(stem);
        Ok(Package {
            title: title.unwrap_or_default(),
            source: label(&metadata.source),
            source_url: metadata.source_url.clone().or_else(|| label(metadata.source.get("url")?)),
            keywords: words(&metadata.keywords),
            statement,
            problem: problem(root, &metadata, &examples)?,
            input_validators: programs(root, &["input_validators", "input_format_validators"], &metadata)?,
            examples,
            unfiled,
        })
    }
}

fn problem(root: &Path, metadata: &Metadata, examples: &[Example]) -> Result<Problem> {
    let file = root.join("problem.yaml");
    let grader = programs(root, &["graders"], metadata)?.pop();
    let mut reader = data::Reader { metadata, grader, cases: Vec::new(), legacy_groups: metadata.is_legacy() };
    let groups = reader.group(&root.join("data"), "", &Settings::default())?;
    if reader.cases.is_empty() {
        return Err(Error::invalid(root.join("data"), "there are no tests in sample/ or secret/"));
    }

    let validators = programs(root, &["output_validators", "output_validator"], metadata)?;
    let needs_validator = ["custom", "interactive", "multi-pass"].iter().any(|quality| metadata.is(quality));
    let checker = if needs_validator && validators.is_empty() {
        return Err(Error::invalid(file, "the problem needs an output validator, and the package has none"));
    } else if needs_validator || !metadata.is_legacy() && !validators.is_empty() {
        Checker::Programs(validators)
    } else {
        let mut flags = reader.cases.iter().map(|case| Comparison::from_flags(&case.extras.validator_flags));
        flags.try_for_each(|flags| flags.map(drop)).map_err(|reason| Error::invalid(&file, reason))?;
        Checker::Tokens
    };

    let stated = metadata.limits.unwrap_or_default();
    let time_limit = stated.time_limit.or_else(|| contest_time_limit(root));
    let seconds = time_limit.or(stated.time_resolution).unwrap_or(1.0);
    let multiplier = stated.time_multiplier.or(stated.time_multipliers.ac_to_time_limit);
    let multiplier = multiplier.unwrap_or(if metadata.is_legacy() { 5.0 } else { 2.0 });
    if ![seconds, multiplier].iter().all(|number| (0.001..=MAX_SECONDS).contains(number)) {
        return Err(Error::invalid(file, format!("time limits and multipliers must be from 0.001 to {MAX_SECONDS}")));
    }
    let limits = Limits {
        time: Duration::from_secs_f64(seconds),
        memory: u64::from(stated.memory.unwrap_or(DEFAULT_MEMORY_MIB)) << 20,
        output: u64::from(stated.output.unwrap_or(DEFAULT_OUTPUT_MIB)) << 20,
    };
    let accepted = examples.iter().filter(|example| example.expected == Expectation::Verdict(Verdict::Accepted));
    let solutions = accepted.map(|example| example.path.clone()).collect();
    let style = if metadata.is("interactive") { Style::Interactive } else { Style::Stdio };
    Ok(Problem {
        scoring: metadata.is("scoring").then_some(groups),
        inference: time_limit.is_none().then(|| Arc::new(Inference { solutions, multiplier, result: OnceLock::new() })),
        passes: if metadata.is("multi-pass") { stated.validation_passes.unwrap_or(2) } else { 1 },
        included: included(root, metadata)?,
        ..Problem::new(style, limits, checker, reader.cases)
    })
}

/// The time limit in the files that DOMjudge and BAPCtools add to a legacy package.
fn contest_time_limit(root: &Path) -> Option<f64> {
    let read = |name| files::read_text(&root.join(name), config::MAX_BYTES).ok();
    let text = read(".timelimit").or_else(|| {
        let settings = read("domjudge-problem.ini")?;
        let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
        Some(pairs.find(|(key, _)| key.trim() == "timelimit")?.1.replace(['"', '\''], ""))
    })?;
    text.trim().parse().ok()
}

fn sources(path: &Path, metadata: &Metadata) -> Result<BTreeMap<String, String>> {
    Ok(read_sources(path)?.into_iter().map(|(name, text)| (name, metadata.fill_in(text))).collect())
}

fn programs(root: &Path, folders: &[&str], metadata: &Metadata) -> Result<Vec<Arc<Validator>>> {
    let mut paths = Vec::new();
    for folder in folders {
        let entries = files::entries(&root.join(folder))?;
        // `output_validator` is the program itself, though drafts of the format put it one folder further down.
        let is_program = *folder == "output_validator" && entries.iter().any(|entry| entry.is_file());
        paths.extend(if is_program { vec![root.join(folder)] } else { entries });
    }
    paths.iter().map(|path| Ok(Arc::new(Validator::new(path, sources(path, metadata)?)))).collect()
}

fn included(root: &Path, metadata: &Metadata) -> Result<HashMap<Language, BTreeMap<String, String>>> {
    let mut included = HashMap::new();
    for (language, code) in Language::ALL.into_iter().zip(["cpp", "python3", "rust"]) {
        let folders = [code, "default"].map(|name| root.join("include").join(name));
        if let Some(folder) = folders.iter().find(|folder| folder.is_dir()) {
            included.insert(language, sources(folder, metadata)?);
        }
    }
    Ok(included)
}

fn examples(root: &Path) -> Result<(Vec<Example>, Vec<String>)> {
    let (mut examples, mut unfiled) = (Vec::new(), Vec::new());
    for folder in files::entries(&root.join("submissions"))? {
        let kind = files::name(&folder);
        for path in files::entries(&folder)? {
            let name = format!("{kind}/{}", files::name(&path));
            match Expectation::of_folder(&kind) {
                Some(expected) => examples.push(Example { name, path, expected }),
                None => unfiled.push(name),
            }
        }
    }
    Ok((examples, unfiled))
}

fn statement(root: &Path) -> Result<Option<PathBuf>> {
    let mut paths =
        [files::entries(&root.join("statement"))?, files::entries(&root.join("problem_statement"))?].concat();
    paths.retain(|path| files::name(path).starts_with("problem.") && ["md", "tex"].contains(&&*files::extension(path)));
    Ok(paths.into_iter().min_by_key(|path| !files::name(path).starts_with("problem.en.")))
}

fn title_in(statement: &Path) -> Option<String> {
    let text = files::read_text(statement, config::MAX_BYTES).ok()?;
    Some(text.split_once("\\problemname{")?.1.lines().next()?.rsplit_once('}')?.0.into())
}
