//! `foregone solve`

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use foregone_solver::{Request, Solver};

use crate::arguments::{Engines, Rules};
use crate::failure::{Failure, NO_ANSWER, Result};
use crate::output::Format;
use crate::progress;

/// The most moves that `--all-moves` lists.
const ALL_MOVES: usize = 1000;

const EXAMPLES: &str = r#"Examples:
  foregone solve triple p=11 q=9
  foregone solve nim heaps=[3,4,5] --show grundy --all-moves
  echo '{"p": 6, "q": 2}' | foregone solve triple --batch"#;

/// Say who wins a position, and with which move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// What else to find out
    #[arg(long, value_delimiter = ',', value_name = "WHAT", ignore_case = true)]
    show: Vec<Extra>,
    /// List every optimal move, up to 1,000
    #[arg(long)]
    all_moves: bool,
    /// Read one JSON object of values a line, and write one JSON answer a line
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    engines: Engines,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Extra {
    Grundy,
    Length,
    // These two are always reported, but `table` takes them, so people type them.
    #[value(hide = true)]
    Outcome,
    #[value(hide = true)]
    Score,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let mut solver = self.engines.solver();
            let query = self.rules.query(&solver.allowance())?;
            let request = Request {
                grundy: self.show.contains(&Extra::Grundy),
                length: self.show.contains(&Extra::Length),
                moves: if self.all_moves { ALL_MOVES } else { 1 },
                played: 0,
            };
            if self.batch {
                let batch = |solver: &mut Solver| solver.batch(&query, &request, io::stdin().lock(), io::stdout());
                // Progress would get in the way of lines that are typed or shown.
                let interactive = io::stdin().is_terminal() || io::stdout().is_terminal();
                let failures = if interactive { batch(&mut solver) } else { progress::watch(&mut solver, batch) };
                let failures = failures.map_err(|error| Failure::io("cannot go on with the batch", error))?;
                self.engines.explain(&solver);
                return Ok(if failures == 0 { ExitCode::SUCCESS } else { NO_ANSWER.into() });
            }
            self.format.print(&progress::watch(&mut solver, |solver| solver.solve_with(&query, &request))?)?;
            self.engines.explain(&solver);
            Ok(ExitCode::SUCCESS)
        })
    }
}
