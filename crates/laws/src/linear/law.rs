//! A proved law, and the answers that it gives at any size.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use dashu_int::UBig;
use foregone_automata::{self as automata, Automaton, Chooser, Decider, Formula, Word};
use foregone_rules::{Budget, Expr, Game, Int, Outcome, Player, Position, Query};

use super::guess::{self, Found, MOST_CELLS};
use super::meter::Meter;
use super::proof::{Footing, Verdict};
use super::{Measure, Model, Result, Role, Slot};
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
    pub(super) choosers: Vec<OnceLock<Vec<Chooser>>>,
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
    pub(super) fn read(&self, game: &Game, position: &Position) -> Option<(Vec<Int>, Word)> {
        let model = self.model();
        let numbers = model.numbers(&game.givens, position)?;
        let mut word = Word::new(self.automaton().numeration());
        model.write(&numbers, &mut word)?;
        model.write_flag(&Role::Mover, position.mover == Player::Second, &mut word);
        (self.footing.scope == Formula::Truth(true) || self.found.arena.scope.accepts(&word)).then_some((numbers, word))
    }

    /// Leaves `word` as the position in which the mover wins, if there is one: for a draw, with draws as wins.
    pub(super) fn judge(&self, word: &mut Word) -> Outcome {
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
