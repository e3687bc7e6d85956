//! At most one confined program per core, however many threads are judging.

use std::{
    collections::VecDeque,
    sync::{Condvar, LazyLock, Mutex, PoisonError},
    thread::{self, ThreadId},
    time::Duration,
};

use super::Stop;
use crate::{Error, Result};

/// How often a wait looks at its [`Stop`].
pub(super) const POLL: Duration = Duration::from_millis(10);

/// Threads in order of arrival. The first [`cores`] of them hold the slots.
static QUEUE: Mutex<VecDeque<ThreadId>> = Mutex::new(VecDeque::new());
static MOVED: Condvar = Condvar::new();

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// A place in the queue, given up when dropped. A thread holds at most one.
pub(super) struct Slot(ThreadId);

impl Slot {
    pub(super) fn wait(stop: Stop) -> Result<Slot> {
        let slot = Slot(thread::current().id());
        let mut queue = QUEUE.lock().unwrap_or_else(PoisonError::into_inner);
        queue.push_back(slot.0);
        while !stop() {
            if queue.iter().take(cores()).any(|&holder| holder == slot.0) {
                return Ok(slot);
            }
            queue = MOVED.wait_timeout(queue, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        Err(Error::Cancelled)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        QUEUE.lock().unwrap_or_else(PoisonError::into_inner).retain(|&holder| holder != self.0);
        MOVED.notify_all();
    }
}
