//! Narrowing the range of a parameter to what its guard allows.

use std::sync::Arc;

use super::{Linear, Successor};
use crate::{Arith, Builtin, Compare, Expr, Game, Int, Kind, Move, Program, Type, Var};

/// A constant range this short is quicker to try than to narrow.
const SHORT: i64 = 32;

/// Least and greatest values that a parameter can have when a condition holds.
#[derive(Default)]
struct Bounds {
    least: Vec<Expr>,
    most: Vec<Expr>,
}

impl Game {
    /// The same game with the same moves in the same order, but with fewer arguments tried in vain. Guards stay.
    pub fn tightened(&self) -> Game {
        let mut program = Program::clone(&self.program);
        for (rule, original) in program.moves.iter_mut().zip(&self.program.moves) {
            for index in 0..rule.parameters.len() {
                if let Some(domain) = self.program.narrowed(original, index) {
                    rule.parameters[index].domain = self.folded(&domain);
                }
            }
        }
        Game { program: Arc::new(program), ..self.clone() }
    }
}

impl Program {
    fn narrowed(&self, rule: &Move, index: usize) -> Option<Expr> {
        let parameter = &rule.parameters[index];
        let Kind::Range(lo, hi) = &parameter.domain.kind else { return None };
        if (Linear::of(hi) - Linear::of(lo)).as_constant().is_some_and(|span| *span < Int::from(SHORT)) {
            return None;
        }
        let mut conditions: Vec<_> = self.inlined(&rule.guard)?.conjuncts().into_iter().cloned().collect();
        if let Some(Successor::Position(to)) = self.effect(rule).map(|effect| effect.to) {
            let naturals = to.into_iter().zip(&self.position).filter(|(_, variable)| variable.ty == Type::Nat);
            conditions.extend(naturals.map(|(value, _)| Expr::compare(Compare::Ge, value, Expr::int(0))));
        }
        // A bound is evaluated before the guard, so it may use only what the range itself evaluates or cannot fail.
        let is_safe = |bound: &Expr| {
            let later = rule.parameters[index..].iter().any(|later| bound.mentions(Var::Local(later.local)));
            !later && cannot_fail(bound, &parameter.domain)
        };
        let found = bounds(&Expr::all(conditions), Var::Local(parameter.local), &is_safe);
        let tightest = |op, given: &Expr, found: Vec<Expr>| {
            let is_new = |bound: &Expr| (Linear::of(bound) - Linear::of(given)).as_constant() != Some(&Int::ZERO);
            found.into_iter().filter(is_new).take(8).fold(given.clone(), |all, bound| Expr::arith(op, all, bound))
        };
        Some(
            Expr::range(tightest(Arith::Max, lo, found.least), tightest(Arith::Min, hi, found.most))
                .at(parameter.domain.span),
        )
    }
}

fn cannot_fail(expr: &Expr, evaluated: &Expr) -> bool {
    let operands = || expr.operands().into_iter().all(|operand| cannot_fail(operand, evaluated));
    match &expr.kind {
        Kind::Arith(Arith::Div | Arith::Mod, _, divisor) if divisor.constant().is_some() => {
            **divisor != Expr::int(0) && operands()
        }
        Kind::Const(_) | Kind::Var(_) | Kind::Field(..) | Kind::Compare(..) | Kind::If(..) => operands(),
        Kind::Arith(Arith::Add | Arith::Sub | Arith::Mul | Arith::Min | Arith::Max, ..) => operands(),
        Kind::Builtin(Builtin::Len | Builtin::Abs, _) => operands(),
        _ => always_evaluates(evaluated, expr),
    }
}

fn always_evaluates(whole: &Expr, part: &Expr) -> bool {
    let strict = matches!(whole.kind, Kind::Range(..) | Kind::Arith(..) | Kind::Builtin(..));
    whole == part || (strict && whole.operands().into_iter().any(|operand| always_evaluates(operand, part)))
}

