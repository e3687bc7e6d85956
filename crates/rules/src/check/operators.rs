//! Checking operators, whose meaning depends on the types of their operands.

use super::expressions::{as_collection, as_number, as_set, common_type};
use super::{Checker, conform, mismatch};
use crate::syntax::tree::{Node, Relation};
use crate::{Arith, Builtin, Compare, Expr, Kind, Result, Type};

impl Checker {
    pub(super) fn binary(&mut self, op: Arith, a: Expr, b: Expr) -> Result<Expr> {
        let is_sequence = |expr: &Expr| matches!(expr.ty, Type::List(_) | Type::Str);
        let on_sets = [&a, &b].iter().any(|expr| matches!(expr.ty, Type::Set(_)));
        let on_truths = a.ty.join(&b.ty) == Some(Type::Bool);
        let ty = a.ty.clone();
        Ok(match op {
            // What a recursive call times a number is, depends on a type that is not known yet.
            _ if a.ty == Type::Never && (b.ty == Type::Never || op == Arith::Mul) => a,
            Arith::Mul if b.ty == Type::Never => b,
            Arith::Add if is_sequence(&a) || is_sequence(&b) => alike(Builtin::Concat, a, b)?,
            Arith::Mul if is_sequence(&a) => Expr::builtin(Builtin::Repeat, [a, as_number(b)?], ty),
            Arith::Mul if is_sequence(&b) => self.binary(op, b, a)?,
            Arith::Sub if is_sequence(&a) && !on_sets => {
                return Err(mismatch(&a, "a number or a set").help("`xs[:i] + xs[i+1:]` leaves out one element"));
            }
            Arith::Or if on_sets => alike(Builtin::Union, set_operand(a)?, set_operand(b)?)?,
            Arith::And if on_sets => alike(Builtin::Intersection, set_operand(a)?, set_operand(b)?)?,
            Arith::Sub if on_sets => alike(Builtin::Difference, set_operand(a)?, set_operand(b)?)?,
            Arith::Xor if on_sets => {
                let copies = (self.copy(&a)?, self.copy(&b)?);
                alike(Builtin::Difference, self.binary(Arith::Or, a, b)?, self.binary(Arith::And, copies.0, copies.1)?)?
            }
            Arith::Add if on_sets => {
                let set = if let Type::Set(_) = a.ty { a } else { b };
                return Err(mismatch(&set, "a number, a list or a string").help("sets are joined by `|`"));
            }
            Arith::And if on_truths => Expr::all([a, b]),
            Arith::Or if on_truths => Expr::any([a, b]),
            Arith::Xor if on_truths => Expr::compare(Compare::Ne, a, b),
            _ => Expr::arith(op, as_number(a)?, as_number(b)?),
        })
    }

    /// `a < b <= c`
    pub(super) fn chain(&mut self, first: &Node, links: &[(Relation, Node)]) -> Result<Expr> {
        let mut operands = vec![self.expr(first)?];
        for (index, (_, node)) in links.iter().enumerate() {
            let operand = self.expr(node)?;
            if index + 1 < links.len() {
                operands.push(self.copy(&operand)?);
            }
            operands.push(operand);
        }
        let pairs = links.iter().zip(itertools::Itertools::tuples(operands.into_iter()));
        let conditions = pairs.map(|((relation, _), (a, b)): (_, (Expr, Expr))| {
            let span = a.span.to(b.span);
            let condition = match relation {
                Relation::Compare(op) => self.comparison(*op, a, b)?,
                Relation::In => self.membership(a, b)?,
                Relation::NotIn => self.membership(a, b)?.negated(),
            };
            Ok(condition.at(span))
        });
        conditions.collect::<Result<Vec<_>>>().map(Expr::all)
    }

    fn comparison(&mut self, op: Compare, a: Expr, b: Expr) -> Result<Expr> {
        let Type::Set(_) = common_type([&a, &b])? else { return Ok(Expr::compare(op, a, b)) };
        // Between sets the order is inclusion.
        let (smaller, larger) = match op {
            Compare::Eq | Compare::Ne => return Ok(Expr::compare(op, a, b)),
            Compare::Lt | Compare::Le => (a, b),
            Compare::Gt | Compare::Ge => (b, a),
        };
        let proper = match op {
            Compare::Lt | Compare::Gt => Expr::compare(Compare::Ne, self.copy(&smaller)?, self.copy(&larger)?),
            _ => Expr::bool(true),
        };
        let outside = Expr::builtin(Builtin::Len, [alike(Builtin::Difference, smaller, larger)?], Type::Int);
        Ok(Expr::all([Expr::compare(Compare::Eq, outside, Expr::int(0)), proper]))
    }

    fn membership(&mut self, item: Expr, whole: Expr) -> Result<Expr> {
        if whole.ty == Type::Str {
            return Ok(Expr::builtin(Builtin::Substring, [whole, conform(item, &Type::Str)?], Type::Bool));
        }
        let (whole, element) = as_collection(whole)?;
        element.join(&item.ty).ok_or_else(|| mismatch(&item, &format!("`{element}`")))?;
        Ok(match whole.kind {
            Kind::Range(lo, hi) => {
                let above = Expr::compare(Compare::Le, *lo, self.copy(&item)?);
                Expr::all([above, Expr::compare(Compare::Le, item, *hi)])
            }
            _ => Expr::builtin(Builtin::Contains, [whole, item], Type::Bool),
        })
    }
}

/// An operation whose operands and result all have one type.
fn alike(builtin: Builtin, a: Expr, b: Expr) -> Result<Expr> {
    let ty = common_type([&a, &b])?;
    Ok(Expr::builtin(builtin, [a, b], ty))
}

fn set_operand(expr: Expr) -> Result<Expr> {
    match expr.ty {
        Type::Set(_) | Type::List(_) | Type::Never => as_set(expr),
        _ => Err(mismatch(&expr, "a set").help("a set of one element is written `{x}`")),
    }
}
