//! A program against the solver, on ever larger queries.

use std::time::{Duration, Instant};

use fastrand::Rng;
use foregone_judge::{CaseReport, Options, Problem, Program, Report, Submission, Verdict};
use foregone_rules::{Int, Value};
use itertools::Itertools;
use serde::Serialize;

use crate::{
    Error, Result, Task,
    design::Design,
    error::refuse,
    generate::{Pool, Scale, Simplest},
    input::{Record, leaves, weight},
    oracle::{Answered, BySolver, Oracle},
};

/// After the smallest queries, random ones of these scales are tried in turn, for as long as the solver can answer.
const SCALES: [Scale; 9] = {
    use Scale::*;
    [Within(6), Within(12), Within(30), Within(100), Within(1000), Within(100_000), Spread, Boundary, Largest]
};
/// How long the solver may think about one query.
const PATIENCE: Duration = Duration::from_secs(1);
/// The queries that are drawn and tried at a time.
const BATCH: usize = 50;
/// The most time for cutting a failure down.
const SHRINKING: Duration = Duration::from_secs(10);

/// How hard to look for a failure.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many of the smallest queries to try. A tenth as many random ones are tried at each larger scale.
    pub queries: usize,
    /// The search moves on or ends early to keep to about this time.
    pub time: Duration,
    /// Seeds the random queries.
    pub seed: u64,
}

impl Effort {
    /// As many queries as suit this time.
    pub fn within(time: Duration) -> Effort {
        Effort { queries: (time.as_millis() / 5).clamp(100, 1_000_000) as usize, time, seed: 0 }
    }
}

/// What a stress test found.
#[derive(Clone, Debug, Serialize)]
pub struct Stress {
    /// The verdict on the failing case, or that the submission does not compile, or else that it was accepted.
    pub verdict: Verdict,
    /// How many queries it answered as the solver does.
    pub agreed: usize,
    /// The compiler's errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The failing query's fields, as `p = 11, q = 9`, if it fails on one query alone.
    pub position: Option<String>,
    /// Whether every smaller query was tried. Otherwise the failure was cut down until no simple cut kept it.
    pub smallest: bool,
    /// The failure, with its input and refutation.
    pub case: Option<CaseReport>,
}

impl Stress {
    fn nothing(verdict: Verdict) -> Stress {
        Stress { verdict, agreed: 0, message: None, position: None, smallest: false, case: None }
    }
}

impl Task {
    /// Looks for a smallest query on which a submission and the solver differ. If there is none within the solver's
    /// reach, the problem's own tests are tried too.
    pub fn stress(&self, submission: &Submission, effort: Effort, options: &Options) -> Result<Stress> {
        let Some(design) = &self.design else {
            refuse!("{} has no rules.game, so there is no solver to compare with; use `judge`", self.info.id);
        };
        let problem = self.problem_on(Vec::new());
        let program = match problem.compile(submission, options)? {
            Ok(program) => program,
            Err(errors) => return Ok(Stress { message: Some(errors), ..Stress::nothing(Verdict::CompileError) }),
        };
        let found = hunt(design, &problem, &program, effort, options)?;
        if found.case.is_some() {
            return Ok(found);
        }
        let report = self.suite(&options.cancel)?.problem.judge_program(&program, options, |_| ())?;
        Ok(Stress { verdict: report.verdict, case: report.first_failure().cloned(), ..found })
    }
}

/// Compares a program with the solver. `problem` supplies the style, the limits and the checker.
pub(crate) fn hunt(
    design: &Design,
    problem: &Problem,
    program: &Program,
    effort: Effort,
    options: &Options,
) -> Result<Stress> {
    let solver = BySolver::new(design, PATIENCE, &options.cancel);
    let mut hunt = Hunt { design, problem, program, options, solver, agreed: 0 };
    let (failing, smallest) = match hunt.smallest(effort)? {
        Some(failing) => (Some(failing), true),
        None => (hunt.random(effort)?, false),
    };
    let Some(mut failing) = failing else {
        return Ok(Stress { agreed: hunt.agreed, ..Stress::nothing(Verdict::Accepted) });
    };
    let agreed = hunt.agreed;
    if let ([only], false) = (&mut failing[..], smallest) {
        hunt.shrink(only)?;
    }
    let case = hunt.run(&failing)?.0.first_failure().cloned();
    Ok(Stress {
        verdict: case.as_ref().map_or(Verdict::JudgeError, |case| case.verdict),
        agreed,
        message: case.is_none().then(|| "the submission failed once, then passed on the same input".into()),
        position: failing.iter().exactly_one().ok().map(|only| design.describe(&only.record)),
        smallest: smallest && failing.len() == 1,
        case,
    })
}

struct Hunt<'a> {
    design: &'a Design,
    problem: &'a Problem,
    program: &'a Program,
    options: &'a Options,
    solver: BySolver<'a>,
    agreed: usize,
}

