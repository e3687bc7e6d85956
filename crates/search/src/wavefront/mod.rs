//! Scores by whole levels, for games on two integers whose moves are fixed strides.
//!
//! Every stride climbs to a higher level, so a level's scores follow from the few above it by the same sums all along:
//! vector work, which needs only those few levels in memory. Bands of levels are cut into tiles that overlap a little
//! and are therefore independent.

mod lane;
mod levels;
mod tile;

use std::ops::Range;

use foregone_rules::facts::Stride;
use foregone_rules::{Budget, Error, Game, Position, Result, Stop};
use rayon::prelude::*;

use crate::reading::Reading;
use crate::strategy::{Plan, Specialist};
use crate::table::Collector;
use crate::vector::vectorised;
use crate::{Measure, Method, Region};
use lane::{Lane, SLIDING};
use levels::{Frame, Levels, Term, hull};
use tile::{Rows, Step, Tile};

/// The places in a tile, and how many more it may need at the top of its band.
const TILE: i64 = 768;
const OVERLAP: i64 = 96;

pub(crate) struct Wavefront {
    strides: Vec<Stride>,
    frame: Frame,
    /// The scores of the last root and of the levels that one move reaches, each from its first place on.
    solved: Option<Vec<(i64, Vec<i64>)>>,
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
        let (level, place) = self.frame.coordinates([0, 1].map(|at| point[at] - self.frame.root[at]));
        let (first, scores) = self.solved.as_ref()?.get(usize::try_from(level).ok()?)?;
        scores.get(usize::try_from(place - first).ok()?).copied()
    }

    /// Tabulates the gains, and scores the levels in the fastest lanes that no score can overflow.
    fn solve(&mut self, game: &Game) -> Result<()> {
        let levels = Levels::new(&self.frame, &self.strides, &game.budget)?;
        let terms = |(index, stride): (usize, &Stride)| {
            stride.gains.iter().map(|gain| Term::new(game, &self.frame, &levels, index, gain)).collect()
        };
        let gains: Vec<Vec<_>> = self.strides.iter().enumerate().map(terms).collect::<Result<_>>()?;
        let most = gains.iter().map(|terms| terms.iter().map(|term| u128::from(term.largest())).sum::<u128>()).max();
        match most.unwrap_or(0) * levels.places.len() as u128 {
            largest if largest <= i32::LARGEST => self.score::<i32>(&levels, &gains, &game.budget),
            largest if largest <= f64::LARGEST => self.score::<f64>(&levels, &gains, &game.budget),
            largest if largest <= i64::LARGEST => self.score::<i64>(&levels, &gains, &game.budget),
            _ => Err(foregone_rules::limits::overflow()),
        }
    }

    fn score<T: Lane>(&mut self, levels: &Levels, gains: &[Vec<Term<i64>>], budget: &Budget) -> Result<()> {
        let step = |(stride, terms): (&Stride, &Vec<Term<i64>>)| {
            let (climb, shift) = self.frame.coordinates(stride.delta);
            let terms = terms.iter().map(|term| term.in_lanes(budget)).collect::<Result<_, _>>()?;
            Ok(Step { climb: climb as usize, shift, terms })
        };
        let steps: Vec<Step<T>> = self.strides.iter().zip(gains).map(step).collect::<Result<_>>()?;
        let depth = 1 + steps.iter().map(|step| step.climb).max().unwrap_or(0);
        let spread = steps.iter().fold(0..0, |spread, step| spread.start.min(step.shift)..spread.end.max(step.shift));
        let height = depth.max((OVERLAP / (spread.end - spread.start).max(1)) as usize);
        let all = levels.places.iter().fold(0..0, |all, places| hull(&all, places));
        let len = depth.next_power_of_two() * (all.end - all.start) as usize;
        let _lease = budget.reserve(3 * len * size_of::<i64>())?;
        let mut rows = Rows::new(depth, &all);
        let zeros = vec![T::default(); TILE as usize + height * (spread.end - spread.start) as usize];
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
                    let mut tile = Tile {
                        steps: &steps,
                        levels,
                        zeros: &zeros,
                        band: band.clone(),
                        places: places.clone(),
                        spread: spread.clone(),
                        rows: &mut own,
                    };
                    vectorised(
                        #[inline(always)]
                        || tile.score(),
                    );
                    (own, places)
                };
                let firsts: Vec<_> = wanted.clone().step_by(TILE as usize).collect();
                let tiles: Vec<_> = firsts.into_par_iter().map(score).collect();
                tiles.into_iter().for_each(|(own, places)| copy(&own, &mut rows, lowest.clone(), places));
                budget.count_positions(band.len() as u64 * (wanted.end - wanted.start) as u64);
            }
            Ok::<_, Stop>(())
        })?;
        let scores = |(level, places): (usize, &Range<i64>)| {
            (places.start, places.clone().map(|place| rows.scores[rows.index(level, place)].number()).collect())
        };
        self.solved = Some(levels.places.iter().take(depth).enumerate().map(scores).collect());
        Ok(())
    }
}

fn copy<T: Lane>(from: &Rows<T>, to: &mut Rows<T>, levels: Range<usize>, places: Range<i64>) {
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
