//! Games whose every move subtracts a vector, and is legal exactly when nothing goes negative.

use std::sync::Arc;

use super::{Linear, Successor};
use crate::{
    Arith, Builtin, Clause, Compare, Error, Expr, Game, Int, Kind, Move, Parameter, Position, Program, Result,
    Statement, Type, Value, Var,
};

/// Rules in which what a move subtracts depends only on its arguments, and an argument that is allowed in one position
/// is allowed in every larger one.
///
/// The moves of a whole box are then those of its top corner. If each of them is also allowed in the smallest position
/// that it fits, nothing but the floor of 0 restricts them, and [`Translations::within`] checks that.
#[derive(Clone, Debug)]
pub struct Translations {
    /// The rules without end rules and `require`, and with every variable a `nat`.
    bare: Arc<Program>,
    /// What `require` says, other than that a variable is not negative.
    pub requires: Vec<Expr>,
    /// Whether larger positions have more arguments to try.
    pub unbounded: bool,
}

/// How an expression changes as position variables grow. A condition rises by becoming true.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Flat,
    Rising,
    Falling,
}

impl Trend {
    fn reversed(self) -> Trend {
        match self {
            Trend::Flat => Trend::Flat,
            Trend::Rising => Trend::Falling,
            Trend::Falling => Trend::Rising,
        }
    }

    fn and(self, other: Trend) -> Option<Trend> {
        if self == Trend::Flat { Some(other) } else { (other == self || other == Trend::Flat).then_some(self) }
    }
}

impl Translations {
    /// Recognises such rules in a [specialised](Game::specialised) program.
    pub fn of(program: &Program) -> Option<Translations> {
        if program.splits() || program.has_extra_turns() || program.is_scoring() || !program.is_impartial() {
            return None;
        }
        let mut bare = program.clone();
        let mut requires: Vec<_> = program.requires.iter().flat_map(Expr::conjuncts).cloned().collect();
        for (index, variable) in bare.position.iter_mut().enumerate() {
            let var = Expr::var(Var::Position(index), &Type::Int);
            let floors =
                [Expr::compare(Compare::Ge, var.clone(), Expr::int(0)), Expr::compare(Compare::Le, Expr::int(0), var)];
            let stated = requires.extract_if(.., |condition| floors.contains(condition)).count() > 0;
            variable.ty = (stated || variable.ty == Type::Nat).then_some(Type::Nat)?;
        }
        (bare.ends, bare.requires) = (Vec::new(), Vec::new());
        bare.moves = program.moves.iter().map(|rule| bare.as_translation(rule)).collect::<Option<_>>()?;
        let unbounded = bare.moves.iter().flat_map(|rule| &rule.parameters).any(|p| bare.reads_position(&p.domain));
        Some(Translations { bare: Arc::new(bare), requires, unbounded })
    }

    /// Hands `visit` what each move subtracts, in the box from 0 to `corner`. Returns false if the moves there turn out
    /// not to be plain subtractions.
    pub fn within(&self, game: &Game, corner: &[usize], mut visit: impl FnMut(&[usize]) -> Result<()>) -> Result<bool> {
        let game = Game { program: self.bare.clone(), ..game.clone() }.tightened();
        let at = |values: &[usize]| Position::new(values.iter().map(|&value| value.into()).collect());
        let irregular = game.find_step(&at(corner), |step| {
            let left = step.to.board.parts().iter().flatten().map(|value| usize::try_from(value.int()).ok());
            let taken: Option<Vec<_>> = corner.iter().zip(left).map(|(had, left)| had.checked_sub(left?)).collect();
            match taken.filter(|taken| taken.iter().any(|&amount| amount > 0)) {
                Some(taken) if game.step(&at(&taken), 0, step.rule, &step.args)?.is_some() => {
                    visit(&taken).map(|()| false)
                }
                _ => Ok(true),
            }
        });
        match irregular {
            Err(Error::Stopped(stop)) => Err(stop.into()),
            // An error in the rules is for the general engine to report, if play reaches it.
            found => Ok(matches!(found, Ok(None))),
        }
    }
}

/// A comparison of integers without the terms that stand on both sides.
fn cancelled(expr: Expr) -> Expr {
    match &expr.kind {
        Kind::Compare(op, a, b) if a.ty == Type::Int => {
            Expr::compare(*op, (Linear::of(a) - Linear::of(b)).to_expr(), Expr::int(0))
        }
        _ => expr,
    }
}

impl Program {
    /// `rule`, or the same moves with other arguments, if the arguments then say what is subtracted.
    fn as_translation(&mut self, rule: &Move) -> Option<Move> {
        if self.translates(rule).is_some() {
            return Some(rule.clone());
        }
        (0..rule.parameters.len())
            .find_map(|index| self.counted_down(rule, index).filter(|turned| self.translates(turned).is_some()))
    }

