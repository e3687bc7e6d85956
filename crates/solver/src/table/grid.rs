//! A table's cells laid out in rows and columns.

use std::borrow::Cow;

use foregone_rules::Int;
use foregone_search::{Cell, Measure};

use super::{Axis, Table};

/// What the rows, or the columns, stand for.
#[derive(Clone)]
pub(super) struct Scale {
    pub name: String,
    pub count: usize,
    first: Int,
    step: usize,
}

impl Scale {
    pub fn label(&self, index: usize) -> String {
        (&self.first + index * self.step).to_string()
    }

    /// The letters in the longest label.
    pub fn label_width(&self) -> usize {
        self.label(0).len().max(self.label(self.count - 1).len())
    }

    /// The indices to label, when labels must be at least `gap` apart. They fall on round numbers where they can.
    pub fn ticks(&self, gap: usize) -> impl Iterator<Item = usize> + use<> {
        let every = round_numbers().find(|&every| every >= gap).unwrap_or(gap);
        let past = usize::try_from((&self.first % Int::from(every) + every) % Int::from(every)).unwrap_or(0);
        let first = Some((every - past) % every).filter(|&first| self.step == 1 && first < self.count);
        (first.unwrap_or(0)..self.count).step_by(every)
    }

    fn coarser(&self, block: usize) -> Scale {
        Scale { count: self.count.div_ceil(block), step: self.step * block, ..self.clone() }
    }
}

/// 1, 2, 5, 10, 20, 50, ...
pub(super) fn round_numbers() -> impl Iterator<Item = usize> {
    (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
}

/// Cells in rows. The last row may be short.
pub(super) struct Grid<'a> {
    cells: Cow<'a, [Cell]>,
    pub down: Scale,
    pub across: Scale,
    /// How the grid differs from the table, if it does.
    pub note: Option<String>,
}

impl Axis {
    /// Whether its values are too long for labels, which then count from its first.
    pub(super) fn is_far(&self) -> bool {
        i32::try_from(&self.lo).is_err()
    }
}

impl Table {
    /// One grid for each value of the axes before the last two. A single axis is folded into rows of `fold` cells.
    pub(super) fn grids(&self, fold: usize) -> impl Iterator<Item = Grid<'_>> {
        let offsets = |name: &str, count| Scale { name: name.to_owned(), count, first: Int::ZERO, step: 1 };
        let scale = |axis: &Axis| match (self.region.name(axis), axis.count() as usize) {
            (name, count) if axis.is_far() => offsets(&format!("{name}+"), count),
            (name, count) => Scale { first: axis.lo.clone(), ..offsets(name, count) },
        };
        let (down, across) = match self.region.axes() {
            [] => (offsets("", 1), offsets("", 1)),
            [only] => (scale(only).coarser(fold), offsets("+", fold.min(self.cells.len()))),
            [.., down, across] => (scale(down), scale(across)),
        };
        let grid =
            move |cells| Grid { cells: Cow::Borrowed(cells), down: down.clone(), across: across.clone(), note: None };
        let size = self.region.axes().iter().rev().take(2).map(|axis| axis.count() as usize).product();
        self.cells.chunks(size).map(grid)
    }
}

impl Grid<'_> {
    /// The letters that the rows' labels and name need.
    pub fn margin(&self) -> usize {
        self.down.label_width().max(self.down.name.chars().count())
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cells.chunks(self.across.count)
    }

    /// The grid with one cell for each block. That is the outcome which is rarest overall, so that thin lines stay.
    pub fn shrunk(self, (high, wide): (usize, usize), measure: Measure) -> Self {
        if high * wide == 1 {
            return self;
        }
        let counts = [-1, 0, 1].map(|outcome| self.cells.iter().filter(|&&cell| cell == Cell::Value(outcome)).count());
        let commonness = |cell: Cell| match cell.outcome() {
            Some(outcome) if measure == Measure::Outcome => counts[outcome as usize],
            Some(_) => 0,
            None => usize::MAX - usize::from(cell == Cell::Undefined),
        };
        let (down, across) = (self.down.coarser(high), self.across.coarser(wide));
        let mut cells = vec![Cell::Skipped; down.count * across.count];
        for (row, source) in self.rows().enumerate() {
            for (shown, block) in cells[row / high * across.count..].iter_mut().zip(source.chunks(wide)) {
                *shown = block.iter().fold(*shown, |a, &b| if commonness(b) < commonness(a) { b } else { a });
            }
        }
        let chosen = if measure == Measure::Outcome { "the rarest outcome among" } else { "the first of" };
        Grid {
            cells: cells.into(),
            down,
            across,
            note: Some(format!("Each dot shows {chosen} {high} x {wide} positions.")),
        }
    }
}
