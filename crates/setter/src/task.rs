//! A problem of any kind, as the command line and the site meet it.

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use foregone_judge::{
    Case, Checker, Comparison, Expectation, Limits, MAX_SOURCE_BYTES, Package, Problem, Signature, Style, Submission,
    Validator, Verdict, excerpt, read_text,
};
use foregone_rules::{Budget, Program, Query};
use serde::Serialize;

use crate::{
    Error, Result, Source, Suite,
    checker::GameChecker,
    design::Design,
    error::refuse,
    folder::Folder,
    manifest::{Manifest, Tests},
    suite::USUAL_COUNT,
};

const MANIFEST: &str = "problem.toml";
const RULES: &str = "rules.game";
const MAX_CASES: usize = 1000;

/// A game problem, an ordinary problem with its own tests, or a Kattis package. Opening one runs nothing.
#[derive(Debug)]
pub struct Task {
    pub(crate) info: Info,
    pub(crate) folder: Folder,
    /// The style, limits and checker. For a game problem it has no cases.
    pub(crate) problem: Problem,
    pub(crate) design: Option<Arc<Design>>,
    pub(crate) package: Option<Package>,
    pub(crate) tests: Tests,
    /// The default validator's flags.
    pub(crate) flags: Vec<String>,
    pub(crate) suite: Mutex<Option<Arc<Suite>>>,
}

/// What a catalogue says of a problem.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Info {
    /// The name of its folder.
    pub id: String,
    /// Its title.
    pub title: String,
    /// The problem in a sentence.
    pub summary: String,
    /// Where it comes from.
    pub source: Source,
    /// What it teaches.
    pub topics: Vec<String>,
    /// An estimate, from 1 to 10.
    pub difficulty: Option<u8>,
    /// Whether it has rules.
    pub game: bool,
    /// The name that the contest gave the submitted file.
    pub submission: Option<String>,
    /// The method to implement, in C++.
    pub method: Option<String>,
    /// The time limit.
    pub seconds: f64,
    /// The memory limit.
    pub memory_mib: u64,
    /// The number of tests, with the examples.
    pub cases: usize,
    /// Whether an input can have several right outputs.
    pub several_answers: bool,
    /// Anything that the contest announced, or that differs from it. In Markdown.
    #[serde(skip)]
    pub clarification: Option<String>,
    /// The examples, which are the first tests.
    #[serde(skip)]
    pub examples: Vec<Example>,
}

/// A worked example.
#[derive(Clone, Debug)]
pub struct Example {
    /// The input.
    pub input: String,
    /// A right output.
    pub output: String,
    /// Why, in Markdown.
    pub note: Option<String>,
}

/// A solution that comes with a problem.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its path in the problem's folder.
    pub name: String,
    /// Its source.
    pub submission: Submission,
    /// How it should fare.
    pub expected: Expectation,
}

impl Task {
    /// Whether a path looks like a problem folder or a Kattis package.
    pub fn is_at(path: &Path) -> bool {
        path.join(MANIFEST).is_file() || Package::is_at(path)
    }

    /// Reads a problem folder, or a Kattis package as a folder or a zip file.
    pub fn open(path: &Path) -> Result<Task> {
        let whole = path.canonicalize().map_err(|error| Error::file(path, error))?;
        let id =
            if whole.is_dir() { whole.file_name() } else { whole.file_stem() }.unwrap_or_default().to_string_lossy();
        if path.join(MANIFEST).is_file() {
            Task::of_folder(&id, Folder::read(path)?)
        } else if Package::is_at(path) {
            Task::of_package(&id, path)
        } else {
            refuse!("{}: not a problem: it has neither {MANIFEST} nor problem.yaml", path.display())
        }
    }

    /// A game problem whose files are in memory, each with its path in the folder.
    pub fn from_files(id: &str, files: impl IntoIterator<Item = (String, String)>) -> Result<Task> {
        let mut folder = Folder { path: id.into(), ..Folder::default() };
        files.into_iter().try_for_each(|(name, text)| folder.add(name, text))?;
        Task::of_folder(id, folder)
    }

    /// The same problem under another id.
    #[must_use]
    pub fn with_id(mut self, id: String) -> Task {
        self.info.id = id;
        self
    }

    /// Its entry in a catalogue.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// How submissions talk.
    pub fn style(&self) -> &Style {
        &self.problem.style
    }

    /// Its rules, if it is a game.
    pub fn rules(&self) -> Option<&Arc<Program>> {
        self.design.as_ref().map(|design| &design.rules)
    }

    /// Its statement, in Markdown with mathematics between dollar signs. A Kattis package's may be in LaTeX instead.
    pub fn statement(&self) -> Option<&str> {
        self.folder.text("statement.md").or(self.folder.text("statement.tex"))
    }

    /// Whether its statement is in LaTeX.
    pub fn statement_is_latex(&self) -> bool {
        self.folder.text("statement.md").is_none()
    }

    /// The folder in which its statement's pictures are, unless it is built in.
    pub fn statement_folder(&self) -> Option<&Path> {
        match &self.package {
            Some(package) => package.statement.as_ref()?.parent(),
            None => self.folder.on_disk.then_some(&self.folder.path),
        }
    }

