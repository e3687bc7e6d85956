//! `foregone verify`

use std::process::ExitCode;

use crate::failure::Result;
use crate::output::{self, Format};
use crate::verdicts::{self, Problem};

const EXAMPLES: &str = "Examples:
  foregone verify triple-game
  foregone verify path/to/kattis-package --json";

/// Check a problem: its tests, its examples, that right solutions pass and that wrong ones fail
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let (task, options) = self.problem.open()?;
            let checked = task.verify(&options, |finding| verdicts::tell(&self.format, verdicts::finding(finding)))?;
            let printed = match self.format.json {
                true => output::print_json(&checked),
                false => {
                    output::print(if checked.passed { "\nThe problem is sound." } else { "\nThe problem has faults." })
                }
            };
            verdicts::conclude(printed, checked.passed)
        })
    }
}
