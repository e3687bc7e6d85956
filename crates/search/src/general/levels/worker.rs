//! One thread's share of a level: batches of positions, expanded together and looked up together.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foregone_codegen::{Batch, Expansion, Link};

use crate::general::valuation::{ACTIVE, Valuation};
use crate::general::{Arena, Attempt, Interrupt};
use crate::storage::{Booking, Memo};
use crate::vector::vectorised;

pub(super) struct Worker<V> {
    valuation: V,
    rules: Arena,
    /// The rules without their end rules, for positions that are known to have a move.
    moves: Arena,
    batch: Batch,
    /// The codes of a batch's successors, and of its positions.
    codes: [Vec<u64>; 2],
    pub shelf: Shelf,
}

/// Writes to a table that other threads write to as well, and which therefore cannot grow just now.
#[derive(Default)]
pub(super) struct Shelf {
    booking: Booking,
    /// The keys and codes that it had no room for.
    refused: Vec<(u64, u64)>,
}

impl Shelf {
    /// Stores the code of each key, and says for each whether it may be new.
    #[inline(always)]
    pub fn store(
        &mut self,
        table: &Memo,
        (entries, stride): (&[u64], usize),
        code: impl Fn(usize) -> u64,
        mut stored: impl FnMut(u64, bool),
    ) {
        if !table.try_set_all(entries, stride, &code, &mut self.booking, &mut stored) {
            for (index, &key) in entries.iter().step_by(stride).enumerate() {
                self.refused.push((key, code(index)));
                stored(key, true);
            }
        }
    }
}

impl<V: Valuation> Worker<V> {
    pub fn new(valuation: V, rules: Arena, moves: Arena) -> Self {
        Self { valuation, rules, moves, batch: Batch::default(), codes: Default::default(), shelf: Shelf::default() }
    }

    /// Marks the successors of `keys` in `next`, and tells `marked` of each whether it may be new there.
    ///
    /// Returns how many of `keys` have a move. Those are moved to the front, and `finished` gets the others' codes.
    #[inline(always)]
    pub fn advance(
        &mut self,
        keys: &mut [u64],
        next: &Memo,
        mut marked: impl FnMut(u64, bool),
        mut finished: impl FnMut(&mut Shelf, u64, u64),
    ) -> Attempt<usize> {
        let (mut done, mut open, stride) = (0, 0, self.rules.space.stride());
        while done < keys.len() {
            self.rules.space.expand_some(&keys[done..], &mut self.batch)?;
            let (shelf, successors) = (&mut self.shelf, &self.batch.successors[..]);
            vectorised(
                #[inline(always)]
                || match stride {
                    1 => shelf.store(next, (successors, 1), |_| ACTIVE, &mut marked),
                    _ => shelf.store(next, (successors, stride), |_| ACTIVE, &mut marked),
                },
            );
            for &(expansion, _) in &self.batch.expansions {
                if let Some(value) = self.rules.final_value(expansion) {
                    finished(&mut self.shelf, keys[done], self.valuation.ended(value)?);
                }
                keys.swap(done, open);
                (done, open) = (done + 1, open + usize::from(expansion == Expansion::Moved));
            }
        }
        Ok(open)
    }

    /// Stores the codes of `keys` in `table`, from those of their successors in `next`.
    pub fn value(&mut self, mut keys: &[u64], have_moves: bool, next: &Memo, table: &Memo) -> Attempt<()> {
        let Self { valuation, batch, codes, shelf, .. } = self;
        let arena = if have_moves { &mut self.moves } else { &mut self.rules };
        while !keys.is_empty() {
            arena.space.expand_some(keys, batch)?;
            let these = keys.split_off(..batch.expansions.len()).unwrap_or_default();
            vectorised(
                #[inline(always)]
                || {
                    match arena.space.stride() {
                        1 => combine(valuation, arena, batch, 1, next, codes)?,
                        stride => combine(valuation, arena, batch, stride, next, codes)?,
                    }
                    shelf.store(table, (these, 1), |index| codes[1][index], |_, _| {});
                    Ok::<_, Interrupt>(())
                },
            )?;
        }
        Ok(())
    }
}

/// Leaves the code of each position of `batch` in `codes`.
#[inline(always)]
fn combine(
    valuation: &mut impl Valuation,
    arena: &Arena,
    batch: &Batch,
    stride: usize,
    next: &Memo,
    [room, codes]: &mut [Vec<u64>; 2],
) -> Attempt<()> {
    let replies = &*next.look_up(&batch.successors, stride, room);
    if replies.iter().fold(false, |open, &code| open | (code <= ACTIVE)) {
        return Err(Interrupt::Weary);
    }
    codes.resize(batch.expansions.len(), 0);
    let mut start = 0;
    for (own, &(expansion, end)) in codes.iter_mut().zip(&batch.expansions) {
        *own = match arena.final_value(expansion) {
            Some(value) => valuation.ended(value)?,
            None if stride == 1 => {
                let mut tally = valuation.open();
                valuation.add_all(&mut tally, &replies[start..end]);
                valuation.close(tally)?
            }
            None => {
                let (mut tally, entries) = (valuation.open(), batch.successors[start..end].chunks_exact(stride));
                for (entry, &reply) in entries.zip(&replies[start / stride..]) {
                    valuation.add(&mut tally, reply, Link::split(entry, 1).1);
                }
                valuation.close(tally)?
            }
        };
        start = end;
    }
    Ok(())
}

/// Shares `jobs` among `workers`, and returns what each job gave. They pause whenever `table` has to grow.
pub(super) fn share<V: Valuation, J, T: Send>(
    workers: &mut [Worker<V>],
    jobs: impl ExactSizeIterator<Item = J> + Send,
    table: &mut Memo,
    work: impl Fn(&mut Worker<V>, J, &Memo) -> Attempt<T> + Sync,
) -> Attempt<Vec<T>> {
    let (jobs, mut results) = (Mutex::new(jobs), Vec::new());
    let jobs = || jobs.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    while let left @ 1.. = { jobs().len() } {
        let (pause, shared) = (AtomicBool::new(false), &*table);
        let run = |worker: &mut Worker<V>| {
            let mut results = Vec::new();
            while !pause.load(Relaxed) {
                let Some(job) = jobs().next() else { break };
                let result = work(worker, job, shared);
                pause.fetch_or(result.is_err() || !worker.shelf.refused.is_empty(), Relaxed);
                results.push(result?);
            }
            Ok::<_, Interrupt>(results)
        };
        let (own, others) = workers.split_at_mut(1);
        std::thread::scope(|scope| {
            let threads: Vec<_> = others.iter_mut().take(left - 1).map(|other| scope.spawn(|| run(other))).collect();
            let joined =
                threads.into_iter().map(|thread| thread.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
            std::iter::once(run(&mut own[0]))
                .chain(joined)
                .try_for_each(|found| found.map(|found| results.extend(found)))
        })?;
        let mut booking = Booking::default();
        for worker in workers.iter_mut() {
            let refused = std::mem::take(&mut worker.shelf).refused;
            refused.into_iter().try_for_each(|(key, code)| table.set(&[key], code, &mut booking))?;
        }
    }
    Ok(results)
}
