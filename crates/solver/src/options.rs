//! What a solver may use and spend.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Duration;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// Which engines may answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Search for small positions, and a law where search would be slow.
    #[default]
    Auto,
    /// Search alone. Sums may still be valued by xor.
    Search,
}

/// What a [`Solver`](crate::Solver) may use and spend.
#[derive(Clone, Debug)]
pub struct Options {
    /// Which engines may answer.
    pub engine: Engine,
    /// Whether an answer may rest on a conjecture. Without this, every answer is certain.
    pub guess: bool,
    /// The time for each question. By default there is no limit.
    pub time_limit: Option<Duration>,
    /// The bytes that tables may take together. The default is half of what the machine allows this process.
    pub memory_limit: usize,
    /// How many threads may work at once. The default is one for each core.
    pub threads: Option<NonZero<usize>>,
}

impl Default for Options {
    fn default() -> Self {
        static HALF: LazyLock<usize> = LazyLock::new(|| usize::try_from(allowed_memory() / 2).unwrap_or(usize::MAX));
        Self { engine: Engine::Auto, guess: false, time_limit: None, memory_limit: *HALF, threads: None }
    }
}

/// The least of the machine's memory, the control group's limit and the process's own limits.
fn allowed_memory() -> u64 {
    let mut system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram())).ok();
    let group = system.as_mut().zip(sysinfo::get_current_pid().ok()).and_then(|(system, pid)| {
        let only_this = ProcessesToUpdate::Some(&[pid]);
        _ = system.refresh_processes_specifics(only_this, false, ProcessRefreshKind::nothing().without_tasks());
        system.process(pid)?.cgroup_limits()
    });
    let limits = [system.map(|system| system.total_memory()), group.map(|group| group.total_memory)].into_iter();
    #[cfg(unix)]
    let limits = {
        use rustix::process::{Resource, getrlimit};
        limits.chain([Resource::As, Resource::Data].map(|resource| getrlimit(resource).current))
    };
    limits.flatten().filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX)
}
