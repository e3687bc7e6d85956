//! One heap whose moves have [octal form](Octal): a table of every size from 0, grown on demand.

mod classes;
mod plain;
mod sparse;
mod specialist;
mod tile;

use foregone_rules::facts::Octal;
use foregone_rules::{Budget, Error, Game, Int, Lease, Outcome, Position, Result, Step, Stop, Value};

use crate::{Measure, Valuer};
use sparse::Plan;
pub(crate) use specialist::Heap;
use tile::find_pair;

/// How many sizes that do not split are computed between looks at the budget.
const CHUNK: usize = 1 << 12;

/// What the entries of a [`HeapTable`] are. Either way, 0 is a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entries {
    /// Grundy values.
    Grundy,
    /// Indices into [`Outcome::ALL`], in a game where having no move means this.
    Outcomes(Outcome),
}

impl Entries {
    /// The outcome that an entry stands for.
    pub fn outcome(self, entry: u16) -> Outcome {
        Outcome::ALL[usize::from(if self == Entries::Grundy { 2 * entry.min(1) } else { entry })]
    }

    /// An entry as a value of `measure`, which is the outcome or what the entries are.
    pub fn value(self, entry: u16, measure: Measure) -> i64 {
        if measure == Measure::Grundy { entry.into() } else { self.outcome(entry) as i64 - 1 }
    }
}

/// The value of every heap up to some size.
pub struct HeapTable {
    octal: Octal,
    entries: Entries,
    values: Vec<u16>,
    plan: Option<Plan>,
    lease: Lease,
}

impl HeapTable {
    /// An empty table that will give `measure`, if the game has octal form and that measure.
    pub fn new(game: &Game, measure: Measure) -> Option<HeapTable> {
        let program = &game.program;
        let grundy = match measure {
            Measure::Outcome => program.splits(),
            Measure::Grundy => true,
            Measure::Length | Measure::Score => return None,
        };
        let octal = (!grundy || program.has_grundy_values()).then(|| game.octal())??;
        let entries = if grundy { Entries::Grundy } else { Entries::Outcomes(program.stuck) };
        Some(HeapTable { octal, entries, values: Vec::new(), plan: None, lease: game.budget.lease() })
    }

    /// The moves.
    pub fn octal(&self) -> &Octal {
        &self.octal
    }

    /// What the entries are.
    pub fn entries(&self) -> Entries {
        self.entries
    }

    /// The entries so far.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// Computes entries until there are `count`. If the budget ends first, those computed are kept.
    pub fn extend(&mut self, count: usize, budget: &Budget) -> Result<()> {
        // Anchors hold sizes in 32 bits.
        u32::try_from(count).map_err(|_| Stop::Memory)?;
        if count > self.values.capacity() {
            // Room to spare, so that a table that is asked for ever larger heaps is not copied each time.
            let room = count.max(self.values.len() + self.values.len() / 8);
            self.lease.resize(room * size_of::<u16>())?;
            self.values.try_reserve_exact(room - self.values.len()).map_err(|_| Stop::Memory)?;
        }
        while self.values.len() < count {
            budget.check()?;
            let size = self.values.len();
            if self.plan.as_ref().is_none_or(|plan| plan.until <= size) {
                self.plan = None;
                self.plan = Plan::new(&self.octal, &self.values, budget);
            }
            match &mut self.plan {
                Some(plan) => plan.extend(&mut self.values, count.min(size + 16 * CHUNK), budget)?,
                None => {
                    let stretch = if self.octal.cuts.is_empty() { CHUNK } else { tile::TILE };
                    plain::extend(&self.octal, self.entries, &mut self.values, count.min(size + stretch))?;
                }
            }
            budget.count_positions((self.values.len() - size) as u64);
        }
        Ok(())
    }

    /// The entry of a heap, after growing the table to it. A negative heap has none.
    fn entry(&mut self, size: &Int, budget: &Budget) -> Result<Option<u16>> {
        if *size < Int::ZERO {
            return Ok(None);
        }
        let size = u32::try_from(size).map_err(|_| Stop::Memory)? as usize;
        self.extend(size + 1, budget)?;
        Ok(Some(self.values[size]))
    }
}

impl Valuer for HeapTable {
    fn grundy(&mut self, game: &Game, values: &[Value]) -> Result<Option<Int>> {
        Ok(self.entry(values[0].int(), &game.budget)?.filter(|_| self.entries == Entries::Grundy).map(Int::from))
    }

    fn lower(&mut self, game: &Game, values: &[Value], target: &Int) -> Result<Option<Step>> {
        let (Some(_), Ok(size), Ok(wanted)) =
            (self.grundy(game, values)?, values[0].int().try_into(), target.try_into())
        else {
            return Ok(None);
        };
        let (position, entry) = (Position::new(values.to_vec()), |heap| self.values[heap as usize]);
        if let Some(take) = self.octal.takes.iter().find(|take| take.leaves(size, entry) == Some(wanted)) {
            return take.step(game, &position).map(Some);
        }
        let found = self.octal.cuts.iter().find_map(|cut| {
            let (parts, total) = (cut.smaller_parts(size), size.checked_sub(cut.removed)? as usize);
            find_pair(&self.values, total, parts.start as usize..parts.end as usize, wanted).map(|part| (cut, part))
        });
        found.map(|(cut, smaller)| cut.step(game, &position, smaller as u64)).transpose()
    }
}

fn xor_of(values: &[u16], heaps: &[u64]) -> u16 {
    heaps.iter().fold(0, |xor, &heap| xor ^ values[heap as usize])
}

#[inline(always)]
fn narrowed(value: usize) -> Result<u16> {
    u16::try_from(value).map_err(|_| Error::too_large("a heap's Grundy value is beyond the limit of 65535"))
}
