//! `foregone completions`

use std::process::ExitCode;

use clap::CommandFactory;

use crate::failure::Result;
use crate::output;

/// Print the script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  foregone completions bash > ~/.local/share/bash-completion/completions/foregone")]
pub struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "foregone", &mut script);
        output::to_stdout(|stdout| stdout.write_all(&script))?;
        Ok(ExitCode::SUCCESS)
    }
}
