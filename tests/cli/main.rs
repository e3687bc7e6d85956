//! The `foregone` command, run as a user runs it.

mod contests;
#[cfg(unix)]
mod pages;
#[cfg(target_os = "linux")]
mod problems;
mod streams;
mod usage;

use std::process::Command;

/// The binary with these arguments, in the project's folder.
fn foregone(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_foregone"));
    command.args(shlex::split(arguments).unwrap()).current_dir(env!("CARGO_MANIFEST_DIR")).env("NO_COLOR", "1");
    command
}

/// The exit status, stdout and stderr of a command that is fed `input`.
fn run(command: Command, input: &str) -> (i32, String, String) {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
