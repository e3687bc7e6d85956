//! The sieve, for games whose moves subtract fixed amounts from natural numbers.
//!
//! A position is won when some loss lies a move below it, so a row of positions is a row of bits, and a move is a shift
//! and an or. A move that slides along a line keeps one running row, however far it may go.

mod bits;
mod condition;
mod grid;
mod moves;
mod planes;
mod row;

use foregone_rules::facts::Translations;
use foregone_rules::{Error, Expr, Game, Outcome, Position, Result, Var};

use crate::reading::Reading;
use crate::storage::Zeroed;
use crate::strategy::{Plan, Specialist};
use crate::table::Collector;
use crate::vector::vectorised;
use crate::{Measure, Method, Region};
use condition::Condition;
use grid::Grid;
use planes::{Planes, Visit};

/// A region is sieved unless its box from 0 has this many times its cells, and more than `SMALL_BOX`.
const MOST_WASTE: u64 = 1 << 12;
const SMALL_BOX: u64 = 1 << 32;
/// Each end rule takes a row of memory and a level of recursion.
const MOST_ENDS: usize = 64;

pub(crate) struct Sieve {
    translations: Translations,
    /// The box that was sieved for single positions, with a bit for each loss.
    losses: Option<(Grid, Zeroed<u64>)>,
    grundy: Option<(Grid, Zeroed<u32>)>,
    /// Whether the moves have turned out not to be plain subtractions.
    irregular: bool,
}

impl Sieve {
    pub fn new(game: &Game) -> Option<Self> {
        let (program, translations) = (&game.program, Translations::of(&game.program)?);
        // Being stuck is worked out from the moves alone, and rows of words are read as bytes.
        let sound = !program.has_drawn_ends()
            && program.ends.len() <= MOST_ENDS
            && (program.stuck == Outcome::Lose || translations.requires.is_empty())
            && cfg!(target_endian = "little");
        sound.then_some(Self { translations, losses: None, grundy: None, irregular: false })
    }

    fn sieved(&self, measure: Measure) -> Option<&Grid> {
        match measure {
            Measure::Outcome => self.losses.as_ref().map(|(grid, _)| grid),
            _ => self.grundy.as_ref().map(|(grid, _)| grid),
        }
    }

    /// The corner of the box to sieve for `point`, unless the last one covers it. Growth by doubling keeps a batch linear.
    fn corner_for(&self, point: &[usize], measure: Measure) -> Option<Vec<usize>> {
        let Some(grid) = self.sieved(measure) else { return Some(point.to_vec()) };
        let grown = point
            .iter()
            .zip(&grid.corner)
            .map(|(&value, &most)| if value > most { value.max(most + most / 2) } else { most });
        let grown = Some(grown.collect::<Vec<_>>()).filter(|corner| *corner != grid.corner)?;
        // Two long thin boxes would make a vast one.
        let vast = cells(&grown) / 16 > cells(point).max(cells(&grid.corner));
        Some(if vast { point.to_vec() } else { grown })
    }

    /// Sieves `grid`, and says whether that was possible.
    fn run(&mut self, game: &Game, grid: &Grid, measure: Measure, visit: &mut Visit) -> Result<bool> {
        let sieved = Planes::new(&self.translations, game, grid).and_then(|planes| match (planes, measure) {
            (None, _) => Ok(false),
            (Some(mut planes), Measure::Outcome) => planes.outcomes(visit).map(|()| true),
            (Some(mut planes), _) => planes.grundy_values(visit).map(|()| true),
        });
        if let Err(Error::Stopped(stop)) = sieved {
            return Err(stop.into());
        }
        // An error in a condition is for the general engine to report, if play reaches it.
        self.irregular = !sieved.unwrap_or(false);
        Ok(!self.irregular)
    }

    fn answers(&self, measure: Measure) -> bool {
        !self.irregular && matches!(measure, Measure::Outcome | Measure::Grundy)
    }
}

fn point(position: &Position) -> Option<Vec<usize>> {
    position.board.parts().first()?.iter().map(|value| value.to_i64()?.try_into().ok()).collect()
}

fn cells(corner: &[usize]) -> u64 {
    corner.iter().map(|&most| most as u64 + 1).fold(1, u64::saturating_mul)
}

impl Specialist for Sieve {
    fn method(&self) -> Method {
        Method::Sieve
    }

    fn cost(&self, position: &Position, measure: Measure) -> Option<u64> {
        let point = point(position).filter(|_| self.answers(measure))?;
        let Some(corner) = self.corner_for(&point, measure) else { return Some(0) };
        let listing = if self.translations.unbounded {
            corner.iter().map(|&most| most as u64).fold(0, u64::saturating_add)
        } else {
            0
        };
        Some(
            (cells(&corner) / if measure == Measure::Outcome { 8 } else { 1 })
                .saturating_add(listing.saturating_mul(100)),
        )
    }

