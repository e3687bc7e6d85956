//! Conditions on positions, evaluated a row at a time.

use std::sync::Arc;

use foregone_codegen::{Code, Effort, Halt, Layout, Machine};
use foregone_rules::facts::Linear;
use foregone_rules::{
    Compare, End, Error, Expr, Game, Kind, Outcome, Player, Program, Result, Type, Value, Var, Verdict,
};

use super::bits;
use super::grid::Grid;
use crate::storage::Zeroed;

/// How many positions compiled code marks in one call.
const STRETCH: usize = 1 << 10;

pub(super) enum Condition {
    Always(bool),
    /// `factors . position + constant >= 0`, which holds on one stretch of a row.
    AtLeast(Vec<i128>, i128),
    Not(Box<Condition>),
    /// A conjunction, with room for an operand's row.
    All(Vec<Condition>, Zeroed<u64>),
    /// Anything else, tried position by position.
    Compiled(Box<Compiled>),
}

pub(super) struct Compiled {
    machine: Machine,
    /// What each variable's value is multiplied by in a key.
    weights: Vec<u64>,
}

impl Condition {
    pub fn new(game: &Game, grid: &Grid, condition: &Expr) -> Result<Self> {
        let each = |operands: &[Expr]| {
            operands.iter().map(|operand| Self::new(game, grid, operand)).collect::<Result<Vec<_>>>()
        };
        let all = |operands| Ok::<_, Error>(Self::All(operands, Zeroed::new(grid.words, &game.budget)?));
        match &condition.kind {
            Kind::Const(truth) => Ok(Self::Always(truth.bool())),
            Kind::Not(operand) => Self::new(game, grid, operand).map(Self::negated),
            Kind::And(operands) => all(each(operands)?),
            Kind::Or(operands) => all(each(operands)?.into_iter().map(Self::negated).collect()).map(Self::negated),
            Kind::Compare(op, a, b)
                if a.ty == Type::Int
                    && let Some((factors, constant)) = affine(a, b, grid.corner.len()) =>
            {
                let at_least = |sign: i128, least| {
                    Self::AtLeast(factors.iter().map(|factor| sign * factor).collect(), sign * constant - least)
                };
                match op {
                    Compare::Ge => Ok(at_least(1, 0)),
                    Compare::Gt => Ok(at_least(1, 1)),
                    Compare::Le => Ok(at_least(-1, 0)),
                    Compare::Lt => Ok(at_least(-1, 1)),
                    Compare::Eq => all(vec![at_least(1, 0), at_least(-1, 0)]),
                    Compare::Ne => all(vec![at_least(1, 0), at_least(-1, 0)]).map(Self::negated),
                }
            }
            _ => match game.program.inlined(condition).filter(|inlined| inlined != condition) {
                Some(inlined) => Self::new(game, grid, &game.folded(&inlined)),
                None => Compiled::new(game, grid, condition).map(|compiled| Self::Compiled(compiled.into())),
            },
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Always(truth) => Self::Always(!truth),
            Self::Not(operand) => *operand,
            other => Self::Not(other.into()),
        }
    }

    /// Sets `row` to where the condition holds in the row of `point`. Bits past the last position may be anything.
    pub fn evaluate(&mut self, grid: &Grid, point: &[usize], row: &mut [u64]) -> Result<()> {
        match self {
            Self::Always(truth) => row.fill(if *truth { u64::MAX } else { 0 }),
            Self::AtLeast(factors, constant) => {
                let at_start =
                    *constant + factors.iter().zip(point).map(|(factor, &value)| factor * value as i128).sum::<i128>();
                let place = |n: i128| n.clamp(0, grid.width as i128) as usize;
                row.fill(0);
                bits::fill(
                    row,
                    match factors[grid.along] {
                        0 => 0..if at_start >= 0 { grid.width } else { 0 },
                        slope @ 1.. => place(-at_start.div_euclid(slope))..grid.width,
                        slope => 0..place(at_start.div_euclid(-slope) + 1),
                    },
                );
            }
            Self::Not(operand) => {
                operand.evaluate(grid, point, row).map(|()| row.iter_mut().for_each(|word| *word = !*word))?
            }
            Self::All(operands, scratch) => {
                row.fill(u64::MAX);
                for operand in operands {
                    operand.evaluate(grid, point, scratch)?;
                    bits::combine(row, scratch, |a, b| a & b);
                }
            }
            Self::Compiled(compiled) => compiled.evaluate(grid, point, row)?,
        }
        Ok(())
    }
}

/// `a - b` as a factor for each variable and a constant, if it is that simple. They are small enough to never overflow.
fn affine(a: &Expr, b: &Expr, variables: usize) -> Option<(Vec<i128>, i128)> {
    let (sum, mut factors) = (Linear::of(a) - Linear::of(b), vec![0; variables]);
    for (atom, factor) in &sum.terms {
        let Kind::Var(Var::Position(variable)) = atom.kind else { return None };
        factors[variable] = i32::try_from(factor).ok()?.into();
    }
    Some((factors, i64::try_from(&sum.constant).ok()?.into()))
}

impl Compiled {
    fn new(game: &Game, grid: &Grid, condition: &Expr) -> Result<Self> {
        let ends = vec![End { condition: condition.clone(), verdict: Verdict::Mover(Outcome::Lose) }];
        let program = Program { ends, moves: Vec::new(), players: None, ..Program::clone(&game.program) };
        let game = Game { program: Arc::new(program), ..game.clone() };
        let layout = Layout::new(&game, [&grid.corner.iter().map(|&value| Value::from(value)).collect()])?;
        let weight = |variable| {
            let unit: Vec<_> = (0..grid.corner.len()).map(|other| Value::from(u32::from(other == variable))).collect();
            layout.pack(&unit, Player::First).map_or(0, |key| key[0])
        };
        let machine = Machine::new(Code::with_marks(&game, &layout, Effort::Thorough)?, &game.budget);
        Ok(Self { machine, weights: (0..grid.corner.len()).map(weight).collect() })
    }

    fn evaluate(&mut self, grid: &Grid, point: &[usize], row: &mut [u64]) -> Result<()> {
        let base: u64 = point.iter().zip(&self.weights).map(|(&value, weight)| value as u64 * weight).sum();
        let (mut parts, mut marks) = ([0; STRETCH], [0; STRETCH]);
        for (words, start) in row.chunks_mut(STRETCH / 64).zip((0..).step_by(STRETCH)) {
            let parts = &mut parts[..STRETCH.min(grid.width - start)];
            parts.iter_mut().zip(start as u64..).for_each(|(part, value)| *part = value * self.weights[grid.along]);
            self.machine.mark_ends(base, parts, &mut marks).map_err(|halt| match halt {
                Halt::Stopped(stop) => stop.into(),
                _ => Error::invalid("a condition fails somewhere in the box"),
            })?;
            for (word, marks) in words.iter_mut().zip(marks.chunks(64)) {
                *word = marks.iter().rev().fold(0, |word, &mark| word << 1 | u64::from(mark));
            }
        }
        Ok(())
    }
}
