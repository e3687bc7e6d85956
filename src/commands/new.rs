//! `foregone new`

use std::path::PathBuf;
use std::process::ExitCode;

use crate::failure::Result;
use crate::output::{self, Format};

const EXAMPLES: &str = "Examples:
  foregone new my-game && foregone verify my-game";

/// Start a problem folder, with a small game to edit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A new or empty folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.format.reporting(|| {
            let (files, folder) = (foregone_setter::start_problem(&self.folder)?, self.folder.display());
            if self.format.json {
                output::print_json(&serde_json::json!({ "files": files }))?;
            } else {
                let files = files.join(", ");
                output::print(format_args!("Wrote {files}.\nEdit them, then check with `foregone verify {folder}`."))?;
            }
            Ok(ExitCode::SUCCESS)
        })
    }
}
