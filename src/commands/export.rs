//! `foregone export`

use std::path::PathBuf;
use std::process::ExitCode;

use crate::failure::Result;
use crate::output::{self, Format};
use crate::verdicts::{self, Problem};

const EXAMPLES: &str = "Examples:
  foregone export triple-game -o triplegame
  foregone export my-game -o mygame.zip";

/// Verify a problem, and write it as a Kattis package that DOMjudge takes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,
    /// A new or empty folder to hold the package, or a new file that ends in .zip
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::AnyPath)]
    output: PathBuf,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let (task, options) = self.problem.open()?;
            let tell = |finding: &_| verdicts::tell(&self.format, verdicts::finding(finding));
            let export = task.export(&self.output, &options, tell)?;
            let notes: String = export.notes.iter().map(|note| format!("\nNote: {note}.")).collect();
            let printed = match (self.format.json, export.verification.passed) {
                (true, _) => output::print_json(&export),
                (false, true) => output::print(format_args!("\nWrote {}.{notes}", self.output.display())),
                (false, false) => output::print("\nThe problem has faults, so nothing was written."),
            };
            verdicts::conclude(printed, export.verification.passed)
        })
    }
}
