//! One file for each command. To add one, give its file an `Arguments` with a `run`, and list it below.

use std::process::ExitCode;

use crate::failure::Result;

macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        /// The commands, in the order that `--help` lists them.
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Arguments),)*
        }

        impl Command {
            pub fn run(self) -> Result<ExitCode> {
                match self {
                    $(Self::$variant(arguments) => arguments.run(),)*
                }
            }
        }
    };
}

mod completions;
mod emit;
mod export;
mod judge;
mod law;
mod list;
mod new;
mod play;
mod serve;
mod solve;
mod stress;
mod table;
mod verify;

commands! {
    Solve => solve,
    Table => table,
    Law => law,
    Play => play,
    Emit => emit,
    Judge => judge,
    Stress => stress,
    List => list,
    New => new,
    Verify => verify,
    Export => export,
    Serve => serve,
    Completions => completions,
}
