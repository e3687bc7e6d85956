//! Search level by level, for games in which a position shows how many moves led to it.
//!
//! One pass goes down the levels and finds the positions; a second comes back and values them. Depth-first search waits
//! for memory at every position, but the positions of a level do not depend on each other: their cache misses overlap,
//! threads never repeat each other's work, and only two levels need a table at once.

mod grade;
mod worker;

use foregone_codegen::Effort;
use foregone_rules::Budget;

use super::valuation::{ACTIVE, Valuation};
use super::{Arena, Attempt, Interrupt, Space};
use crate::storage::{Booking, Census, Memo, Zeroed};
use grade::{Grade, LEVELS};
use worker::{Worker, share};

/// The most bits in a key, which leaves some of its word for a code.
const WIDEST: usize = 60;
/// How many positions make a job for one thread.
const JOB: usize = 1 << 12;
/// How many keys of a dense table make a job.
const DENSE_JOB: u64 = 1 << 17;

/// What a search by levels must still know when it ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Positions,
    /// Only how many positions have each code.
    Counts,
}

/// What a search by levels has found.
pub(super) struct Levels {
    grade: Grade,
    /// A table for each level, or one for all.
    pub tables: Vec<Memo>,
    /// The codes of the levels whose tables were not kept.
    pub dropped: Census,
}

impl Levels {
    /// Whether it is worth trying on `arena`, where play has been seen to last `depth` moves.
    pub fn suits(arena: &Arena, depth: usize) -> bool {
        let game = &arena.space.game;
        depth < LEVELS && arena.key_bits() <= WIDEST && !game.program.splits() && !arena.space.is_on_trial()
    }

    /// Values every position that play can reach from `root`.
    ///
    /// It is [weary](Interrupt::Weary) of a game that turns out to have no such levels, or an error in its rules.
    pub fn new(arena: &Arena, valuation: &impl Valuation, root: u64, keep: Keep) -> Attempt<Self> {
        let Space { game, layout, .. } = &arena.space;
        let moves = Space::new(&game.changed(|program| program.ends.clear()), layout.clone(), Effort::Thorough)?;
        let worker =
            |_| Some(Worker::new(valuation.fork(&game.budget)?, arena.fork()?, Arena::new(moves.fork(), false)));
        let workers = (0..game.budget.threads()).map(worker).collect::<Option<_>>().ok_or(Interrupt::Weary)?;
        let mut search = Search { workers, grade: Grade::new(), key_bits: arena.key_bits(), budget: &game.budget };
        let mut dropped = Census::default();
        let tables = match search.list_levels(root)? {
            Some(levels) => search.value_lists(levels, (keep == Keep::Counts).then_some(&mut dropped))?,
            None => vec![search.sweep(root)?],
        };
        Ok(Self { grade: search.grade, tables, dropped })
    }

    /// The code of `key`, or 0.
    pub fn get(&self, key: &[u64]) -> u64 {
        self.tables[self.grade.level(key[0]).min(self.tables.len() - 1)].get(key)
    }
}

/// The positions of one level, in jobs.
struct Level {
    keys: Zeroed<u64>,
    /// Once a job is expanded, its positions that have a move come first, and this is how many.
    open: Vec<usize>,
}

impl Level {
    fn new<'a>(parts: impl Iterator<Item = &'a [u64]> + Clone, budget: &Budget) -> Attempt<Self> {
        let mut keys = Zeroed::new(parts.clone().map(<[u64]>::len).sum(), budget)?;
        parts.fold(0, |start, part| {
            keys[start..][..part.len()].copy_from_slice(part);
            start + part.len()
        });
        Ok(Self { open: vec![0; keys.len().div_ceil(JOB)], keys })
    }
}

struct Search<'a, V> {
    workers: Vec<Worker<V>>,
    grade: Grade,
    key_bits: usize,
    budget: &'a Budget,
}

