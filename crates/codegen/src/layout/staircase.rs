//! Packing a list that is always in order.

use foregone_rules::Value;

use super::Shape;
use crate::interval::Interval;

/// A sorted list of fixed length as the outline of a staircase: the `i`th smallest element sets bit `i + element - lo`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Staircase {
    pub len: usize,
    pub range: Interval,
    pub descending: bool,
}

impl Staircase {
    /// The staircase for lists of `shape`, if it takes fewer bits than their elements would.
    pub fn new(shape: &Shape, descending: bool) -> Option<Self> {
        let Shape::Scalar(range) = *shape.element() else { return None };
        let (len, fixed) = (shape.length().hi as usize, shape.length().span() == 0);
        let bits = len.saturating_add(range.span() as usize);
        (fixed && len <= 32 && bits < 64.min(len * range.bits())).then_some(Self { len, range, descending })
    }

    pub fn bits(self) -> usize {
        self.len + self.range.span() as usize
    }

    /// How many elements are smaller than the one at `place`, and the other way round.
    pub fn rank(self, place: usize) -> usize {
        if self.descending { self.len - 1 - place } else { place }
    }

    pub fn is_in_order(descending: bool, list: &Value) -> bool {
        list.items().is_sorted_by(|a, b| if descending { a >= b } else { a <= b })
    }

    pub fn outline(self, list: &Value) -> Option<u64> {
        (list.length() == self.len && Self::is_in_order(self.descending, list)).then_some(())?;
        let bit = |(place, item): (usize, &Value)| {
            item.to_i64()
                .filter(|&n| self.range.contains(n))
                .map(|n| 1 << ((n - self.range.lo) as usize + self.rank(place)))
        };
        list.items().iter().enumerate().map(bit).sum()
    }

    pub fn list(self, outline: u64) -> Value {
        let bits: Vec<_> = (0..64).filter(|bit| outline >> bit & 1 == 1).collect();
        Value::list(
            (0..self.len)
                .map(|place| self.rank(place))
                .map(|rank| self.range.lo + bits.get(rank).map_or(0, |bit| bit - rank as i64)),
        )
    }
}
