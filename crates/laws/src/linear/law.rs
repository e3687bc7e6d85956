//! A proved law, and the answers that it gives at any size.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use dashu_int::UBig;
use foregone_automata::{self as automata, Automaton, Decider, Formula, Term, Word};
use foregone_rules::{Budget, Expr, Game, Int, Outcome, Player, Position, Query, Step, Value};

use super::guess::{self, Found, MOST_CELLS};
use super::meter::Meter;
use super::model::after;
use super::proof::{Footing, Verdict};
use super::{Measure, Model, Result, Role, Slot, Transition};
use crate::NoLaw;

/// The positions that a formula must be right for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Those that `assume` allows, which can make for a shorter formula.
    Starts,
    /// The law's whole scope.
    Play,
}

/// The losing positions of a game, proved right for every size.
pub struct Law {
    pub(super) footing: Footing,
    pub(super) found: Found,
    /// For each transition, built when first needed: for each of its choices, the values that some winning move has.
    choosers: Vec<OnceLock<Vec<Automaton>>>,
}

impl Law {
    /// Finds and proves the law of `query`'s rules.
    ///
    /// A given without a value is a free variable. Of the position, only the lengths of its lists matter. Rules that
    /// are not linear are declined in microseconds; a search that finds nothing can take seconds, within `budget`.
    pub fn find(query: &Query, budget: &Budget) -> Result<Self> {
        Self::of(Model::new(query, budget)?, MOST_CELLS, budget)
    }

    /// Like [`Law::find`], for a law that also gives [`Law::grundy`] values.
    pub fn find_grundy(query: &Query, budget: &Budget) -> Result<Self> {
        Self::of(Model::with_heap(query, budget)?, MOST_CELLS, budget)
    }

    pub(super) fn of(model: Model, most_cells: u64, budget: &Budget) -> Result<Self> {
        let (footing, arena) = Footing::establish(model, budget)?;
        let found = guess::search(&footing, arena, most_cells, budget)?;
        Ok(Self { choosers: vec![OnceLock::new(); footing.model.transitions.len()], footing, found })
    }

    /// The game as the proof sees it.
    pub fn model(&self) -> &Model {
        &self.footing.model
    }

    /// The positions that the law covers: every start, and all that play can reach.
    pub fn scope(&self) -> &Formula {
        &self.footing.scope
    }

    /// The conditions of `assume` that play preserves. They are all that narrows the scope.
    pub fn invariants(&self) -> &[Expr] {
        &self.footing.invariants
    }

    /// Why play ends.
    pub fn measure(&self) -> &Measure {
        &self.footing.measure
    }

    /// The losing positions, over the tracks of the model's slots.
    pub fn automaton(&self) -> &Automaton {
        &self.found.losing
    }

    /// Puts another automaton over the same tracks and numeration to the proof that this law passed.
    pub fn would_prove(&self, losing: &Automaton, budget: &Budget) -> Result<bool> {
        let ours = self.automaton();
        let comparable = losing.numeration() == ours.numeration() && losing.tracks() == ours.tracks();
        Ok(comparable
            && matches!(self.decide(budget, |decider| self.found.arena.check(losing, decider))?, Verdict::Sound(_)))
    }

    pub(super) fn decide<T>(&self, budget: &Budget, work: impl FnOnce(&Decider) -> automata::Result<T>) -> Result<T> {
        Meter::new(budget, u64::MAX).insist(self.automaton().numeration(), work)
    }

    /// The result of `work`, unless it is impossible or takes more than `steps`.
    pub(super) fn attempt<T>(
        &self,
        budget: &Budget,
        steps: u64,
        work: impl FnOnce(&Decider) -> automata::Result<T>,
    ) -> Result<Option<T>> {
        Meter::new(budget, steps).attempt(self.automaton().numeration(), work)
    }

    /// The values of the slots, and the position written out, if the law covers it.
    fn read(&self, game: &Game, position: &Position) -> Option<(Vec<Int>, Word)> {
        let model = self.model();
        let numbers = model.numbers(&game.givens, position)?;
        let mut word = Word::new(self.automaton().numeration());
        model.write(&numbers, &mut word)?;
        model.write_flag(&Role::Mover, position.mover == Player::Second, &mut word);
        (self.footing.scope == Formula::Truth(true) || self.found.arena.scope.accepts(&word)).then_some((numbers, word))
    }

    /// Leaves `word` as the position in which the mover wins, if there is one: for a draw, with draws as wins.
    fn judge(&self, word: &mut Word) -> Outcome {
        if !self.automaton().accepts(word) {
            return Outcome::Win;
        }
        let draws = self.model().slot(&Role::DrawWins).is_some();
        self.model().write_flag(&Role::DrawWins, true, word);
        if draws && !self.automaton().accepts(word) { Outcome::Draw } else { Outcome::Lose }
    }

