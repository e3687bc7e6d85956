//! One heap whose values repeat: games with bounded steps, and octal games by the Guy-Smith theorem.
//!
//! ```
//! use foregone_laws::periodic::Hunt;
//! use foregone_rules::{Budget, Program, Query};
//! use foregone_search::Measure;
//!
//! let kayles = "position n: nat\nmove bowl(k in 1..2, a in 0..n-k): split (a), (n - k - a)";
//! let game = Query::new(&Program::parse("kayles.game", kayles)?).game(&Budget::default())?;
//! let law = Hunt::new(&game, Measure::Grundy).unwrap().pursue(1_000, &game.budget)?.unwrap();
//! assert_eq!((law.pattern().preperiod(), law.pattern().period()), (71, 12));
//! # Ok::<(), foregone_rules::Error>(())
//! ```

mod claim;
mod pattern;
mod theorem;
mod wording;

use std::ops::RangeInclusive;

pub use claim::Verdict;
use foregone_rules::facts::Octal;
use foregone_rules::{Budget, Game, Int, Position, Result, Step, Value};
use foregone_search::{Entries, HeapTable, Measure, Valuer};
pub use pattern::Pattern;
use theorem::Demands;

/// The largest table that is searched for a period.
pub const LARGEST_TABLE: usize = 1 << 30;

/// A growing table, watched for a period.
pub struct Hunt {
    table: HeapTable,
    demands: Demands,
    /// How many entries have been found to prove nothing.
    examined: usize,
}

impl Hunt {
    /// The hunt, if the game has octal form and `measure`, and its rules stop changing within reach of a table.
    pub fn new(game: &Game, measure: Measure) -> Option<Hunt> {
        let table = HeapTable::new(game, measure)?;
        let demands = Demands::of(table.octal());
        (demands.entries(0, 1) <= LARGEST_TABLE as u128).then_some(Hunt { table, demands, examined: 0 })
    }

    /// How long a table is worth growing to spare one that reaches a heap of `size`.
    pub fn worth(size: &Int) -> usize {
        // While search takes moments, a failed hunt should hardly add to them.
        usize::try_from(size)
            .map_or(LARGEST_TABLE, |size| if size < 1 << 24 { size / 32 } else { size / 4 })
            .max(1 << 10)
    }

    /// The table so far.
    pub fn table(&self) -> &HeapTable {
        &self.table
    }

    /// Grows the table until it proves a period or has about `most` entries. It may be called again to go on.
    pub fn pursue(&mut self, most: usize, budget: &Budget) -> Result<Option<Periodic>> {
        loop {
            let count = (self.examined + self.examined / 8 + 64).max(self.demands.entries(0, 1) as usize);
            if count > most.min(LARGEST_TABLE) {
                return Ok(None);
            }
            self.table.extend(count, budget)?;
            if let Some(period) = self.demands.period(self.table.values()) {
                let pattern = Pattern::new(self.table.values().to_vec(), period);
                let evidence = self.demands.entries(pattern.preperiod(), pattern.period()) as usize;
                let (octal, entries) = (self.table.octal().clone(), self.table.entries());
                return Ok(Some(Periodic { octal, entries, pattern, evidence }));
            }
            self.examined = count;
        }
    }
}

/// The value of every heap, proved.
#[derive(Clone, Debug)]
pub struct Periodic {
    octal: Octal,
    entries: Entries,
    pattern: Pattern,
    evidence: usize,
}

impl Periodic {
    /// The moves.
    pub fn octal(&self) -> &Octal {
        &self.octal
    }

    /// What the pattern's entries mean.
    pub fn entries(&self) -> Entries {
        self.entries
    }

    /// The entry of each heap from 0.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The outcome of each heap from 0, as an index into [`Outcome::ALL`](foregone_rules::Outcome::ALL). Its period may be shorter.
    pub fn outcomes(&self) -> Pattern {
        self.pattern.mapped(|entry| self.entries.outcome(entry) as u16)
    }

    /// How many heaps had to be computed for the proof.
    pub fn evidence(&self) -> usize {
        self.evidence
    }

    /// The entry of a heap, unless it is negative.
    #[inline]
    pub fn entry(&self, size: &Int) -> Option<u16> {
        self.pattern.reduced(size).map(|size| self.pattern.at(size))
    }

    /// Up to `most` moves from a single heap to positions whose entry is `wanted`. All takes that do are among them,
    /// but only the cuts with a small part.
    pub fn steps_to(&self, game: &Game, position: &Position, wanted: u16, most: usize) -> Result<Vec<Step>> {
        let Some(size) = self.pattern.reduced(position.board.parts()[0][0].int()) else { return Ok(Vec::new()) };
        let entry = |heap| self.pattern.at(heap);
        let takes = self.octal.takes.iter().filter(|take| take.leaves(size, entry) == Some(wanted));
        // A cut with a larger first part has a twin with the same entries, in which that part is a period smaller.
        let cuts = self.octal.cuts.iter().flat_map(|cut| {
            let leaves = move |part: &u64| entry(*part) ^ entry(size - cut.removed - part) == wanted;
            let parts = cut.smaller_parts(size).take(self.pattern.entries().len());
            parts.filter(leaves).map(|part| cut.step(game, position, part))
        });
        let (mut all, mut steps) = (takes.map(|take| take.step(game, position)).chain(cuts), Vec::new());
        while steps.len() < most
            && let Some(step) = all.next().transpose()?
        {
            steps.extend((!steps.contains(&step)).then_some(step));
        }
        Ok(steps)
    }

    /// Whether a heap may be a start. Where `assume` is too intricate to say, all may.
    pub fn is_start(&self, size: u64) -> bool {
        self.octal.starts.as_ref().is_none_or(|starts| starts.iter().any(|sizes| sizes.contains(&size)))
    }

    /// How many starts in `range` have each entry, by entry, if the starts there are known.
    pub fn counts(&self, range: &RangeInclusive<Int>) -> Option<Vec<Int>> {
        (!self.octal.has_negatives || *range.start() >= Int::ZERO).then_some(())?;
        let counts = self.octal.starts.as_ref()?.iter().map(|sizes| {
            let last = if *sizes.end() == u64::MAX { range.end().clone() } else { Int::from(*sizes.end()) };
            self.pattern.counts(&(range.start().clone().max((*sizes.start()).into())..=last.min(range.end().clone())))
        });
        Some(counts.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a + b).collect()).unwrap_or_default())
    }
}

impl Valuer for Periodic {
    #[inline]
    fn grundy(&mut self, _: &Game, values: &[Value]) -> Result<Option<Int>> {
        Ok(self.entry(values[0].int()).filter(|_| self.entries == Entries::Grundy).map(Int::from))
    }

    fn lower(&mut self, game: &Game, values: &[Value], target: &Int) -> Result<Option<Step>> {
        let Ok(target) = u16::try_from(target) else { return Ok(None) };
        Ok(self.steps_to(game, &Position::new(values.to_vec()), target, 1)?.pop())
    }
}