impl<V: Valuation> Search<'_, V> {
    /// The positions of each level, unless they prove so many that a dense table of all keys is better.
    ///
    /// Threads may each list the same position, which costs only a little time.
    fn list_levels(&mut self, root: u64) -> Attempt<Option<Vec<Level>>> {
        let (mut levels, mut total, mut growth) = (vec![Level::new([&[root][..]].into_iter(), self.budget)?], 0, 1.0);
        for depth in 0..LEVELS {
            let (Level { keys, open }, grade, budget) = (&mut levels[depth], &self.grade, self.budget);
            let count = keys.len();
            total += count;
            budget.count_positions(count as u64);
            if count == 0 || total > JOB && Memo::is_better_dense(self.key_bits, total, budget) {
                return Ok((count == 0).then_some(levels));
            }
            // Levels grow ever more slowly, so this is seldom too few.
            let mut next = Memo::with_room(self.key_bits, (count as f64 * growth) as usize + 4 * JOB, budget)?;
            let found =
                share(&mut self.workers, keys.chunks_mut(JOB).zip(open), &mut next, |worker, (keys, open), next| {
                    let (mut fresh, mut len) = (Vec::new(), 0);
                    let keep = |key, is_new| {
                        // Every key is written, as no branch could predict which are new.
                        if len == fresh.len() {
                            fresh.resize(len + JOB / 4, 0);
                        }
                        (fresh[len], len) = (key, len + usize::from(is_new));
                    };
                    *open = worker.advance(keys, next, keep, |_, _, _| {})?;
                    fresh.truncate(len);
                    let fits = keys.iter().all(|&key| grade.level(key) == depth);
                    Ok((budget.reserve(size_of_val(&fresh[..]))?, fresh.into_boxed_slice(), fits))
                })?;
            drop(next);
            let all = levels
                .iter()
                .enumerate()
                .rev()
                .flat_map(|(depth, level)| level.keys.iter().map(move |&key| (key, depth)));
            if found.iter().any(|(.., fits)| !fits) && !self.grade.fit(all) {
                break;
            }
            levels.push(Level::new(found.iter().map(|(_, fresh, _)| &fresh[..]), budget)?);
            growth = levels[depth + 1].keys.len() as f64 / count as f64;
        }
        Err(Interrupt::Weary)
    }

    /// A table for each of `levels`. With a `census`, the deep ones are counted and dropped as soon as can be.
    fn value_lists(&mut self, levels: Vec<Level>, mut census: Option<&mut Census>) -> Attempt<Vec<Memo>> {
        let (mut tables, mut next) = (Vec::new(), Memo::new(self.key_bits, self.budget)?);
        for Level { keys, open } in levels.into_iter().rev() {
            let mut table = Memo::with_room(self.key_bits, keys.len() + 2 * JOB, self.budget)?;
            share(&mut self.workers, keys.chunks(JOB).zip(open), &mut table, |worker, (keys, open), table| {
                worker.value(&keys[..open], true, &next, table)?;
                worker.value(&keys[open..], false, &next, table)
            })?;
            let deeper = std::mem::replace(&mut next, table);
            match &mut census {
                Some(census) => census.add(&deeper),
                None => tables.push(deeper),
            }
        }
        Ok(tables.into_iter().chain([next]).rev().collect())
    }

    /// Both passes over one dense table. A level is walked in the order of its keys, so memory is read in streams.
    ///
    /// The grade is not checked here. If it is wrong, a position is found too late to be expanded, which changes a
    /// level's count, or one is asked for before it has a value.
    fn sweep(&mut self, root: u64) -> Attempt<Memo> {
        let mut table = Memo::with_room(self.key_bits, 1 << self.key_bits, self.budget)?;
        table.set(&[root], ACTIVE, &mut Booking::default())?;
        let (grade, low_bytes, keys) = (&self.grade, self.grade.low_bytes(), 1_u64 << self.key_bits);
        let jobs = || (0..keys.div_ceil(DENSE_JOB) as usize).map(|job| job as u64 * DENSE_JOB);
        let waiting = |table: &Memo, first: u64, depth: usize| {
            let blocks = (first..keys.min(first + DENSE_JOB)).step_by(256);
            let on_level = blocks.map(|block| (block, &low_bytes[(depth + LEVELS - grade.level(block)) % LEVELS]));
            let mut found = Vec::new();
            on_level.for_each(|(block, bytes)| found.extend(bytes.iter().map(|&byte| block | u64::from(byte))));
            table.retain(&mut found, ACTIVE);
            found
        };
        let (mut counts, budget) = (Vec::new(), self.budget);
        while counts.last() != Some(&0) {
            let depth = Some(counts.len()).filter(|&depth| depth < LEVELS).ok_or(Interrupt::Weary)?;
            let open = share(&mut self.workers, jobs(), &mut table, |worker, first, table| {
                let finish =
                    |shelf: &mut worker::Shelf, key, code| shelf.store(table, (&[key], 1), |_| code, |_, _| {});
                let mut keys = waiting(table, first, depth);
                budget.count_positions(keys.len() as u64);
                budget.check()?;
                worker.advance(&mut keys, table, |_, _| {}, finish)
            })?;
            counts.push(open.into_iter().sum::<usize>());
        }
        for (depth, count) in counts.into_iter().enumerate().rev() {
            let open = share(&mut self.workers, jobs(), &mut table, |worker, first, table| {
                let keys = waiting(table, first, depth);
                worker.value(&keys, true, table, table).map(|()| keys.len())
            })?;
            if open.into_iter().sum::<usize>() != count {
                return Err(Interrupt::Weary);
            }
        }
        if table.get(&[root]) > ACTIVE { Ok(table) } else { Err(Interrupt::Weary) }
    }
}