    /// How `position` goes for its mover. There is no answer for other givens or lengths than the law's, or outside
    /// its scope.
    pub fn outcome(&self, game: &Game, position: &Position) -> Option<Outcome> {
        Some(self.judge(&mut self.read(game, position)?.1))
    }

    /// The Grundy value of `position`, from a law of [`Law::find_grundy`] that covers it.
    pub fn grundy(&self, game: &Game, position: &Position) -> Option<Int> {
        let heap = self.model().slot(&Role::Heap)?.tracks().next()?;
        self.automaton().least(heap, &self.read(game, position)?.1).map(Int::from)
    }

    /// The outcome of `position` and the first move, in the order of the rules, that keeps a win or a draw.
    ///
    /// The first use of each move builds its automata, within `game`'s budget. There is no answer where
    /// [`Law::outcome`] has none.
    pub fn solve(&self, game: &Game, position: &Position) -> Result<Option<(Outcome, Option<Step>)>> {
        let Some((mut numbers, mut word)) = self.read(game, position) else { return Ok(None) };
        let outcome = self.judge(&mut word);
        if outcome == Outcome::Lose {
            return Ok(Some((outcome, None)));
        }
        let model = self.model();
        let mut best: Option<(Vec<Int>, usize, Vec<Value>)> = None;
        for (index, transition) in model.transitions.iter().enumerate() {
            let Some(rule) = transition.rule else { break };
            if let Some((ranks, first, _)) = &best
                && (*first != rule || transition.ranks.first().and_then(Term::as_constant) > ranks.first())
            {
                break;
            }
            if self.found.winning[index].accepts(&word) {
                let choices = self.choose(index, &mut word, &game.budget)?;
                numbers.resize(model.slots.len(), Int::ZERO);
                let (ranks, args) = evaluate(model, transition, &numbers, &choices).ok_or_else(unplayable)?;
                if best.as_ref().is_none_or(|best| ranks < best.0) {
                    best = Some((ranks, rule, args));
                }
            }
        }
        let Some((_, rule, args)) = best else { return Ok(Some((outcome, None))) };
        match game.step(position, 0, rule, &args) {
            Ok(Some(step)) => Ok(Some((outcome, Some(step)))),
            Err(foregone_rules::Error::Stopped(stop)) => Err(stop.into()),
            _ => Err(unplayable()),
        }
    }

    /// Up to `most` of the moves that keep a win or a draw in `position`, in the order of the rules.
    pub fn optimal_moves(&self, game: &Game, position: &Position, most: usize) -> Result<Option<Vec<Step>>> {
        let Some((mut numbers, mut word)) = self.read(game, position) else { return Ok(None) };
        let (model, mut found) = (self.model(), Vec::new());
        numbers.resize(model.slots.len(), Int::ZERO);
        self.judge(&mut word);
        for (index, transition) in model.transitions.iter().enumerate() {
            if let Some(rule) = transition.rule.filter(|_| self.found.winning[index].accepts(&word)) {
                for choices in self.choose_all(index, &mut word, most, &game.budget)? {
                    let (ranks, args) = evaluate(model, transition, &numbers, &choices).ok_or_else(unplayable)?;
                    found.push((rule, ranks, args));
                }
            }
        }
        found.sort();
        found.dedup_by(|a, b| (a.0, &a.2) == (b.0, &b.2));
        let step = |(rule, _, args): &(_, _, Vec<_>)| game.step(position, 0, *rule, args).ok().flatten();
        Ok(found.iter().take(most).map(step).collect())
    }

    /// The first `most` lists of choices with which transition number `index` wins.
    fn choose_all(&self, index: usize, word: &mut Word, most: usize, budget: &Budget) -> Result<Vec<Vec<UBig>>> {
        let choices = &self.model().transitions[index].choices;
        let mut lists = vec![Vec::new()];
        for (&choice, chooser) in choices.iter().zip(self.choosers(index, budget)?) {
            let floor = automata::Var(choices.iter().fold(0, |last, choice| choice.0.max(last)) + 1);
            let from_floor = Term::from(floor).at_most(&choice.into());
            let chooser = self.decide(budget, |decider| decider.and(chooser, &decider.compile(&from_floor)?))?;
            let mut longer = Vec::new();
            for list in lists {
                choices.iter().zip(&list).for_each(|(&earlier, value)| word.set(earlier, value));
                word.set(floor, &UBig::ZERO);
                while longer.len() < most
                    && let Some(value) = chooser.least(choice, word)
                {
                    budget.check()?;
                    word.set(floor, &(&value + 1_u8));
                    longer.push([&list[..], &[value]].concat());
                }
            }
            lists = longer;
        }
        Ok(lists)
    }

