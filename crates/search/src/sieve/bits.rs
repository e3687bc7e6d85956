//! Rows of bits.

use std::ops::Range;

/// Sets the bits in `range`.
#[inline]
pub(super) fn fill(row: &mut [u64], range: Range<usize>) {
    if range.is_empty() {
        return;
    }
    let (first, last) = (range.start / 64, (range.end - 1) / 64);
    let (from_first, up_to_last) = (u64::MAX << (range.start % 64), u64::MAX >> (63 - (range.end - 1) % 64));
    if first == last {
        row[first] |= from_first & up_to_last;
    } else {
        row[first] |= from_first;
        row[first + 1..last].fill(u64::MAX);
        row[last] |= up_to_last;
    }
}

/// Sets every `step`th bit of `range`.
#[inline]
pub(super) fn fill_every(row: &mut [u64], range: Range<usize>, step: usize) {
    match step {
        1 => fill(row, range),
        _ => range.step_by(step).for_each(|bit| row[bit / 64] |= 1 << (bit % 64)),
    }
}

/// Adds to `row` the bits of `source`, each `shift` places higher.
#[inline(always)]
pub(super) fn add_shifted(row: &mut [u64], source: &[u64], shift: usize) {
    let (Some([first, rest @ ..]), bits) = (row.get_mut(shift / 64..), shift % 64) else { return };
    *first |= source[0] << bits;
    if bits == 0 {
        return combine(rest, &source[1..], |a, b| a | b);
    }
    for ((word, low), high) in rest.iter_mut().zip(source).zip(&source[1..]) {
        *word |= high << bits | low >> (64 - bits);
    }
}

/// Combines each word of `row` with that of `other`.
#[inline(always)]
pub(super) fn combine(row: &mut [u64], other: &[u64], op: impl Fn(u64, u64) -> u64) {
    row.iter_mut().zip(other).for_each(|(word, &other)| *word = op(*word, other));
}

#[inline(always)]
pub(super) fn count(row: &[u64]) -> u64 {
    row.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The places of the bits that are set.
pub(super) fn places(row: &[u64]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}
