//! Ways to write a natural number as digits.

use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

/// A positional system whose weights follow U(n+2) = a·U(n+1) + b·U(n), with U(0) = 1.
///
/// A number is written greedily. An ordinary base is the case b = 0; otherwise digits run up to `a`, and the digit
/// after an `a` is less than `b`. With b ≤ a the weights grow like a Pisot number, so addition has an automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeration {
    pub(crate) a: u8,
    pub(crate) b: u8,
}

impl Numeration {
    /// Base 2.
    pub const BINARY: Self = Self { a: 2, b: 0 };
    /// Zeckendorf's system, with weights 1, 2, 3, 5, 8.
    pub const FIBONACCI: Self = Self { a: 1, b: 1 };
    /// The most digits that a system may have.
    pub const MAX_RADIX: u64 = 128;

    /// An ordinary base, from 2 to [`Self::MAX_RADIX`].
    pub fn base(radix: u64) -> Option<Self> {
        (2..=Self::MAX_RADIX).contains(&radix).then_some(Self { a: radix as u8, b: 0 })
    }

    /// The system with U(n+2) = a·U(n+1) + b·U(n), for 1 ≤ b ≤ a. With b = 1 it is Ostrowski's for [a; a, a, …].
    pub fn recurrence(a: u64, b: u64) -> Option<Self> {
        (1 <= b && b <= a && a < Self::MAX_RADIX).then_some(Self { a: a as u8, b: b as u8 })
    }

    /// The least base in which the powers of `base` have an automaton: 2 for 8, 6 for 36.
    pub fn for_powers_of(base: u64) -> Option<Self> {
        (2..=Self::MAX_RADIX).filter_map(Self::base).find(|numeration| numeration.exponent_of(base).is_some())
    }

    /// The first Ostrowski system in which multiples of √radicand can be rounded: Fibonacci's for 5.
    pub fn for_root_of(radicand: u64) -> Option<Self> {
        (1..=16).filter_map(|a| Self::recurrence(a, 1)).find(|numeration| numeration.ratio_to_root(radicand).is_some())
    }

    /// Whether this is an ordinary base, in which every string of digits is a number.
    pub fn is_base(self) -> bool {
        self.b == 0
    }

    /// How many digits there are.
    pub fn radix(self) -> usize {
        usize::from(self.a) + usize::from(!self.is_base())
    }

    /// Small `p` and `q` with √radicand = (p/q)·√(a² + 4), in an Ostrowski system.
    pub(crate) fn ratio_to_root(self, radicand: u64) -> Option<(u64, u64)> {
        let discriminant = u64::from(self.a).pow(2) + 4;
        let mut ratios = (1..=12u64).flat_map(|q| (1..=12).map(move |p| (p, q)));
        ratios.find(|(p, q)| self.b == 1 && radicand.checked_mul(q * q) == Some(discriminant * p * p))
    }

    /// The positive `e` with radixᵉ = `base`, in an ordinary base.
    pub(crate) fn exponent_of(self, base: u64) -> Option<u32> {
        let radix = self.radix() as u64;
        let exponent = base.checked_ilog(radix)?;
        (self.is_base() && exponent > 0 && radix.pow(exponent) == base).then_some(exponent)
    }

    /// U(1).
    pub(crate) fn second_weight(self) -> u8 {
        if self.is_base() || (self.b == 1 && self.a > 1) { self.a } else { self.a + 1 }
    }

    /// The weights that fit 64 bits, ascending. The numbers of at most `n` digits are those below the `n`th.
    pub fn weights(self) -> impl Iterator<Item = u64> {
        let (a, b) = (u128::from(self.a), u128::from(self.b));
        std::iter::successors(Some((1, u128::from(self.second_weight()))), move |&(low, high)| {
            Some((high, a * high + b * low))
        })
        .map_while(|(weight, _)| u64::try_from(weight).ok())
    }

    /// Appends the digits of `number`, least significant first. Zero has none.
    pub(crate) fn write(self, number: &UBig, digits: &mut Vec<u8>) {
        match u64::try_from(number) {
            Ok(small) => self.write_small(small, digits),
            Err(_) if self == Self::BINARY => digits.extend((0..number.bit_len()).map(|bit| u8::from(number.bit(bit)))),
            Err(_) if self.is_base() => self.write_by_chunks(number.clone(), digits),
            Err(_) => self.write_greedily(number.clone(), digits),
        }
    }

