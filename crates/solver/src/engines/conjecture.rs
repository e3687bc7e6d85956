//! Patterns that fit what search finds, but are not proved.

use foregone_laws::conjecture::{self, Conjecture};
use foregone_rules::{Game, Position, Result};
use foregone_search::{Measure, Request, Solution};

use super::{Finder, Finding, Law, Method};
use crate::Basis;

pub(super) const FINDER: Finder =
    Finder { name: "a pattern in the tables", basis: Basis::Conjecture, by_length: true, suits, find };

fn suits(_: &Game, measure: Measure) -> bool {
    measure != Measure::Length
}

fn find(game: &Game, measure: Measure, sample: &Position) -> Finding {
    Ok(conjecture::find_for(game, sample, measure)?.map(|found| Box::new(found) as _))
}

impl Law for Conjecture {
    fn method(&self, _: &Game) -> Method {
        let name = format!("a conjecture. {}", self.words());
        Method { name, reason: self.evidence().to_string(), tried: Vec::new() }
    }

    fn solve(&mut self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        Conjecture::solve(self, game, position, request)
    }
}
