//! `foregone table`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use foregone_solver::{Basis, Listing, Measure, Region, Solver};

use crate::arguments::{Engines, Rules, Shown};
use crate::failure::{Failure, Result};
use crate::output::{self, Format};
use crate::progress;

const EXAMPLES: &str = "\
An integer variable can take a range, NAME=LO..HI. The first range runs down and the second across.

Examples:
  foregone table triple p=0..20 q=0..20
  foregone table wythoff a=0..500 b=0..500 -o wythoff.png
  foregone table kayles n=0..99 --show grundy
  foregone table tic-tac-toe --reachable --summary";

/// Draw or count the values of many positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// What each cell shows
    #[arg(long, value_name = "WHAT", default_value = "outcome", ignore_case = true)]
    show: Shown,
    /// Take every position that play can reach from these
    #[arg(long)]
    reachable: bool,
    /// Print only the totals
    #[arg(long, conflicts_with = "output")]
    summary: bool,
    /// Write a .csv, .json, .svg or .png file
    #[arg(short, long, value_name = "FILE", value_parser = destination)]
    output: Option<(PathBuf, Kind)>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    engines: Engines,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Csv,
    Json,
    Svg,
    Png,
}

fn destination(name: &str) -> Result<(PathBuf, Kind), &'static str> {
    let path = PathBuf::from(name);
    let kind = path.extension().and_then(|extension| clap::ValueEnum::from_str(extension.to_str()?, true).ok());
    Ok((path, kind.ok_or("the name must end in .csv, .json, .svg or .png")?))
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let mut solver = self.engines.solver();
            let (mut region, measure) = (self.rules.region(&solver.allowance())?, self.show.into());
            if self.summary {
                let count = if self.reachable { Solver::reachable_summary } else { Solver::summary };
                self.format.print(&progress::watch(&mut solver, |solver| count(solver, &region, measure))?)?;
            } else {
                if !self.reachable {
                    region.add_missing_axes();
                }
                match &self.output {
                    Some((path, kind)) => {
                        output::to_file(path, |file| self.write(&mut solver, &region, Some(*kind), file))?
                    }
                    None => {
                        let kind = self.format.json.then_some(Kind::Json);
                        output::to_stdout(|stdout| self.write(&mut solver, &region, kind, stdout))?;
                    }
                }
            }
            self.engines.explain(&solver);
            Ok(ExitCode::SUCCESS)
        })
    }

    /// Writes the positions as a file of this kind, or else for a person.
    fn write(&self, solver: &mut Solver, region: &Region, kind: Option<Kind>, output: &mut dyn Write) -> Result<()> {
        let measure: Measure = self.show.into();
        if self.reachable {
            if let Some(Kind::Svg | Kind::Png) = kind {
                return Err(Failure::usage("reachable positions make a list, not a picture: write .csv or .json"));
            }
            return Ok(list(progress::watch(solver, |solver| solver.reachable(region, measure))?, kind, output)?);
        }
        let table = progress::watch(solver, |solver| solver.table(region, measure))?;
        if table.basis == Basis::Conjecture && kind.is_some() {
            output::remark("warning: these values rest on a conjecture");
        }
        match kind {
            None => table.write_picture(output, output::screen())?,
            Some(Kind::Svg) => output.write_all(table.to_svg()?.as_bytes())?,
            Some(Kind::Png) => output.write_all(&table.to_png()?)?,
            Some(Kind::Csv | Kind::Json) => list(table.listing(), kind, output)?,
        }
        Ok(())
    }
}

fn list(listing: Listing, kind: Option<Kind>, output: &mut dyn Write) -> io::Result<()> {
    match kind {
        Some(Kind::Csv) => listing.write_csv(output),
        Some(Kind::Json) => listing.write_json(output),
        _ => listing.write_text(output),
    }
}
