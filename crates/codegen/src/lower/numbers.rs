//! Integer operations, with only the checks that their operands' ranges leave open.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use foregone_rules::{Arith, Compare};

use super::control::Label;
use super::{Lowered, Lowering};
use crate::interval::Interval;
use crate::runtime::{Status, routines};

/// A word, and the range that it is known to lie in. A range of one number makes it a constant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Num {
    value: Option<ir::Value>,
    pub range: Interval,
}

impl Num {
    pub const ZERO: Num = Num::of(0);
    pub const ONE: Num = Num::of(1);

    pub const fn of(n: i64) -> Num {
        Num { value: None, range: Interval::point(n) }
    }

    pub fn size(n: usize) -> Num {
        Num::of(n as i64)
    }

    pub fn new(value: ir::Value, range: Interval) -> Num {
        Num { value: Some(value), range }
    }

    pub fn any(value: ir::Value) -> Num {
        Num::new(value, Interval::ANY)
    }

    pub fn constant(self) -> Option<i64> {
        (self.range.lo == self.range.hi).then_some(self.range.lo)
    }

    /// Whether it is nonzero, if that is known.
    pub fn truth(self) -> Option<bool> {
        (!self.range.contains(0) || self.constant().is_some()).then_some(self.range != Interval::point(0))
    }

    /// The same word, which the caller knows to lie in `range` wherever the code is reached.
    pub fn within(self, range: Interval) -> Num {
        Num { range: self.range.meet(range).unwrap_or(self.range), ..self }
    }

    /// Whether the two are sure to be equal.
    pub fn is(self, other: Num) -> bool {
        (self.value.is_some() && self.value == other.value)
            || self.constant().is_some_and(|n| other.constant() == Some(n))
    }
}

impl Lowering<'_, '_> {
    pub(super) fn ssa(&mut self, n: Num) -> ir::Value {
        n.value.filter(|_| n.constant().is_none()).unwrap_or_else(|| self.builder.ins().iconst(I64, n.range.lo))
    }

    /// An operation of the machine, which wraps. A shift must be by less than 64; division is not among them.
    pub(super) fn wrapping(&mut self, op: Arith, a: Num, b: Num) -> Num {
        let (range, fits) = Interval::of(op, a.range, b.range);
        match (op, a.constant(), b.constant()) {
            _ if fits && range.span() == 0 => return Num::of(range.lo),
            (Arith::And, Some(a), Some(b)) => return Num::of(a & b),
            (Arith::Or, Some(a), Some(b)) => return Num::of(a | b),
            (Arith::Xor, Some(a), Some(b)) => return Num::of(a ^ b),
            (Arith::Add | Arith::Sub | Arith::Or | Arith::Xor | Arith::Shl | Arith::Shr, _, Some(0)) => return a,
            (Arith::Add | Arith::Or | Arith::Xor, Some(0), _) | (Arith::Mul, Some(1), _) => return b,
            (Arith::Mul, _, Some(1)) => return a,
            (Arith::Min | Arith::Max, ..) if a.range.hi <= b.range.lo => return if op == Arith::Min { a } else { b },
            (Arith::Min | Arith::Max, ..) if b.range.hi <= a.range.lo => return if op == Arith::Min { b } else { a },
            _ => {}
        }
        let (x, y) = (self.ssa(a), self.ssa(b));
        let ins = self.builder.ins();
        let value = match op {
            Arith::Add => ins.iadd(x, y),
            Arith::Sub => ins.isub(x, y),
            Arith::Mul => ins.imul(x, y),
            Arith::And => ins.band(x, y),
            Arith::Or => ins.bor(x, y),
            Arith::Xor => ins.bxor(x, y),
            Arith::Shl => ins.ishl(x, y),
            Arith::Shr => ins.sshr(x, y),
            Arith::Min => ins.smin(x, y),
            Arith::Max => ins.smax(x, y),
            Arith::Div | Arith::Mod | Arith::Pow | Arith::Gcd => unreachable!("{op:?} is not one instruction"),
        };
        if matches!(op, Arith::Min | Arith::Max) && !self.orders.is_empty() {
            self.extremes.insert(value, (op, a, b));
        }
        Num::new(value, if fits { range } else { Interval::ANY })
    }

    /// Whether `a <= b`, which takes no code if it follows from the order of a staircase.
    pub(super) fn is_at_most(&mut self, a: Num, b: Num) -> Num {
        if self.proves_at_most(a, b, 4) { Num::ONE } else { self.compare(Compare::Le, a, b) }
    }

