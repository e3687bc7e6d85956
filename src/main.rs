//! The `foregone` command. It reads arguments and prints; the libraries do the work.

mod arguments;
mod catalogue;
mod commands;
mod failure;
mod gallery;
mod output;
mod progress;
mod verdicts;

use std::process::ExitCode;

use clap::Parser;

/// Says who wins a two-player game from its rules, finds the pattern and proves it.
#[derive(Parser)]
#[command(version, max_term_width = 120, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  foregone solve triple p=11 q=9
  foregone table wythoff
  foregone law triple
  foregone help solve

Exit status: 0 answered or accepted, 1 no answer within the limits or not accepted, 2 bad input.";

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|failure| failure.report())
}
