//! Boxes of positions, and their values.

use foregone_rules::{Outcome, Query};

/// An integer position variable that runs through a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// An index into [`Program::position`](foregone_rules::Program::position).
    pub variable: usize,
    /// The first value.
    pub lo: i64,
    /// The last value.
    pub hi: i64,
}

impl Axis {
    /// How many values it takes.
    pub fn count(&self) -> u64 {
        if self.lo > self.hi { 0 } else { self.hi.abs_diff(self.lo).saturating_add(1) }
    }
}

/// A box of starting positions.
#[derive(Clone, Debug)]
pub struct Region {
    /// The mover, and values for the variables that are not axes. Defaults fill in the rest, cell by cell.
    pub query: Query,
    /// The variables that vary. With none, the box is one position.
    pub axes: Vec<Axis>,
}

impl Region {
    /// How many cells the box has, or `u64::MAX` if more.
    pub fn count(&self) -> u64 {
        self.axes.iter().map(Axis::count).fold(1, u64::saturating_mul)
    }
}

/// What a table says of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `nat`, `require` or `assume` rules the position out.
    Skipped,
    /// The position lacks the measure, as endless play lacks a length.
    Undefined,
    /// The measure.
    Value(i64),
}

impl Cell {
    /// The outcome that a cell of [`Measure::Outcome`](crate::Measure::Outcome) or of a score stands for.
    pub fn outcome(self) -> Option<Outcome> {
        if let Cell::Value(value) = self { Some(Outcome::of_score(&value)) } else { None }
    }
}

/// Totals over many positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many positions there are, without the skipped ones.
    pub positions: u64,
    /// How many have each [`Outcome`], indexed by it. These are counted for outcomes and for scores.
    pub outcomes: [u64; 3],
    /// The sum of the values that are defined.
    pub sum: i128,
    /// The greatest of them.
    pub max: Option<i64>,
}

impl Summary {
    /// Counts `times` positions whose value is `cell`.
    pub fn add(&mut self, cell: Cell, times: u64) {
        if cell == Cell::Skipped || times == 0 {
            return;
        }
        self.positions += times;
        if let Cell::Value(value) = cell {
            self.outcomes[Outcome::of_score(&value) as usize] += times;
            self.sum += i128::from(value) * i128::from(times);
            self.max = self.max.max(Some(value));
        }
    }

    /// The totals of two sets of positions together.
    #[must_use]
    pub fn merged(self, other: Summary) -> Summary {
        Summary {
            positions: self.positions + other.positions,
            outcomes: std::array::from_fn(|outcome| self.outcomes[outcome] + other.outcomes[outcome]),
            sum: self.sum + other.sum,
            max: self.max.max(other.max),
        }
    }
}