    fn proves_at_most(&self, a: Num, b: Num, depth: u32) -> bool {
        let ascends = |order: &Vec<Num>| order.iter().skip_while(|n| !n.is(a)).any(|n| n.is(b));
        let extreme = |n: Num| n.value.and_then(|value| self.extremes.get(&value)).filter(|_| depth > 0);
        let below = |a, b| self.proves_at_most(a, b, depth - 1);
        a.is(b)
            || self.orders.iter().any(ascends)
            || extreme(b).is_some_and(|&(op, x, y)| {
                if op == Arith::Min { below(a, x) && below(a, y) } else { below(a, x) || below(a, y) }
            })
            || extreme(a).is_some_and(|&(op, x, y)| {
                if op == Arith::Min { below(x, b) || below(y, b) } else { below(x, b) && below(y, b) }
            })
    }

    /// The place of the lowest bit of a nonzero word, and the word without it.
    pub(super) fn take_lowest(&mut self, bits: Num) -> (Num, Num) {
        let (word, below) = (self.ssa(bits), self.wrapping(Arith::Sub, bits, Num::ONE));
        (Num::new(self.builder.ins().ctz(word), Interval::new(0, 63)), self.wrapping(Arith::And, bits, below))
    }

    /// `n` shifted right with zeros coming in, by less than 64.
    pub(super) fn shift_down(&mut self, n: Num, by: Num) -> Num {
        if n.range.lo >= 0 || by.is(Num::ZERO) {
            return self.wrapping(Arith::Shr, n, by);
        }
        let (n, by) = (self.ssa(n), self.ssa(by));
        Num::any(self.builder.ins().ushr(n, by))
    }

    /// An operation of the language, which faults rather than wraps.
    pub(super) fn arith(&mut self, op: Arith, a: Num, b: Num) -> Lowered<Num> {
        let (range, fits) = Interval::of(op, a.range, b.range);
        let result = match op {
            Arith::Add | Arith::Sub | Arith::Mul if !fits => {
                let (x, y) = (self.ssa(a), self.ssa(b));
                let ins = self.builder.ins();
                let (value, overflow) = match op {
                    Arith::Add => ins.sadd_overflow(x, y),
                    Arith::Sub => ins.ssub_overflow(x, y),
                    _ => ins.smul_overflow(x, y),
                };
                let fault = self.exit(Status::Fault);
                self.jump_if(Num::new(overflow, Interval::TRUTH), true, fault)?;
                Num::any(value)
            }
            Arith::Div | Arith::Mod => self.divide(op, a, b)?,
            Arith::Pow => match (a.constant(), b.constant()) {
                (Some(2), _) => self.arith(Arith::Shl, Num::ONE, b)?,
                (_, Some(exponent @ 0..=8)) => {
                    (0..exponent).try_fold(Num::ONE, |power, _| self.arith(Arith::Mul, power, a))?
                }
                _ => self.call_quietly(routines::power, &[a, b], range)?,
            },
            Arith::Gcd => self.call_quietly(routines::gcd, &[a, b], range)?,
            Arith::Shl | Arith::Shr => {
                let count = self.checked_within(b, Interval::NATURAL)?;
                let capped = self.wrapping(Arith::Min, count, Num::of(63));
                let shifted = self.wrapping(op, a, capped);
                if op == Arith::Shl && !fits {
                    // Nothing may be lost, and past 63 places only a zero loses nothing.
                    let back = self.wrapping(Arith::Shr, shifted, capped);
                    let (kept, short) =
                        (self.compare(Compare::Eq, back, a), self.compare(Compare::Le, count, Num::of(63)));
                    let zero = self.compare(Compare::Eq, a, Num::ZERO);
                    let sound = self.select(short, kept, zero);
                    self.check(sound)?;
                }
                shifted
            }
            _ => self.wrapping(op, a, b),
        };
        Ok(result.within(range))
    }

