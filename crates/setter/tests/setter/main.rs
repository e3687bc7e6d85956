//! The setter through its public interface, with the real solver and the real judge.
#![cfg(target_os = "linux")]

use std::{path::Path, sync::Arc};

use foregone_judge::{Cancel, Case, Language, Options, Problem, Report, Submission};
use foregone_setter::{Result, Suite, Task};

mod exports;
mod formats;
mod founding;
mod setting;

const TAKE: &str = "position n: nat\nmove take(k in 1..3): n -= k";

fn catalogued(id: &str) -> Task {
    Task::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../problems").join(id)).unwrap()
}

/// A game problem from its rules, its `problem.toml` without a title, and other files.
fn game(id: &str, rules: &str, manifest: &str, others: &[(&str, &str)]) -> Result<Task> {
    let manifest = format!("title = 'A & B_1'\n{manifest}");
    let files = [("rules.game", rules), ("problem.toml", &manifest), ("statement.md", "Play, for 5% of $x^2$.")];
    Task::from_files(id, files.iter().chain(others).map(|(name, text)| (name.to_string(), text.to_string())))
}

fn suite(task: &Task) -> Arc<Suite> {
    task.suite(&Cancel::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn input(case: &Case) -> String {
    String::from_utf8(case.input.read().unwrap().into()).unwrap()
}

fn judge(problem: &Problem, language: Language, source: &str) -> Report {
    problem.judge(&Submission::new(language, source), &Options::default(), |_| ()).unwrap()
}

/// What the checker says of `output` for `input`.
fn check(task: &Task, input: &str, output: &str) -> std::result::Result<(), String> {
    let case = task.case_for(input, &Cancel::default()).unwrap();
    let foregone_judge::Checker::Function(checker) = task.problem_on(Vec::new()).checker else { panic!("not a game") };
    checker.check(&case.input.read().unwrap(), &case.answer.read().unwrap(), output.as_bytes())
}

/// The findings of `verify` that did not pass.
fn faults(task: &Task) -> Vec<String> {
    let findings = task.verify(&Options::default(), |_| ()).unwrap().findings.into_iter();
    findings
        .filter(|finding| !finding.passed)
        .map(|finding| format!("{}: {}", finding.subject, finding.detail))
        .collect()
}
