//! A game as first-order arithmetic over the natural numbers.
//!
//! Named players, draws, extra turns and Grundy values each add a slot to the position (see [`Role`]), so that the
//! prover knows one kind of game only: the players alternate, have the same moves, and one of them loses.

mod arithmetic;
mod collections;
mod layout;
mod lower;
mod moves;
mod symbolic;

use std::collections::BTreeSet;
use std::sync::Arc;

use foregone_automata::{Formula, Term, Var as Track, Word};
use foregone_rules::{
    Board, Budget, Endless, Expr, Int, Move, Outcome, Player, Position, Program, Query, Type, Value, Var, Verdict,
};

use layout::{FIRST_LOCAL, Layout};
pub use layout::{Role, Slot};
pub(super) use layout::{after, track};
pub use lower::Fault;
use lower::Lowering;
pub use moves::Transition;
pub use symbolic::Symbolic;

use super::Result;
use crate::NoLaw;

/// The rules as formulas over the tracks of [`Model::slots`].
#[derive(Clone, Debug)]
pub struct Model {
    /// The rules.
    pub program: Arc<Program>,
    /// The integers of a position: those of the free givens, of the position variables, and the added ones.
    pub slots: Vec<Slot>,
    /// Each given, unless it has no value and the rules of play never read it.
    pub givens: Vec<Option<Symbolic>>,
    /// Each position variable.
    pub position: Vec<Symbolic>,
    /// Which positions exist.
    pub exists: Formula,
    /// The conditions of `assume`, one by one.
    pub assumptions: Vec<(Expr, Formula)>,
    /// Where an end rule makes the mover lose.
    pub lost_at_once: Formula,
    /// Where an end rule makes the mover win.
    pub won_at_once: Formula,
    /// Where having no move would be a win.
    pub stuck_wins: Formula,
    /// The moves, in the order of the rules.
    pub transitions: Vec<Transition>,
    /// The errors that the rules could run into. The other formulas mean nothing where one does.
    pub faults: Vec<Fault>,
    pub(super) coordinates: usize,
    /// How many of the slots belong to givens.
    given_slots: usize,
    /// The first track that no formula of the model uses.
    first_free: Track,
}

impl Model {
    /// The model of `query`'s rules. A given without a value is free, and a list keeps the length that it has there.
    pub fn new(query: &Query, budget: &Budget) -> Result<Self> {
        Self::build(query, budget, false)
    }

    /// The model of the game played beside a Nim heap.
    pub fn with_heap(query: &Query, budget: &Budget) -> Result<Self> {
        if !query.program().has_grundy_values() {
            return Err(NoLaw::declined("these rules have no Grundy values"));
        }
        Self::build(query, budget, true)
    }

    fn build(query: &Query, budget: &Budget, heap: bool) -> Result<Self> {
        let program = query.program();
        let obstacles = [
            (program.is_scoring(), "the game is decided by a score"),
            (program.splits(), "the game splits into parts"),
            (matches!(program.endless, Endless::After(..)), "the game has a move limit"),
        ];
        if let Some((_, reason)) = obstacles.iter().find(|obstacle| obstacle.0) {
            return Err(NoLaw::declined(*reason));
        }
        let mut lowering = Lowering::new(program, budget, FIRST_LOCAL);
        let mut layout = Layout::new(program);
        let givens = lay_out_givens(query, &mut layout, &mut lowering)?;
        let given_slots = layout.slots.len();
        for (index, variable) in program.position.iter().enumerate() {
            let value = layout.unknown(Var::Position(index), variable, query, &mut lowering)?;
            lowering.position.push(value);
        }
        let added = [
            (program.players.is_some(), Role::Mover, Type::Bool),
            (program.has_drawn_ends(), Role::DrawWins, Type::Bool),
            (program.has_extra_turns(), Role::Skips, Type::Bool),
            (heap, Role::Heap, Type::Nat),
        ];
        for (_, role, ty) in added.into_iter().filter(|added| added.0) {
            layout.add(role, &ty)?;
        }
        if layout.slots.is_empty() {
            return Err(NoLaw::declined("the position holds no number"));
        }
        let never = Formula::Truth(false);
        let mut model = Self {
            program: program.clone(),
            slots: layout.slots,
            givens,
            position: lowering.position.clone(),
            exists: never.clone(),
            assumptions: Vec::new(),
            lost_at_once: never.clone(),
            won_at_once: never.clone(),
            stuck_wins: never,
            transitions: Vec::new(),
            faults: Vec::new(),
            coordinates: layout.coordinates,
            given_slots,
            first_free: FIRST_LOCAL,
        };
        model.lower_domain(&mut lowering)?;
        model.lower_play(&mut lowering)?;
        model.first_free = lowering.fresh();
        model.faults = lowering.faults;
        Ok(model)
    }