    fn divide(&mut self, op: Arith, a: Num, b: Num) -> Lowered<Num> {
        let nonzero = self.compare(Compare::Ne, b, Num::ZERO);
        self.check(nonzero)?;
        if let (Some(a), Some(b @ 1..)) = (a.constant(), b.constant()) {
            return Ok(Num::of(if op == Arith::Div { a.div_euclid(b) } else { a.rem_euclid(b) }));
        }
        if let Some(b @ 1..) = b.constant().filter(|b| b.count_ones() == 1) {
            let (op, operand) = if op == Arith::Div { (Arith::Shr, b.ilog2().into()) } else { (Arith::And, b - 1) };
            return Ok(self.wrapping(op, a, Num::of(operand)));
        }
        let (mut x, mut y) = (self.ssa(a), self.ssa(b));
        if a.range.lo >= 0 && b.range.lo >= 0 {
            let narrow = a.range.hi.max(b.range.hi) <= u32::MAX.into();
            if narrow {
                (x, y) = (self.builder.ins().ireduce(I32, x), self.builder.ins().ireduce(I32, y));
            }
            let value = if op == Arith::Div { self.builder.ins().udiv(x, y) } else { self.builder.ins().urem(x, y) };
            return Ok(Num::any(if narrow { self.builder.ins().uextend(I64, value) } else { value }));
        }
        // The machine rounds towards zero, which is one too high when the remainder and the divisor differ in sign.
        let remainder = Num::any(self.builder.ins().srem(x, y));
        let signs = self.wrapping(Arith::Xor, remainder, b);
        let (inexact, opposed) =
            (self.compare(Compare::Ne, remainder, Num::ZERO), self.compare(Compare::Lt, signs, Num::ZERO));
        let high = self.wrapping(Arith::And, inexact, opposed);
        if op == Arith::Mod {
            let correction = self.select(high, b, Num::ZERO);
            return Ok(self.wrapping(Arith::Add, remainder, correction));
        }
        let (not_least, not_negating) =
            (self.compare(Compare::Ne, a, Num::of(i64::MIN)), self.compare(Compare::Ne, b, Num::of(-1)));
        let fits = self.wrapping(Arith::Or, not_least, not_negating);
        let fits = if not_least.is(Num::ONE) || not_negating.is(Num::ONE) { Num::ONE } else { fits };
        self.check(fits)?;
        let quotient = Num::any(self.builder.ins().sdiv(x, y));
        Ok(self.wrapping(Arith::Sub, quotient, high))
    }

    pub(super) fn compare(&mut self, op: Compare, a: Num, b: Num) -> Num {
        let (least, most) = (a.range.lo.cmp(&b.range.hi), a.range.hi.cmp(&b.range.lo));
        let orders = [std::cmp::Ordering::Less, std::cmp::Ordering::Equal, std::cmp::Ordering::Greater];
        let mut possible =
            orders.into_iter().filter(|order| (least..=most).contains(order)).map(|order| op.holds(order));
        let first = possible.next().unwrap_or_default();
        if possible.all(|truth| truth == first) {
            return Num::of(first.into());
        }
        let condition = match op {
            Compare::Eq => IntCC::Equal,
            Compare::Ne => IntCC::NotEqual,
            Compare::Lt => IntCC::SignedLessThan,
            Compare::Le => IntCC::SignedLessThanOrEqual,
            Compare::Gt => IntCC::SignedGreaterThan,
            Compare::Ge => IntCC::SignedGreaterThanOrEqual,
        };
        self.test(condition, a, b)
    }

    fn test(&mut self, condition: IntCC, a: Num, b: Num) -> Num {
        let (a, b) = (self.ssa(a), self.ssa(b));
        let flag = self.builder.ins().icmp(condition, a, b);
        Num::new(self.builder.ins().uextend(I64, flag), Interval::TRUTH)
    }

    /// Whether `n` lies in `range`.
    pub(super) fn is_within(&mut self, n: Num, range: Interval) -> Num {
        match (n.range.lo >= range.lo, n.range.hi <= range.hi) {
            (true, _) => self.compare(Compare::Le, n, Num::of(range.hi)),
            (_, true) => self.compare(Compare::Ge, n, Num::of(range.lo)),
            _ => {
                let above = self.wrapping(Arith::Sub, n, Num::of(range.lo));
                self.test(IntCC::UnsignedLessThanOrEqual, above, Num::of(range.span() as i64))
            }
        }
    }

    /// `n`, after a jump to `outside` unless it lies in `range`.
    pub(super) fn confined(&mut self, n: Num, range: Interval, outside: Label) -> Lowered<Num> {
        let inside = self.is_within(n, range);
        self.jump_if(inside, false, outside).map(|()| n.within(range))
    }

    /// `n`, after a fault unless it lies in `range`.
    pub(super) fn checked_within(&mut self, n: Num, range: Interval) -> Lowered<Num> {
        let fault = self.exit(Status::Fault);
        self.confined(n, range, fault)
    }

    pub(super) fn select(&mut self, condition: Num, yes: Num, no: Num) -> Num {
        match condition.truth() {
            Some(true) => yes,
            Some(false) => no,
            None if yes.is(no) => Num { range: yes.range.hull(no.range), ..yes },
            None => {
                let (condition, a, b) = (self.ssa(condition), self.ssa(yes), self.ssa(no));
                Num::new(self.builder.ins().select(condition, a, b), yes.range.hull(no.range))
            }
        }
    }

    pub(super) fn not(&mut self, truth: Num) -> Num {
        self.compare(Compare::Eq, truth, Num::ZERO)
    }

    pub(super) fn popcount(&mut self, n: Num) -> Num {
        if let Some(n) = n.constant() {
            return Num::of(n.count_ones().into());
        }
        let (most, n) = (if n.range.lo < 0 { 64 } else { n.range.hi.ilog2() + 1 }, self.ssa(n));
        Num::new(self.builder.ins().popcnt(n), Interval::new(0, most.into()))
    }
}
