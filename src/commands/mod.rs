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
mod law;
mod play;
mod solve;
mod table;

commands! {
    Solve => solve,
    Table => table,
    Law => law,
    Play => play,
    Emit => emit,
    Completions => completions,
}
