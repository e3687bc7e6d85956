//! Expressions of the rules language in Python, for the exported input validator.

use foregone_rules::{Arith, Builtin, Clause, Expr, Fold, Kind, Type, Value, Var};
use itertools::Itertools;

/// What Python calls the givens and the position variables.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub givens: &'a [String],
    pub position: &'a [String],
}

/// A Python string literal.
pub(super) fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Names<'_> {
    /// The expression, unless it uses something that the validator has no code for, such as a `def`.
    pub(super) fn python(self, expr: &Expr) -> Option<String> {
        let of = |expr: &Expr| self.python(expr);
        let all = |exprs: &[Expr]| exprs.iter().map(of).collect::<Option<Vec<_>>>();
        Some(match &expr.kind {
            Kind::Const(value) => constant(value),
            Kind::Var(Var::Given(index)) => self.givens.get(*index)?.clone(),
            Kind::Var(Var::Position(index)) => self.position.get(*index)?.clone(),
            Kind::Var(Var::Local(local)) => format!("each_{}", local.0),
            Kind::Arith(Arith::Div, a, b) => format!("({} // {})", of(a)?, of(b)?),
            Kind::Arith(op @ (Arith::Min | Arith::Max | Arith::Gcd), a, b) => {
                format!("{}([{}, {}])", op.symbol(), of(a)?, of(b)?)
            }
            Kind::Arith(op, a, b) => format!("({} {} {})", of(a)?, op.symbol(), of(b)?),
            Kind::Compare(op, a, b) if matches!(a.ty, Type::Set(_)) => {
                format!("(sorted({}) {} sorted({}))", of(a)?, op.symbol(), of(b)?)
            }
            Kind::Compare(op, a, b) => format!("({} {} {})", of(a)?, op.symbol(), of(b)?),
            Kind::Not(a) => format!("(not {})", of(a)?),
            Kind::And(parts) => format!("({})", all(parts)?.join(" and ")),
            Kind::Or(parts) => format!("({})", all(parts)?.join(" or ")),
            Kind::If(condition, yes, no) => format!("({} if {} else {})", of(yes)?, of(condition)?, of(no)?),
            Kind::Range(least, most) => format!("list(range({}, {} + 1))", of(least)?, of(most)?),
            Kind::Items(items) if matches!(expr.ty, Type::Tuple(_)) => format!("({},)", all(items)?.join(", ")),
            Kind::Items(items) => format!("[{}]", all(items)?.join(", ")),
            Kind::Comprehension(element, clauses) => {
                let clause = |clause: &Clause| match clause {
                    Clause::For(local, items) if matches!(items.ty, Type::Set(_)) => {
                        Some(format!(" for each_{} in sorted({})", local.0, of(items)?))
                    }
                    Clause::For(local, items) => Some(format!(" for each_{} in {}", local.0, of(items)?)),
                    Clause::If(condition) => Some(format!(" if {}", of(condition)?)),
                };
                format!("[{}{}]", of(element)?, clauses.iter().map(clause).collect::<Option<String>>()?)
            }
            Kind::Fold(fold, items) => format!("{}({})", fold_name(*fold), of(items)?),
            Kind::Field(tuple, index) => format!("{}[{index}]", of(tuple)?),
            // Python's sets cannot hold lists or other sets.
            Kind::Builtin(Builtin::Set, _)
                if !matches!(expr.ty.element(), Some(Type::Int | Type::Str | Type::Never)) =>
            {
                return None;
            }
            Kind::Builtin(builtin, arguments) => call(*builtin, &all(arguments)?)?,
            Kind::Checked(inner, _) => of(inner)?,
            Kind::Call(..) => return None,
        })
    }
}

fn fold_name(fold: Fold) -> &'static str {
    match fold {
        Fold::Total(Arith::Xor) => "xor",
        Fold::Total(Arith::Gcd) => "gcd",
        Fold::Total(_) => "sum",
        Fold::Min => "min",
        Fold::Max => "max",
        Fold::All => "all",
        Fold::Any => "any",
    }
}

fn call(builtin: Builtin, arguments: &[String]) -> Option<String> {
    use Builtin::*;
    Some(match (builtin, arguments) {
        (Len, [a]) => format!("len({a})"),
        (Index, [a, index]) => format!("{a}[{index}]"),
        (Slice, [a, start, stop, step]) => format!("{a}[{start}:{stop}:{step}]"),
        (Contains | Substring, [a, part]) => format!("({part} in {a})"),
        (Concat, [a, b]) => format!("({a} + {b})"),
        (Repeat, [a, count]) => format!("({a} * {count})"),
        (Union, [a, b]) => format!("({a} | {b})"),
        (Intersection, [a, b]) => format!("({a} & {b})"),
        (Difference, [a, b]) => format!("({a} - {b})"),
        (Letters, [a]) => format!("list({a})"),
        (Sorted, [a]) => format!("sorted({a})"),
        (Set, [a]) => format!("set({a})"),
        (Reverse, [a]) => format!("{a}[::-1]"),
        (ReverseDigits, [a]) => format!("int(str({a})[::-1])"),
        (ParseInt, [a]) => format!("int({a})"),
        (Str, [a]) => format!("str({a})"),
        (Abs, [a]) => format!("abs({a})"),
        (Isqrt, [a]) => format!("math.isqrt({a})"),
        (Popcount, [a]) => format!("bin({a}).count('1')"),
        (IsPrime, [a]) => format!("is_prime({a})"),
        (Digits, [a, base]) => format!("digits({a}, {base})"),
        (Locate, [grid, letter]) => format!("locate({grid}, {letter})"),
        _ => return None,
    })
}

fn constant(value: &Value) -> String {
    let items = || value.items().iter().map(constant).join(", ");
    match value {
        Value::Int(number) if number.signum() < 0.into() => format!("({number})"),
        Value::Int(_) | Value::Str(_) => value.to_string(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::List(_) => format!("[{}]", items()),
        Value::Set(_) => format!("set([{}])", items()),
        Value::Tuple(_) => format!("({},)", items()),
    }
}
