//! Scoring a tile: a stretch of places through a band of levels, small enough to stay in the nearest cache.

use std::ops::Range;

use foregone_rules::facts::Stride;

use super::lane::{Lane, Offer, SLIDING, choose};
use super::levels::{Levels, Term};

pub(super) struct Step<T> {
    pub climb: usize,
    pub shift: i64,
    pub terms: Vec<Term<T>>,
}

/// The scores of some consecutive levels, over one stretch of places.
pub(super) struct Rows<T> {
    pub scores: Vec<T>,
    first: i64,
    /// A whole number of cache lines, so that the rows are aligned alike.
    pub width: usize,
    /// A power of two.
    count: usize,
}

impl<T: Lane> Rows<T> {
    pub fn new(levels: usize, places: &Range<i64>) -> Self {
        let (width, count) = (((places.end - places.start) as usize).next_multiple_of(16), levels.next_power_of_two());
        Self { scores: vec![T::default(); width * count], first: places.start, width, count }
    }

    /// Where the score of `place` is on `level`. Levels take turns in the rows.
    #[inline(always)]
    pub fn index(&self, level: usize, place: i64) -> usize {
        (level & (self.count - 1)) * self.width + (place - self.first) as usize
    }
}

pub(super) struct Tile<'a, T> {
    pub steps: &'a [Step<T>],
    pub levels: &'a Levels,
    pub band: Range<usize>,
    /// The places whose scores are wanted at the bottom of the band. Higher up, they depend on a wider stretch.
    pub places: Range<i64>,
    /// How far a stride can shift to either side.
    pub spread: Range<i64>,
    /// It holds the levels just above the band, and ends with the lowest ones of the band.
    pub rows: &'a mut Rows<T>,
    /// As many as a row has places.
    pub zeros: &'a [T],
}

impl<T: Lane> Tile<'_, T> {
    #[inline(always)]
    pub fn score(&mut self) {
        let (width, first) = (self.rows.width, self.rows.first);
        for level in self.band.clone().rev() {
            let (height, reached, legal) =
                ((level - self.band.start) as i64, &self.levels.places[level], self.levels.legal(level));
            let mut place = reached.start.max(self.places.start + height * self.spread.start);
            let end = reached.end.min(self.places.end + height * self.spread.end);
            // The same strides are legal throughout each run.
            while place < end {
                let edges = legal.iter().flat_map(|legal| [legal.start, legal.end]);
                let len = (edges.filter(|&edge| edge > place).fold(end, i64::min) - place) as usize;
                let (target, mut sources) = (self.rows.index(level, first), [0; Stride::MOST]);
                for (source, step) in sources.iter_mut().zip(self.steps) {
                    *source = self.rows.index(level + step.climb, place).wrapping_add_signed(step.shift as isize);
                }
                let (before, rest) = self.rows.scores.split_at_mut(target);
                let (row, after) = rest.split_at_mut(width);
                let mut offers = arrayvec::ArrayVec::<Offer<T>, { Stride::MOST }>::new();
                for ((step, source), _) in
                    self.steps.iter().zip(sources).zip(legal).filter(|(_, legal)| legal.contains(&place))
                {
                    let replies =
                        if source < before.len() { &before[source..] } else { &after[source - before.len() - width..] };
                    let (mut constant, mut gains, mut sliding) = (T::default(), [self.zeros; SLIDING], 0);
                    for term in &step.terms {
                        match term.from(level, place) {
                            values if term.slides => (gains[sliding], sliding) = (values, sliding + 1),
                            values => constant = constant + values[0],
                        }
                    }
                    offers.push(Offer { constant, gains, replies, is_simple: sliding < 2 && constant == T::default() });
                }
                choose(&offers, &mut row[(place - first) as usize..][..len]);
                place += len as i64;
            }
        }
    }
}
