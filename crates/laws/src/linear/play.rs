//! Winning moves at any size.

use dashu_int::UBig;
use foregone_automata::{self as automata, Automaton, Chooser, Term, Word};
use foregone_rules::{Budget, Game, Int, Outcome, Position, Step, Value};

use super::model::after;
use super::{Law, Model, Result, Role, Transition};
use crate::NoLaw;

impl Law {
    /// The outcome of `position` and the first move, in the order of the rules, that keeps a win or a draw.
    ///
    /// The first use of each move builds its automata, within `game`'s budget. There is no answer where
    /// [`Law::outcome`] has none.
    pub fn solve(&self, game: &Game, position: &Position) -> Result<Option<(Outcome, Option<Step>)>> {
        Ok(self.best_moves(game, position, 1)?.map(|(outcome, mut steps)| (outcome, steps.pop())))
    }

    /// Like [`Law::solve`], with the first `most` such moves.
    pub fn best_moves(&self, game: &Game, position: &Position, most: usize) -> Result<Option<(Outcome, Vec<Step>)>> {
        let Some((numbers, mut word)) = self.read(game, position) else { return Ok(None) };
        let outcome = self.judge(&mut word);
        let wanted = outcome != Outcome::Lose && most > 0;
        Ok(Some((outcome, if wanted { self.winners(game, position, &numbers, word, most)? } else { Vec::new() })))
    }

    /// The first `most` moves to this Grundy value, from a law of [`Law::find_grundy`] that covers `position`.
    pub fn steps_to(&self, game: &Game, position: &Position, grundy: &Int, most: usize) -> Result<Option<Vec<Step>>> {
        let (Some(heap), Some((numbers, mut word))) = (self.model().slot(&Role::Heap), self.read(game, position))
        else {
            return Ok(None);
        };
        heap.encode(grundy, |track, value| word.set(track, value)).ok_or_else(unplayable)?;
        self.winners(game, position, &numbers, word, most).map(Some)
    }

    /// For each transition, the position and all the choices of each winning move.
    pub(crate) fn winning_moves(&self, budget: &Budget) -> Result<Vec<Automaton>> {
        (0..self.found.winning.len()).map(|index| self.winning_choices(index, budget).cloned()).collect()
    }

    /// The position and all the choices of each winning move of transition number `index`.
    pub(super) fn winning_choices(&self, index: usize, budget: &Budget) -> Result<&Automaton> {
        Ok(self.choosers(index, budget)?.last().map_or(&self.found.winning[index], Chooser::automaton))
    }

    /// The first `most` winning moves from `position`, whose slots hold `numbers` and are written out in `word`.
    fn winners(
        &self,
        game: &Game,
        position: &Position,
        numbers: &[Int],
        mut word: Word,
        most: usize,
    ) -> Result<Vec<Step>> {
        let model = self.model();
        // Each move as its rule, its ranks within the rule, and its arguments.
        let mut best: Vec<(usize, Vec<Int>, Vec<Value>)> = Vec::new();
        for (index, transition) in model.transitions.iter().enumerate() {
            let Some(rule) = transition.rule else { break };
            let first_rank = transition.ranks.first().and_then(Term::as_constant);
            if best.get(most - 1).is_some_and(|last| (rule, first_rank) > (last.0, last.1.first())) {
                break;
            }
            if self.found.winning[index].accepts(&word) {
                for choices in self.choose(index, &mut word, most, &game.budget)? {
                    let (ranks, args) = evaluate(model, transition, numbers, &choices).ok_or_else(unplayable)?;
                    best.push((rule, ranks, args));
                }
                best.sort();
                best.truncate(most);
            }
        }
        let play = |(rule, _, args): (usize, _, Vec<Value>)| match game.step(position, 0, rule, &args) {
            Ok(Some(step)) => Ok(step),
            Err(foregone_rules::Error::Stopped(stop)) => Err(stop.into()),
            _ => Err(unplayable()),
        };
        best.into_iter().map(play).collect()
    }

    /// The first `most` lists of choices with which transition number `index` wins from `word`, where it can win.
    pub(super) fn choose(&self, index: usize, word: &mut Word, most: usize, budget: &Budget) -> Result<Vec<Vec<UBig>>> {
        let choices = &self.model().transitions[index].choices;
        let mut lists = vec![Vec::new()];
        for chooser in self.choosers(index, budget)? {
            for earlier in std::mem::take(&mut lists) {
                if most > 1 {
                    budget.check()?;
                }
                choices.iter().zip(&earlier).for_each(|(&track, value)| word.set(track, value));
                let values = chooser.solutions(word, most - lists.len());
                lists.extend(values.into_iter().map(|value| earlier.iter().cloned().chain([value]).collect()));
            }
        }
        Ok(lists)
    }

    /// For each choice of transition number `index`, its values that win after the earlier choices.
    fn choosers(&self, index: usize, budget: &Budget) -> Result<&[Chooser]> {
        let (transition, moves) = (&self.model().transitions[index], &self.found.arena.moves[index]);
        if self.choosers[index].get().is_none() && !transition.choices.is_empty() {
            let built = self.decide(budget, |decider| {
                let (changed, equations) = self.model().changes(transition);
                let mut sets =
                    equations.iter().map(|equation| decider.compile(equation)).collect::<automata::Result<Vec<_>>>()?;
                sets.push(moves.landing_in(self.automaton(), decider)?);
                let landing = decider.eliminate(changed.into_iter().map(after).collect(), sets)?;
                let mut choosers = vec![decider.and(&landing, &decider.compile(&transition.allowed)?)?];
                for choice in transition.choices[1..].iter().rev() {
                    choosers.insert(0, decider.exists(&[*choice], choosers[0].clone())?);
                }
                Ok(choosers)
            })?;
            self.choosers[index].get_or_init(|| {
                built.into_iter().zip(&transition.choices).map(|(set, &choice)| Chooser::new(set, choice)).collect()
            });
        }
        Ok(self.choosers[index].get().map_or(&[], Vec::as_slice))
    }
}

/// The ranks and the arguments of `transition` with these values of the slots and of its choices.
fn evaluate(
    model: &Model,
    transition: &Transition,
    numbers: &[Int],
    choices: &[UBig],
) -> Option<(Vec<Int>, Vec<Value>)> {
    let point = |track| match transition.choices.iter().position(|&choice| choice == track) {
        Some(index) => choices[index].clone().into(),
        None => {
            let mut found = Int::ZERO;
            for (slot, number) in model.slots.iter().zip(numbers) {
                slot.encode(number, |written, value| {
                    if written == track {
                        found = value.clone().into();
                    }
                });
            }
            found
        }
    };
    let ranks = transition.ranks.iter().map(|rank| rank.value(&point)).collect::<Option<_>>()?;
    Some((ranks, transition.args.iter().map(|arg| arg.value(&point)).collect::<Option<_>>()?))
}

fn unplayable() -> NoLaw {
    NoLaw::declined("the arguments of the winning move could not be worked out")
}