    pub(crate) fn write_small(self, mut number: u64, digits: &mut Vec<u8>) {
        const LOW_BITS: u64 = u64::MAX / 255;
        if self == Self::BINARY {
            // The product copies a byte eight times, and the rest leaves one bit of each copy.
            let spread =
                |byte: u8| (((u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7F * LOW_BITS) >> 7 & LOW_BITS;
            let all = number.to_le_bytes().map(|byte| spread(byte).to_le_bytes());
            digits.extend_from_slice(&all.as_flattened()[..(u64::BITS - number.leading_zeros()) as usize]);
        } else if self.is_base() {
            while number > 0 {
                digits.push((number % u64::from(self.a)) as u8);
                number /= u64::from(self.a);
            }
        } else {
            let mut weights = [0; 96];
            let fitting = self.weights().take_while(|&weight| weight <= number);
            let length = weights.iter_mut().zip(fitting).map(|(slot, weight)| *slot = weight).count();
            let start = digits.len();
            digits.resize(start + length, 0);
            for (digit, &weight) in digits[start..].iter_mut().zip(&weights).rev() {
                *digit = if self.a == 1 { u8::from(number >= weight) } else { (number / weight) as u8 };
                number -= u64::from(*digit) * weight;
            }
        }
    }

    fn write_by_chunks(self, mut number: UBig, digits: &mut Vec<u8>) {
        let width = u64::MAX.ilog(self.a.into());
        let chunk = u64::from(self.a).pow(width);
        while !number.is_zero() {
            let (rest, low) = number.div_rem(chunk);
            let end = digits.len() + width as usize;
            self.write_small(low, digits);
            number = rest;
            if !number.is_zero() {
                digits.resize(end, 0);
            }
        }
    }

    /// Climbs to the top weight and runs the recurrence backwards, as keeping every weight takes quadratic memory.
    fn write_greedily(self, mut number: UBig, digits: &mut Vec<u8>) {
        let (mut low, mut high) = (UBig::ONE, UBig::from(self.second_weight()));
        let start = digits.len();
        digits.push(0);
        while high <= number {
            if self.b > 1 {
                low *= self.b;
            }
            (0..self.a).for_each(|_| low += &high);
            std::mem::swap(&mut low, &mut high);
            digits.push(0);
        }
        for (place, digit) in digits[start..].iter_mut().enumerate().rev() {
            while number >= low {
                number -= &low;
                *digit += 1;
            }
            if place > 0 {
                (0..self.a).for_each(|_| high -= &low);
                if self.b > 1 {
                    high /= self.b;
                }
                std::mem::swap(&mut low, &mut high);
            }
        }
    }

    /// The number with these digits, most significant first.
    pub(crate) fn read(self, digits: &[u8]) -> UBig {
        if self == Self::BINARY && digits.len() <= 64 {
            return digits.iter().fold(0_u64, |number, &bit| number << 1 | u64::from(bit)).into();
        }
        if self == Self::BINARY {
            let byte = |bits: &[u8]| bits.iter().fold(0, |byte, &bit| byte << 1 | bit);
            return UBig::from_le_bytes(&digits.rchunks(8).map(byte).collect::<Vec<_>>());
        }
        let weighted =
            digits.iter().rev().zip(self.weights()).map(|(&digit, weight)| u128::from(digit) * u128::from(weight));
        let (count, sum) = weighted.fold((0, 0), |(count, sum), part| (count + 1, sum + part));
        if count == digits.len() {
            return UBig::from(sum);
        }
        let (mut value, mut shifted) = (UBig::ZERO, UBig::ZERO);
        for &digit in digits {
            let twice_shifted = &shifted * self.a + value * self.b;
            (value, shifted) = (shifted + digit, twice_shifted + u16::from(digit) * u16::from(self.second_weight()));
        }
        value
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.a, self.b) {
            (radix, 0) => write!(f, "base {radix}"),
            (1, 1) => write!(f, "Fibonacci"),
            (a, 1) => write!(f, "U(n+2) = {a} U(n+1) + U(n)"),
            (a, b) => write!(f, "U(n+2) = {a} U(n+1) + {b} U(n)"),
        }
    }
}
