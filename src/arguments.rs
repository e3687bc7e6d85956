//! The arguments that several commands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use foregone_solver::rules::{self, Budget};
use foregone_solver::{Engine, Measure, Options, Program, Query, Region, Solver};

use crate::failure::Result;
use crate::{gallery, output};

/// `RULES [NAME=VALUE...]`
#[derive(clap::Args)]
pub struct Rules {
    /// A rules file, or the name of a built-in game
    #[arg(value_hint = clap::ValueHint::FilePath)]
    rules: PathBuf,
    /// Values of variables, as expressions: p=10**18, heaps=[3,4,5]. mover=NAME says who starts
    #[arg(value_name = "NAME=VALUE", value_parser = binding)]
    values: Vec<(String, String)>,
}

fn binding(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, in quotes if it has spaces")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl Rules {
    pub fn program(&self) -> Result<Arc<Program>> {
        Ok(gallery::load(&self.rules)?)
    }

    /// The rules with the values.
    pub fn query(&self, budget: &Budget) -> Result<Query> {
        let mut query = Query::new(&self.program()?);
        self.bind(|name, text| query.set_text(name, text, budget))?;
        Ok(query)
    }

    /// The rules with the values, of which some may be ranges.
    pub fn region(&self, budget: &Budget) -> Result<Region> {
        let mut region = Region::new(Query::new(&self.program()?));
        self.bind(|name, text| region.set_text(name, text, budget))?;
        Ok(region)
    }

    fn bind(&self, mut set: impl FnMut(&str, &str) -> rules::Result<()>) -> rules::Result<()> {
        for (index, (name, text)) in self.values.iter().enumerate() {
            if self.values[..index].iter().any(|(earlier, _)| earlier == name) {
                let help = "give it once; a shell expands {1,2} into several words unless it is in quotes";
                return Err(rules::Error::invalid(format!("`{name}` has two values")).help(help));
            }
            set(name, text)?;
        }
        Ok(())
    }
}

/// The value of `--show` where it picks one measure.
#[derive(Clone, Copy, ValueEnum)]
pub enum Shown {
    Outcome,
    Grundy,
    Length,
    Score,
}

impl From<Shown> for Measure {
    fn from(shown: Shown) -> Self {
        match shown {
            Shown::Outcome => Measure::Outcome,
            Shown::Grundy => Measure::Grundy,
            Shown::Length => Measure::Length,
            Shown::Score => Measure::Score,
        }
    }
}

/// What the work may spend.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up after this long; in a batch, for each line
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up beyond this much memory, such as 512MB or 4GiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
    /// Work on at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a positive number of seconds, such as 10 or 0.5")
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let size = text.parse::<bytesize::ByteSize>().ok().filter(|size| size.0 >= 1_000_000);
    size.map(|size| usize::try_from(size.0).unwrap_or(usize::MAX))
        .ok_or("give a size of at least 1MB with its unit, such as 512MB or 4GiB")
}

impl Limits {
    pub fn options(&self) -> Options {
        let defaults = Options::default();
        Options {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.unwrap_or(defaults.memory_limit),
            threads: self.threads.and_then(|threads| NonZero::new(threads.into())),
            ..defaults
        }
    }
}

/// Which engines may answer, and what they may spend.
#[derive(clap::Args)]
pub struct Engines {
    /// With `search`, no law or period is used
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: EngineName,
    /// Accept an answer from a pattern that is not proved, where there is no certain one
    #[arg(long)]
    guess: bool,
    /// Say on stderr which method was used, and why
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Search,
}

impl Engines {
    pub fn solver(&self) -> Solver {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Search => Engine::Search,
        };
        Solver::new(Options { engine, guess: self.guess, ..self.limits.options() })
    }

    /// Under `--verbose`, says how the latest answer was found.
    pub fn explain(&self, solver: &Solver) {
        if let Some(method) = self.verbose.then(|| solver.method()).flatten() {
            output::remark(method);
            if let positions @ 1.. = solver.budget().positions() {
                output::remark(format_args!("Examined: {} positions", foregone_solver::grouped(positions)));
            }
        }
    }
}
