//! Scores by whole levels, for games on two integers whose moves are fixed strides.
//!
//! Every stride climbs to a higher level, so a level's scores follow from the few above it by the same sums all along:
//! vector work, which needs only those few levels in memory. Bands of levels are cut into tiles that overlap a little
//! and are therefore independent.

mod levels;
mod tile;

use std::ops::Range;

use foregone_rules::facts::Stride;
use foregone_rules::{Error, Game, Position, Result, Stop};
use rayon::prelude::*;

use crate::reading::Reading;
use crate::strategy::{Plan, Specialist};
use crate::table::Collector;
use crate::{Measure, Method, Region};
use levels::{Frame, Levels, Term, hull};
use tile::{Rows, SLIDING, Step, Tile};

/// The places in a tile, and how many more it may need at the top of its band.
const TILE: i64 = 1 << 10;
const OVERLAP: i64 = 1 << 7;

pub(crate) struct Wavefront {
    strides: Vec<Stride>,
    frame: Frame,
    /// The scores of the last root and of the levels that one move reaches, and which places of those are real.
    solved: Option<(Rows, Vec<Range<i64>>)>,
    failed: bool,
}

impl Wavefront {
    pub fn new(game: &Game) -> Option<Self> {
        let strides = game.strides()?;
        let frame = Frame::new(&strides)?;
        let sliding =
            |stride: &Stride| stride.gains.iter().filter(|(factors, _)| frame.slopes(*factors).1 != 0).count();
        strides.iter().all(|stride| sliding(stride) <= SLIDING).then_some(Self {
            strides,
            frame,
            solved: None,
            failed: false,
        })
    }

    fn known(&self, point: [i64; 2]) -> Option<i64> {
        let (rows, places) = self.solved.as_ref()?;
        let (level, place) = self.frame.coordinates([0, 1].map(|at| point[at] - self.frame.root[at]));
        let level = usize::try_from(level)
            .ok()
            .filter(|&level| places.get(level).is_some_and(|places| places.contains(&place)))?;
        Some(rows.scores[rows.index(level, place)])
    }

    fn steps(&self, game: &Game, levels: &Levels) -> Result<Vec<Step>> {
        let step = |(index, stride): (usize, &Stride)| {
            let terms = stride.gains.iter().map(|gain| Term::new(game, &self.frame, levels, index, gain));
            let (climb, shift) = self.frame.coordinates(stride.delta);
            Ok(Step { climb: climb as usize, shift, terms: terms.collect::<Result<_>>()? })
        };
        let steps: Vec<Step> = self.strides.iter().enumerate().map(step).collect::<Result<_>>()?;
        let most = steps
            .iter()
            .map(|step| step.terms.iter().map(|term| u128::from(term.largest())).sum::<u128>())
            .max()
            .unwrap_or(0);
        if most * levels.places.len() as u128 > 1 << 62 { Err(foregone_rules::limits::overflow()) } else { Ok(steps) }
    }

    fn solve(&mut self, game: &Game) -> Result<()> {
        let (budget, levels) = (&game.budget, Levels::new(&self.frame, &self.strides, &game.budget)?);
        let steps = self.steps(game, &levels)?;
        let depth = 1 + steps.iter().map(|step| step.climb).max().unwrap_or(0);
        let spread = steps.iter().fold(0..0, |spread, step| spread.start.min(step.shift)..spread.end.max(step.shift));
        let height = depth.max((OVERLAP / (spread.end - spread.start).max(1)) as usize);
        let all = levels.places.iter().fold(0..0, |all, places| hull(&all, places));
        let len = depth.next_power_of_two() * (all.end - all.start) as usize;
        let _lease = budget.reserve(3 * len * size_of::<i64>())?;
        let mut rows = Rows::new(depth, &all);
        let threads = if all.end - all.start > 2 * TILE { budget.threads() } else { 1 };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|_| Stop::Memory)?;
        pool.install(|| {
            for start in (0..levels.places.len()).step_by(height).rev() {
                budget.check()?;
                let band = start..levels.places.len().min(start + height);
                let lowest = start..band.end.min(start + depth);
                let wanted = levels.places[lowest.clone()].iter().fold(0..0, |all, places| hull(&all, places));
                let score = |first: i64| {
                    let (places, reach) = (first..wanted.end.min(first + TILE), height as i64);
                    let wide = places.start + reach * spread.start..places.end + reach * spread.end;
                    let mut own = Rows::new(depth, &wide);
                    copy(
                        &rows,
                        &mut own,
                        band.end..band.end + depth - 1,
                        wide.start.max(all.start)..wide.end.min(all.end),
                    );
                    let tile = Tile {
                        steps: &steps,
                        levels: &levels,
                        band: band.clone(),
                        places: places.clone(),
                        spread: spread.clone(),
                        rows: &mut own,
                    };
                    pulp::Arch::new().dispatch(tile);
                    (own, places)
                };
                let firsts: Vec<_> = wanted.clone().step_by(TILE as usize).collect();
                let tiles: Vec<_> = firsts.into_par_iter().map(score).collect();
                tiles.into_iter().for_each(|(own, places)| copy(&own, &mut rows, lowest.clone(), places));
                budget.count_positions(band.len() as u64 * (wanted.end - wanted.start) as u64);
            }
            Ok::<_, Stop>(())
        })?;
        self.solved = Some((rows, levels.places.iter().take(depth).cloned().collect()));
        Ok(())
    }
}

fn copy(from: &Rows, to: &mut Rows, levels: Range<usize>, places: Range<i64>) {
    let len = (places.end - places.start) as usize;
    for level in levels {
        let target = to.index(level, places.start);
        to.scores[target..][..len].copy_from_slice(&from.scores[from.index(level, places.start)..][..len]);
    }
}

/// The position, if it is small enough for sums of its multiples not to overflow.
fn point(position: &Position) -> Option<[i64; 2]> {
    let small = |at: usize| i32::try_from(position.board.parts().first()?[at].to_i64()?).ok().map(i64::from);
    Some([small(0)?, small(1)?])
}

impl Specialist for Wavefront {
    fn method(&self) -> Method {
        Method::Wavefront
    }

    fn cost(&self, position: &Position, measure: Measure) -> Option<u64> {
        let point = point(position).filter(|_| !self.failed && measure == Measure::Score)?;
        Some(if self.known(point).is_some() { 0 } else { 1 << 20 })
    }

    fn read(&mut self, game: &Game, position: &Position, _: Measure, _: u64) -> Result<Option<Reading>> {
        let Some(point) = point(position) else { return Ok(None) };
        if self.known(point).is_none() {
            (self.frame.root, self.solved) = (point, None);
            match self.solve(game) {
                Err(Error::Stopped(stop)) => return Err(stop.into()),
                // An error in a gain is for the general engine to report, if play reaches it.
                result => self.failed = result.is_err(),
            }
        }
        Ok(self.known(point).map(Reading::of))
    }

    fn scan(&mut self, _: &Game, _: &Region, _: Plan, _: &mut Collector) -> Result<bool> {
        Ok(false)
    }
}
