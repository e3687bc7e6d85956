//! Verdicts, and what is told of each run.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most bytes of one input, output or message that a report keeps.
pub const EXCERPT_BYTES: usize = 16 << 10;

/// What became of a case or a submission. They are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// Right, within the limits.
    #[serde(rename = "AC")]
    Accepted,
    /// The checker rejected the output.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// It wrote too much.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// It used too much CPU time, or waited too long.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// It used too much memory.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// It crashed, or exited with a status other than 0.
    #[serde(rename = "RTE")]
    RuntimeError,
    /// It did not compile.
    #[serde(rename = "CE")]
    CompileError,
    /// The problem's own validator failed. The submission is not at fault.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    /// The short name, such as `WA`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// The verdict with this short name.
    pub fn from_code(code: &str) -> Option<Verdict> {
        use Verdict::*;
        let all = [Accepted, WrongAnswer, OutputLimit, TimeLimit, MemoryLimit, RuntimeError, CompileError, JudgeError];
        all.into_iter().find(|verdict| verdict.code() == code)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Verdict::Accepted => ("AC", "Accepted"),
            Verdict::WrongAnswer => ("WA", "Wrong answer"),
            Verdict::OutputLimit => ("OLE", "Output limit exceeded"),
            Verdict::TimeLimit => ("TLE", "Time limit exceeded"),
            Verdict::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Verdict::RuntimeError => ("RTE", "Run-time error"),
            Verdict::CompileError => ("CE", "Compile error"),
            Verdict::JudgeError => ("JE", "Judge error"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.names().1)
    }
}

/// The result of judging a submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The verdict on the whole.
    pub verdict: Verdict,
    /// The score, in a scoring problem.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The compiler's errors, or why the problem's validator or grader is unusable.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The cases that were run, in order.
    pub cases: Vec<CaseReport>,
}

impl Report {
    /// The first case that was not accepted.
    pub fn first_failure(&self) -> Option<&CaseReport> {
        self.cases.iter().find(|case| case.verdict != Verdict::Accepted)
    }

    /// A report on a submission that was never run.
    pub fn unjudged(verdict: Verdict, message: String) -> Report {
        Report { verdict, score: None, message: Some(message), cases: Vec::new() }
    }
}

/// The result of one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseReport {
    /// The case's name, such as `sample/1`.
    pub name: String,
    /// Its verdict.
    pub verdict: Verdict,
    /// CPU time.
    pub seconds: f64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// What went wrong, unless the case was accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// The evidence of a failed case. Each text is cut to about [`EXCERPT_BYTES`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// Why it failed, in the checker's or the judge's words.
    pub message: String,
    /// The case's input.
    pub input: String,
    /// What the submission wrote. It is empty in an interactive problem.
    pub output: String,
    /// A right output.
    pub expected: String,
    /// The submission's standard error.
    pub stderr: String,
}

/// One run of a program, before any check of its output.
#[derive(Clone, Debug)]
pub struct Run {
    /// [`Verdict::Accepted`] if it ended normally within the limits.
    pub verdict: Verdict,
    /// Why it did not, or nothing.
    pub message: String,
    /// CPU time.
    pub seconds: f64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// All that it wrote, or the value that its method returned.
    pub output: Vec<u8>,
    /// Its standard error. What a method prints is here too.
    pub stderr: Vec<u8>,
}

/// Bytes as text of a size to show: the start and the end, with a note of how much lies between.
pub fn excerpt(bytes: &[u8]) -> String {
    if bytes.len() <= EXCERPT_BYTES {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let (head, tail) = (&bytes[..EXCERPT_BYTES * 3 / 4], &bytes[bytes.len() - EXCERPT_BYTES / 4..]);
    let (head, tail) = (String::from_utf8_lossy(head), String::from_utf8_lossy(tail));
    format!("{head}\n[{} bytes left out]\n{tail}", bytes.len() - EXCERPT_BYTES)
}
