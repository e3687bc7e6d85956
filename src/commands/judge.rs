//! `foregone judge`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use foregone_judge::{CaseReport, Options, Report, Verdict};

use crate::arguments::{bytes, seconds};
use crate::failure::Result;
use crate::output::{self, Format};
use crate::verdicts::{self, Attempt, inert};

/// The longest time limit that a case may be given.
const LONGEST: Duration = Duration::from_secs(3600);

const EXAMPLES: &str = "Examples:
  foregone judge triple-game x3game.cpp
  foregone judge hello.zip hello.py --all
  foregone judge the-number-game Solution.cpp --tests archive/ --sanitize";

/// Compile a submission and run it, confined, on a problem's tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    attempt: Attempt,
    /// Use the .in and .ans files in this folder, not the problem's own tests
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    tests: Option<PathBuf>,
    /// Go on after a case fails
    #[arg(long)]
    all: bool,
    /// CPU time for each case [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for each case, such as 256MiB [default: the problem's]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let (task, submission, options) = self.attempt.open()?;
            let options = Options { all_cases: self.all, ..options };
            let mut problem = match &self.tests {
                Some(folder) => task.problem_on_tests(folder)?,
                None => task.suite(&options.cancel)?.problem.clone(),
            };
            if let Some(time) = self.time_limit {
                problem = problem.with_time_limit(time.min(LONGEST));
            }
            if let Some(memory) = self.memory_limit {
                problem = problem.with_memory_limit(memory as u64);
            }
            let width = problem.cases().iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
            let report =
                problem.judge(&submission, &options, |case| verdicts::tell(&self.format, line(case, width)))?;
            let printed = match self.format.json {
                true => output::print_json(&report),
                false => output::print(summary(&report, problem.cases().len())),
            };
            verdicts::conclude(printed, report.verdict == Verdict::Accepted)
        })
    }
}

fn line(case: &CaseReport, width: usize) -> String {
    let verdict = verdicts::marked(format_args!("{:3}", case.verdict.code()), case.verdict == Verdict::Accepted);
    format!(
        "{:width$}  {verdict} {:7.3} s {:7.1} MiB",
        inert(&case.name),
        case.seconds,
        case.memory_kib as f64 / 1024.0
    )
}

fn summary(report: &Report, cases: usize) -> String {
    let mut text = report.message.as_deref().map(inert).unwrap_or_default();
    if let Some(case) = report.first_failure() {
        text += &format!("\n{} on {}: {}", case.verdict, inert(&case.name), verdicts::evidence(case));
    }
    text += &format!("\n{}", verdicts::headline(report.verdict));
    if let Some(slowest) = report.cases.iter().map(|case| case.seconds).reduce(f64::max) {
        let passed = report.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
        text += &format!(": {passed} of {cases} cases passed, the slowest run took {slowest:.3} s");
    }
    text + &report.score.map(|score| format!(", score {score}")).unwrap_or_default()
}
