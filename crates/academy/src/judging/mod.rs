//! Submissions on their way to a verdict.
//!
//! A submission is on disk before it is acknowledged, and stays marked as unjudged until its verdict is on disk too.
//! So the process may end at any moment: the next one judges whatever is left.

mod trial;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use foregone_judge::{CaseReport, Failure, Language, Options, Report, Submission, Verdict};
use foregone_setter::{Effort, Task};
use tokio::{sync::watch, task::spawn_blocking};

pub(crate) use trial::{Ruling, Trial, try_out};

use crate::{
    queue::{Queue, Ticket},
    site::{Site, blocking},
};

/// How many submissions and runs may be waiting or at work.
const PLACES: usize = 100;
/// How hard to look for a smaller failure than the tests found, while a person waits.
const EFFORT: Effort = Effort { queries: 600, time: Duration::from_secs(4), seed: 0 };

pub(crate) struct Judging {
    pub queue: Queue,
    live: Mutex<HashMap<i64, watch::Receiver<Live>>>,
}

/// How a submission stands while it is being worked on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Live {
    pub stage: Stage,
    pub cases: Vec<CaseReport>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Waiting,
    MakingTests,
    Running,
    /// The verdict is in, and a smallest failure is being looked for.
    Refuting,
}

impl Judging {
    pub fn new(cores: usize) -> Judging {
        Judging { queue: Queue::new(cores, PLACES), live: Mutex::default() }
    }

    /// News of a submission that is being worked on. The channel closes when all of it is in the store.
    pub fn watch(&self, id: i64) -> Option<watch::Receiver<Live>> {
        self.live().get(&id).cloned()
    }

    fn live(&self) -> MutexGuard<'_, HashMap<i64, watch::Receiver<Live>>> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Site {
    /// Stores a submission and has it judged. It blocks until the submission is on disk.
    pub fn submit(
        self: &Arc<Self>,
        ticket: Ticket,
        task: &Arc<Task>,
        language: Language,
        source: &str,
    ) -> rusqlite::Result<i64> {
        let id = self.store.submit(&task.info().id, language, source)?;
        self.start(id, task.clone(), Some(ticket));
        Ok(id)
    }

    /// Queues what an earlier server left unjudged. Submissions to problems that this one lacks go on waiting.
    pub fn resume(self: &Arc<Self>) -> rusqlite::Result<()> {
        for entry in self.store.unjudged()? {
            if let Some(task) = self.problem(&entry.problem) {
                self.start(entry.id, task.clone(), None);
            }
        }
        Ok(())
    }

    fn start(self: &Arc<Self>, id: i64, task: Arc<Task>, ticket: Option<Ticket>) {
        let (news, listener) = watch::channel(Live::default());
        self.judging.live().insert(id, listener);
        let site = self.clone();
        tokio::spawn(async move {
            let ticket = match ticket {
                Some(ticket) => ticket,
                None => site.judging.queue.join().await,
            };
            if let Err(error) = site.settle(id, task, &ticket, &news).await {
                eprintln!("error: cannot store the result of submission {id}: {error}");
            }
            site.judging.live().remove(&id);
        });
    }

    async fn settle(
        self: &Arc<Self>,
        id: i64,
        task: Arc<Task>,
        ticket: &Ticket,
        news: &watch::Sender<Live>,
    ) -> rusqlite::Result<()> {
        let turn = ticket.turn().await;
        let site = self.clone();
        let Some(record) = blocking(move || site.store.record(id)).await? else { return Ok(()) };
        let submission = Submission::new(record.entry.language, &record.source);
        let work = (task.clone(), submission.clone(), news.clone());
        let judged = spawn_blocking(move || judge(&work.0, &work.1, &work.2).map_err(|error| error.to_string())).await;
        let report = judged.unwrap_or_else(|panic| Err(panic.to_string()));
        let report = report.unwrap_or_else(|reason| Report::unjudged(Verdict::JudgeError, reason));
        let refutable = task.info().game && matches!(report.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let site = self.clone();
        blocking(move || site.store.conclude(id, &report)).await?;
        drop(turn);
        if !refutable {
            return Ok(());
        }

        // Back to the end of the queue, as others' verdicts matter more.
        news.send_modify(|live| live.stage = Stage::Refuting);
        let (_turn, site) = (ticket.turn().await, self.clone());
        let keep = move |failure| site.store.keep_smallest_failure(id, &failure);
        spawn_blocking(move || smallest_failure(&task, &submission).map_or(Ok(()), keep)).await.unwrap_or(Ok(()))
    }
}

fn judge(task: &Task, submission: &Submission, news: &watch::Sender<Live>) -> foregone_setter::Result<Report> {
    let options = Options::default();
    news.send_modify(|live| live.stage = Stage::MakingTests);
    let suite = task.suite(&options.cancel)?;
    news.send_modify(|live| live.stage = Stage::Running);
    let tell = |case: &CaseReport| news.send_modify(|live| live.cases.push(case.clone()));
    Ok(suite.problem.judge(submission, &options, tell)?)
}

/// A small input on which a submission fails, and whether every smaller one was tried.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct SmallestFailure {
    /// As `p = 11, q = 9`.
    pub position: String,
    pub is_least: bool,
    pub failure: Failure,
}

/// If none is found, the failed test is still there to show.
fn smallest_failure(task: &Task, submission: &Submission) -> Option<SmallestFailure> {
    let found = task.stress(submission, EFFORT, &Options::default()).ok()?;
    Some(SmallestFailure { position: found.position?, is_least: found.smallest, failure: found.case?.failure? })
}
