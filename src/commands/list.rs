//! `foregone list`

use std::process::ExitCode;

use foregone_setter::{Info, Task};

use crate::catalogue;
use crate::failure::Result;
use crate::output::{self, Format};

const EXAMPLES: &str = "Examples:
  foregone list
  foregone list topcoder 2013
  foregone list --json";

/// List the built-in problems, from easy to hard
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Keep the problems that have each of these in their id, title, topics, source, group, round or year
    words: Vec<String>,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let problems = catalogue::problems()?;
            let kept = problems.iter().map(Task::info).filter(|info| self.words.iter().all(|word| info.mentions(word)));
            let kept: Vec<&Info> = kept.collect();
            if self.format.json { output::print_json(&kept) } else { output::print(table(&kept)) }?;
            Ok(ExitCode::SUCCESS)
        })
    }
}

fn table(problems: &[&Info]) -> String {
    let row = |info: &&Info| {
        let level = info.difficulty.map(|level| level.to_string()).unwrap_or_default();
        [info.id.clone(), level, info.title.clone(), info.source.to_string()]
    };
    let heading = ["Id", "Level", "Title", "Source"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(problems.iter().map(row)).collect();
    let [a, b, c] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |[id, level, title, source]: &[String; 4]| format!("{id:a$}  {level:>b$}  {title:c$}  {source}");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect::<String>()
        + "\nLevels are estimates, from 1 to 10."
}
