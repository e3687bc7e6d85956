//! `foregone emit`

use std::process::ExitCode;

use foregone_solver::{Language, Solver};

use crate::arguments::{Limits, Rules};
use crate::failure::Result;
use crate::{output, progress};

const EXAMPLES: &str = "\
The program defines `outcome` and `winning_move`, and has no `main`.

Examples:
  foregone emit triple --lang cpp > triple.hpp
  foregone emit subtraction steps=[2,5,7] --lang python";

/// Write a game's proved law as a short standalone program
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// The language to write
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    lang: Lang,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
    #[value(alias = "c++")]
    Cpp,
    Rust,
    #[value(alias = "py")]
    Python,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut solver = Solver::new(self.limits.options());
        let query = self.rules.query(&solver.allowance())?;
        let language = match self.lang {
            Lang::Cpp => Language::Cpp,
            Lang::Rust => Language::Rust,
            Lang::Python => Language::Python,
        };
        output::print(progress::watch(&mut solver, |solver| solver.emit(&query, language))?.trim_end())?;
        Ok(ExitCode::SUCCESS)
    }
}
