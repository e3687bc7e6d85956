//! Whether a problem is ready for a contest.

use foregone_judge::{CaseReport, Check, Options, Problem, Report, Verdict};
use foregone_rules::Budget;
use itertools::Itertools;
use serde::Serialize;

use crate::{Effort, Error, Grounds, Result, Solution, Suite, Task, checker::GameChecker, stress::hunt};

/// How the right solutions are compared with the solver, beyond the tests.
const AGREEMENT: Effort = Effort { queries: 300, time: std::time::Duration::from_secs(4), seed: 1 };
/// The least share of the queries that wins, and that losses, must have.
const BALANCE: f64 = 0.15;

/// One thing that was checked.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// What was checked: `tests`, `examples`, `inputs`, `statement`, `skipped`, or a solution's name.
    pub subject: String,
    /// Whether it is as it should be.
    pub passed: bool,
    /// What was found.
    pub detail: String,
    /// A solution's verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

/// Everything that was checked.
#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    /// Whether every finding passed.
    pub passed: bool,
    /// The findings, in order.
    pub findings: Vec<Finding>,
}

/// What was found, as good or bad news.
type News = std::result::Result<String, String>;

impl Finding {
    fn new(subject: &str, news: News) -> Finding {
        Finding { subject: subject.into(), passed: news.is_ok(), detail: news.unwrap_or_else(|bad| bad), verdict: None }
    }
}

impl Task {
    /// Makes the tests afresh and checks them, the examples and every solution. `on_finding` hears of each result.
    pub fn verify(&self, options: &Options, mut on_finding: impl FnMut(&Finding)) -> Result<Verification> {
        let mut findings = Vec::new();
        let mut add = |finding: Finding| {
            on_finding(&finding);
            findings.push(finding);
        };
        if self.package.is_none() && self.statement().is_none_or(|text| text.trim().is_empty()) {
            add(Finding::new("statement", Err("statement.md is missing or empty".into())));
        }
        match self.suite_from(false, &options.cancel) {
            Err(Error::Invalid(reason)) => add(Finding::new("tests", Err(reason))),
            Err(error) => return Err(error),
            Ok(suite) => {
                add(Finding::new("tests", balance(&suite)));
                add(Finding::new("inputs", self.check_inputs(&suite.problem, options)?));
                self.check_examples(&suite.problem)?.into_iter().for_each(|news| add(Finding::new("examples", news)));
                let solutions = self.solutions();
                if self.package.is_none() && self.folder.programs("solution.").is_empty() {
                    add(Finding::new("solution.cpp", Err("there is no reference solution".into())));
                }
                for (index, solution) in solutions.iter().enumerate() {
                    let compare =
                        index == 0 && !matches!(suite.grounds, Grounds::Reference(_) if !self.info.several_answers);
                    add(self.check_solution(solution, &suite.problem, compare, options)?);
                }
                let skipped =
                    self.solution_names().filter(|name| solutions.iter().all(|run| run.name != **name)).join(", ");
                if !skipped.is_empty() {
                    add(Finding::new(
                        "skipped",
                        Ok(format!("not in our languages, or with no known verdict: {skipped}")),
                    ));
                }
            }
        }
        Ok(Verification { passed: findings.iter().all(|finding| finding.passed), findings })
    }

    /// The names of all that lies where solutions do.
    fn solution_names(&self) -> impl Iterator<Item = &String> {
        let packaged = self.package.iter();
        let packaged =
            packaged.flat_map(|package| package.examples.iter().map(|example| &example.name).chain(&package.unfiled));
        self.folder
            .unread
            .iter()
            .filter(|name| name.starts_with("wrong/") || name.starts_with("solution"))
            .chain(packaged)
    }