impl Hunt<'_> {
    fn smallest(&mut self, effort: Effort) -> Result<Option<Vec<Answered>>> {
        let started = Instant::now();
        self.solver.deadline = started.checked_add(effort.time / 3);
        for records in &self.design.smallest(effort.queries, 1).chunks(BATCH) {
            if started.elapsed() > effort.time / 3 {
                break;
            }
            let Some(answered) = in_reach(self.solver.answer(records.collect()))? else { break };
            if let Some(failing) = self.first_failing(&answered)? {
                return Ok(Some(failing));
            }
        }
        Ok(None)
    }

    fn random(&mut self, effort: Effort) -> Result<Option<Vec<Answered>>> {
        let (design, mut rng, first) = (self.design, Rng::with_seed(effort.seed), Instant::now());
        let batch =
            if design.format.shares_values() { design.queries_near(8) } else { BATCH.min(effort.queries / 10 + 1) };
        for scale in SCALES {
            let (started, mut tried) = (Instant::now(), 0);
            if started - first > effort.time {
                break;
            }
            self.solver.deadline = started.checked_add(effort.time / 4 + PATIENCE);
            while tried <= effort.queries / 10 && (tried == 0 || started.elapsed() < effort.time / SCALES.len() as u32)
            {
                let drawn =
                    Pool::new(design, &mut rng, scale, design.queries_near(1)).balanced(batch, tried, &mut self.solver);
                let Some(mut answered) = in_reach(drawn)? else { return Ok(None) };
                answered.sort_by_cached_key(|query| size(&query.record));
                if let Some(failing) = self.first_failing(&answered)? {
                    return Ok(Some(failing));
                }
                tried += batch;
            }
        }
        Ok(None)
    }

    /// Replaces a failing query by simpler ones that also fail.
    fn shrink(&mut self, failing: &mut Answered) -> Result<()> {
        let (design, deadline) = (self.design, Instant::now() + SHRINKING);
        self.solver.deadline = Some(deadline);
        while Instant::now() < deadline {
            let limit = size(&failing.record);
            let built = design.simplified(&failing.record).into_iter().take_while(|_| Instant::now() < deadline);
            let built = built.flat_map(|hints| design.build(&hints, design.queries_near(1), &mut Simplest::default()));
            let mut answered = Vec::new();
            for record in built.filter(|record| size(record) < limit).unique().sorted_by_cached_key(size) {
                answered.extend(in_reach(self.solver.solve(record))?);
            }
            match self.first_failing(&answered)?.as_deref() {
                Some([simpler]) => failing.clone_from(simpler),
                _ => break,
            }
        }
        Ok(())
    }

    /// The first query that fails on its own, or else the shortest run of queries that fails together.
    fn first_failing(&mut self, queries: &[Answered]) -> Result<Option<Vec<Answered>>> {
        let queries = queries.iter().filter(|query| !query.outputs.is_empty()).cloned().collect_vec();
        let (report, sizes) = self.run(&queries)?;
        let passed = report.cases.iter().take_while(|case| case.verdict == Verdict::Accepted).count();
        let before: usize = sizes[..passed].iter().sum();
        self.agreed += before;
        let Some(&length) = sizes.get(passed) else { return Ok(None) };
        let file = &queries[before..before + length];
        let fails = |queries: &[Answered]| self.run(queries).map(|run| run.0.verdict != Verdict::Accepted);
        let (mut passing, mut failing) = (0, length);
        while passing + 1 < failing {
            let middle = passing.midpoint(failing);
            *(if fails(&file[..middle])? { &mut failing } else { &mut passing }) = middle;
        }
        let start = if passing > 0 && fails(&file[passing..failing])? { passing } else { 0 };
        self.agreed += passing;
        Ok(Some(file[start..failing].to_vec()))
    }

    /// Judges the queries, dealt into files, and says how many went into each.
    fn run(&self, queries: &[Answered]) -> Result<(Report, Vec<usize>)> {
        let files = self.design.format.deal(queries, |query| &query.record);
        let cases = files.iter().map(|(file, _)| self.design.case("stress".into(), file)).collect();
        let options = Options { all_cases: false, ..self.options.clone() };
        let report = self.problem.clone().with_cases(cases).judge_program(self.program, &options, |_| ())?;
        Ok((report, files.into_iter().map(|(_, own)| own).collect()))
    }
}

fn in_reach<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::OutOfReach(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// Shorter inputs are smaller, and then those with smaller numbers.
fn size(record: &Record) -> (usize, Int) {
    let magnitude = |leaf: &Value| if let Value::Int(number) = leaf { number * number.signum() } else { Int::ZERO };
    (weight(record), record.iter().flat_map(leaves).map(magnitude).sum())
}
