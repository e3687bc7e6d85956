//! Moves as relations between positions.

use foregone_automata::{Formula, Term, Var as Track};
use foregone_rules::{Move, Statement};

use super::layout::after;
use super::lower::{Lowering, has_type, too_long};
use super::symbolic::{Symbolic, indicator};
use super::{Model, Role};
use crate::NoLaw;
use crate::linear::Result;

const MOST_TRANSITIONS: usize = 256;

/// A move, or the part of one in which the parameters that run over lists have certain values.
#[derive(Clone, Debug)]
pub struct Transition {
    /// The index of the move in the rules; none for a move of [`Role::Skips`] or [`Role::Heap`].
    pub rule: Option<usize>,
    /// The variables that the mover chooses, in the order of the parameters.
    pub choices: Vec<Track>,
    /// The value of each parameter.
    pub args: Vec<Symbolic>,
    /// Sorts the moves of one rule as the evaluator tries them.
    pub(in crate::linear) ranks: Vec<Term>,
    /// Where the choices are allowed, if the game goes on and the position that they lead to exists.
    pub allowed: Formula,
    /// The value of each slot after the move. A negative one for a slot without a sign does not exist.
    pub next: Vec<Term>,
}

impl Model {
    /// The tracks that `transition` changes, and for each changed slot the equation of its tracks after the move.
    pub(in crate::linear) fn changes(&self, transition: &Transition) -> (Vec<Track>, Vec<Formula>) {
        let (mut changed, mut equations) = (Vec::new(), Vec::new());
        for (slot, next) in self.slots.iter().zip(&transition.next).filter(|(slot, next)| slot.term() != **next) {
            changed.extend(slot.tracks());
            equations.push(slot.term().substitute(&|track| Some(after(track).into())).equals(next));
        }
        (changed, equations)
    }

    /// A move of the added slot with `role`, to `value`. It leaves the game itself alone.
    pub(super) fn added_move(&self, role: &Role, choices: Vec<Track>, allowed: Formula, value: Term) -> Transition {
        let next = self.slots.iter().map(|slot| match &slot.role {
            moved if moved == role => value.clone(),
            Role::DrawWins => -slot.term() + 1,
            _ => slot.term(),
        });
        Transition { rule: None, choices, args: Vec::new(), ranks: Vec::new(), allowed, next: next.collect() }
    }

    /// The transitions of move number `rule`, which is tried where `lowering`'s path holds.
    pub(super) fn lower_move(&self, lowering: &mut Lowering, rule: usize) -> Result<Vec<Transition>> {
        let attempt = |lowering: &mut Lowering, spell_out| {
            let mut builder = Builder { model: self, rule, spell_out, ranks: Vec::new(), found: Vec::new() };
            let outer = std::mem::take(&mut lowering.faults);
            let result = builder.choose(lowering, 0);
            let faults = std::mem::replace(&mut lowering.faults, outer);
            result.map(|()| (builder.found, faults))
        };
        // A parameter over a few constants may be a factor or an index. Then it takes a transition for each.
        lowering.indexed_blindly = false;
        let (transitions, faults) = match attempt(lowering, false) {
            Ok(whole) if !lowering.indexed_blindly => whole,
            whole => attempt(lowering, true).or(whole)?,
        };
        lowering.faults.extend(faults);
        if self.transitions.len() + transitions.len() > MOST_TRANSITIONS { Err(too_long()) } else { Ok(transitions) }
    }
}

struct Builder<'a> {
    model: &'a Model,
    rule: usize,
    spell_out: bool,
    ranks: Vec<Term>,
    found: Vec<Transition>,
}

impl<'a> Builder<'a> {
    fn declared(&self) -> &'a Move {
        &self.model.program.moves[self.rule]
    }

    fn choose(&mut self, lowering: &mut Lowering, chosen: usize) -> Result<()> {
        let Some(parameter) = self.declared().parameters.get(chosen) else {
            let result = lowering.scoped(|lowering| self.apply(lowering));
            lowering.position.clone_from(&self.model.position);
            return result;
        };
        let elements = lowering.elements(&parameter.domain, self.spell_out)?;
        // In a comprehension with several clauses, a later element can come before the end of an earlier one.
        if elements.len() > 1 && elements.iter().any(|element| !element.tracks.is_empty()) {
            return Err(lowering.not_linear(&parameter.domain));
        }
        for (index, element) in (0..).zip(elements) {
            let outer = self.ranks.len();
            self.ranks.extend(element.tracks.iter().map(|&track| Term::from(track)));
            self.ranks.extend(element.tracks.is_empty().then(|| Term::from(index)));
            lowering.scoped(|lowering| {
                lowering.enter(parameter.local, element);
                self.choose(lowering, chosen + 1)
            })?;
            self.ranks.truncate(outer);
        }
        Ok(())
    }

    fn apply(&mut self, lowering: &mut Lowering) -> Result<()> {
        let (model, declared) = (self.model, self.declared());
        let args = lowering.locals.iter().map(|bound| bound.1.clone()).collect();
        let guard = lowering.condition(&declared.guard)?;
        lowering.path.push(guard);
        // The path begins with the condition that the game goes on, which the prover supplies itself.
        let allowed = Formula::all(lowering.path[1..].iter().cloned());
        if allowed == Formula::Truth(false) {
            return Ok(());
        }
        let mut again = Vec::new();
        for statement in &declared.body {
            match (statement, lowering.value(statement.expr())?) {
                (Statement::Let(local, _), value) => lowering.locals.push((*local, value)),
                (Statement::Assign(index, _), value) => lowering.position[*index] = value,
                (Statement::Again(_), Symbolic::Bool(condition)) => again.push(condition),
                _ => return Err(lowering.not_linear(statement.expr())),
            }
        }
        let again = Formula::any(again);

        let mut values = Vec::new();
        for ((variable, value), before) in model.program.position.iter().zip(&lowering.position).zip(&model.position) {
            let fits = value.flatten(before, &mut values).and_then(|()| has_type(value, &variable.ty));
            let reshaped = || NoLaw::declined(format!("`{}` changes the length of `{}`", declared.name, variable.name));
            lowering.path.push(fits.ok_or_else(reshaped)?);
        }
        // Only for its faults.
        lowering.each_is(true, &model.program.requires)?;

        let mut values = values.into_iter();
        let next = model.slots.iter().enumerate().map(|(index, slot)| match slot.role {
            Role::Value(_) if index >= model.given_slots => values.next().unwrap_or_default(),
            Role::Value(_) | Role::Heap => slot.term(),
            Role::Mover => Term::choice(again.clone(), slot.term(), -slot.term() + 1),
            Role::DrawWins => -slot.term() + 1,
            Role::Skips => indicator(again.clone()),
        });
        let (choices, ranks) = (lowering.bound.clone(), self.ranks.clone());
        self.found.push(Transition { rule: Some(self.rule), choices, args, ranks, allowed, next: next.collect() });
        if self.found.len() > MOST_TRANSITIONS { Err(too_long()) } else { Ok(()) }
    }
}
