//! Limits on time, memory and threads, shared by every engine that works on a question.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

/// The limit that ended a piece of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// An allocation would have passed the memory limit.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Budget::cancel`] was called.
    #[error("the work was cancelled")]
    Cancelled,
}

/// What a piece of work may spend. Clones share their memory account, progress count and cancellation.
#[derive(Clone, Debug)]
pub struct Budget {
    account: Arc<Account>,
    deadline: Option<Instant>,
}

#[derive(Debug)]
struct Account {
    memory_limit: usize,
    threads: Option<NonZero<usize>>,
    reserved: AtomicUsize,
    positions: AtomicU64,
    cancelled: AtomicBool,
}

impl Default for Budget {
    /// No limit on anything.
    fn default() -> Self {
        Self::new(usize::MAX, None)
    }
}

impl Budget {
    /// A budget of `memory_limit` bytes with no deadline. Without `threads`, every core is used.
    pub fn new(memory_limit: usize, threads: Option<NonZero<usize>>) -> Self {
        let (reserved, positions, cancelled) = Default::default();
        Self { account: Arc::new(Account { memory_limit, threads, reserved, positions, cancelled }), deadline: None }
    }

    /// The same budget, ending at most `time` from now.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { account: self.account.clone(), deadline }
    }

    /// The time left, if there is a deadline.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails once the work should stop. It reads the clock, so call it every few microseconds at most.
    pub fn check(&self) -> Result<(), Stop> {
        if self.account.cancelled.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Stop::Time) } else { Ok(()) }
    }

    /// Stops all work under this budget, from any thread.
    pub fn cancel(&self) {
        self.account.cancelled.store(true, Relaxed);
    }

    /// Books `bytes` of memory until the lease is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = self.lease();
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// An empty booking, to be resized as a structure grows.
    pub fn lease(&self) -> Lease {
        Lease { account: self.account.clone(), bytes: 0 }
    }

    /// The memory limit, in bytes.
    pub fn memory_limit(&self) -> usize {
        self.account.memory_limit
    }

    /// The bytes that can still be booked.
    pub fn memory_left(&self) -> usize {
        self.account.memory_limit - self.account.reserved.load(Relaxed)
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        self.account.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }

    /// Records that `count` more positions were examined.
    pub fn count_positions(&self, count: u64) {
        self.account.positions.fetch_add(count, Relaxed);
    }

    /// The positions examined so far, for progress reports.
    pub fn positions(&self) -> u64 {
        self.account.positions.load(Relaxed)
    }
}

/// Memory booked against a [`Budget`].
#[derive(Debug)]
pub struct Lease {
    account: Arc<Account>,
    bytes: usize,
}

impl Lease {
    /// Changes the booking to `bytes`. On failure it stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = |all: usize| (all - self.bytes).checked_add(bytes).filter(|&all| all <= self.account.memory_limit);
        self.account.reserved.fetch_update(Relaxed, Relaxed, total).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }

    /// The bytes booked.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.account.reserved.fetch_sub(self.bytes, Relaxed);
    }
}
