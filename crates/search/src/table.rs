//! The values of a region, cell by cell or in total.

use foregone_rules::{Budget, Result, limits};

use crate::storage::Zeroed;
use crate::{Cell, Region, Summary};

/// Where a method puts the values of a region's cells. Cells that it leaves out are skipped ones.
pub(crate) enum Collector<'a> {
    Cells(&'a mut Table),
    Totals(&'a mut Summary),
}

impl Collector<'_> {
    /// Whether it matters which cell a value belongs to.
    pub fn needs_indices(&self) -> bool {
        matches!(self, Collector::Cells(_))
    }

    #[inline]
    pub fn put(&mut self, index: usize, value: Option<i64>) -> Result<()> {
        match self {
            Collector::Cells(table) => table.codes[index] = value.map_or(Ok(UNDEFINED), encode)?,
            Collector::Totals(summary) => summary.add(value.map_or(Cell::Undefined, Cell::Value), 1),
        }
        Ok(())
    }

    /// Counts `times` cells with `value`, if it does not matter which they are.
    pub fn count(&mut self, value: Option<i64>, times: u64) {
        if let Collector::Totals(summary) = self {
            summary.add(value.map_or(Cell::Undefined, Cell::Value), times);
        }
    }

    /// Forgets what was put, before another attempt. Cells will simply be put again.
    pub fn restart(&mut self) {
        if let Collector::Totals(summary) = self {
            **summary = Summary::default();
        }
    }
}

const SKIPPED: u64 = 0;
const UNDEFINED: u64 = 1;

/// A code of at least 2, which is small when `value` is near 0.
#[inline]
pub(crate) fn encode(value: i64) -> Result<u64> {
    (((value << 1) ^ (value >> 63)) as u64).checked_add(2).ok_or_else(limits::overflow)
}

#[inline]
pub(crate) fn decode(code: u64) -> i64 {
    (code.wrapping_sub(2) >> 1) as i64 ^ -((code & 1) as i64)
}

/// A value for each cell of a [`Region`], row by row: the last axis changes fastest.
pub struct Table {
    codes: Zeroed<u64>,
}

impl Table {
    pub(crate) fn new(region: &Region, budget: &Budget) -> Result<Self> {
        Ok(Self { codes: Zeroed::new(region.count().try_into().unwrap_or(usize::MAX), budget)? })
    }

    /// The cell with this index.
    pub fn get(&self, index: usize) -> Cell {
        match self.codes[index] {
            SKIPPED => Cell::Skipped,
            UNDEFINED => Cell::Undefined,
            code => Cell::Value(decode(code)),
        }
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        (0..self.codes.len()).map(|index| self.get(index))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.cells()).finish()
    }
}
