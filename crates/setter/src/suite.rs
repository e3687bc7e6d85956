//! A problem's tests: made once, then kept in the user's cache folder.

use std::{
    env, fmt, fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    path::PathBuf,
    sync::{Arc, PoisonError},
    time::{Duration, Instant},
};

use etcetera::BaseStrategy;
use foregone_judge::{Cancel, Case, Checker, Limits, Options, Problem, Program};
use foregone_rules::{Budget, Outcome};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    Effort, Error, Result, Task,
    checker::ListingChecker,
    design::Design,
    error::refuse,
    manifest::Answerer,
    oracle::{Answered, ByReference, BySolver, Oracle},
    stress::hunt,
    verify::evidence,
};

pub(crate) const USUAL_COUNT: usize = 40;
/// How long the solver may take over one query and over all, when the problem does not say who answers.
const TRIAL: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(30)];
/// How long it may take over one query, when the problem says that it answers.
const PATIENCE: Duration = Duration::from_secs(120);
/// How the reference is compared with the solver before it supplies answers.
const AGREEMENT: Effort = Effort { queries: 300, time: Duration::from_secs(6), seed: 0 };
/// While it supplies answers, the reference has this many times the time limit.
const LENIENCE: u32 = 10;

/// What the answers to a problem's tests rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grounds {
    /// The solver searched every query.
    Search,
    /// The solver answered every query, the large ones by a law that it proved.
    Proof,
    /// The reference solution answered, after agreeing with the solver on this many queries.
    Reference(usize),
    /// They came with the problem, which is not a game.
    Given,
}

impl fmt::Display for Grounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Grounds::Search => f.write_str("every answer was found by search"),
            Grounds::Proof => f.write_str("every answer is certain, the large ones by a proved law"),
            Grounds::Reference(count) => {
                write!(f, "the reference answers; it agrees with the solver on {count} queries")
            }
            Grounds::Given => f.write_str("the answers come with the problem"),
        }
    }
}

/// A problem with its tests.
#[derive(Clone, Debug)]
pub struct Suite {
    /// What the judge needs. The examples are `sample/1` and so on, and the numbers go on under `secret/`.
    pub problem: Problem,
    /// What the answers rest on.
    pub grounds: Grounds,
    /// How many queries the mover loses, draws and wins, where the output says.
    pub outcomes: [usize; 3],
}

/// The tests of a game problem, as they are kept.
#[derive(Serialize, Deserialize)]
struct Made {
    /// A digest of everything that they were made from.
    key: u64,
    grounds: Grounds,
    outcomes: [usize; 3],
    /// Inputs and answers.
    files: Vec<(String, String)>,
}

impl Task {
    /// The problem with its tests. A game problem's are made on first use, which may take seconds.
    pub fn suite(&self, cancel: &Cancel) -> Result<Arc<Suite>> {
        self.suite_from(true, cancel)
    }

    pub(crate) fn suite_from(&self, use_cache: bool, cancel: &Cancel) -> Result<Arc<Suite>> {
        let Some(design) = &self.design else {
            return Ok(Arc::new(Suite { problem: self.problem.clone(), grounds: Grounds::Given, outcomes: [0; 3] }));
        };
        let mut known = self.suite.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(suite) = known.as_ref().filter(|_| use_cache) {
            return Ok(suite.clone());
        }
        let made = match use_cache.then(|| self.recall()).flatten() {
            Some(made) => made,
            None => {
                let made = self.make(design, cancel).map_err(|error| error.within(self.folder.path.display()))?;
                // Without a cache, the tests are only made again next time.
                self.remember(&made).ok();
                made
            }
        };
        let cases = made.files.into_iter().enumerate().map(|(index, (input, answer))| {
            let group = if index < self.info.examples.len() { "sample" } else { "secret" };
            Case::new(format!("{group}/{}", index + 1), input, answer)
        });
        let suite = Suite { problem: self.problem_on(cases.collect()), grounds: made.grounds, outcomes: made.outcomes };
        Ok(known.insert(Arc::new(suite)).clone())
    }

    /// A test on an input of the user's own. The error says why the input is not valid, or that the solver cannot
    /// answer it at once.
    pub fn case_for(&self, input: &str, cancel: &Cancel) -> Result<Case> {
        let Some(design) = &self.design else { refuse!("only a game problem can answer a new input") };
        let records = design.read(input, &Budget::default().within(TRIAL[0]))?;
        let mut solver = BySolver::new(design, TRIAL[0], cancel);
        solver.deadline = Some(Instant::now() + TRIAL[0]);
        Ok(design.case("input".into(), &writable(design, solver.answer(records)?)?.iter().collect_vec()))
    }

