//! `foregone stress`

use std::process::ExitCode;
use std::time::Duration;

use foregone_judge::Verdict;
use foregone_setter::{Effort, Stress};
use foregone_solver::grouped;

use crate::arguments::seconds;
use crate::failure::Result;
use crate::output::{self, Format};
use crate::verdicts::{self, Attempt, inert};

const EXAMPLES: &str = "Examples:
  foregone stress triple-game x3game.cpp
  foregone stress the-number-game solution.py --time-limit 60 --seed 7";

/// Run a submission against the solver, and show a smallest position where it fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    attempt: Attempt,
    /// Search for up to about this long; more time also tries more positions
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time_limit: Duration,
    /// Seed the random positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let (task, submission, options) = self.attempt.open()?;
            let effort = Effort { seed: self.seed, ..Effort::within(self.time_limit) };
            let found = task.stress(&submission, effort, &options)?;
            let printed = if self.format.json { output::print_json(&found) } else { output::print(summary(&found)) };
            verdicts::conclude(printed, found.verdict == Verdict::Accepted)
        })
    }
}

fn summary(found: &Stress) -> String {
    let headline = verdicts::headline(found.verdict);
    let Some(case) = &found.case else {
        return match &found.message {
            Some(message) => format!("{}\n{headline}", inert(message)),
            None => format!(
                "{headline}: it agrees with the solver on {} positions, and passes the tests",
                grouped(found.agreed)
            ),
        };
    };
    let place = match &found.position {
        Some(position) if found.smallest => format!("{position}, a smallest position where it fails"),
        Some(position) => format!("{position}, the smallest failing position that was found"),
        None if case.name == "stress" => "this input, though not on its last query alone".into(),
        None => format!("the test {}, which is beyond the solver or was not drawn", case.name),
    };
    format!("{headline} on {place}\n\n{}", verdicts::evidence(case).trim_end())
}
