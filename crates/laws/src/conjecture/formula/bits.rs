//! One bit for each sample.

use std::ops::{BitAnd, BitXor, Sub};

const WORDS: usize = 8;
/// The most samples that an enumeration is run against.
pub(crate) const CAPACITY: usize = 64 * WORDS;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Bits(pub [u64; WORDS]);

impl Bits {
    /// The places where `holds` is true of `column`.
    #[inline]
    pub fn of<T: Copy>(column: &[T], holds: impl Fn(T) -> bool) -> Bits {
        Bits::of_pairs(column, column, |item, _| holds(item))
    }

    /// The places where `holds` is true of two columns.
    #[inline]
    pub fn of_pairs<T: Copy>(left: &[T], right: &[T], holds: impl Fn(T, T) -> bool) -> Bits {
        let mut bits = Bits::default();
        for (word, (left, right)) in bits.0.iter_mut().zip(left.chunks(64).zip(right.chunks(64))) {
            // Bytes first, as that loop is vectorised. One multiplication then gathers the low bits of eight.
            let mut bytes = [0; 64];
            bytes.iter_mut().zip(left.iter().zip(right)).for_each(|(byte, (&a, &b))| *byte = u8::from(holds(a, b)));
            let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            *word = bytes.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | gathered(eight));
        }
        bits
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Bits::default()
    }

    #[inline]
    pub fn meets(&self, other: &Bits) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub fn contains(&self, other: &Bits) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| b & !a == 0)
    }

    fn zip(self, other: Bits, op: impl Fn(u64, u64) -> u64) -> Bits {
        Bits(std::array::from_fn(|index| op(self.0[index], other.0[index])))
    }
}

impl BitAnd for Bits {
    type Output = Bits;

    fn bitand(self, other: Bits) -> Bits {
        self.zip(other, |a, b| a & b)
    }
}

impl BitXor for Bits {
    type Output = Bits;

    fn bitxor(self, other: Bits) -> Bits {
        self.zip(other, |a, b| a ^ b)
    }
}

impl Sub for Bits {
    type Output = Bits;

    fn sub(self, other: Bits) -> Bits {
        self.zip(other, |a, b| a & !b)
    }
}
