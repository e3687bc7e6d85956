//! The judge through its public interface, with real compilers and the real sandbox.
#![cfg(target_os = "linux")]

use std::{fs, path::Path, time::Duration};

use foregone_judge::{Case, Checker, Language, Limits, Options, Problem, Report, Style, Submission};
use tempfile::TempDir;

mod containment;
mod methods;
mod packages;
mod service;
mod verdicts;

const LIMITS: Limits = Limits { time: Duration::from_millis(300), memory: 64 << 20, output: 1 << 20 };
const PYTHON_SUM: &str = "print(sum(map(int, input().split())))";

fn problem(style: Style, cases: &[(&str, &str)]) -> Problem {
    let case = |(index, (input, answer)): (usize, &(&str, &str))| {
        Case::new(format!("{}", index + 1), input.to_string(), answer.to_string())
    };
    Problem::new(style, LIMITS, Checker::Tokens, cases.iter().enumerate().map(case).collect())
}

/// Add two numbers.
fn sum() -> Problem {
    problem(Style::Stdio, &[("1 2\n", "3\n"), ("2000000000 2000000000\n", "4000000000\n"), ("0 0\n", "0\n")])
}

fn judge(problem: &Problem, language: Language, source: &str) -> Report {
    problem.judge(&Submission::new(language, source), &Options::default(), |_| ()).unwrap()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| write(&folder.path().join(name), text));
    folder
}

fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}
