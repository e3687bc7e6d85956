//! Exported laws, put to the compilers and the solver that they are written for.

mod certificates;
mod programs;

use std::path::Path;
use std::process::Command;

/// What a program prints. It must succeed, with no warning.
fn run(folder: &Path, program: &str, args: &[&str]) -> String {
    let output = Command::new(program).args(args).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("these tests need {program}: {error}"));
    let [printed, complaints] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(output.status.success() && complaints.is_empty(), "{program} {args:?}\n{complaints}{printed}");
    printed
}

fn gallery(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../games/{name}.game", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