    /// `rule` with one parameter counted from the top of its range, so that "leave `x`" becomes "take `k`".
    fn counted_down(&mut self, rule: &Move, index: usize) -> Option<Move> {
        let Kind::Range(lo, hi) = self.inlined(&rule.parameters[index].domain)?.kind else { return None };
        let (old, new, mut turned) = (rule.parameters[index].local, self.fresh_local("fewer"), rule.clone());
        let domain = Expr::range(Expr::int(0), (Linear::of(&hi) - Linear::of(&lo)).to_expr());
        turned.parameters[index] = Parameter { local: new, domain };
        let value = Expr::arith(Arith::Sub, *hi, Expr::var(Var::Local(new), &Type::Int));
        let later = turned.parameters[index + 1..].iter_mut().map(|parameter| &mut parameter.domain);
        for expr in later.chain([&mut turned.guard]) {
            *expr = expr.clone().substituted(Var::Local(old), &value).rewritten(&mut cancelled);
        }
        turned.body.insert(0, Statement::Let(old, value));
        Some(turned)
    }

    fn translates(&self, rule: &Move) -> Option<()> {
        let Successor::Position(to) = self.effect(rule)?.to else { return None };
        let shifts = to.iter().enumerate().all(|(index, value)| self.shifts(Var::Position(index), value));
        let widens = rule
            .parameters
            .iter()
            .all(|parameter| self.inlined(&parameter.domain).is_some_and(|domain| self.widens(&domain)));
        (shifts && widens && self.never_falls(&self.inlined(&rule.guard)?)).then_some(())
    }

    /// Whether `value` is `var` plus something that does not depend on the position.
    fn shifts(&self, var: Var, value: &Expr) -> bool {
        if let Kind::If(condition, yes, no) = &value.kind {
            return !self.reads_position(condition) && self.shifts(var, yes) && self.shifts(var, no);
        }
        let sum = Linear::of(value);
        sum.coefficient(var) == Int::ONE && sum.without(var).terms.iter().all(|(atom, _)| !self.reads_position(atom))
    }

    fn never_falls(&self, expr: &Expr) -> bool {
        matches!(self.trend(expr), Some(Trend::Flat | Trend::Rising))
    }

    /// Whether a collection only gains elements as the position grows.
    fn widens(&self, domain: &Expr) -> bool {
        match &domain.kind {
            _ if !self.reads_position(domain) => true,
            Kind::Range(lo, hi) => !self.reads_position(lo) && self.never_falls(hi),
            Kind::Builtin(Builtin::Powers, args) => !self.reads_position(&args[0]) && self.never_falls(&args[1]),
            Kind::Builtin(Builtin::Set | Builtin::Sorted | Builtin::Reverse, args) => self.widens(&args[0]),
            Kind::Comprehension(element, clauses) => {
                let widens = |clause: &Clause| match clause {
                    Clause::For(_, items) => self.widens(items),
                    Clause::If(condition) => self.never_falls(condition),
                };
                !self.reads_position(element) && clauses.iter().all(widens)
            }
            _ => false,
        }
    }

    fn trend(&self, expr: &Expr) -> Option<Trend> {
        let positive = |factor: &Expr| matches!(factor.constant(), Some(Value::Int(n)) if *n > Int::ZERO);
        let is_floor =
            |var: &Expr, zero: &Expr| matches!(var.kind, Kind::Var(Var::Position(_))) && *zero == Expr::int(0);
        match &expr.kind {
            _ if !self.reads_position(expr) => Some(Trend::Flat),
            Kind::Var(_) => Some(Trend::Rising),
            Kind::Arith(Arith::Sub, a, b)
            | Kind::Compare(Compare::Ge | Compare::Gt, a, b)
            | Kind::Compare(Compare::Le | Compare::Lt, b, a) => self.trend(a)?.and(self.trend(b)?.reversed()),
            Kind::Compare(Compare::Ne, a, b) if is_floor(a, b) || is_floor(b, a) => Some(Trend::Rising),
            Kind::Arith(Arith::Mul | Arith::Div, a, factor) | Kind::Arith(Arith::Mul, factor, a)
                if positive(factor) =>
            {
                self.trend(a)
            }
            Kind::Not(operand) => self.trend(operand).map(Trend::reversed),
            Kind::If(condition, yes, no) if !self.reads_position(condition) => self.trend(yes)?.and(self.trend(no)?),
            Kind::Arith(Arith::Add | Arith::Min | Arith::Max, ..)
            | Kind::Builtin(Builtin::Isqrt, _)
            | Kind::And(_)
            | Kind::Or(_)
            | Kind::Checked(..) => {
                expr.operands().into_iter().try_fold(Trend::Flat, |all, operand| all.and(self.trend(operand)?))
            }
            _ => None,
        }
    }
}
