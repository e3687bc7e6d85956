//! A line on the terminal that shows how long work is going.
//!
//! Nothing here changes the terminal's modes, so Ctrl-C needs no handler: it ends the process at once, and the line
//! stays to say how far the work got.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use foregone_solver::rules::Budget;
use foregone_solver::{Solver, grouped};

/// Work that is done sooner than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);

/// Runs `work` on the solver, and shows its progress.
pub fn watch<T>(solver: &mut Solver, work: impl FnOnce(&mut Solver) -> T) -> T {
    during(&solver.budget().clone(), || work(solver))
}

/// Runs `work`, and shows what it spends of `budget`.
pub fn during<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (started, before) = (Instant::now(), budget.positions());
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut width = 0;
            while finished.recv_timeout(if width == 0 { QUIET } else { REFRESH }) == Err(RecvTimeoutError::Timeout) {
                let memory = ByteSize((budget.memory_limit() - budget.memory_left()) as u64);
                let (seconds, positions) = (started.elapsed().as_secs(), grouped(budget.positions() - before));
                let line = format!("Working: {seconds} s, {positions} positions, {memory}. Ctrl-C stops.");
                width = width.max(line.len());
                _ = write!(io::stderr(), "\r{line:width$}");
            }
            if width > 0 {
                _ = write!(io::stderr(), "\r{:width$}\r", "");
            }
        });
        work()
    })
}