    /// A position in which `require` or `assume` runs into an error is refused as a start, so it does not count.
    fn lower_domain(&mut self, lowering: &mut Lowering) -> Result<()> {
        let flags = self.slots.iter().filter_map(|slot| slot.sign.or(slot.is_flag.then_some(slot.size)));
        let flags = Formula::all(flags.map(|flag| Term::from(track(flag)).at_most(&1.into())));
        let faultless = |lowering: &mut Lowering| {
            let faults = std::mem::take(&mut lowering.faults);
            match faults.iter().find(|fault| !fault.is_exact) {
                Some(fault) => Err(NoLaw::declined(fault.what.clone())),
                None => Ok(!Formula::any(faults.into_iter().map(|fault| fault.when))),
            }
        };
        let mut exists = flags.and(&faultless(lowering)?);
        exists = exists.and(&lowering.each_is(true, &self.program.requires)?);
        self.exists = exists.and(&faultless(lowering)?);
        for condition in self.program.assumes.iter().flat_map(Expr::conjuncts) {
            // An assumption that is left out only makes the law cover more.
            if let (Ok(holds), Ok(faultless)) = (lowering.condition(condition), faultless(lowering)) {
                self.assumptions.push((condition.clone(), holds.and(&faultless)));
            }
        }
        Ok(())
    }

    fn lower_play(&mut self, lowering: &mut Lowering) -> Result<()> {
        let program = self.program.clone();
        let (skips, draw_wins, second_moves) =
            (self.is_set(&Role::Skips), self.is_set(&Role::DrawWins), self.is_set(&Role::Mover));
        let moves = |player| if player == Player::Second { second_moves.clone() } else { !second_moves.clone() };
        let wins = |outcome| {
            if outcome == Outcome::Draw { draw_wins.clone() } else { Formula::Truth(outcome == Outcome::Win) }
        };
        self.stuck_wins = wins(program.stuck);

        let (mut goes_on, mut won, mut lost) = (!skips.clone(), Vec::new(), Vec::new());
        for end in &program.ends {
            lowering.tick()?;
            lowering.path = vec![goes_on.clone()];
            let applies = lowering.condition(&end.condition)?;
            let mover_wins = match end.verdict {
                Verdict::Mover(outcome) => wins(outcome),
                Verdict::Wins(player) => moves(player),
                Verdict::Scores(..) => return Err(NoLaw::declined("the game is decided by a score")),
            };
            won.push(Formula::all([mover_wins.clone(), goes_on.clone(), applies.clone()]));
            lost.push(Formula::all([!mover_wins, goes_on.clone(), applies.clone()]));
            goes_on = goes_on.and(&!applies);
            lower::modest(Symbolic::Bool(goes_on.clone()))?;
        }
        // Beside a heap, an end rule only stills the game's own part.
        let heap = self.slot(&Role::Heap).map(Slot::term);
        let awake = if heap.is_some() { goes_on.clone() } else { !skips.clone() };
        if heap.is_none() {
            (self.won_at_once, self.lost_at_once) = (Formula::any(won), Formula::any(lost));
        }

        for (rule, declared) in program.moves.iter().enumerate() {
            lowering.path = vec![goes_on.clone(), awake.and(&declared.owner.map_or(Formula::Truth(true), moves))];
            let transitions = self.lower_move(lowering, rule)?;
            self.transitions.extend(transitions);
        }
        if program.has_extra_turns() {
            self.transitions.push(self.added_move(&Role::Skips, Vec::new(), skips, Term::default()));
        }
        if let Some(heap) = heap {
            let left = lowering.fresh();
            self.transitions.push(self.added_move(
                &Role::Heap,
                vec![left],
                Term::from(left).less_than(&heap),
                left.into(),
            ));
        }
        Ok(())
    }

