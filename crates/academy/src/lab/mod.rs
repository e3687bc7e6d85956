//! Questions about rules that a user typed. Child processes answer them, so that cancelling one is a kill, and so that
//! no rules can take the site down.
//!
//! A child reads one [`Job`] per line and writes one [`Reply`] per line. It is kept for the next job, with its tables.

mod board;
mod inspect;
mod law;
mod pattern;
mod picture;
mod play;
mod values;
mod worker;

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io,
    path::PathBuf,
    process::Stdio,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
};

pub(crate) use values::{Values, fields, values_of};
pub use worker::work;

use crate::queue::Queue;

/// How many children may work at once: a page asks for a law, a table and a move together.
const CHILDREN: usize = 3;
const PLACES: usize = 32;
/// A child keeps to shorter limits by itself. This one is for a child that does not.
const DEADLINE: Duration = Duration::from_secs(90);

/// A question about rules.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    rules: String,
    /// The start, as an expression for each variable.
    #[serde(default)]
    values: BTreeMap<String, String>,
    /// The moves made since, as they are typed.
    #[serde(default)]
    moves: Vec<String>,
    ask: Ask,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ask {
    /// Read the rules, and give a field for each variable.
    Fields,
    Law,
    Table(pattern::View),
    Cell(pattern::View, usize),
    Play(play::Turn),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    html: String,
    failed: bool,
    /// The place in the rules that is at fault.
    fault: Option<Fault>,
}

/// Places count UTF-16 units, as the editor does.
#[derive(Debug, Serialize, Deserialize)]
struct Fault {
    from: usize,
    to: usize,
    message: String,
}

pub(crate) struct Lab {
    pub queue: Queue,
    command: (PathBuf, Vec<OsString>),
    idle: Mutex<Vec<Worker>>,
}

/// Dropping it kills it.
struct Worker {
    process: Child,
    jobs: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Lab {
    pub fn new(command: (PathBuf, Vec<OsString>)) -> Lab {
        Lab { queue: Queue::new(CHILDREN, PLACES), command, idle: Mutex::default() }
    }

    /// Has a child answer. Dropping the future kills the child.
    pub async fn ask(&self, job: &Job) -> io::Result<Reply> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let rested = {
            let mut idle = idle();
            idle.retain_mut(|worker| matches!(worker.process.try_wait(), Ok(None)));
            idle.pop()
        };
        let mut worker = rested.map_or_else(|| self.spawn(), Ok)?;
        let reply = tokio::time::timeout(DEADLINE, worker.ask(job)).await??;
        idle().push(worker);
        Ok(reply)
    }

    fn spawn(&self) -> io::Result<Worker> {
        let mut command = Command::new(&self.command.0);
        command.args(&self.command.1).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn()?;
        let (jobs, replies) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Worker { process, jobs, replies: BufReader::new(replies) })
    }
}

impl Worker {
    async fn ask(&mut self, job: &Job) -> io::Result<Reply> {
        self.jobs.write_all((serde_json::to_string(job)? + "\n").as_bytes()).await?;
        let mut line = String::new();
        if self.replies.read_line(&mut line).await? == 0 {
            return Err(io::Error::other(format!("its process ended with {}", self.process.wait().await?)));
        }
        Ok(serde_json::from_str(&line)?)
    }
}
