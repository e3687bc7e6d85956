//! A compiled program, and running it once.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use crate::{
    Built, Cancel, Limits, Options, Result, Run, Style, Submission, Verdict, compile, files,
    sandbox::{self, Breach, Exit, Finished, Job, MAX_THREADS, Role},
};

/// Sanitizers slow a program down and pad its memory, so its limits are multiplied by this.
const SANITIZER_ALLOWANCE: u32 = 5;
/// How each language's runtime says that the system refused it memory.
const OUT_OF_MEMORY: [&str; 3] = ["'std::bad_alloc'", "\nMemoryError", "memory allocation of "];

/// A program that is ready to run, any number of times and from any thread. Its files go when it is dropped.
#[derive(Debug)]
pub struct Program {
    pub(crate) folder: TempDir,
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<OsString>,
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) role: Role,
}

impl Program {
    /// Compiles a submission for problems of a style. The inner error is the compiler's message.
    pub fn compile(submission: &Submission, style: &Style, options: &Options) -> Result<Built<Program>> {
        let signature = if let Style::Method(signature) = style { Some(signature) } else { None };
        compile::compile(submission, signature, options.sanitize, &|| options.cancel.is_cancelled())
    }

    /// Runs it in a fresh confined process, on any input.
    pub fn run(&self, input: &[u8], limits: Limits, cancel: &Cancel) -> Result<Run> {
        let folder = files::scratch()?;
        let job = self.job(folder.path(), [""; 0], limits);
        Ok(self.assess(sandbox::run(&job, &files::clean(input.into()), &|| cancel.is_cancelled())?, &job.limits))
    }

    pub(crate) fn job(&self, folder: &Path, arguments: impl IntoIterator<Item: Into<OsString>>, limits: Limits) -> Job {
        let allowance = if self.role == Role::Sanitized { SANITIZER_ALLOWANCE } else { 1 };
        let memory = limits.memory.saturating_mul(allowance.into());
        let limits = Limits { time: limits.time * allowance, memory, ..limits };
        Job {
            command: self.command.iter().cloned().chain(arguments.into_iter().map(Into::into)).collect(),
            environment: self.environment.clone(),
            folder: folder.into(),
            readable: self.readable.clone(),
            role: self.role,
            limits,
            wall: limits.wall(),
        }
    }

    /// Judges how a run ended.
    pub(crate) fn assess(&self, finished: Finished, limits: &Limits) -> Run {
        let Finished { mut exit, cpu, memory, output, mut stderr } = finished;
        if !stderr.is_empty() {
            // Tracebacks name files by their place in our temporary folder.
            let text = String::from_utf8_lossy(&stderr).replace(&format!("{}/", self.folder.path().display()), "");
            if matches!(exit, Exit::Code(1) | Exit::Signal(_)) && OUT_OF_MEMORY.iter().any(|sign| text.contains(sign)) {
                exit = Exit::Breach(Breach::Memory);
            }
            stderr = text.into();
        }
        let verdict = match exit {
            Exit::Code(0) => Verdict::Accepted,
            Exit::Breach(Breach::Cpu | Breach::Wall) => Verdict::TimeLimit,
            Exit::Breach(Breach::Memory) => Verdict::MemoryLimit,
            Exit::Breach(Breach::Files) => Verdict::OutputLimit,
            Exit::Code(_) | Exit::Signal(_) | Exit::Breach(Breach::Threads) => Verdict::RuntimeError,
        };
        let message = if verdict == Verdict::Accepted {
            String::new()
        } else {
            format!("the program {}", describe(exit, limits))
        };
        Run { verdict, message, seconds: cpu.as_micros() as f64 / 1e6, memory_kib: memory / 1024, output, stderr }
    }
}

/// What a program did, as the rest of a sentence.
pub(crate) fn describe(exit: Exit, limits: &Limits) -> String {
    match exit {
        Exit::Code(code) => format!("exited with status {code}"),
        Exit::Signal(4 | 5) => "reached a trap: did a function end without returning its value?".into(),
        Exit::Signal(6) => "aborted (SIGABRT): a failed assertion or an uncaught exception".into(),
        Exit::Signal(8) => "made an arithmetic fault (SIGFPE), such as a division by zero".into(),
        Exit::Signal(11) => "touched memory that is not its own (SIGSEGV)".into(),
        Exit::Signal(signal) => format!("was ended by signal {signal}"),
        Exit::Breach(Breach::Cpu) => format!("used more than {} s of CPU time", limits.time.as_secs_f64()),
        Exit::Breach(Breach::Wall) => "sat idle for too long: is it sleeping, or waiting for input?".into(),
        Exit::Breach(Breach::Memory) => format!("needed more than {} MiB of memory", limits.memory >> 20),
        Exit::Breach(Breach::Files) => format!("wrote more than {} MiB", limits.output as f64 / f64::from(1 << 20)),
        Exit::Breach(Breach::Threads) => format!("started more than {MAX_THREADS} threads"),
    }
}
