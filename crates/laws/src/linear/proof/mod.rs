//! What makes a law certain.
//!
//! A set L of positions is the losing set of a game if
//!
//! 1. no rule fails in the *scope*, which holds every start and which play never leaves;
//! 2. every move in the scope lowers a *measure* that cannot fall for ever; and
//! 3. L holds the positions that an end rule makes lost, and of the others exactly those with no move into L.
//!
//! The first two depend on the rules alone and make up a [`Footing`]. The third is [`Arena::check`], which proves
//! nothing without them: in a game that can repeat, many sets satisfy it.

mod arena;
mod measure;

use dashu_int::UBig;
use foregone_automata::{self as automata, Atom, Automaton, Decider, Formula, Numeration, Term, Var as Track};
use foregone_rules::{Budget, Expr};

pub(super) use arena::{Arena, Verdict};
pub use measure::{Level, Measure};

use super::meter::Meter;
use super::{Model, Result};
use crate::NoLaw;

/// The work allowed for the automata of the rules alone.
const FOOTING_STEPS: u64 = 50_000_000;

/// A track that no formula of a model uses.
pub(super) const SPARE: Track = Track(Decider::RESERVED.0 - 1);

/// A model that is proved free of errors and of endless play, within its scope.
#[derive(Clone, Debug)]
pub(super) struct Footing {
    pub model: Model,
    /// The positions that exist and satisfy `invariants`.
    pub scope: Formula,
    /// The conditions of `assume` that play preserves.
    pub invariants: Vec<Expr>,
    pub measure: Measure,
    /// The only numeration in which the rules have automata, if they are particular.
    pub required: Option<Numeration>,
}

impl Footing {
    /// Also gives the arena that it was established in, whose numeration is an ordinary base.
    pub fn establish(model: Model, budget: &Budget) -> Result<(Self, Arena)> {
        let required = required_base(&model)?;
        let (meter, home) = (Meter::new(budget, FOOTING_STEPS), required.unwrap_or(Numeration::BINARY));
        let (scope, invariants, arena) = meter.insist(home, |decider| narrow_scope(&model, decider))?;
        for fault in &model.faults {
            if !meter.insist(home, |decider| decider.and(&arena.scope, &decider.compile(&fault.when)?))?.is_empty() {
                return Err(NoLaw::declined(&fault.what));
            }
        }
        let measure = meter.insist(home, |decider| Measure::find(&model, &arena, decider, budget))?;
        let measure = measure
            .ok_or_else(|| NoLaw::declined("play could not be shown to end: no measure falls with every move"))?;
        Ok((Self { model, scope, invariants, measure, required }, arena))
    }
}

/// Drops the assumptions that a move can break, until play keeps all the rest.
fn narrow_scope(model: &Model, decider: &Decider) -> automata::Result<(Formula, Vec<Expr>, Arena)> {
    let everywhere = Arena::new(model, &model.exists, decider)?;
    let mut kept: Vec<_> = model.assumptions.iter().collect();
    'narrow: while !kept.is_empty() {
        let scope = Formula::all(kept.iter().map(|assumption| assumption.1.clone())).and(&model.exists);
        let inside = decider.compile(&scope)?;
        for (index, (_, holds)) in kept.iter().enumerate() {
            let broken = decider.minus(&everywhere.scope, &decider.compile(holds)?)?;
            if !decider.and(&inside, &everywhere.can_reach(&broken, decider)?)?.is_empty() {
                kept.remove(index);
                continue 'narrow;
            }
        }
        let arena = Arena::new(model, &scope, decider)?;
        return Ok((scope, kept.iter().map(|assumption| assumption.0.clone()).collect(), arena));
    }
    Ok((model.exists.clone(), Vec::new(), everywhere))
}

/// The numerations that `formula` can only be expressed in: one for each `powers`, bitwise operation and root.
pub(super) fn numerations_for(formula: &Formula, found: &mut Vec<Option<Numeration>>) {
    formula.atoms(&mut |atom| {
        if let Formula::PowerOf(base, _) = atom {
            found.push(Numeration::for_powers_of(*base));
        }
    });
    formula.walk(&mut |term| {
        for (atom, _) in term.parts() {
            match atom {
                Atom::Bits(..) => found.push(Some(Numeration::BINARY)),
                Atom::Root(radicand, _) => found.push(Numeration::for_root_of(*radicand)),
                Atom::Choice(choice) => choice.0.atoms(&mut |atom| {
                    if let Formula::PowerOf(base, _) = atom {
                        found.push(Numeration::for_powers_of(*base));
                    }
                }),
                _ => {}
            }
        }
    });
}

fn required_base(model: &Model) -> Result<Option<Numeration>> {
    let mut needed = Vec::new();
    model.formulas(&mut |formula| numerations_for(formula, &mut needed));
    needed.dedup();
    match needed[..] {
        [] => Ok(None),
        [Some(base)] if base.is_base() && base.radix() <= 64 => Ok(Some(base)),
        _ => Err(NoLaw::declined(
            "the powers, roots or bitwise operations of the rules have no automata in any one base",
        )),
    }
}

/// The least natural number above `term` at every member of `set`, if there is one.
pub(super) fn bound_above(set: &Automaton, term: &Term, decider: &Decider) -> automata::Result<Option<UBig>> {
    let reached = decider
        .eliminate(set.tracks().to_vec(), vec![set.clone(), decider.compile(&Term::from(SPARE).at_most(term))?])?;
    let above = decider.minus(&decider.everything(&[SPARE])?, &reached)?;
    Ok(above.example().and_then(|mut least| least.pop()))
}
