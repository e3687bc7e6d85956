//! `foregone serve`

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use foregone_academy::{Collection, Config, Error, Server};

use crate::failure::{Failure, Result};
use crate::{catalogue, gallery, output};

const EXAMPLES: &str = "\
Examples:
  foregone serve
  foregone serve my-problems --port 8000";

/// Learn, play and solve in the browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Also serve the problem folders and Kattis packages in these folders
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any [default: 7070 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Keep submissions and drafts here [default: `foregone` in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Be one of the site's child processes
    #[arg(long, hide = true, exclusive = true)]
    worker: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        if self.worker {
            foregone_academy::work()?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut problems = Collection::new(catalogue::problems()?);
        for folder in &self.folders {
            problems.add_folder(folder, |warning| output::remark(format_args!("warning: {warning}")))?;
        }
        let program = env::current_exe().map_err(|error| Failure::io("cannot find this program", error))?;
        let (games, worker) = (gallery::games().collect(), (program, vec!["serve".into(), "--worker".into()]));
        let server = Server::open(Config { port: self.port, data: self.data, problems, games, worker })?;
        output::print(format_args!("http://{}/", server.address()?))?;
        output::remark("Open this address in a browser. Ctrl+C stops the site.");
        server.run()?;
        Ok(ExitCode::SUCCESS)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::usage(error.to_string())
    }
}
