//! Runs one program under Landlock, a seccomp allow-list and resource limits, without privilege or set-up.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use crate::Limits;

mod slots;
mod wire;

cfg_select! {
    all(target_os = "linux", target_endian = "little", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod files;
        mod linux;
        mod spawn;
        mod syscalls;
        pub(crate) use linux::{converse, make_executable, run};
    }
    _ => {
        mod unsupported;
        pub(crate) use unsupported::{converse, make_executable, run};
    }
}

pub(crate) use slots::cores;
pub(crate) use wire::{Breach, MAX_THREADS};

/// Polled while waiting. Once it says yes, the work ends with [`crate::Error::Cancelled`].
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// How much a program is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// One process, with threads.
    Program,
    /// The same, with the terabytes of address space that AddressSanitizer reserves.
    Sanitized,
    /// A compiler or a package's script, which starts other programs and makes folders.
    Tool,
}

/// A program to run, and all that it may touch.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// The program's path, then its arguments.
    pub command: Vec<OsString>,
    pub environment: Vec<OsString>,
    /// The working folder, and the only place where it can write.
    pub folder: PathBuf,
    /// What it can read and execute besides the system's libraries.
    pub readable: Vec<PathBuf>,
    pub role: Role,
    pub limits: Limits,
    pub wall: Duration,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
    Breach(Breach),
}

/// What a program did.
#[derive(Debug)]
pub(crate) struct Finished {
    pub exit: Exit,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// The end of a submission's conversation with a validator.
pub(crate) struct Conversation {
    pub submission: Finished,
    pub validator: Finished,
    pub validator_ended_first: bool,
}