    fn check_inputs(&self, problem: &Problem, options: &Options) -> Result<News> {
        let (validators, skipped): (Vec<_>, Vec<_>) =
            self.input_validators().into_iter().partition(|v| v.is_runnable());
        for case in problem.cases() {
            if let Some(design) = &self.design
                && let Err(error) = design.read(&String::from_utf8_lossy(&case.input.read()?), &Budget::default())
            {
                return Ok(Err(format!("{}: {error}", case.name)));
            }
            for validator in &validators {
                if let Err(reason) = validator.check_input(case, &options.cancel)? {
                    return Ok(Err(format!("{}: {reason}", case.name)));
                }
            }
        }
        let checked = if self.design.is_some() || !validators.is_empty() { "all are valid" } else { "not checked" };
        Ok(Ok(match &skipped[..] {
            [] => checked.into(),
            _ => format!("{checked}; cannot run {}", skipped.iter().map(|validator| validator.name()).join(", ")),
        }))
    }

    /// Checks the outputs that a game problem's statement shows. In any other problem they are the answers.
    fn check_examples(&self, problem: &Problem) -> Result<Option<News>> {
        let Some(design) = self.design.clone() else { return Ok(None) };
        let checker = GameChecker { design };
        for (example, case) in self.info.examples.iter().zip(problem.cases()) {
            if let Err(reason) = checker.check(&case.input.read()?, &case.answer.read()?, example.output.as_bytes()) {
                return Ok(Some(Err(format!("{}: {reason}", case.name))));
            }
        }
        Ok(Some(match self.info.examples.len() {
            0 => Err("there is no example".into()),
            count => Ok(format!("{count} of {count} are right")),
        }))
    }

    /// Judges a solution, and if `compare`, also runs it against the solver.
    fn check_solution(
        &self,
        solution: &Solution,
        problem: &Problem,
        compare: bool,
        options: &Options,
    ) -> Result<Finding> {
        let program = problem.compile(&solution.submission, options)?;
        let report = match &program {
            Ok(program) => problem.judge_program(program, options, |_| ())?,
            Err(errors) => Report::unjudged(Verdict::CompileError, errors.clone()),
        };
        let slowest = report.cases.iter().map(|case| case.seconds).fold(0.0, f64::max);
        let mut news = match (solution.expected.is_met_by(&report), report.first_failure(), report.score) {
            (true, _, Some(score)) => Ok(format!("{}, score {score}", report.verdict.code())),
            (true, Some(case), _) => Ok(format!("{} on {}, as it should be", case.verdict.code(), case.name)),
            (true, None, _) => Ok(format!("AC, at most {slowest:.3} s")),
            (false, Some(case), _) => Err(format!("{} on {}: {}", case.verdict.code(), case.name, evidence(case))),
            (false, None, _) => {
                Err(report.message.clone().unwrap_or_else(|| "it should fail, and passes every test".into()))
            }
        };
        if let (Ok(detail), Some(design), Ok(program), true) =
            (&news, &self.design, &program, compare && report.verdict == Verdict::Accepted)
        {
            let found = hunt(design, problem, program, AGREEMENT, options)?;
            news = match found.case.as_ref().map(evidence).or(found.message) {
                Some(fault) => Err(format!("it passes the tests, but not a comparison with the solver: {fault}")),
                None => Ok(format!("{detail}; agrees with the solver on {} more queries", found.agreed)),
            };
        }
        Ok(Finding { verdict: Some(report.verdict), ..Finding::new(&solution.name, news) })
    }
}

fn balance(suite: &Suite) -> News {
    let ([lost, drawn, won], cases) = (suite.outcomes, suite.problem.cases().len());
    let all = lost + drawn + won;
    let draws = if drawn > 0 { format!(", {drawn} drawn") } else { String::new() };
    let counts = if all > 0 { format!(" with {won} won{draws} and {lost} lost positions") } else { String::new() };
    let summary = format!("{cases} cases{counts}; {}", suite.grounds);
    if all > 0 && (all - lost.max(drawn).max(won)) as f64 <= BALANCE * all as f64 {
        return Err(format!("{summary}\nNearly all have one outcome. Say how to make the other in [tests] `shapes`."));
    }
    Ok(summary)
}

/// A failed case in a few lines.
pub(crate) fn evidence(case: &CaseReport) -> String {
    let Some(failure) = &case.failure else { return case.verdict.to_string() };
    format!("{}\ninput:\n{:.300}", failure.message, failure.input.trim_end())
}