    fn make(&self, design: &Design, cancel: &Cancel) -> Result<Made> {
        let answers = self.tests.answers;
        if answers != Some(Answerer::Reference) {
            let mut solver = BySolver::new(design, if answers.is_none() { TRIAL[0] } else { PATIENCE }, cancel);
            solver.deadline = answers.is_none().then(|| Instant::now() + TRIAL[1]);
            match self.queries(design, &mut solver) {
                Ok(files) => {
                    return Ok(self.made(
                        design,
                        &files,
                        if solver.used_proof { Grounds::Proof } else { Grounds::Search },
                    ));
                }
                Err(Error::OutOfReach(reason))
                    if answers.is_some() || self.folder.programs(source(design)).is_empty() =>
                {
                    refuse!("{reason}\nLower the limits, or let {}cpp supply the answers.", source(design))
                }
                Err(Error::OutOfReach(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let (name, program, agreed) = self.reference(design, cancel)?;
        let limits = Limits { time: self.problem.limits().time * LENIENCE, ..self.problem.limits() };
        let files = self.queries(design, &mut ByReference { design, name, program: &program, limits, cancel })?;
        Ok(self.made(design, &files, Grounds::Reference(agreed)))
    }

    /// The program that supplies answers, once it has agreed with the solver, and on how many queries.
    fn reference(&self, design: &Design, cancel: &Cancel) -> Result<(&str, Program, usize)> {
        let Some((name, submission)) = self.folder.programs(source(design)).into_iter().next() else {
            refuse!("the reference is to supply the answers, and there is no {}cpp", source(design));
        };
        let options = Options { cancel: cancel.clone(), ..Options::default() };
        let mut problem = self.problem_on(Vec::new());
        if design.output.has_choices() {
            problem.checker = Checker::Function(Arc::new(ListingChecker));
        }
        let program = problem.compile(&submission, &options)?;
        let program = program.map_err(|errors| Error::invalid(format!("{name} does not compile:\n{errors}")))?;
        let found = hunt(design, &problem, &program, AGREEMENT, &options)?;
        if let Some(fault) = found.case.as_ref().map(evidence).or(found.message) {
            refuse!("{name} cannot supply the answers, as it does not agree with the solver: {fault}");
        }
        if found.agreed == 0 {
            refuse!("{name} cannot be checked: even the smallest queries are beyond the solver");
        }
        Ok((name, program, found.agreed))
    }

    /// The queries of each test: the examples, the author's own inputs, then generated ones.
    fn queries(&self, design: &Design, oracle: &mut dyn Oracle) -> Result<Vec<Vec<Answered>>> {
        let examples = self.info.examples.iter().enumerate().map(|(index, example)| ("example", index, &example.input));
        let inputs = self.tests.inputs.iter().enumerate().map(|(index, input)| ("[tests] input", index, input));
        let mut files = Vec::new();
        for (what, index, input) in examples.chain(inputs) {
            let answered =
                design.read(input, &Budget::default()).and_then(|records| writable(design, oracle.answer(records)?));
            files.push(answered.map_err(|error| error.within(format_args!("{what} {}", index + 1)))?);
        }
        design.generate(&mut files, self.info.cases, self.tests.seed, oracle)?;
        Ok(files)
    }

    fn made(&self, design: &Design, files: &[Vec<Answered>], grounds: Grounds) -> Made {
        let count = |outcome| files.iter().flatten().filter(|query| query.outcome == Some(outcome)).count();
        let outcomes = Outcome::ALL.map(count);
        Made {
            key: self.key(),
            grounds,
            outcomes,
            files: files.iter().map(|file| design.files(&file.iter().collect_vec())).collect(),
        }
    }

    /// Another build of this program may generate other tests.
    fn key(&self) -> u64 {
        let build = env::current_exe().and_then(fs::metadata).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        digest((&self.folder.files, build))
    }

    /// One file for each problem, so that the cache does not grow as a problem is edited.
    fn cache_file(&self) -> Option<PathBuf> {
        let place =
            if self.folder.on_disk { fs::canonicalize(&self.folder.path).ok()? } else { self.folder.path.clone() };
        let name = format!("{:016x}.json", digest((place, env::current_exe().ok())));
        Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("foregone/tests").join(name))
    }

    fn recall(&self) -> Option<Made> {
        let made: Made = serde_json::from_slice(&fs::read(self.cache_file()?).ok()?).ok()?;
        (made.key == self.key()).then_some(made)
    }

    fn remember(&self, made: &Made) -> io::Result<()> {
        let path = self.cache_file().ok_or(io::ErrorKind::NotFound)?;
        let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(made)?)?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// How the name of the program that can supply answers starts. Where any winning move is right, it must list them all.
fn source(design: &Design) -> &'static str {
    if design.output.has_choices() { "answers." } else { "solution." }
}

fn writable(design: &Design, queries: Vec<Answered>) -> Result<Vec<Answered>> {
    match queries.iter().find(|query| query.outputs.is_empty()) {
        Some(query) => refuse!("[output] has no way to write the answer for {}", design.describe(&query.record)),
        None => Ok(queries),
    }
}

/// The same for the same value within one build.
fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
