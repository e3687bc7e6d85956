//! Rules with a constant beyond every table, such as a race to 10¹⁸.
//!
//! With a variable in its place, small tables show the pattern for small values of it. That law, with the variable
//! set back to the constant, is then proved for the real rules like any other guess.

use std::sync::Arc;

use foregone_automata::{Decider, Var as Track};
use foregone_rules::{Arith, Budget, Expr, Game, Int, Kind, Program, Query, Type, Value, Var, Variable};

use super::{Found, Search};
use crate::NoLaw;
use crate::linear::{Law, Model, Result, Role, Symbolic};

/// A smaller constant shows its effect in an early table.
const LARGE: u32 = 500;
const MOST_CONSTANTS: usize = 2;
/// Few such laws exist (none if the constant bounds a step), and those show in small tables.
const MOST_CELLS: u64 = 1 << 17;

/// Each given that was set free, with its value, and how the rules wrote that if they had no name for it.
type Freed = Vec<(Var, Int, Option<Expr>)>;

/// The law of rules that have free givens in the place of large constants.
pub(in crate::linear) struct General {
    pub law: Law,
    freed: Freed,
}

impl General {
    /// An expression over the general rules as one over the real rules.
    pub fn specialised(&self, expr: Expr) -> Expr {
        let literals = self.freed.iter().filter_map(|(var, _, literal)| Some((*var, literal.as_ref()?)));
        literals.fold(expr, |expr, (var, literal)| expr.substituted(var, literal))
    }
}

impl Search<'_> {
    pub(super) fn try_general(&mut self) -> Result<Option<Found>> {
        let model = &self.footing.model;
        let Some((query, freed)) = generalise(model, self.budget) else { return Ok(None) };
        let build = if model.slot(&Role::Heap).is_some() { Model::with_heap } else { Model::new };
        let law = match build(&query, self.budget).and_then(|model| Law::of(model, MOST_CELLS, self.budget)) {
            Ok(law) => law,
            Err(stopped @ NoLaw::Stopped(_)) => return Err(stopped),
            Err(_) => return Ok(None),
        };
        let pinned = |decider: &Decider| {
            let mut losing = law.automaton().clone();
            for (slot, read) in law.model().values() {
                if let Some((_, value, _)) = freed.iter().find(|freed| read.kind == Kind::Var(freed.0)) {
                    let is_value = decider.compile(&slot.term().equals(&value.clone().into()))?;
                    losing = decider.eliminate(slot.tracks().collect(), vec![losing, is_value])?;
                }
            }
            let mut tracks = model.tracks().into_iter();
            let fits = losing.tracks().len() == tracks.len();
            Ok(fits.then(|| losing.renamed(|_| tracks.next().unwrap_or(Track(0)))))
        };
        let allowance = std::mem::replace(&mut self.allowance, super::LAST_ALLOWANCE / 4);
        let found = self.try_guess(law.automaton().numeration(), None, pinned)?;
        self.allowance = allowance;
        Ok(found.map(|found| Found { general: Some(Box::new(General { law, freed })), ..found }))
    }
}

/// The model's question about rules in which each large given and each large number is a free given.
fn generalise(model: &Model, budget: &Budget) -> Option<(Query, Freed)> {
    let large =
        |value: Value| if let Value::Int(number) = value { (number >= LARGE.into()).then_some(number) } else { None };
    let mut program = Program::clone(&model.program);
    let mut freed = Freed::new();
    for (index, given) in model.givens.iter().enumerate() {
        if let Some(number) = given.as_ref().and_then(Symbolic::constant).and_then(large) {
            (program.givens[index].ty, program.givens[index].default) = (Type::Nat, None);
            freed.push((Var::Given(index), number, None));
        }
    }

    let calculator = Game { program: model.program.clone(), givens: Arc::default(), budget: budget.clone() };
    let mut added = Vec::new();
    let mut pending = program.play_exprs_mut();
    while let Some(expr) = pending.pop() {
        let literal = match &expr.kind {
            Kind::Arith(Arith::Pow | Arith::Mul | Arith::Shl, ..) => {
                expr.walk().all(|inner| matches!(inner.kind, Kind::Const(_) | Kind::Arith(..)))
            }
            kind => matches!(kind, Kind::Const(_)),
        };
        let Some(number) = literal.then(|| calculator.eval(expr, &[]).ok()).flatten().and_then(large) else {
            pending.extend(expr.operands_mut());
            continue;
        };
        let var =
            freed.iter().find(|freed| freed.2.is_some() && freed.1 == number).map(|freed| freed.0).unwrap_or_else(
                || {
                    let var = Var::Given(model.givens.len() + added.len());
                    added.push(Variable {
                        name: format!("large_number_{}", added.len()),
                        ty: Type::Nat,
                        default: None,
                        span: expr.span,
                    });
                    freed.push((var, number, Some(expr.clone())));
                    var
                },
            );
        *expr = Expr::var(var, &Type::Nat);
    }
    if freed.is_empty() || freed.len() > MOST_CONSTANTS {
        return None;
    }
    program.givens.extend(added);

    // The other givens keep their values, and lists their lengths.
    let mut query = Query::new(&Arc::new(program));
    let values = model.givens.iter().map(Option::as_ref).chain(model.position.iter().map(Some));
    for ((var, variable), value) in model.program.variables().zip(values) {
        let value = match (var, value) {
            (Var::Position(_), Some(value)) => value.value(&|_| Int::ZERO),
            (_, Some(value)) if freed.iter().all(|freed| freed.0 != var) => value.constant(),
            _ => None,
        };
        if let Some(value) = value {
            query.set(&variable.name, value).ok()?;
        }
    }
    Some((query, freed))
}
