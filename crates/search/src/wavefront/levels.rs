//! Slicing the plane into levels that every stride climbs, and finding what play can reach on each.

use std::ops::Range;

use foregone_rules::facts::{Affine, Stride};
use foregone_rules::{Budget, Compare, Game, Result, Stop};

use super::lane::Lane;
use crate::storage::Buffer;

/// The most levels that a stride may climb, and the most places that it may shift along one.
const HIGHEST: i64 = 16;
const WIDEST: i64 = 16;

/// Coordinates from a root: the position at `level` and `place` is `root + level * up + place * along`.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The level of a position is its product with this, and its place is its variable with index `axis`.
    normal: [i64; 2],
    axis: usize,
    pub root: [i64; 2],
}

fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

impl Frame {
    /// The frame in which `strides` climb least, if there is one in which all climb.
    pub fn new(strides: &[Stride]) -> Option<Self> {
        let frames = itertools::iproduct!(-1..=1, -1..=1).map(|(a, b)| Frame {
            normal: [a, b],
            axis: usize::from(b == 0),
            root: [0; 2],
        });
        let fits = |(climb, shift): (i64, i64)| (1..=HIGHEST).contains(&climb) && shift.abs() <= WIDEST;
        let usable = |frame: &Frame| {
            strides.iter().all(|stride| {
                fits(frame.coordinates(stride.delta))
                    && stride.conditions.iter().all(|(sum, op)| *op != Compare::Ne || frame.slopes(sum.factors).1 == 0)
                    && stride.gains.iter().all(|(factors, _)| frame.slopes(*factors).1.abs() <= 1)
            })
        };
        frames.filter(usable).min_by_key(|frame| strides.iter().map(|stride| frame.coordinates(stride.delta).0).max())
    }

    /// The level and the place of the position that is `offset` from the root.
    pub fn coordinates(&self, offset: [i64; 2]) -> (i64, i64) {
        (dot(self.normal, offset), offset[self.axis])
    }

    pub fn position(&self, level: i64, place: i64) -> [i64; 2] {
        let mut position = self.root;
        position[self.axis] += place;
        position[1 - self.axis] += (level - self.normal[self.axis] * place) * self.normal[1 - self.axis];
        position
    }

    /// How much the product with `factors` grows with the level, and with the place.
    pub fn slopes(&self, factors: [i64; 2]) -> (i64, i64) {
        let origin = Frame { root: [0; 2], ..*self };
        (dot(factors, origin.position(1, 0)), dot(factors, origin.position(0, 1)))
    }

    /// The part of `places` on `level` where `sum op 0`.
    fn restrict(&self, places: Range<i64>, level: i64, (sum, op): &(Affine, Compare)) -> Range<i64> {
        let (value, slope) = (dot(sum.factors, self.position(level, 0)) + sum.constant, self.slopes(sum.factors).1);
        let at_least = |places: Range<i64>, sign: i64, least: i64| match (sign * value - least, sign * slope) {
            (value, slope @ 1..) => places.start.max(-value.div_euclid(slope))..places.end,
            (value, slope) => places.start..places.end.min(value.div_euclid(-slope) + 1),
        };
        match op {
            _ if slope == 0 => {
                if op.holds(value.cmp(&0)) {
                    places
                } else {
                    0..0
                }
            }
            Compare::Ge => at_least(places, 1, 0),
            Compare::Gt => at_least(places, 1, 1),
            Compare::Le => at_least(places, -1, 0),
            Compare::Lt => at_least(places, -1, 1),
            Compare::Eq | Compare::Ne => at_least(at_least(places, 1, 0), -1, 0),
        }
    }
}

pub(super) fn hull(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// For each level, a stretch of places that covers those that play reaches.
pub(super) struct Levels {
    pub places: Buffer<Range<i64>>,
    /// Where each stride is legal, level by level.
    legal: Buffer<Range<i64>>,
    strides: usize,
}

impl Levels {
    pub fn new(frame: &Frame, strides: &[Stride], budget: &Budget) -> Result<Self, Stop> {
        let (mut places, mut legal, mut level) = (Buffer::new(budget), Buffer::new(budget), 0);
        places.push(0..1)?;
        while level < places.len() {
            if level % (1 << 12) == 0 {
                budget.check()?;
            }
            for stride in strides {
                let (climb, shift) = frame.coordinates(stride.delta);
                let from = stride
                    .conditions
                    .iter()
                    .fold(places[level].clone(), |from, condition| frame.restrict(from, level as i64, condition));
                if !from.is_empty() {
                    let target = level + climb as usize;
                    (places.len()..=target).try_for_each(|_| places.push(0..0))?;
                    places[target] = hull(&places[target], &(from.start + shift..from.end + shift));
                }
                legal.push(from)?;
            }
            level += 1;
        }
        Ok(Self { places, legal, strides: strides.len() })
    }

    #[inline(always)]
    pub fn legal(&self, level: usize) -> &[Range<i64>] {
        &self.legal[level * self.strides..][..self.strides]
    }
}

/// One term of a stride's gain, tabulated: at a level and a place it is `values[level * per_level + place * per_place]`,
/// counted from `first`.
pub(super) struct Term<T> {
    values: Buffer<T>,
    first: i64,
    per_level: i64,
    /// Whether it changes along a level, one value a place.
    pub slides: bool,
}

impl Term<i64> {
    /// Tabulates `gain` wherever stride `index` is legal, unless it is an error somewhere in between.
    pub fn new(
        game: &Game,
        frame: &Frame,
        levels: &Levels,
        index: usize,
        (factors, gain): &([i64; 2], foregone_rules::Expr),
    ) -> Result<Self> {
        let (per_level, per_place) = frame.slopes(*factors);
        let (slides, per_level) =
            (per_place != 0, if per_place == 0 { per_level.signum().abs() } else { per_level * per_place });
        let needed = (0..levels.places.len())
            .map(|level| (level as i64, &levels.legal(level)[index]))
            .filter(|(_, legal)| !legal.is_empty());
        let needed = needed.fold(0..0, |all, (level, legal)| {
            let (start, end) = if slides { (legal.start, legal.end) } else { (0, 1) };
            hull(&all, &(level * per_level + start..level * per_level + end))
        });
        let mut values = Buffer::new(&game.budget);
        for at in needed.clone() {
            let position = if slides { frame.position(0, at) } else { frame.position(at, 0) };
            values.push(
                game.eval(gain, &position.map(Into::into))?.to_i64().ok_or_else(foregone_rules::limits::overflow)?,
            )?;
            if at % (1 << 10) == 0 {
                game.budget.check()?;
            }
        }
        Ok(Self { values, first: needed.start, per_level, slides })
    }

    pub fn in_lanes<T: Lane>(&self, budget: &Budget) -> Result<Term<T>, Stop> {
        let mut values = Buffer::new(budget);
        self.values.iter().try_for_each(|&value| values.push(T::of(value)))?;
        Ok(Term { values, first: self.first, per_level: self.per_level, slides: self.slides })
    }

    pub fn largest(&self) -> u64 {
        self.values.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0)
    }
}

impl<T> Term<T> {
    /// Its values on `level` from `place` on.
    #[inline(always)]
    pub fn from(&self, level: usize, place: i64) -> &[T] {
        &self.values[(level as i64 * self.per_level + if self.slides { place } else { 0 } - self.first) as usize..]
    }
}
