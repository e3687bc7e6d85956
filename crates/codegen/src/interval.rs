//! Bounds on integers. They remove overflow and index checks, and size the fields of a key.

use foregone_rules::Arith;

/// The integers from `lo` to `hi`, of which there is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub lo: i64,
    pub hi: i64,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const NATURAL: Self = Self::new(0, i64::MAX);
    pub const TRUTH: Self = Self::new(0, 1);

    pub const fn new(lo: i64, hi: i64) -> Self {
        Self { lo, hi }
    }

    pub const fn point(n: i64) -> Self {
        Self::new(n, n)
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    pub fn meet(self, other: Self) -> Option<Self> {
        Some(Self::new(self.lo.max(other.lo), self.hi.min(other.hi))).filter(|both| both.lo <= both.hi)
    }

    pub fn contains(self, n: i64) -> bool {
        (self.lo..=self.hi).contains(&n)
    }

    pub fn within(self, outer: Self) -> bool {
        self.hull(outer) == outer
    }

    /// One less than the number of members.
    pub fn span(self) -> u64 {
        self.hi.abs_diff(self.lo)
    }

    /// How many bits tell its members apart.
    pub fn bits(self) -> usize {
        (u64::BITS - self.span().leading_zeros()) as usize
    }

    /// The largest absolute value.
    pub fn magnitude(self) -> i128 {
        i128::from(self.lo.unsigned_abs().max(self.hi.unsigned_abs()))
    }

    /// The bounds of `a op b` where it is defined and fits in 64 bits, and whether it always fits.
    pub fn of(op: Arith, a: Self, b: Self) -> (Self, bool) {
        let ([a_lo, a_hi], [b_lo, b_hi]) = ([a.lo, a.hi].map(i128::from), [b.lo, b.hi].map(i128::from));
        let corners = |f: fn(i128, i128) -> i128, bs: [i128; 2]| {
            let all = bs.map(|b| [f(a_lo, b), f(a_hi, b)]);
            all.as_flattened().iter().fold((i128::MAX, i128::MIN), |(lo, hi), &n| (lo.min(n), hi.max(n)))
        };
        let shifts = |most| [b_lo.clamp(0, most), b_hi.clamp(0, most)];
        let ones = |n: i128| (n as u128 + 1).next_power_of_two() as i128 - 1;
        let (lo, hi) = match op {
            Arith::Add => (a_lo + b_lo, a_hi + b_hi),
            Arith::Sub => (a_lo - b_hi, a_hi - b_lo),
            Arith::Mul => corners(|a, b| a * b, [b_lo, b_hi]),
            Arith::Div if b_lo >= 0 => corners(i128::div_euclid, [b_lo.max(1), b_hi.max(1)]),
            Arith::Div => (-a.magnitude(), a.magnitude()),
            Arith::Mod if a_lo >= 0 && b_lo >= 0 => (0, a_hi.min(b_hi - 1).max(0)),
            Arith::Mod => ((b_lo + 1).min(0), (b_hi - 1).max(0)),
            Arith::Pow => {
                let most = a.magnitude().max(1).saturating_pow(shifts(128)[1] as u32);
                (if a_lo >= 0 { a_lo.min(1) } else { -most }, most)
            }
            Arith::Shl => corners(|a, b| a.saturating_mul(1 << b), shifts(64)),
            Arith::Shr => corners(|a, b| a >> b, shifts(63)),
            Arith::And if a_lo >= 0 && b_lo >= 0 => (0, a_hi.min(b_hi)),
            Arith::And if a_lo >= 0 || b_lo >= 0 => (0, if a_lo >= 0 { a_hi } else { b_hi }),
            Arith::And | Arith::Or | Arith::Xor => {
                let most = ones(a_hi.max(b_hi).max(-1 - a_lo.min(b_lo)));
                (if a_lo >= 0 && b_lo >= 0 { 0 } else { -1 - most }, most)
            }
            Arith::Min => (a_lo.min(b_lo), a_hi.min(b_hi)),
            Arith::Max => (a_lo.max(b_lo), a_hi.max(b_hi)),
            Arith::Gcd => (0, a.magnitude().max(b.magnitude())),
        };
        let clamp = |n: i128| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (Self::new(clamp(lo), clamp(hi)), i128::from(clamp(lo)) == lo && i128::from(clamp(hi)) == hi)
    }
}
