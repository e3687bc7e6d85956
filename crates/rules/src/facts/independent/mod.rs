//! Positions that are sums of independent games, and the rules of one part.
//!
//! A part is an element of a list, a group of variables, or what `split` makes. Either way a move reads and changes
//! only its own part and the last move wins, so the Sprague-Grundy theorem applies wherever play ends.

mod elements;
mod variables;

use std::collections::BTreeSet;
use std::sync::Arc;

use elements::Elements;
use variables::Group;

use super::Linear;
use crate::{Arith, Clause, Compare, Expr, Fold, Game, Int, Kind, Position, Program, Result, Step, Type, Value, Var};

/// How the positions of some rules fall into parts.
#[derive(Clone, Debug)]
pub struct Independent {
    /// The rules of the parts, one for each group of variables. Their givens are those of the whole, then the
    /// [`Variety::givens`].
    pub programs: Vec<Arc<Program>>,
    shape: Shape,
    /// Whether a `lose if` ends the game when all is 0. It changes nothing, provided that no part moves from 0.
    ends_at_zero: bool,
}

#[derive(Clone, Debug)]
enum Shape {
    Split,
    Elements(Elements),
    Variables(Vec<Group>),
}

/// What decides the rules of a part. Parts of one variety are positions of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variety {
    /// An index into [`Independent::programs`].
    pub program: usize,
    /// What the part's moves read beside the part, such as its element of a parallel list.
    pub givens: Vec<Value>,
}

impl Program {
    /// The parts of these rules' positions, if they are independent games.
    pub fn independent(&self) -> Option<Independent> {
        self.has_grundy_values().then_some(())?;
        if self.splits() {
            let part = Program { start: None, ..self.clone() };
            return Some(Independent { programs: vec![Arc::new(part)], shape: Shape::Split, ends_at_zero: false });
        }
        let all_zero = |condition| Some(self.zeroed_by(&self.inlined(condition)?).len() == self.position.len());
        self.ends.iter().all(|end| all_zero(&end.condition) == Some(true)).then_some(())?;
        let by_element = || Elements::of(self).map(|(elements, part)| (Shape::Elements(elements), vec![part]));
        let by_variable = || Group::all(self).map(|(groups, parts)| (Shape::Variables(groups), parts));
        let (shape, programs) = by_element().or_else(by_variable)?;
        let programs = programs.into_iter().map(Arc::new).collect();
        Some(Independent { programs, shape, ends_at_zero: !self.ends.is_empty() })
    }

    /// The `nat` variables and lists of `nat` that are all 0 wherever `condition` holds.
    fn zeroed_by(&self, condition: &Expr) -> BTreeSet<usize> {
        let variable = |expr: &Expr, ty: Type| match expr.kind {
            Kind::Var(Var::Position(index)) if self.position[index].ty == ty => Some(index),
            _ => None,
        };
        let natural = |(atom, factor): &(Expr, Int)| match &atom.kind {
            _ if *factor < Int::ZERO => None,
            Kind::Fold(Fold::Total(Arith::Add) | Fold::Max, list) => variable(list, Type::Nat.list()),
            _ => variable(atom, Type::Nat),
        };
        let zeroed = |conjunct: &Expr| match &conjunct.kind {
            Kind::Compare(Compare::Eq | Compare::Le, sum, zero) if **zero == Expr::int(0) => {
                let sum = Linear::of(sum);
                sum.terms.iter().map(natural).collect::<Option<Vec<_>>>().filter(|_| sum.constant >= Int::ZERO)
            }
            Kind::Fold(Fold::All, items) => {
                let Kind::Comprehension(test, clauses) = &items.kind else { return None };
                let [Clause::For(local, list)] = &clauses[..] else { return None };
                let is_zero = Expr::compare(Compare::Eq, Expr::var(Var::Local(*local), &Type::Int), Expr::int(0));
                variable(list, Type::Nat.list()).filter(|_| **test == is_zero).map(|index| vec![index])
            }
            _ => None,
        };
        condition.conjuncts().into_iter().filter_map(zeroed).flatten().collect()
    }

    /// These rules with nothing that speaks of the position. Functions that read a variable not `kept` are emptied.
    fn stripped(&self, kept: &[usize]) -> Program {
        let mut part = Program { players: None, ..self.clone() };
        let foreign = |var: &Var| matches!(var, Var::Position(index) if !kept.contains(index));
        for function in &mut part.functions {
            if self.reads(&function.body).iter().any(foreign) {
                (function.body, function.recursive) = (Expr::int(0), false);
            }
        }
        (part.position, part.requires, part.assumes, part.ends, part.moves, part.claims) = Default::default();
        part
    }
}

impl Independent {
    /// Shows `visit` the variety and the values of each part, in order, for as long as it returns true.
    ///
    /// The result is false if `visit` stopped, or if this position is no such sum, as when parallel lists differ in length.
    pub fn visit_parts(
        &self,
        game: &Game,
        position: &Position,
        mut visit: impl FnMut(&Variety, &[Value]) -> Result<bool>,
    ) -> Result<bool> {
        let (parts, mut variety) = (position.board.parts(), Variety::default());
        let mut values = Vec::new();
        let count = match &self.shape {
            Shape::Split => Some(parts.len()),
            Shape::Elements(elements) => elements.count(game, &parts[0]),
            Shape::Variables(groups) => Some(groups.len()),
        };
        for index in 0..count.unwrap_or(0) {
            values.clear();
            match &self.shape {
                Shape::Split => values.extend_from_slice(&parts[index]),
                Shape::Elements(elements) => {
                    elements.givens(game, &parts[0], index, &mut variety.givens);
                    values.extend(parts[0].iter().map(|list| list.items()[index].clone()));
                }
                Shape::Variables(groups) => {
                    variety.program = index;
                    values.extend(groups[index].variables.iter().map(|&variable| parts[0][variable].clone()));
                }
            }
            if !visit(&variety, &values)? {
                return Ok(false);
            }
        }
        Ok(count.is_some())
    }

    /// The game that parts of `variety` are positions of, unless an end rule of the whole could cut it short.
    pub fn game(&self, whole: &Game, variety: &Variety) -> Result<Option<Game>> {
        let givens = whole.givens.iter().chain(&variety.givens).cloned().collect();
        let game = Game { program: self.programs[variety.program].clone(), givens, budget: whole.budget.clone() };
        let zero = || Position::new(vec![0.into(); game.program.position.len()]);
        Ok((!self.ends_at_zero || game.ending(&zero())?.is_some()).then_some(game))
    }

    /// The move in `position` that makes `step` in the part with this index.
    pub fn step(&self, whole: &Game, position: &Position, index: usize, step: Step) -> Result<Option<Step>> {
        let mut args = step.args;
        match &self.shape {
            Shape::Split => whole.step(position, index, step.rule, &args),
            Shape::Elements(elements) => {
                args.insert(elements.selectors[step.rule], index.into());
                whole.step(position, 0, step.rule, &args)
            }
            Shape::Variables(groups) => whole.step(position, 0, groups[index].rules[step.rule], &args),
        }
    }

    /// Which parameter of a move picks the part, if the parts are the elements of lists.
    pub fn selector(&self, rule: usize) -> Option<usize> {
        if let Shape::Elements(elements) = &self.shape { elements.selectors.get(rule).copied() } else { None }
    }

    /// Whether every position is such a sum, and each of the [`programs`](Independent::programs) has one variety.
    pub fn is_uniform(&self) -> bool {
        !matches!(&self.shape, Shape::Elements(elements) if self.programs[0].position.len() > 1 || !elements.is_uniform())
    }
}
