//! Patterns that fit what search finds, for games of any kind. Nothing here is proved.
//!
//! ```text
//! rules ─▶ family ─▶ survey ─▶ formula, period, heaps or digits ─▶ trial ─▶ conjecture ─▶ answer, moves
//!          of starts  by search          ▲                           │
//!                                        └───── counterexamples ─────┘
//! ```
//!
//! ```
//! use foregone_laws::conjecture::{Finding, find};
//! use foregone_rules::{Budget, Program, Query};
//! use foregone_search::Measure;
//!
//! let rules = "position a: [nat]\nmove take(i in indices(a), k in 1..a[i]): a[i] -= k";
//! let query = Query::new(&Program::parse("nim.game", rules)?);
//! let Finding::Conjecture(law) = find(&query, Measure::Outcome, &Budget::default())? else { panic!() };
//! assert_eq!(law.formula().as_deref(), Some("xor(a) == 0"));
//! # Ok::<(), foregone_rules::Error>(())
//! ```

mod answer;
mod claim;
mod clues;
mod data;
mod digits;
mod fitting;
mod formula;
mod heaps;
mod hypothesis;
mod inquiry;
mod moves;
mod period;
mod scopes;
mod trial;

use foregone_automata::Automaton;
use foregone_rules::{Arith, Board, Budget, Error, Game, Kind, Position, Query, Result, Stop, Type};
use foregone_search::Measure;
use itertools::Itertools;

pub use claim::{Check, check};
pub use clues::Clues;
pub use trial::Evidence;

use data::{Family, Scope};
use hypothesis::{Hypothesis, Pattern};
use inquiry::{APPROACHES, inquire};

/// A pattern that has survived every test, but is not proved.
#[derive(Clone)]
pub struct Conjecture {
    family: Family,
    measure: Measure,
    hypothesis: Hypothesis,
    evidence: Evidence,
    /// Whether it was also seen to hold one move on from the starts.
    holds_after_a_move: bool,
}

/// What came of looking for a pattern.
pub enum Finding {
    /// One was found.
    Conjecture(Box<Conjecture>),
    /// None was, in the time allowed.
    Clues(Clues),
}

/// Looks for a pattern in the starts that `query` leaves open. A variable with no value and no default is free.
pub fn find(query: &Query, measure: Measure, budget: &Budget) -> Result<Finding> {
    let mut scopes = vec![Scope::of(query)];
    if Family::new(&scopes[0], budget)?.is_some_and(|family| family.has_large_constants()) {
        scopes.push(Scope { frees_constants: true, ..Scope::of(query) });
    }
    let mut inquiries = Vec::new();
    match inquire(&scopes, measure, APPROACHES, budget, &mut inquiries) {
        Ok(Some(conjecture)) => Ok(Finding::Conjecture(Box::new(conjecture))),
        Ok(None) | Err(Error::Stopped(Stop::Time)) => {
            Ok(Finding::Clues(inquiries.first().map(inquiry::Inquiry::clues).unwrap_or_default()))
        }
        Err(error) => Err(error),
    }
}

/// Looks for a pattern that covers `position`, within the game's budget.
pub fn find_for(game: &Game, position: &Position, measure: Measure) -> Result<Option<Conjecture>> {
    let program = &game.program;
    let look = |by_parts, measure| {
        let scopes = scopes::around(game, position, by_parts)?;
        inquire(&scopes, measure, APPROACHES, &game.budget, &mut Vec::new())
    };
    let is_sum = matches!(position.board, Board::Sum(_));
    if is_sum
        && program.has_grundy_values()
        && let Some(of_parts) = look(true, Measure::Grundy)?
    {
        return Ok(Some(of_parts));
    }
    if is_sum && !answer::is_the_opening(game, &position.board) { Ok(None) } else { look(false, measure) }
}

impl Conjecture {
    /// What it is about.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// An expression of the language for the losing starts, or for the measure. A digit automaton has none.
    pub fn formula(&self) -> Option<String> {
        self.hypothesis.formula().map(|formula| formula.text(&self.family))
    }

    /// An expression for the drawn starts, if there are any.
    pub fn drawn(&self) -> Option<String> {
        match &self.hypothesis.pattern {
            Pattern::Outcomes { drawn: Some(drawn), .. } if !drawn.never_holds(&self.family) => {
                Some(drawn.text(&self.family))
            }
            _ => None,
        }
    }

    /// An expression for the starts that it speaks of, unless that is all of them.
    pub fn proviso(&self) -> Option<String> {
        let provisos = &self.hypothesis.provisos;
        (!provisos.is_empty()).then(|| provisos.iter().map(|proviso| proviso.text(&self.family)).join(" and "))
    }

    /// The preperiod and the period, if it was read off a table that repeats.
    pub fn period(&self) -> Option<(u64, u64)> {
        self.hypothesis.cycle.map(|cycle| (cycle.start, cycle.period))
    }

    /// The automaton that accepts the digits of the losing starts, if it is one.
    pub fn automaton(&self) -> Option<&Automaton> {
        if let Pattern::Digits(automaton) = &self.hypothesis.pattern { Some(automaton) } else { None }
    }

    /// Whether it multiplies or divides by a variable, which puts it beyond the prover.
    pub fn is_nonlinear(&self) -> bool {
        self.hypothesis.parts(Type::Int).any(|part| match &part.kind {
            Kind::Arith(Arith::Div | Arith::Mod, _, divisor) => divisor.constant().is_none(),
            Kind::Arith(Arith::Mul, a, b) => a.constant().or(b.constant()).is_none(),
            _ => false,
        })
    }

    /// What it was tested on.
    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// What it says, in a sentence or two.
    pub fn words(&self) -> String {
        let players = self.family.program().players.as_ref();
        let mover = players.map(|names| format!("with {0} to move, {0}", names[self.family.mover() as usize]));
        let mover = mover.unwrap_or("the player to move".to_owned());
        let when = |words: &str| match words {
            "always" | "never" => words.to_owned(),
            _ if words.starts_with("if ") => format!("exactly when this holds: {words}"),
            _ => format!("exactly when {words}"),
        };
        let law = match &self.hypothesis.pattern {
            Pattern::Outcomes { losing, drawn: Some(drawn) } if !drawn.never_holds(&self.family) => {
                format!("{mover} loses {}. The game is drawn {}", when(&losing.words), when(&drawn.words))
            }
            Pattern::Outcomes { losing, .. } | Pattern::Losses(losing) => {
                format!("{mover} loses {}", when(&losing.words))
            }
            Pattern::Values(formula) => {
                let subject = if self.measure == Measure::Grundy { "the Grundy value" } else { "the score" };
                let colon = if formula.words.starts_with("if ") { ":" } else { "" };
                format!("{subject} is{colon} {}", formula.words.trim_end_matches(','))
            }
            Pattern::Digits(automaton) => {
                let (states, numeration) = (automaton.states(), automaton.numeration());
                format!("{mover} loses exactly when an automaton of {states} states accepts the digits in {numeration}")
            }
        };
        let provisos = self.hypothesis.provisos.iter().map(|proviso| &proviso.words).join(" and ");
        let sentence = if provisos.is_empty() { law } else { format!("provided that {provisos}, {law}") };
        format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..])
    }
}
