//! `foregone law`

use std::path::PathBuf;
use std::process::ExitCode;

use foregone_solver::{LawRequest, Solver, Status};

use crate::arguments::{Limits, Rules, Shown};
use crate::failure::{NO_ANSWER, Result};
use crate::output::{self, Format};
use crate::progress;

const EXAMPLES: &str = "\
A given without a value is a free variable. Any `claim` in the rules is proved or refuted.

Examples:
  foregone law triple
  foregone law subtraction steps=[2,5] --show grundy";

/// Find the pattern of a game, and prove it for every size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// What the law gives [default: what the rules claim, or else the outcome or the score]
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    show: Option<Shown>,
    /// Also write the proof as an SMT-LIB script, for z3 or another solver to check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut solver = Solver::new(self.limits.options());
        let (query, report) = self.format.reporting(|| {
            let query = self.rules.query(&solver.allowance())?;
            let request = LawRequest { measure: self.show.map(Into::into), explain: !self.format.json };
            let report = progress::watch(&mut solver, |solver| solver.law(&query, request))?;
            self.format.print(&report)?;
            Ok((query, report))
        })?;
        if let Some(path) = self.certificate.filter(|_| report.status != Status::Unknown) {
            let script = solver.certificate(&query, report.measure)?;
            output::to_file(&path, |file| file.write_all(script.as_bytes()))?;
        }
        Ok(if report.status == Status::Unknown { NO_ANSWER.into() } else { ExitCode::SUCCESS })
    }
}