fn bounds(condition: &Expr, var: Var, is_safe: &dyn Fn(&Expr) -> bool) -> Bounds {
    let each = |operands: &[Expr]| operands.iter().map(|operand| bounds(operand, var, is_safe)).collect::<Vec<_>>();
    match &condition.kind {
        Kind::And(operands) => each(operands).into_iter().fold(Bounds::default(), |mut all, one| {
            all.least.extend(one.least);
            all.most.extend(one.most);
            all
        }),
        Kind::Or(operands) if operands.len() <= 64 => {
            let all = each(operands);
            let loosest = |op, side: fn(&Bounds) -> Option<&Expr>| {
                let firsts: Option<Vec<_>> = all.iter().map(|one| side(one).cloned()).collect();
                firsts.and_then(|firsts| firsts.into_iter().reduce(|a, b| Expr::arith(op, a, b))).into_iter().collect()
            };
            Bounds {
                least: loosest(Arith::Min, |one| one.least.first()),
                most: loosest(Arith::Max, |one| one.most.first()),
            }
        }
        Kind::Compare(op, a, b) if a.ty == Type::Int => {
            solve(*op, Linear::of(a) - Linear::of(b), var, is_safe).unwrap_or_default()
        }
        _ => Bounds::default(),
    }
}

/// The bounds on `var` when `sum op 0`.
fn solve(op: Compare, sum: Linear, var: Var, is_safe: &dyn Fn(&Expr) -> bool) -> Option<Bounds> {
    let (with, without): (Vec<_>, Vec<_>) = sum.terms.into_iter().partition(|(atom, _)| atom.mentions(var));
    let ([(atom, factor)], rest) = (<[_; 1]>::try_from(with).ok()?, Linear { terms: without, constant: sum.constant });
    // From here on the condition is `factor * atom op goal`, with a positive factor.
    let (op, factor, goal) =
        if factor > Int::ZERO { (op, factor, rest * &Int::NEG_ONE) } else { (op.mirrored(), -factor, rest) };
    is_safe(&goal.to_expr()).then_some(())?;
    let quotient = |shift: Int| {
        let shifted = (goal.clone() + shift.into()).to_expr();
        if factor.is_one() { shifted } else { Expr::arith(Arith::Div, shifted, Expr::int(factor.clone())) }
    };
    let (least, most) = match op {
        Compare::Eq => (Some(quotient(Int::ZERO)), Some(quotient(Int::ZERO))),
        Compare::Le => (None, Some(quotient(Int::ZERO))),
        Compare::Lt => (None, Some(quotient(Int::NEG_ONE))),
        Compare::Ge => (Some(quotient(&factor - Int::ONE)), None),
        Compare::Gt => (Some(quotient(factor.clone())), None),
        Compare::Ne => return None,
    };
    let is_var = |expr: &Expr| expr.kind == Kind::Var(var);
    let (least, most) = match &atom.kind {
        Kind::Var(_) => (least, most),
        Kind::Arith(op @ (Arith::Mul | Arith::Pow), a, b)
            if is_var(a) && if *op == Arith::Mul { is_var(b) } else { **b == Expr::int(2) } =>
        {
            (
                None,
                most.map(|most| {
                    Expr::builtin(Builtin::Isqrt, [Expr::arith(Arith::Max, most, Expr::int(0))], Type::Int)
                }),
            )
        }
        Kind::Arith(Arith::Mul, a, other) | Kind::Arith(Arith::Mul, other, a) if is_var(a) && is_safe(other) => {
            let positive = Expr::compare(Compare::Gt, Expr::clone(other), Expr::int(0));
            let divided = |bound, otherwise| {
                positive.clone().select(Expr::arith(Arith::Div, bound, Expr::clone(other)), Expr::int(otherwise))
            };
            (least.map(|least| divided(least, i64::MIN)), most.map(|most| divided(most, i64::MAX)))
        }
        _ => return None,
    };
    Some(Bounds { least: least.into_iter().collect(), most: most.into_iter().collect() })
}
