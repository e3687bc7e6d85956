//! Small positions side by side, so that a candidate expression is tried on all of them at once.

use foregone_rules::{Arith, Builtin, Expr, Fold, Kind, Type, Value};

use super::Model;

/// Positions, as a column of values for each of the model's quantities.
#[derive(Clone)]
pub(super) struct Points {
    pub quantities: Vec<Expr>,
    pub columns: Vec<Vec<i64>>,
    count: usize,
}

impl Points {
    pub fn new(model: &Model) -> Self {
        let quantities = model.quantities();
        Self { columns: vec![Vec::new(); quantities.len()], quantities, count: 0 }
    }

    /// Adds the position with these coordinates.
    pub fn push(&mut self, model: &Model, coordinates: &[u64]) {
        self.columns.iter_mut().zip(&model.slots).for_each(|(column, slot)| column.push(slot.decode(coordinates)));
        self.count += 1;
    }

    /// The value of a candidate at each position. It is only a filter, so overflow may wrap.
    pub fn values(&self, expr: &Expr) -> Vec<i64> {
        self.evaluate(expr, &mut true)
    }

    /// The values, unless a bitwise operation meets a negative number that the prover would refuse.
    pub fn checked_values(&self, expr: &Expr) -> Option<Vec<i64>> {
        let mut provable = true;
        Some(self.evaluate(expr, &mut provable)).filter(|_| provable)
    }

    /// Whether a candidate condition holds at each position.
    pub fn truths(&self, condition: &Expr) -> Vec<bool> {
        let each = |parts: &[Expr], neutral: bool| {
            let join = |all: Vec<bool>, part| {
                all.into_iter().zip(self.truths(part)).map(|(a, b)| if a == neutral { b } else { a }).collect()
            };
            parts.iter().fold(vec![neutral; self.count], join)
        };
        match &condition.kind {
            Kind::Const(truth) => vec![truth.bool(); self.count],
            Kind::Not(inner) => self.truths(inner).into_iter().map(|truth| !truth).collect(),
            Kind::And(parts) => each(parts, true),
            Kind::Or(parts) => each(parts, false),
            Kind::Compare(op, a, b) => {
                self.values(a).iter().zip(self.values(b)).map(|(a, b)| op.holds(a.cmp(&b))).collect()
            }
            Kind::Builtin(Builtin::Contains, args) => {
                let listed = args[0].constant().map_or(&[][..], Value::items);
                let (fields, tuples) =
                    if let Kind::Items(fields) = &args[1].kind { (&fields[..], true) } else { (&args[1..], false) };
                let columns: Vec<_> = fields.iter().map(|field| self.values(field)).collect();
                let item = |row: usize| {
                    if tuples { Value::tuple(columns.iter().map(|column| column[row])) } else { columns[0][row].into() }
                };
                (0..self.count).map(|row| listed.contains(&item(row))).collect()
            }
            _ => self
                .values(&condition.clone().select(Expr::int(1), Expr::int(0)))
                .into_iter()
                .map(|flag| flag == 1)
                .collect(),
        }
    }

    fn evaluate(&self, expr: &Expr, provable: &mut bool) -> Vec<i64> {
        if let Some(index) = self.quantities.iter().position(|quantity| quantity == expr) {
            return self.columns[index].clone();
        }
        match &expr.kind {
            Kind::Arith(op, a, b) => {
                let (mut a, b) = (self.evaluate(a, provable), self.evaluate(b, provable));
                let natural = |values: &[i64]| values.iter().all(|&value| value >= 0);
                *provable &= match op {
                    Arith::Xor => natural(&a) && natural(&b),
                    Arith::And => natural(&a),
                    _ => true,
                };
                let mut apply = |op: fn(i64, i64) -> i64| a.iter_mut().zip(&b).for_each(|(a, &b)| *a = op(*a, b));
                match op {
                    Arith::Add => apply(i64::wrapping_add),
                    Arith::Sub => apply(i64::wrapping_sub),
                    Arith::Mul => apply(i64::wrapping_mul),
                    Arith::Div => apply(i64::div_euclid),
                    Arith::Mod => apply(i64::rem_euclid),
                    Arith::Pow => apply(|base, exponent| base.wrapping_pow(exponent as u32)),
                    Arith::Xor => apply(|a, b| a ^ b),
                    Arith::And => apply(|a, b| a & b),
                    Arith::Min => apply(i64::min),
                    Arith::Max => apply(i64::max),
                    _ => unreachable!("no candidate uses {op:?}"),
                }
                a
            }
            // Only a list that is the whole position is ever folded.
            Kind::Fold(fold, _) => {
                let op = match fold {
                    Fold::Min => Arith::Min,
                    Fold::Max => Arith::Max,
                    _ => Arith::Add,
                };
                self.evaluate(&folded(op, self.quantities.clone()), provable)
            }
            Kind::Builtin(Builtin::Abs, args) => {
                self.evaluate(&args[0], provable).into_iter().map(i64::wrapping_abs).collect()
            }
            Kind::Builtin(Builtin::Isqrt, args) => {
                self.evaluate(&args[0], provable).into_iter().map(|square| square.max(0).isqrt()).collect()
            }
            _ => {
                let constant = expr.constant().and_then(|value| value.to_i64());
                vec![constant.expect("a candidate is built from quantities and small constants"); self.count]
            }
        }
    }
}

/// `Σ factor · expr + constant` as a person writes it: nothing times 0 or 1, and what is subtracted last.
pub(super) fn combination<'e>(parts: impl IntoIterator<Item = (i64, &'e Expr)>, constant: i64) -> Expr {
    let scaled = |(factor, expr): (i64, &Expr)| match factor.abs() {
        1 => (factor, expr.clone()),
        size => (factor, Expr::arith(Arith::Mul, Expr::int(size), expr.clone())),
    };
    let nonzero = parts.into_iter().filter(|part| *part.1 != Expr::int(0));
    let mut parts: Vec<_> = nonzero.map(scaled).chain([(constant, Expr::int(constant.abs()))]).collect();
    parts.retain(|part| part.0 != 0);
    match parts[..] {
        [] => return Expr::int(0),
        [_] if constant != 0 => return Expr::int(constant),
        _ => {}
    }
    let first = parts.iter().position(|part| part.0 > 0).map_or_else(|| Expr::int(0), |index| parts.remove(index).1);
    let last = parts.pop_if(|part| constant != 0 && part.0 == constant && part.1.constant().is_some());
    parts.sort_by_key(|part| part.0 < 0);
    let join = |sum, (sign, part)| Expr::arith(if sign > 0 { Arith::Add } else { Arith::Sub }, sum, part);
    parts.into_iter().chain(last).fold(first, join)
}

/// `abs(expr)`.
pub(super) fn abs(expr: Expr) -> Expr {
    Expr::builtin(Builtin::Abs, [expr], Type::Int)
}

/// `exprs` joined by `op`, or 0 if there are none.
pub(super) fn folded(op: Arith, exprs: impl IntoIterator<Item = Expr>) -> Expr {
    exprs.into_iter().reduce(|all, expr| Expr::arith(op, all, expr)).unwrap_or_else(|| Expr::int(0))
}
