//! Settling a `claim` against a proved law.

use dashu_int::UBig;
use foregone_automata::{self as automata, Automaton, Decider, Term};
use foregone_rules::{Budget, Claim, Int, Outcome, Player, Query, Value};

use super::law::Extent;
use super::proof::SPARE;
use super::{Law, Result, Role, Symbolic};
use crate::NoLaw;

/// What became of a claim.
#[derive(Clone, Debug)]
pub enum Ruling {
    /// It holds for every start.
    Proved,
    /// It fails for this start, and for none with a smaller sum. The query has the position and the givens of play.
    Refuted(Query),
}

impl Law {
    /// Proves or refutes `claim`, which speaks of the starts in which the first player moves.
    ///
    /// A claim about Grundy values needs a law of [`Law::find_grundy`]. One that is not linear is declined.
    pub fn rule_on(&self, claim: &Claim, budget: &Budget) -> Result<Ruling> {
        let model = self.model();
        self.insist_on_known_starts()?;
        let (Claim::Losing(expr) | Claim::Grundy(expr) | Claim::Score(expr)) = claim;
        let (claimed, fails) = model.lower(expr, budget)?;
        let judged = |decider: &Decider| {
            let starts = self.positions(None, Player::First, Extent::Starts, decider)?;
            let wrong = match (claim, &claimed, model.slot(&Role::Heap)) {
                (Claim::Losing(_), Symbolic::Bool(losing), _) => {
                    let lost = self.positions(Some(Outcome::Lose), Player::First, Extent::Starts, decider)?;
                    decider.differ(&decider.and(&starts, &self.compile(losing, decider)?)?, &lost)?
                }
                (Claim::Grundy(_), Symbolic::Int(value), Some(heap)) => {
                    decider.minus(&starts, &self.grundy_fits(&value.equals(&heap.term()), decider)?)?
                }
                _ => return Err(automata::Error::Inexpressible),
            };
            let fails = decider.and(&starts, &self.compile(&fails, decider)?)?;
            Ok((self.smallest(decider.minus(&wrong, &fails)?, decider)?, fails.is_empty()))
        };
        match self.attempt(budget, u64::MAX, judged)? {
            Some((None, true)) => Ok(Ruling::Proved),
            Some((Some(point), _)) => self.query_at(&point).map(Ruling::Refuted).ok_or(NoLaw::NotFound),
            Some((None, false)) => Err(NoLaw::declined("the claim cannot be evaluated for every start")),
            None => Err(NoLaw::declined("the claim has no automaton in the numeration of the law")),
        }
    }

    /// The member with the least sum of absolute values, and of those the first in the order of its tracks.
    fn smallest(&self, mut set: Automaton, decider: &Decider) -> automata::Result<Option<Vec<UBig>>> {
        let tracks = set.tracks().to_vec();
        let sum: Term = tracks.iter().copied().map(Term::from).sum();
        for key in [sum].into_iter().chain(tracks.iter().copied().map(Term::from)) {
            let keyed = decider.and(&set, &decider.compile(&key.equals(&SPARE.into()))?)?;
            let Some(least) = decider.exists(&tracks, keyed.clone())?.example() else { return Ok(None) };
            set = decider.exists(&[SPARE], decider.and(&keyed, &decider.singleton(SPARE, &least[0])?)?)?;
        }
        Ok(set.example())
    }

    fn query_at(&self, point: &[UBig]) -> Option<Query> {
        let model = self.model();
        let coordinate = |track: automata::Var| Int::from(point[track.0 as usize / 2].clone());
        let values = model.givens.iter().map(Option::as_ref).chain(model.position.iter().map(Some));
        let mut query = Query::new(&model.program);
        for ((_, variable), value) in model.program.variables().zip(values) {
            if let Some(value) = value {
                let value: Value = value.value(&coordinate)?;
                query.set(&variable.name, value).ok()?;
            }
        }
        Some(query)
    }
}
