//! Dividing Grundy values into common and rare ones.
//!
//! A heap is common if its value has an odd number of ones under a mask. Two heaps of one class xor to a rare value, so
//! a cut reaches a common value only if it leaves a rare heap. In most games some mask leaves very few of those.

/// A division of heaps into two classes, and a numbering of the values in each.
#[derive(Clone, Copy, Debug)]
pub struct Classes {
    mask: u16,
    /// The bits under the lowest bit of the mask.
    below: u16,
    /// 1 if a heap's size counts towards its class as well. That is sound if all cuts remove alike, odd or even.
    alternate: usize,
    removed: usize,
}

impl Classes {
    /// No division: every value is rare, and its own code.
    pub const NONE: Classes = Classes { mask: 0, below: u16::MAX, alternate: 0, removed: 0 };

    /// The division that leaves the fewest rare heaps, and their number. The cuts remove `removals`.
    pub fn best(values: &[u16], removals: &[usize]) -> (Classes, usize) {
        let top = usize::from(values.iter().copied().max().unwrap_or(0)).max(1);
        let removed = removals[0];
        let mut balance = vec![0i64; 2 * (top + 1).next_power_of_two()];
        for (size, &value) in values.iter().enumerate() {
            balance[usize::from(value) << 1 | (size + removed) & 1] += 1;
        }
        // The Walsh-Hadamard transform gives rare minus common heaps for every mask at once.
        for half in (0..balance.len().ilog2()).map(|bit| 1 << bit) {
            for block in balance.chunks_exact_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let alike = removals.iter().all(|other| other % 2 == removed % 2);
        let masks = (2..balance.len()).filter(|mask| alike || mask % 2 == 0);
        let best = masks.min_by_key(|&mask| balance[mask]).unwrap_or(2);
        let mask = (best >> 1) as u16;
        let classes = Classes { mask, below: (1 << mask.trailing_zeros()) - 1, alternate: best & 1, removed };
        (classes, (values.len() as i64 + balance[best]) as usize / 2)
    }

    /// Whether there are two classes.
    pub fn divides(self) -> bool {
        self.mask != 0
    }

    /// Whether a heap of `size` with `value` is common.
    #[inline(always)]
    pub fn is_common(self, value: u16, size: usize) -> bool {
        ((value & self.mask).count_ones() as usize + ((size + self.removed) & self.alternate)) % 2 == 1
    }

    /// The rank of `value` in its class. It drops the lowest bit of the mask, so codes xor as values do.
    #[inline(always)]
    pub fn code(self, value: u16) -> usize {
        usize::from(value & self.below | value >> 1 & !self.below)
    }

    /// The value with this `code` in one class, for a heap of `size`. It may exceed 16 bits.
    #[inline(always)]
    pub fn value(self, code: usize, common: bool, size: usize) -> usize {
        let below = usize::from(self.below);
        let spread = code & below | (code & !below) << 1;
        spread | (usize::from(self.is_common(spread as u16, size) != common) * (below + 1))
    }
}
