//! Settling a `claim` about a heap whose period is proved.

use std::sync::Arc;

use foregone_rules::{Claim, Compare, End, Expr, Game, Int, Outcome, Program, Query, Type, Value, Var};
use foregone_search::Entries;

use super::Periodic;
use crate::NoLaw;
use crate::linear::{Law, Ruling};

/// How many heaps past the proof's own a claim is evaluated on.
const CHECKED: usize = 10_000;

/// What becomes of a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds of every start.
    Proved,
    /// The smallest start for which it fails.
    Refuted(Int),
    /// It holds of every start below this size, and no more is known.
    HoldsBelow(usize),
}

impl Periodic {
    /// Evaluates `claim` on the small heaps, and then has linear arithmetic compare it with the period's formula.
    pub fn rule_on(&self, claim: &Claim, game: &Game) -> Result<Verdict, NoLaw> {
        let name = &game.program.position[0].name;
        let (claimed, ty, formula) = match claim {
            Claim::Losing(claimed) => (claimed, Type::Bool, self.pattern.zero_formula(name, |_| true)),
            Claim::Grundy(claimed) if self.entries == Entries::Grundy => {
                (claimed, Type::Int, self.pattern.formula(name))
            }
            _ => return Err(NoLaw::declined("the law does not give that measure")),
        };
        let checked = self.evidence + CHECKED;
        for size in 0..checked {
            game.budget.check()?;
            let (heap, entry) = ([Value::from(size)], self.pattern.at(size as u64));
            let truth = if ty == Type::Bool { Value::from(entry == 0) } else { u32::from(entry).into() };
            if game.is_start(&heap)? && game.eval(claimed, &heap)? != truth {
                return Ok(Verdict::Refuted(size.into()));
            }
        }
        let ruling = formula.map(|formula| {
            // A game without moves, which is won exactly where the two differ. The claim is that it never is.
            let mut program = Program { moves: Vec::new(), stuck: Outcome::Lose, ..game.program.as_ref().clone() };
            let differ = Expr::compare(Compare::Ne, program.parse_expression(&formula, &ty)?, claimed.clone());
            program.ends = vec![End { condition: differ, verdict: foregone_rules::Verdict::Mover(Outcome::Win) }];
            let query = Query::of_givens(&Arc::new(program), &game.givens);
            Law::find(&query, &game.budget)?.rule_on(&Claim::Losing(Expr::bool(true)), &game.budget)
        });
        let size = |start: Query| Some(Verdict::Refuted(start.get(Var::Position(0))?.int().clone()));
        let verdict = match ruling {
            Some(Ok(Ruling::Proved)) => Some(Verdict::Proved),
            Some(Ok(Ruling::Refuted(start))) => size(start),
            _ => None,
        };
        Ok(verdict.unwrap_or(Verdict::HoldsBelow(checked)))
    }
}
