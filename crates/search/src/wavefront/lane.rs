//! The number types that scores are computed in, and the inner loop.

use std::ops::{Add, Sub};

/// How many scores are worked on at once.
const BLOCK: usize = 16;
/// The most terms of one gain that change along a level.
pub(super) const SLIDING: usize = 2;

/// A type that is exact for integers up to some size. `f64` is one, and unlike `i64` has a vector maximum everywhere.
pub(super) trait Lane:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Send + Sync
{
    const LARGEST: u128;
    fn of(number: i64) -> Self;
    fn number(self) -> i64;
}

macro_rules! lanes {
    ($($lane:ty: $bits:literal),*) => {$(
        impl Lane for $lane {
            const LARGEST: u128 = 1 << $bits;

            fn of(number: i64) -> Self {
                number as _
            }

            fn number(self) -> i64 {
                self as _
            }
        }
    )*};
}

lanes!(i32: 30, f64: 53, i64: 62);

/// One legal stride over a run of places: the mover gets `constant + gains - replies`.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a, T> {
    pub constant: T,
    pub gains: [&'a [T]; SLIDING],
    pub replies: &'a [T],
    /// Whether the first of the gains is all that there is to add.
    pub is_simple: bool,
}

/// Sets each score to the best of the offers, or to 0 if there are none.
#[inline(always)]
pub(super) fn choose<T: Lane>(offers: &[Offer<T>], scores: &mut [T]) {
    if offers.is_empty() {
        scores.fill(T::default());
    }
    for (index, pair) in offers.chunks(2).enumerate() {
        let pair = [pair[0], pair[pair.len() - 1]];
        match (index == 0, pair[0].is_simple && pair[1].is_simple) {
            (true, true) => sweep::<T, true, true>(pair, scores),
            (true, false) => sweep::<T, true, false>(pair, scores),
            (false, true) => sweep::<T, false, true>(pair, scores),
            (false, false) => sweep::<T, false, false>(pair, scores),
        }
    }
}

#[inline(always)]
fn sweep<T: Lane, const FIRST: bool, const SIMPLE: bool>(pair: [Offer<T>; 2], scores: &mut [T]) {
    let len = scores.len();
    if len < BLOCK {
        return blocks::<T, FIRST, SIMPLE, 1>(pair, scores, 0);
    }
    // The first and the last block overlap their neighbours, so that the others are aligned and no tail is left.
    let skew = scores.as_ptr().align_offset(64) % BLOCK;
    blocks::<T, FIRST, SIMPLE, BLOCK>(pair, &mut scores[..BLOCK], 0);
    blocks::<T, FIRST, SIMPLE, BLOCK>(pair, scores, skew);
    blocks::<T, FIRST, SIMPLE, BLOCK>(pair, scores, len - BLOCK);
}

/// Scores each whole block of `N` places from `start` on.
#[inline(always)]
fn blocks<T: Lane, const FIRST: bool, const SIMPLE: bool, const N: usize>(
    [a, b]: [Offer<T>; 2],
    scores: &mut [T],
    start: usize,
) {
    let scores = scores[start..].as_chunks_mut::<N>().0;
    let count = scores.len();
    let [a_replies, a_first, a_second] =
        [cut::<T, N>(a.replies, start, count), cut(a.gains[0], start, count), cut(a.gains[1], start, count)];
    let [b_replies, b_first, b_second] =
        [cut::<T, N>(b.replies, start, count), cut(b.gains[0], start, count), cut(b.gains[1], start, count)];
    let larger = |a: T, b: T| if a > b { a } else { b };
    for block in 0..count {
        let mut best = scores[block];
        for at in 0..N {
            let (mut of_a, mut of_b) =
                (a_first[block][at] - a_replies[block][at], b_first[block][at] - b_replies[block][at]);
            if !SIMPLE {
                (of_a, of_b) = (of_a + a_second[block][at] + a.constant, of_b + b_second[block][at] + b.constant);
            }
            best[at] = if FIRST { larger(of_a, of_b) } else { larger(larger(of_a, of_b), best[at]) };
        }
        scores[block] = best;
    }
}

#[inline(always)]
fn cut<T, const N: usize>(values: &[T], start: usize, count: usize) -> &[[T; N]] {
    &values[start..].as_chunks().0[..count]
}