    fn read(&mut self, game: &Game, position: &Position, measure: Measure, _: u64) -> Result<Option<Reading>> {
        let Some(point) = point(position) else { return Ok(None) };
        if let Some(corner) = self.corner_for(&point, measure) {
            let grid = Grid::new(corner)?;
            if measure == Measure::Outcome {
                let mut losses = Zeroed::new(grid.rows * grid.words, &game.budget)?;
                let sieved = self.run(game, &grid, measure, &mut |start, value, found| {
                    if value < 0 {
                        losses[grid.row(start) * grid.words..][..grid.words].copy_from_slice(found);
                    }
                    Ok(())
                })?;
                self.losses = sieved.then_some((grid, losses));
            } else {
                let mut values = Zeroed::new(grid.rows * grid.width, &game.budget)?;
                let sieved = self.run(game, &grid, measure, &mut |start, value, found| {
                    bits::places(found).for_each(|place| values[grid.row(start) * grid.width + place] = value as u32);
                    Ok(())
                })?;
                self.grundy = sieved.then_some((grid, values));
            }
        }
        let value = match measure {
            Measure::Outcome => self.losses.as_ref().map(|(grid, losses)| {
                let word = losses[grid.row(&point) * grid.words + point[grid.along] / 64];
                1 - 2 * (word >> (point[grid.along] % 64) & 1) as i64
            }),
            _ => self
                .grundy
                .as_ref()
                .map(|(grid, values)| values[grid.row(&point) * grid.width + point[grid.along]].into()),
        };
        Ok(value.map(Reading::of))
    }

    fn scan(&mut self, game: &Game, region: &Region, plan: Plan, collector: &mut Collector) -> Result<bool> {
        let Some(ranges) = ranges(game, region).filter(|_| self.answers(plan.searched) && region.count() > 1) else {
            return Ok(false);
        };
        let grid = Grid::new(ranges.iter().map(|range| range.hi).collect())?;
        if cells(&grid.corner) > SMALL_BOX.max(region.count().saturating_mul(MOST_WASTE)) {
            return Ok(false);
        }
        let assumed = Expr::all(game.program.assumes.iter().map(|condition| game.folded(condition)));
        let mut assumed = (assumed != Expr::bool(true)).then(|| Condition::new(game, &grid, &assumed)).transpose()?;
        let (along, mut window, mut allowed) =
            (&ranges[grid.along], Zeroed::new(grid.words, &game.budget)?, Zeroed::new(grid.words, &game.budget)?);
        bits::fill(&mut window, along.lo..along.hi + 1);

        self.run(game, &grid, plan.searched, &mut |start, value, found| {
            if (0..start.len()).any(|variable| variable != grid.along && start[variable] < ranges[variable].lo) {
                return Ok(());
            }
            if along.lo > 0 {
                bits::combine(found, &window, |a, b| a & b);
            }
            if let Some(assumed) = &mut assumed {
                assumed.evaluate(&grid, start, &mut allowed)?;
                bits::combine(found, &allowed, |a, b| a & b);
            }
            let value = (plan.present)(Reading::of(value))?;
            if !collector.needs_indices() {
                collector.count(
                    value,
                    vectorised(
                        #[inline(always)]
                        || bits::count(found),
                    ),
                );
                return Ok(());
            }
            let first: i64 =
                start.iter().zip(&ranges).map(|(&at, range)| (at as i64 - range.origin) * range.stride).sum();
            bits::places(found)
                .try_for_each(|place| collector.put((first + place as i64 * along.stride) as usize, value))
        })
    }
}

/// The values that one variable takes in a region, and what they add to the index of a cell.
struct Range {
    lo: usize,
    hi: usize,
    origin: i64,
    stride: i64,
}

/// The range of each variable, if the region is a box in all of them.
fn ranges(game: &Game, region: &Region) -> Option<Vec<Range>> {
    let range = |(variable, declared): (usize, &foregone_rules::Variable)| {
        let (lo, hi, stride) = match region.axes.iter().position(|axis| axis.variable == variable) {
            Some(at) => {
                let later = region.axes[at + 1..]
                    .iter()
                    .try_fold(1_i64, |cells, axis| cells.checked_mul(axis.count().try_into().ok()?));
                (region.axes[at].lo, region.axes[at].hi, later?)
            }
            None => {
                let default = || game.folded(declared.default.as_ref()?).constant()?.to_i64();
                let value = region.query.get(Var::Position(variable)).map_or_else(default, |value| value.to_i64())?;
                (value, value, 0)
            }
        };
        Some(Range { lo: lo.max(0) as usize, hi: hi.try_into().ok()?, origin: lo, stride })
    };
    game.program.position.iter().enumerate().map(range).collect()
}