    /// The least choices, one after another, with which transition number `index` wins.
    pub(super) fn choose(&self, index: usize, word: &mut Word, budget: &Budget) -> Result<Vec<UBig>> {
        let choices = &self.model().transitions[index].choices;
        let least = |(&choice, chooser): (_, &Automaton)| {
            let value = chooser.least(choice, word).ok_or_else(unplayable)?;
            word.set(choice, &value);
            Ok(value)
        };
        choices.iter().zip(self.choosers(index, budget)?).map(least).collect()
    }

    /// The last of these holds the position and all the choices of each winning move.
    pub(super) fn choosers(&self, index: usize, budget: &Budget) -> Result<&[Automaton]> {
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
            self.choosers[index].get_or_init(|| built);
        }
        Ok(self.choosers[index].get().map_or(&[], Vec::as_slice))
    }

    /// The members of `set` in `extent`, over the tracks of the rules' own values, when a real turn of `mover` begins.
    pub(super) fn pinned(
        &self,
        set: &Automaton,
        mover: Player,
        draw_wins: bool,
        extent: Extent,
        decider: &Decider,
    ) -> automata::Result<Automaton> {
        let model = self.model();
        let added = || model.slots.iter().filter(|slot| !matches!(slot.role, Role::Value(_)));
        let pin = |slot: &Slot| {
            let set =
                (slot.role == Role::Mover && mover == Player::Second) || (slot.role == Role::DrawWins && draw_wins);
            slot.term().equals(&i64::from(set).into())
        };
        let assumed =
            model.assumptions.iter().filter(|_| extent == Extent::Starts).map(|assumption| assumption.1.clone());
        let conditions = decider.compile(&Formula::all(added().map(pin).chain(assumed)))?;
        decider.exists(&added().flat_map(Slot::tracks).collect::<Vec<_>>(), decider.and(set, &conditions)?)
    }

    /// The positions in `extent` with `outcome`, or with any, when `mover` is to move.
    pub(super) fn positions(
        &self,
        outcome: Option<Outcome>,
        mover: Player,
        extent: Extent,
        decider: &Decider,
    ) -> automata::Result<Automaton> {
        let all = || self.pinned(&self.found.arena.scope, mover, false, extent, decider);
        let lost = |draw_wins| self.pinned(self.automaton(), mover, draw_wins, extent, decider);
        match outcome {
            None => all(),
            Some(Outcome::Lose) => lost(true),
            Some(Outcome::Draw) => decider.minus(&lost(false)?, &lost(true)?),
            Some(Outcome::Win) => decider.minus(&all()?, &lost(false)?),
        }
    }

    /// Fails if the model's starts are more than the rules', as an `assume` had to be left out.
    pub(super) fn insist_on_known_starts(&self) -> Result<()> {
        let model = self.model();
        let known = model.assumptions.len() == model.program.assumes.iter().flat_map(Expr::conjuncts).count();
        if known { Ok(()) } else { Err(NoLaw::declined("an `assume` is not linear arithmetic")) }
    }

    /// How many starts in a box have each outcome, in the order of [`Outcome::ALL`].
    ///
    /// The box has a range for each of [`Model::values`], with truth values as 0 and 1.
    pub fn count(&self, ranges: &[RangeInclusive<Int>], mover: Player, budget: &Budget) -> Result<[Int; 3]> {
        let model = self.model();
        self.insist_on_known_starts()?;
        assert_eq!(ranges.len(), model.values().count(), "a box has one range for each value");
        // A range that spans zero is two boxes, as the sign has a track of its own.
        let mut boxes = vec![Vec::new()];
        for ((slot, _), range) in model.values().zip(ranges) {
            let natural = |low: Int, high: Int| Some(UBig::try_from(low.max(Int::ZERO)).ok()?..=high.try_into().ok()?);
            let sides = [natural(range.start().clone(), range.end().clone()), natural(!range.end(), !range.start())];
            let sides = (0u8..).zip(sides).take(slot.tracks().count()).filter_map(|(sign, sizes)| {
                Some(slot.sign.map(|_| sign.into()..=sign.into()).into_iter().chain([sizes?]).collect::<Vec<_>>())
            });
            boxes = sides.flat_map(|side| boxes.iter().map(move |so_far| [&so_far[..], &side].concat())).collect();
        }
        self.decide(budget, |decider| {
            let mut counts = [Int::ZERO; 3];
            for (count, outcome) in counts.iter_mut().zip(Outcome::ALL) {
                let starts = self.positions(Some(outcome), mover, Extent::Starts, decider)?;
                for ranges in &boxes {
                    *count += starts.count(ranges, decider.limit())?;
                }
            }
            Ok(counts)
        })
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
