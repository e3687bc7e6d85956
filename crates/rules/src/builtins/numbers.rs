//! Built-in functions of numbers.

use std::ops::{Add, Div, Mul, Rem};

pub use num_prime::nt_funcs::is_prime64 as is_prime;

/// The integer types that the functions of digits work on.
pub trait Whole:
    Clone + Ord + From<u8> + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Rem<Output = Self>
{
}

impl Whole for u64 {}
impl Whole for crate::Int {}

/// The digits of `n`, least significant first, in a `base` of at least 2. Zero has one digit.
#[inline]
pub fn digits_backwards<N: Whole>(n: N, base: N) -> impl Iterator<Item = N> {
    let divisor = base.clone();
    std::iter::successors(Some(n), move |n| (*n >= divisor).then(|| n.clone() / divisor.clone()))
        .map(move |n| n % base.clone())
}

/// `n` with its decimal digits backwards. The reverse of an `i64` fits in a `u64`.
#[inline]
pub fn reverse_digits<N: Whole>(n: N) -> N {
    digits_backwards(n, N::from(10)).fold(N::from(0), |reversed, digit| reversed * N::from(10) + digit)
}

/// The distinct powers of `base` from 1 up to `n`.
pub fn powers<N: Whole>(base: N, n: N) -> impl Iterator<Item = N> {
    let last_factor = (base > N::from(1)).then(|| n.clone() / base.clone());
    let next = move |power: &N| last_factor.as_ref().filter(|last| power <= last).map(|_| power.clone() * base.clone());
    std::iter::successors(Some(N::from(1)).filter(|one| *one <= n), next)
}

/// Fills `divisors` with those of `n`, ascending; with none for 0.
pub fn divisors(n: u64, divisors: &mut Vec<u64>) {
    divisors.clear();
    if n == 0 {
        return;
    }
    divisors.push(1);
    for (prime, exponent) in num_prime::nt_funcs::factorize64(n) {
        for index in 0..divisors.len() * exponent {
            divisors.push(divisors[index] * prime);
        }
    }
    divisors.sort_unstable();
}
