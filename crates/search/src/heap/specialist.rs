//! The table as a method of search.

use std::cell::LazyCell;

use foregone_rules::{Game, Int, Position, Result, Step};

use super::HeapTable;
use crate::reading::Reading;
use crate::strategy::{Plan, Specialist};
use crate::table::Collector;
use crate::{Measure, Method, Region, Valuer};

/// Gives Grundy values of one heap. The rules are read only when one is first asked for.
pub(crate) struct Heap(LazyCell<Option<HeapTable>, Box<dyn FnOnce() -> Option<HeapTable> + Send>>);

impl Heap {
    pub fn new(game: &Game) -> Heap {
        let game = game.clone();
        Heap(LazyCell::new(Box::new(move || HeapTable::new(&game, Measure::Grundy))))
    }

    fn table(&mut self, measure: Measure) -> Option<&mut HeapTable> {
        (measure == Measure::Grundy).then(|| self.0.as_mut())?
    }
}

impl Specialist for Heap {
    fn method(&self) -> Method {
        Method::Heap
    }

    fn cost(&self, position: &Position, measure: Measure) -> Option<u64> {
        let table = (measure == Measure::Grundy).then(|| self.0.as_ref())??;
        let size = u32::try_from(position.board.parts()[0][0].int()).ok()?;
        // Cuts reach every smaller heap, so no search can do with less than the table.
        let takes = if table.octal.cuts.is_empty() { table.octal.takes.len() as u64 } else { 0 };
        Some(u64::from(size).saturating_sub(table.values.len() as u64) * takes / 4)
    }

    fn read(&mut self, game: &Game, position: &Position, measure: Measure, _: u64) -> Result<Option<Reading>> {
        let Some(table) = self.table(measure) else { return Ok(None) };
        Ok(table.entry(position.board.parts()[0][0].int(), &game.budget)?.map(|entry| Reading::of(entry.into())))
    }

    fn step_to(&mut self, game: &Game, part: &Position, grundy: i64) -> Result<Option<Step>> {
        let (values, target) = (&part.board.parts()[0], Int::from(grundy));
        self.table(Measure::Grundy).map_or(Ok(None), |table| table.lower(game, values, &target))
    }

    fn scan(&mut self, game: &Game, region: &Region, plan: Plan, collector: &mut Collector) -> Result<bool> {
        let (Some(table), [axis]) = (self.table(plan.searched), &region.axes[..]) else { return Ok(false) };
        let known = axis.lo >= 0 || !table.octal.has_negatives;
        let Some(starts) = table.octal.starts.clone().filter(|_| known && axis.hi >= 0) else { return Ok(false) };
        for sizes in starts {
            let (first, last) = (axis.lo.max(*sizes.start() as i64), (axis.hi as u64).min(*sizes.end()) as i64);
            if first <= last {
                table.entry(&last.into(), &game.budget)?;
            }
            for size in first..=last {
                let value = (plan.present)(Reading::of(table.values[size as usize].into()))?;
                collector.put(size.abs_diff(axis.lo) as usize, value)?;
            }
        }
        Ok(true)
    }
}
