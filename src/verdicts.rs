//! What the commands that run programs share: their arguments, and how they show what happened.

use std::fmt::{Display, Write};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anstyle::{AnsiColor, Style};
use foregone_judge::{CaseReport, Options, Submission, Verdict};
use foregone_setter::{Finding, Task};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, NO_ANSWER, Result};
use crate::output::Format;
use crate::{catalogue, output};

/// How much of one input or output is shown. `--json` has more.
const SHOWN_LINES: usize = 30;
const SHOWN_LETTERS: usize = 400;

/// `PROBLEM`
#[derive(clap::Args)]
pub struct Problem {
    /// An id from `foregone list`, a problem folder, or a Kattis package as a folder or a zip file
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    problem: PathBuf,
    /// Run at most this many programs at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Problem {
    /// The problem, and options under which Ctrl-C stops the work and clears its files away. A second one is final.
    pub fn open(&self) -> Result<(Task, Options)> {
        let stopped = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, stopped.clone())?;
            flag::register(signal, stopped.clone())?;
        }
        let options = Options { threads: self.threads.map(usize::from), cancel: stopped.into(), ..Options::default() };
        Ok((catalogue::load(&self.problem)?, options))
    }
}

/// `PROBLEM SUBMISSION`
#[derive(clap::Args)]
pub struct Attempt {
    #[command(flatten)]
    problem: Problem,
    /// A file in C++17 (.cpp), Python 3 (.py) or Rust (.rs), or a folder with one program
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    submission: PathBuf,
    /// Compile with checks for memory errors and overflow, which name the line at fault
    #[arg(long)]
    sanitize: bool,
}

impl Attempt {
    /// The same as [`Problem::open`], with the submission.
    pub fn open(&self) -> Result<(Task, Submission, Options)> {
        let (task, options) = self.problem.open()?;
        Ok((task, Submission::open(&self.submission)?, Options { sanitize: self.sanitize, ..options }))
    }
}

/// The exit status once the result has been printed. A reader that left early must not turn a failure into success.
pub fn conclude(printed: Result<()>, passed: bool) -> Result<ExitCode> {
    match printed {
        Err(Failure::Io(_, error)) if error.kind() == ErrorKind::BrokenPipe => {}
        other => other?,
    }
    Ok(if passed { ExitCode::SUCCESS } else { NO_ANSWER.into() })
}

/// Good or bad news, in colour on a terminal.
pub fn marked(text: impl Display, good: bool) -> String {
    let colour = if good { AnsiColor::Green } else { AnsiColor::Red };
    let style = if output::screen().colour { colour.on_default().bold() } else { Style::new() };
    format!("{style}{text}{style:#}")
}

/// Text from a program or a package, without the control characters that a terminal would obey.
pub fn inert(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{FFFD}")
}

/// A failed case's message, input, output, expected answer and stderr.
pub fn evidence(case: &CaseReport) -> String {
    let Some(failure) = &case.failure else { return String::new() };
    let mut text = inert(&failure.message) + "\n";
    let parts = [
        ("Input", &failure.input),
        ("Output", &failure.output),
        ("Expected", &failure.expected),
        ("Stderr", &failure.stderr),
    ];
    for (name, part) in parts.into_iter().filter(|&(name, part)| name != "Stderr" || !part.is_empty()) {
        _ = writeln!(text, "\n{name}:{}", if part.trim().is_empty() { " nothing" } else { "" });
        let part = inert(part.trim_end());
        for line in part.lines().take(SHOWN_LINES) {
            _ = writeln!(
                text,
                "  {line:.SHOWN_LETTERS$}{}",
                if line.chars().count() > SHOWN_LETTERS { "…" } else { "" }
            );
        }
        if part.lines().count() > SHOWN_LINES {
            text += "  …\n";
        }
    }
    text
}

/// The verdict in words.
pub fn headline(verdict: Verdict) -> String {
    marked(verdict, verdict == Verdict::Accepted)
}

/// Prints a line of progress, unless the output is JSON. If that fails, so will the printing of the result.
pub fn tell(format: &Format, line: impl Display) {
    if !format.json {
        _ = output::print(line);
    }
}

/// One line of `verify`.
pub fn finding(finding: &Finding) -> String {
    let mark = marked(if finding.passed { "ok    " } else { "FAILED" }, finding.passed);
    format!(
        "{mark} {}",
        inert(&format!("{}: {}", finding.subject, finding.detail.trim_end())).replace('\n', "\n       ")
    )
}
