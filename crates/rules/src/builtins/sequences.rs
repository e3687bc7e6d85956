//! Built-in functions of lists, sets and strings.

use std::cmp::Ordering;

use itertools::{EitherOrBoth, Itertools};

use crate::{Builtin, limits};

/// The place that `index` means among `len` elements, where a negative one counts from the end.
pub fn resolve_index(index: i64, len: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + len as i64 } else { index }).ok().filter(|&place| place < len)
}

/// The places that a slice selects among `len` elements. The bounds clamp; `step` must not be 0.
pub fn slice_places(len: usize, start: i64, stop: i64, step: i64) -> impl ExactSizeIterator<Item = usize> {
    let (len, backwards) = (len as i64, i64::from(step < 0));
    let clamp = |bound: i64| if bound < 0 { bound + len } else { bound }.clamp(-backwards, len - backwards);
    let (start, stop) = (clamp(start), clamp(stop));
    let count = (((stop - start) * step.signum()).max(0) as u64).div_ceil(step.unsigned_abs());
    (0..count as usize).map(move |taken| (start + taken as i64 * step) as usize)
}

/// Where `part` first occurs in `whole`.
pub fn find<T: PartialEq>(whole: &[T], part: &[T]) -> Option<usize> {
    if part.is_empty() { Some(0) } else { whole.windows(part.len()).position(|window| window == part) }
}

/// The row and column where `part` first occurs in a grid.
pub fn locate<'a, T: PartialEq + 'a>(rows: impl Iterator<Item = &'a [T]>, part: &[T]) -> Option<[usize; 2]> {
    rows.enumerate().find_map(|(row, letters)| Some([row, find(letters, part)?]))
}

/// The union, intersection or difference of two ascending sequences.
pub fn merge<'a, T>(
    op: Builtin,
    a: &'a [T],
    b: &'a [T],
    order: impl Fn(&T, &T) -> Ordering,
) -> impl Iterator<Item = &'a T> {
    a.iter().merge_join_by(b, move |a, b| order(a, b)).filter_map(move |found| match found {
        EitherOrBoth::Both(item, _) => (op != Builtin::Difference).then_some(item),
        EitherOrBoth::Left(item) => (op != Builtin::Intersection).then_some(item),
        EitherOrBoth::Right(item) => (op == Builtin::Union).then_some(item),
    })
}

/// How many ways there are to pick one of each of `options`, unless that is past the limit on elements.
pub fn count_choices(options: impl Iterator<Item = usize>) -> Option<usize> {
    Some(options.fold(1, usize::saturating_mul)).filter(|&count| count <= limits::ELEMENTS)
}

/// The sub-list numbered `number`, out of `count_choices` of two for each item. The empty one is first.
pub fn subset<T>(items: &[T], number: usize) -> impl Iterator<Item = &T> {
    items.iter().enumerate().filter(move |(place, _)| number >> place & 1 == 1).map(|(_, item)| item)
}

/// The way numbered `number`, out of `count`, to pick one item from each factor. The last factor changes fastest.
pub fn choice<'a, T: 'a>(
    factors: impl Iterator<Item = &'a [T]>,
    number: usize,
    mut count: usize,
) -> impl Iterator<Item = &'a T> {
    factors.map(move |factor| {
        count /= factor.len();
        &factor[number / count % factor.len()]
    })
}
