//! Scoring a tile: a stretch of places through a band of levels, small enough to stay in the nearest cache.

use std::ops::Range;

use foregone_rules::facts::Stride;
use pulp::{Simd, WithSimd};

use super::levels::{Levels, Term};

/// The vectors that are kept in registers while the strides are tried.
const UNROLLED: usize = 4;
/// The most terms of one gain that change along a level.
pub(super) const SLIDING: usize = 2;

pub(super) struct Step {
    pub climb: usize,
    pub shift: i64,
    pub terms: Vec<Term>,
}

/// The scores of some consecutive levels, over one stretch of places.
pub(super) struct Rows {
    pub scores: Vec<i64>,
    first: i64,
    /// A whole number of cache lines, so that the rows are aligned alike.
    pub width: usize,
    /// A power of two.
    count: usize,
}

impl Rows {
    pub fn new(levels: usize, places: &Range<i64>) -> Self {
        let (width, count) = (((places.end - places.start) as usize).next_multiple_of(8), levels.next_power_of_two());
        Self { scores: vec![0; width * count], first: places.start, width, count }
    }

    /// Where the score of `place` is on `level`. Levels take turns in the rows.
    #[inline(always)]
    pub fn index(&self, level: usize, place: i64) -> usize {
        (level & (self.count - 1)) * self.width + (place - self.first) as usize
    }
}

pub(super) struct Tile<'a> {
    pub steps: &'a [Step],
    pub levels: &'a Levels,
    pub band: Range<usize>,
    /// The places whose scores are wanted at the bottom of the band. Higher up, they depend on a wider stretch.
    pub places: Range<i64>,
    /// How far a stride can shift to either side.
    pub spread: Range<i64>,
    /// It holds the levels just above the band, and ends with the lowest ones of the band.
    pub rows: &'a mut Rows,
}

/// One legal stride over a run of places: the mover gets `constant + gains - replies`.
#[derive(Clone, Copy)]
struct Offer<'a> {
    constant: i64,
    gains: [&'a [i64]; SLIDING],
    sliding: usize,
    replies: &'a [i64],
}

impl WithSimd for Tile<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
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
                let mut offers = arrayvec::ArrayVec::<Offer, { Stride::MOST }>::new();
                for ((step, source), _) in
                    self.steps.iter().zip(sources).zip(legal).filter(|(_, legal)| legal.contains(&place))
                {
                    let replies =
                        if source < before.len() { &before[source..] } else { &after[source - before.len() - width..] };
                    let mut offer = Offer { constant: 0, gains: [&[]; SLIDING], sliding: 0, replies };
                    for term in &step.terms {
                        match term.from(level, place) {
                            values if term.slides => {
                                (offer.gains[offer.sliding], offer.sliding) = (values, offer.sliding + 1)
                            }
                            values => offer.constant += values[0],
                        }
                    }
                    offers.push(offer);
                }
                choose(simd, &offers, &mut row[(place - first) as usize..][..len]);
                place += len as i64;
            }
        }
    }
}

/// Sets each score to the best of the offers, or to 0 if there are none.
#[inline(always)]
fn choose<S: Simd>(simd: S, offers: &[Offer], scores: &mut [i64]) {
    let block = UNROLLED * S::I64_LANES;
    if offers.is_empty() || scores.len() < block {
        for (at, score) in scores.iter_mut().enumerate() {
            let worth = |offer: &Offer| {
                offer.constant + offer.gains[..offer.sliding].iter().map(|gains| gains[at]).sum::<i64>()
                    - offer.replies[at]
            };
            *score = offers.iter().map(worth).max().unwrap_or(0);
        }
        return;
    }
    // The first and the last block overlap their neighbours, so that the others are aligned and no tail is left.
    let skew = scores.as_ptr().addr() / size_of::<i64>() % S::I64_LANES;
    for start in (0..scores.len() + skew).step_by(block) {
        let start = start.saturating_sub(skew).min(scores.len() - block);
        let load = |values: &[i64]| -> [S::u64s; UNROLLED] {
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[start..][..block]))
        };
        let mut best = [simd.splat_i64s(i64::MIN); UNROLLED];
        for offer in offers {
            let (mut worth, constant) = (load(offer.replies), simd.splat_u64s(offer.constant as u64));
            for worth in &mut worth {
                *worth = simd.sub_u64s(constant, *worth);
            }
            for gains in &offer.gains[..offer.sliding] {
                for (worth, gain) in worth.iter_mut().zip(load(gains)) {
                    *worth = simd.add_u64s(*worth, gain);
                }
            }
            for (best, worth) in best.iter_mut().zip(worth) {
                *best = simd.max_i64s(*best, bytemuck::cast(worth));
            }
        }
        scores[start..][..block].copy_from_slice(bytemuck::cast_slice(&best));
    }
}