    /// Its editorial, in Markdown.
    pub fn editorial(&self) -> Option<&str> {
        self.folder.text("editorial.md")
    }

    /// Its solutions in the languages that the judge runs: the reference first, then other right ones, then wrong ones.
    pub fn solutions(&self) -> Vec<Solution> {
        let accepted = Expectation::Verdict(Verdict::Accepted);
        let listed = [("solution", accepted), ("wrong/", Expectation::Rejected)].map(|(prefix, expected)| {
            let mut programs = self.folder.programs(prefix);
            programs.sort_by_key(|(name, _)| !name.starts_with("solution."));
            let programs = programs.into_iter();
            programs.map(move |(name, submission)| Solution { name: name.into(), submission, expected })
        });
        let packaged = self.package.iter().flat_map(|package| &package.examples).filter_map(|example| {
            let submission = Submission::open(&example.path).ok()?;
            Some(Solution { name: example.name.clone(), submission, expected: example.expected })
        });
        listed.into_iter().flatten().chain(packaged).collect()
    }

    /// The positions that an input of a game problem asks about.
    pub fn positions(&self, input: &str) -> Result<Vec<Query>> {
        let Some(design) = &self.design else { return Ok(Vec::new()) };
        design.read(input, &Budget::default())?.iter().map(|record| design.query(record)).collect()
    }

    /// The problem on the `.in` and `.ans` pairs in a folder.
    ///
    /// Where any winning move is right, the solver must be able to read each input in order to know the others.
    pub fn problem_on_tests(&self, folder: &Path) -> Result<Problem> {
        let cases = Case::pairs_in(folder)?;
        for case in cases.iter().filter(|_| self.info.several_answers) {
            let read = self.positions(&String::from_utf8_lossy(&case.input.read()?));
            read.map_err(|error| error.within(format!("{}.in", folder.join(&case.name).display())))?;
        }
        Ok(self.problem_on(cases))
    }

    /// The problem with its style, limits and checker, but other cases. No tests are generated.
    pub fn problem_on(&self, cases: Vec<Case>) -> Problem {
        self.problem.clone().with_cases(cases)
    }

    fn of_folder(id: &str, folder: Folder) -> Result<Task> {
        let place = folder.place(MANIFEST);
        let manifest: Manifest = toml::from_str(folder.text(MANIFEST).unwrap_or_default())
            .map_err(|error| Error::invalid(format!("{place}: {}", error.to_string().trim_end())))?;
        let rules = folder.text(RULES).map(|text| Program::parse(&folder.place(RULES), text)).transpose()?;
        Task::of_manifest(id, folder, manifest, rules).map_err(|error| error.within(place))
    }

    fn of_manifest(id: &str, folder: Folder, manifest: Manifest, rules: Option<Arc<Program>>) -> Result<Task> {
        let signature: Option<Signature> =
            manifest.input.method.as_deref().map(str::parse).transpose().map_err(Error::Invalid)?;
        let design = rules.map(|rules| Design::of(&manifest, rules, signature.as_ref()).map(Arc::new)).transpose()?;
        let style = match (signature.clone(), manifest.input.interactive) {
            (None, false) => Style::Stdio,
            (Some(signature), false) => Style::Method(signature),
            (None, true) if design.is_none() => Style::Interactive,
            _ => refuse!("an interactive problem cannot have a method or rules"),
        };
        if manifest.difficulty.is_some_and(|difficulty| !(1..=10).contains(&difficulty)) {
            refuse!("`difficulty` must be from 1 to 10");
        }
        let lines = |text: &str| text.trim().to_owned() + "\n";
        let examples = manifest.examples.iter().map(|example| Example {
            input: lines(&example.input),
            output: lines(&example.output),
            note: example.note.clone(),
        });
        let examples: Vec<Example> = examples.collect();
        let mut flags = Vec::new();
        flags.extend(manifest.output.case_sensitive.unwrap_or(signature.is_some()).then(|| "case_sensitive".into()));
        flags
            .extend(manifest.output.tolerance.iter().flat_map(|within| ["float_tolerance".into(), within.to_string()]));
        let (checker, cases, count) = match &design {
            Some(design) => {
                let written = examples.len() + manifest.tests.inputs.len();
                let count = manifest.tests.count.unwrap_or(USUAL_COUNT.max(written));
                if !(written.max(1)..=MAX_CASES).contains(&count) {
                    refuse!(
                        "`count` includes the examples and inputs, and must be from {} to {MAX_CASES}",
                        written.max(1)
                    );
                }
                (Checker::Function(Arc::new(GameChecker { design: design.clone() })), Vec::new(), count)
            }
            None => {
                let cases = own_cases(&folder, &manifest, &examples)?;
                let count = cases.len();
                (own_checker(&folder, &style, &flags)?, cases, count)
            }
        };
        let problem = Problem::new(style, limits(&manifest)?, checker, cases);
        let info = Info {
            title: manifest.title,
            summary: manifest.summary,
            source: manifest.source,
            topics: manifest.topics,
            difficulty: manifest.difficulty,
            game: design.is_some(),
            submission: manifest.submission,
            method: signature.map(|signature| signature.to_string()),
            cases: count,
            several_answers: design.as_ref().is_some_and(|design| design.output.has_choices()),
            clarification: manifest.clarification,
            examples,
            ..Info::of(id, &problem)
        };
        Ok(Task { info, folder, problem, design, package: None, tests: manifest.tests, flags, suite: Mutex::default() })
    }

