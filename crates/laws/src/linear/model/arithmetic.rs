//! The operations on integers that have automata.

use foregone_automata::{BitOp, Formula, Term};
use foregone_rules::{Arith, Expr, Int, Kind};

use super::lower::Lowering;
use crate::linear::Result;

impl Lowering {
    /// `a op b`, of which at least one is unknown.
    pub(super) fn arith(&mut self, op: Arith, a: &Term, b: &Term, expr: &Expr) -> Option<Term> {
        let small = |term: &Term| i64::try_from(term.as_constant()?).ok();
        let power_of_two = || small(b).filter(|shift| (0..32).contains(shift)).map(|shift| 1u64 << shift);
        Some(match op {
            Arith::Add => a.clone() + b.clone(),
            Arith::Sub => a.clone() - b.clone(),
            Arith::Mul => match a.as_constant() {
                Some(factor) => b.clone() * factor.clone(),
                None => a.clone() * b.as_constant()?.clone(),
            },
            Arith::Div | Arith::Mod => match small(b)? {
                0 => {
                    self.fault(Formula::Truth(true), expr, "divides by zero");
                    Term::default()
                }
                divisor if op == Arith::Div => (a.clone() * divisor.signum()).quotient(divisor.unsigned_abs()),
                divisor => (a.clone() * divisor.signum()).remainder(divisor.unsigned_abs()) * divisor.signum(),
            },
            Arith::Shl => a.clone() * power_of_two()?,
            Arith::Shr => a.quotient(power_of_two()?),
            Arith::Min => a.lesser(b),
            Arith::Max => a.greater(b),
            Arith::And
                if let Some(mask) =
                    small(b).filter(|&mask| (mask as u64).checked_add(1).is_some_and(u64::is_power_of_two)) =>
            {
                a.remainder(mask as u64 + 1)
            }
            // The lowest bit, `n & -n`, and its kin: a negative mask clears what its complement would keep.
            Arith::And if a.is_natural() && !b.is_natural() => {
                let cleared = a.clone() - a.bits(BitOp::And, &(-b.clone() - 1));
                Term::choice(Term::default().at_most(b), a.bits(BitOp::And, b), cleared)
            }
            Arith::Xor | Arith::Or if small(a) == Some(0) => b.clone(),
            Arith::And | Arith::Or | Arith::Xor => {
                let negative = [a, b].map(|operand| operand.less_than(&Term::default()));
                self.inexactly(|this| {
                    this.fault(Formula::any(negative), expr, "can work on the bits of a negative number")
                });
                let op = match op {
                    Arith::And => BitOp::And,
                    Arith::Or => BitOp::Or,
                    _ => BitOp::Xor,
                };
                a.bits(op, b)
            }
            Arith::Pow | Arith::Gcd => return None,
        })
    }

    /// `isqrt(square)`, if that is written as constants times two equal factors.
    pub(super) fn root(&mut self, square: &Expr) -> Result<Option<Term>> {
        let (mut pending, mut unknown, mut radicand) = (vec![square], Vec::new(), Int::ONE);
        while let Some(factor) = pending.pop() {
            self.tick()?;
            match &factor.kind {
                Kind::Arith(Arith::Mul, a, b) => pending.extend([&**a, &**b]),
                Kind::Arith(Arith::Pow, base, exponent) if **exponent == Expr::int(2) => pending.extend([&**base; 2]),
                _ => {
                    let term = self.number(factor)?;
                    match term.as_constant() {
                        Some(constant) => radicand *= constant,
                        None => unknown.push(term),
                    }
                }
            }
            if u64::try_from(&radicand).is_err() {
                return Ok(None);
            }
        }
        Ok(match &unknown[..] {
            [first, second] if first == second => u64::try_from(radicand).ok().map(|radicand| first.root(radicand)),
            _ => None,
        })
    }
}
