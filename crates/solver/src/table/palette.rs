//! The colours of cells, the same in every kind of picture.

use anstyle::RgbColor;
use foregone_search::{Cell, Measure};
use itertools::Itertools;

use crate::words;

pub(super) const PAPER: RgbColor = RgbColor(255, 255, 255);
pub(super) const INK: RgbColor = RgbColor(28, 33, 40);
/// Losses make the pattern and are usually rare, so they are dark and wins are pale.
const LOSE: RgbColor = RgbColor(175, 0, 0);
const DRAW: RgbColor = RgbColor(95, 175, 215);
const WIN: RgbColor = RgbColor(232, 236, 241);
const UNDEFINED: RgbColor = RgbColor(148, 148, 148);
const RISING: [RgbColor; 3] = [RgbColor(246, 248, 200), RgbColor(70, 180, 190), RgbColor(16, 38, 110)];
const SIGNED: [RgbColor; 3] = [LOSE, WIN, RgbColor(16, 78, 160)];
/// How many colours a ramp has, less one.
const STEPS: f64 = 32.0;

/// Chooses colours for the cells of one table.
pub(super) struct Palette {
    measure: Measure,
    /// The values at the two ends of the ramp.
    ends: (i64, i64),
    /// The cells that the legend explains.
    samples: Vec<Cell>,
}

impl Palette {
    pub fn new(cells: &[Cell], measure: Measure) -> Self {
        let values = cells.iter().filter_map(|cell| if let Cell::Value(value) = cell { Some(*value) } else { None });
        let range = values.minmax().into_option();
        let mut samples: Vec<_> = match range {
            None => Vec::new(),
            Some(_) if measure == Measure::Outcome => {
                [-1, 1, 0].map(Cell::Value).into_iter().filter(|cell| cells.contains(cell)).collect()
            }
            Some((lo, hi)) => {
                let between = |quarter| i128::from(lo) + (i128::from(hi) - i128::from(lo)) * quarter / 4;
                let after_zero = (measure == Measure::Grundy && lo == 0 && hi > 0).then_some(1);
                (0..=4)
                    .map(|quarter| between(quarter) as i64)
                    .chain(after_zero)
                    .sorted()
                    .dedup()
                    .map(Cell::Value)
                    .collect()
            }
        };
        samples.extend([Cell::Undefined, Cell::Skipped].into_iter().filter(|cell| cells.contains(cell)));
        let (lo, hi) = range.unwrap_or_default();
        let reach = lo.saturating_neg().max(hi);
        Self { measure, ends: if measure == Measure::Score { (-reach, reach) } else { (lo, hi) }, samples }
    }

    pub fn colour(&self, cell: Cell) -> RgbColor {
        match (cell, self.measure) {
            (Cell::Skipped, _) => PAPER,
            (Cell::Undefined, _) => UNDEFINED,
            (Cell::Value(value), Measure::Outcome) => [LOSE, DRAW, WIN][(value.signum() + 1) as usize],
            (Cell::Value(0), Measure::Grundy) => LOSE,
            (Cell::Value(value), Measure::Score) => self.along(SIGNED, value),
            (Cell::Value(value), _) => self.along(RISING, value),
        }
    }

    /// The cells to explain, each with its meaning.
    pub fn legend(&self) -> impl Iterator<Item = (Cell, String)> {
        self.samples.iter().map(|&cell| {
            let meaning = match (cell, self.measure) {
                (Cell::Skipped, _) => "excluded by the rules",
                (Cell::Undefined, _) => "not defined",
                (Cell::Value(-1), Measure::Outcome) => "the mover loses",
                (Cell::Value(1), Measure::Outcome) => "the mover wins",
                _ => return (cell, words::cell(cell, self.measure).unwrap_or_default()),
            };
            (cell, meaning.to_owned())
        })
    }

    fn along(&self, ramp: [RgbColor; 3], value: i64) -> RgbColor {
        let (lo, hi) = (self.ends.0 as f64, self.ends.1 as f64);
        let place = if hi > lo { ((value as f64 - lo) / (hi - lo) * STEPS).round() / STEPS * 2.0 } else { 1.0 };
        let (from, to, part) = if place < 1.0 { (ramp[0], ramp[1], place) } else { (ramp[1], ramp[2], place - 1.0) };
        let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * part).round() as u8;
        RgbColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
    }
}

/// The colour in which text can be read on `background`.
pub(super) fn ink_on(background: RgbColor) -> RgbColor {
    let RgbColor(red, green, blue) = background;
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1300 { PAPER } else { INK }
}
