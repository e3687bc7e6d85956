//! Scoring games played on a plane of two integers, by a few fixed strides.

use super::{Linear, Successor};
use crate::{Compare, Expr, Game, Kind, Move, Type, Value, Var};

/// `factors . position + constant`, in the two position variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affine {
    /// The factor of each variable.
    pub factors: [i64; 2],
    /// The rest.
    pub constant: i64,
}

/// A move that adds the same to the position wherever it is legal.
#[derive(Clone, Debug)]
pub struct Stride {
    /// What it adds to each variable.
    pub delta: [i64; 2],
    /// It is legal where each of these compares so with 0.
    pub conditions: Vec<(Affine, Compare)>,
    /// The gain is the sum of these. Each depends on the position only through its product with the factors beside it.
    pub gains: Vec<([i64; 2], Expr)>,
}

impl Stride {
    /// The most strides in a game, counting each value of a parameter.
    pub const MOST: usize = 16;
}

impl Affine {
    /// The sum, if it has only the two variables and is small enough for products with it not to overflow.
    fn of(sum: &Linear) -> Option<Affine> {
        let factors = [0, 1].map(|index| i16::try_from(sum.coefficient(Var::Position(index))).ok().map(i64::from));
        let constant =
            i32::try_from(sum.clone().without(Var::Position(0)).without(Var::Position(1)).as_constant()?).ok()?;
        Some(Affine { factors: [factors[0]?, factors[1]?], constant: constant.into() })
    }
}

impl Game {
    /// The moves of a [specialised](Game::specialised) game, if it is such a game.
    pub fn strides(&self) -> Option<Vec<Stride>> {
        let program = &self.program;
        let plane = program.position.len() == 2 && program.position.iter().all(|variable| variable.ty.is_integer());
        if !plane || !program.is_scoring() || !program.is_impartial() || program.has_extra_turns() {
            return None;
        }
        let mut strides = Vec::new();
        program.moves.iter().try_for_each(|rule| self.instantiate(rule, &mut Vec::new(), &mut strides))?;
        Some(strides)
    }

    /// Adds the stride for each way to extend `args`.
    fn instantiate(&self, rule: &Move, args: &mut Vec<Value>, strides: &mut Vec<Stride>) -> Option<()> {
        let program = &self.program;
        let fixed = |expr: &Expr, args: &[Value]| {
            let substitute = |expr: Expr, (parameter, arg): (&crate::Parameter, &Value)| {
                let ty = parameter.domain.ty.element().cloned().unwrap_or(Type::Never);
                expr.substituted(Var::Local(parameter.local), &Expr::new(Kind::Const(arg.clone()), ty))
            };
            Some(self.folded(&rule.parameters.iter().zip(args).fold(program.inlined(expr)?, substitute)))
        };
        if let Some(parameter) = rule.parameters.get(args.len()) {
            let domain = fixed(&parameter.domain, args).filter(|domain| !program.reads_position(domain))?;
            let values = self.eval(&domain, &[]).ok().filter(|values| values.length() <= Stride::MOST)?;
            return values.items().iter().try_for_each(|value| {
                args.push(value.clone());
                self.instantiate(rule, args, strides).map(|()| _ = args.pop())
            });
        }
        let effect = program.effect(rule)?;
        let Successor::Position(to) = &effect.to else { return None };
        let shift = |index: usize| {
            let after = Affine::of(&Linear::of(&fixed(&to[index], args)?))?;
            (after.factors == [i64::from(index == 0), i64::from(index == 1)]).then_some(after.constant)
        };
        let delta = [shift(0)?, shift(1)?];
        let mut conditions = Vec::new();
        comparisons(&fixed(&rule.guard, args)?, &mut conditions)?;
        let before = conditions.len();
        let naturals = (0..2).filter(|&index| program.position[index].ty == Type::Nat);
        let floors =
            naturals.map(|index| Expr::compare(Compare::Ge, Expr::var(Var::Position(index), &Type::Int), Expr::int(0)));
        comparisons(&program.inlined(&Expr::all(floors.chain(program.requires.clone())))?, &mut conditions)?;
        for (after, _) in &mut conditions[before..] {
            after.constant += after.factors[0] * delta[0] + after.factors[1] * delta[1];
        }
        let gain = Linear::of(&fixed(&effect.gain, args)?);
        let mut gains = vec![([0, 0], Linear::from(gain.constant))];
        for (atom, factor) in gain.terms {
            let (factors, term) = (self.direction(&atom)?, Linear { terms: vec![(atom, factor)], constant: 0.into() });
            match gains.iter_mut().find(|(known, _)| *known == factors) {
                Some((_, sum)) => *sum = sum.clone() + term,
                None => gains.push((factors, term)),
            }
        }
        strides.push(Stride {
            delta,
            conditions,
            gains: gains.into_iter().map(|(factors, sum)| (factors, sum.to_expr())).collect(),
        });
        (strides.len() <= Stride::MOST).then_some(())
    }

    /// The factors of the one sum of the variables through which `expr` depends on the position.
    fn direction(&self, expr: &Expr) -> Option<[i64; 2]> {
        if !self.program.reads_position(expr) {
            return Some([0, 0]);
        }
        if let Some(sum) = Affine::of(&Linear::of(expr)) {
            return Some(sum.factors);
        }
        let mut directions = expr
            .operands()
            .into_iter()
            .map(|operand| self.direction(operand))
            .filter(|factors| *factors != Some([0, 0]));
        itertools::Itertools::all_equal_value(&mut directions)
            .ok()
            .flatten()
            .filter(|_| !matches!(expr.kind, Kind::Call(..)))
    }
}

/// Adds the linear comparisons that `condition` is the conjunction of.
fn comparisons(condition: &Expr, found: &mut Vec<(Affine, Compare)>) -> Option<()> {
    condition.conjuncts().into_iter().try_for_each(|conjunct| {
        let (negated, plain) =
            if let Kind::Not(operand) = &conjunct.kind { (true, &**operand) } else { (false, conjunct) };
        found.push(match &plain.kind {
            Kind::Const(truth) if truth.bool() == negated => (Affine { factors: [0, 0], constant: 0 }, Compare::Ne),
            Kind::Compare(op, a, b) if a.ty == Type::Int => {
                (Affine::of(&(Linear::of(a) - Linear::of(b)))?, if negated { op.negated() } else { *op })
            }
            _ => return None,
        });
        Some(())
    })
}