    fn of_package(id: &str, path: &Path) -> Result<Task> {
        let package = Package::open(path)?;
        let problem = package.problem.clone();
        let mut folder = Folder { path: path.into(), on_disk: true, ..Folder::default() };
        if let Some(file) = &package.statement {
            let name = format!("statement.{}", file.extension().unwrap_or_default().display());
            folder.files.insert(name, read_text(file, MAX_SOURCE_BYTES)?);
        }
        // The files of an interactive problem are the validator's, and not to be shown.
        let samples = problem
            .cases()
            .iter()
            .filter(|case| case.name.starts_with("sample/") && problem.style != Style::Interactive);
        let example = |case: &Case| {
            Ok(Example { input: excerpt(&case.input.read()?), output: excerpt(&case.answer.read()?), note: None })
        };
        let info = Info {
            title: package.title.clone(),
            source: Source { name: package.source.clone(), url: package.source_url.clone(), ..Source::default() },
            topics: package.keywords.clone(),
            examples: samples.map(example).collect::<Result<_>>()?,
            ..Info::of(id, &problem)
        };
        let (tests, flags, suite) = Default::default();
        Ok(Task { info, folder, problem, design: None, package: Some(package), tests, flags, suite })
    }

    /// The programs that check an ordinary problem's inputs.
    pub(crate) fn input_validators(&self) -> Vec<Arc<Validator>> {
        let packaged = self.package.iter().flat_map(|package| package.input_validators.clone());
        packaged.chain(own_program(&self.folder, "validator.")).collect()
    }
}

impl Info {
    /// Whether its id, title, topics or source have this text, in any letter case.
    pub fn mentions(&self, text: &str) -> bool {
        let all = format!("{}\n{}\n{}\n{}", self.id, self.title, self.topics.join("\n"), self.source);
        all.to_lowercase().contains(&text.to_lowercase())
    }

    fn of(id: &str, problem: &Problem) -> Info {
        let limits = problem.limits();
        let (seconds, memory_mib) = (limits.time.as_secs_f64(), limits.memory >> 20);
        Info { id: id.into(), seconds, memory_mib, cases: problem.cases().len(), ..Info::default() }
    }
}

fn limits(manifest: &Manifest) -> Result<Limits> {
    let (stated, usual) = (&manifest.limits, Limits::default());
    if stated.seconds.is_some_and(|seconds| !(0.01..=3600.0).contains(&seconds)) {
        refuse!("`seconds` must be from 0.01 to 3600");
    }
    if [stated.memory_mib, stated.output_mib].contains(&Some(0)) {
        refuse!("`memory_mib` and `output_mib` must be at least 1");
    }
    let bytes = |mib: Option<u32>| mib.map(|mib| u64::from(mib) << 20);
    Ok(Limits {
        time: stated.seconds.map_or(usual.time, Duration::from_secs_f64),
        memory: bytes(stated.memory_mib).unwrap_or(usual.memory),
        output: bytes(stated.output_mib).unwrap_or(usual.output),
    })
}

/// The examples of a problem without rules, then the pairs in `tests/`.
fn own_cases(folder: &Folder, manifest: &Manifest, examples: &[Example]) -> Result<Vec<Case>> {
    if manifest.input.format.is_some() || !manifest.fields.is_empty() {
        refuse!("`format` and [fields] describe a game's positions, and there is no {RULES}");
    }
    let sample = |(index, example): (usize, &Example)| {
        Case::new(format!("sample/{}", index + 1), example.input.clone(), example.output.clone())
    };
    let mut cases: Vec<Case> = examples.iter().enumerate().map(sample).collect();
    let tests = folder.path.join("tests");
    if !folder.on_disk || !tests.is_dir() {
        refuse!("a problem needs either {RULES}, or a tests/ folder of .in and .ans files");
    }
    for mut case in Case::pairs_in(&tests)? {
        case.name.insert_str(0, "secret/");
        cases.push(case);
    }
    Ok(cases)
}

fn own_checker(folder: &Folder, style: &Style, flags: &[String]) -> Result<Checker> {
    match own_program(folder, "checker.") {
        Some(checker) => Ok(Checker::Programs(vec![checker])),
        None if *style == Style::Interactive => refuse!("an interactive problem needs a checker.cpp to talk to"),
        None => Ok(Comparison::from_flags(flags).map_err(Error::Invalid)?.into()),
    }
}

fn own_program(folder: &Folder, prefix: &str) -> Option<Arc<Validator>> {
    let files = folder.program_files(prefix);
    (!files.is_empty()).then(|| Arc::new(Validator::new(prefix.trim_end_matches('.'), files)))
}
