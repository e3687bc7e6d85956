//! A move's body as expressions in the position before it.

use std::collections::HashMap;

use crate::{Arith, Expr, Kind, Move, Program, Statement, Var};

/// Expressions larger than this are not worth analysing.
const LARGEST: usize = 4_000;

/// What a move does, in terms of its parameters, the givens and the position before it.
///
/// It has no `let` and calls only recursive functions. An error in a value that nothing uses is dropped with it.
#[derive(Clone, Debug)]
pub struct Effect {
    /// Where the move leads.
    pub to: Successor,
    /// What the mover scores.
    pub gain: Expr,
    /// Whether the mover moves again.
    pub again: Expr,
}

/// Where a move leads.
#[derive(Clone, Debug)]
pub enum Successor {
    /// The new value of each position variable.
    Position(Vec<Expr>),
    /// A list with a tuple of all the variables for each part.
    Parts(Expr),
}

impl Program {
    /// `expr` with calls of functions that do not recurse replaced by their bodies, unless that makes it huge.
    pub fn inlined(&self, expr: &Expr) -> Option<Expr> {
        self.expanded(expr, &HashMap::new(), &mut LARGEST.clone(), 0)
    }

    /// The effect of `rule`, unless it is huge or hides a read of a changed variable inside a recursion.
    pub fn effect(&self, rule: &Move) -> Option<Effect> {
        let mut known = HashMap::new();
        let (mut gain, mut again, mut parts) = (None, Expr::bool(false), None);
        for statement in &rule.body {
            let value = self.expanded(statement.expr(), &known, &mut LARGEST.clone(), 0)?;
            match statement {
                Statement::Let(local, _) => _ = known.insert(Var::Local(*local), value),
                Statement::Assign(index, _) => _ = known.insert(Var::Position(*index), value),
                Statement::Gain(_) => {
                    gain = gain.into_iter().chain([value]).reduce(|a, b| Expr::arith(Arith::Add, a, b))
                }
                Statement::Again(_) => again = Expr::any([again, value]),
                Statement::Split(_) => parts = Some(value),
            }
        }
        let after = self.position.iter().enumerate().map(|(index, variable)| {
            known.remove(&Var::Position(index)).unwrap_or_else(|| Expr::var(Var::Position(index), &variable.ty))
        });
        let to = parts.map_or_else(|| Successor::Position(after.collect()), Successor::Parts);
        Some(Effect { to, gain: gain.unwrap_or(Expr::int(0)), again })
    }

    /// `expr` with the `known` variables substituted and calls inlined, within `room` nodes.
    fn expanded(&self, expr: &Expr, known: &HashMap<Var, Expr>, room: &mut usize, depth: usize) -> Option<Expr> {
        *room = room.checked_sub(1).filter(|_| depth <= crate::limits::NESTING)?;
        match &expr.kind {
            Kind::Var(var) if known.contains_key(var) => self.expanded(&known[var], &HashMap::new(), room, depth),
            Kind::Call(function, args) if !self.functions[*function].recursive => {
                let function = &self.functions[*function];
                let mut inner = known.clone();
                for ((local, _), arg) in function.parameters.iter().zip(args) {
                    inner.insert(Var::Local(*local), self.expanded(arg, known, room, depth + 1)?);
                }
                self.expanded(&function.body, &inner, room, depth + 1)
            }
            Kind::Call(function, _)
                if self.reads(&self.functions[*function].body).iter().any(|var| known.contains_key(var)) =>
            {
                None
            }
            _ => {
                let mut copy = expr.clone();
                for operand in copy.operands_mut() {
                    *operand = crate::limits::with_stack(|| self.expanded(operand, known, room, depth + 1))?;
                }
                Some(copy)
            }
        }
    }
}