    /// The added slot with `role`, if the rules need it.
    pub fn slot(&self, role: &Role) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.role == *role)
    }

    /// Where the flag with `role` is 1.
    pub fn is_set(&self, role: &Role) -> Formula {
        self.slot(role).map_or(Formula::Truth(false), |slot| !Formula::Zero(slot.term()))
    }

    /// The slots that the rules can read, each with the expression that reads it.
    pub fn values(&self) -> impl Iterator<Item = (&Slot, &Expr)> {
        self.slots.iter().filter_map(|slot| if let Role::Value(read) = &slot.role { Some((slot, read)) } else { None })
    }

    /// For each of [`Model::values`], an expression for it as a number.
    pub(super) fn quantities(&self) -> Vec<Expr> {
        let as_number = |(slot, read): (&Slot, &Expr)| match slot.is_flag {
            true => read.clone().select(Expr::int(1), Expr::int(0)),
            false => read.clone(),
        };
        self.values().map(as_number).collect()
    }

    /// Calls `visit` on every formula of play.
    pub(super) fn formulas(&self, visit: &mut dyn FnMut(&Formula)) {
        [&self.exists, &self.lost_at_once, &self.won_at_once].into_iter().for_each(&mut *visit);
        self.assumptions.iter().for_each(|assumption| visit(&assumption.1));
        self.faults.iter().for_each(|fault| visit(&fault.when));
        for transition in &self.transitions {
            visit(&transition.allowed);
            self.changes(transition).1.iter().for_each(&mut *visit);
        }
    }

    /// The tracks of a position, ascending.
    pub(super) fn tracks(&self) -> Vec<Track> {
        (0..self.coordinates).map(track).collect()
    }

    /// An expression over the givens and the position as arithmetic, and where evaluating it is an error.
    pub fn lower(&self, expr: &Expr, budget: &Budget) -> Result<(Symbolic, Formula)> {
        if self.program.reads(expr).iter().any(|var| matches!(var, Var::Given(index) if self.givens[*index].is_none()))
        {
            return Err(NoLaw::declined("a given that play never reads has no value"));
        }
        let mut lowering = Lowering::new(&self.program, budget, self.first_free);
        lowering.givens = self.givens.iter().map(|given| given.clone().unwrap_or(Symbolic::List(Vec::new()))).collect();
        lowering.position.clone_from(&self.position);
        let value = lowering.value(expr)?;
        Ok((value, Formula::any(lowering.faults.into_iter().map(|fault| fault.when))))
    }

    /// The tracks of the position variables that have defaults, and the condition that they have those values; none
    /// unless some other value is left free.
    pub(super) fn defaults(&self, budget: &Budget) -> Option<(Vec<Track>, Formula)> {
        let (mut tracks, mut conditions) = (Vec::new(), Vec::new());
        for (index, variable) in self.program.position.iter().enumerate() {
            let Some(default) = &variable.default else { continue };
            let (value, fails) = self.lower(default, budget).ok()?;
            conditions.push(value.equals(&self.position[index]).filter(|_| fails == Formula::Truth(false))?);
            let slots = self.values().filter(|(_, read)| read.mentions(Var::Position(index)));
            tracks.extend(slots.flat_map(|(slot, _)| slot.tracks()));
        }
        let all = self.values().flat_map(|(slot, _)| slot.tracks()).count();
        (1..all).contains(&tracks.len()).then(|| (tracks, Formula::all(conditions)))
    }

    /// The value of each slot of the rules, unless the givens or the shape of the position are not the model's.
    pub(super) fn numbers(&self, givens: &[Value], position: &Position) -> Option<Vec<Int>> {
        let Board::Single(values) = &position.board else { return None };
        let mut numbers = Vec::with_capacity(self.slots.len());
        let known = self.givens.iter().zip(givens).filter_map(|(pattern, value)| Some((pattern.as_ref()?, value)));
        for (pattern, value) in known.chain(self.position.iter().zip(values)) {
            self.collect(pattern, value, &mut numbers)?;
        }
        (numbers.len() == self.values().count()).then_some(numbers)
    }

    fn collect(&self, pattern: &Symbolic, value: &Value, numbers: &mut Vec<Int>) -> Option<()> {
        match (pattern, value) {
            (Symbolic::Fixed(fixed), _) => return (fixed == value).then_some(()),
            (Symbolic::Int(term), Value::Int(number)) => match term.as_constant() {
                Some(fixed) => return (fixed == number).then_some(()),
                None => numbers.push(number.clone()),
            },
            (Symbolic::Bool(Formula::Truth(fixed)), Value::Bool(truth)) => return (fixed == truth).then_some(()),
            (Symbolic::Bool(_), Value::Bool(truth)) => numbers.push((*truth).into()),
            (Symbolic::List(patterns) | Symbolic::Tuple(patterns), _) if patterns.len() == value.items().len() => {
                for (pattern, item) in patterns.iter().zip(value.items()) {
                    self.collect(pattern, item, numbers)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Writes the values of the first slots into `word`.
    pub(super) fn write(&self, numbers: &[Int], word: &mut Word) -> Option<()> {
        self.slots
            .iter()
            .zip(numbers)
            .try_for_each(|(slot, number)| slot.encode(number, |track, value| word.set(track, value)))
    }

    /// Sets the flag with `role` in `word`, if the rules have it.
    pub(super) fn write_flag(&self, role: &Role, value: bool, word: &mut Word) {
        if let Some(slot) = self.slot(role) {
            word.set(track(slot.size), &value.into());
        }
    }
}

/// Each given is its value in `query`, or else its default where that is a constant, or else unknown.
fn lay_out_givens(query: &Query, layout: &mut Layout, lowering: &mut Lowering) -> Result<Vec<Option<Symbolic>>> {
    let program = query.program();
    let of_play = program.requires.iter().chain(&program.assumes).chain(program.ends.iter().map(|end| &end.condition));
    let of_play = of_play.chain(program.moves.iter().flat_map(Move::exprs));
    let read: BTreeSet<Var> = of_play.flat_map(|expr| program.reads(expr)).collect();
    let mut givens = Vec::new();
    for (index, variable) in program.givens.iter().enumerate() {
        let var = Var::Given(index);
        let known = |default: &Expr| {
            let ready = program.reads(default).iter().all(|read| match read {
                Var::Given(earlier) => matches!(givens.get(*earlier), Some(Some(_))),
                _ => true,
            });
            let value = ready.then(|| lowering.value(default).ok()?.constant()).flatten();
            value.filter(|_| std::mem::take(&mut lowering.faults).is_empty())
        };
        let given = match query.get(var).cloned().or_else(|| variable.default.as_ref().and_then(known)) {
            Some(value) => Some(value.into()),
            None if read.contains(&var) => Some(layout.unknown(var, variable, query, lowering)?),
            None => None,
        };
        lowering.faults.clear();
        // Only a default reads one that is missing, and then only its shape matters.
        let value = given.clone().unwrap_or_else(|| Symbolic::Int(lowering.fresh().into()));
        lowering.givens.push(value);
        givens.push(given);
    }
    Ok(givens)
}
