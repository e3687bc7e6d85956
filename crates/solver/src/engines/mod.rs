//! The engines behind a [`Solver`](crate::Solver): search, and laws.
//!
//! [`strategy`] decides which of them answers a [`Question`]. To add a kind of law, implement [`Law`] in a file of
//! this folder, and list a [`Finder`] for it in [`strategy::FINDERS`].

mod conjecture;
mod heaps;
mod linear;
mod question;
mod size;
mod strategy;

use std::fmt;

use foregone_rules::{Game, Position, Result, limits};
use foregone_search::{Cell, Measure, Request, Solution};

pub(crate) use question::{Cells, Question, Solve, Totals};
pub(crate) use size::board_size;
pub(crate) use strategy::Engines;

use crate::{Basis, Region, Summary};

/// How an answer was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Method {
    /// What it is called.
    pub name: String,
    /// Why it applies to these rules.
    pub reason: String,
    /// What was tried before it, and how that went.
    pub tried: Vec<String>,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Method:   {}\nWhy:      {}", self.name, self.reason)?;
        self.tried.iter().try_for_each(|attempt| write!(f, "\nTried:    {attempt}"))
    }
}

/// A law, if one was found.
pub(crate) type Finding = Result<Option<Box<dyn Law>>>;

/// A way to look for one kind of law.
pub(crate) struct Finder {
    /// What it looks for, such as "a period".
    pub name: &'static str,
    /// What its laws rest on.
    pub basis: Basis,
    /// Whether a law holds only for lists of the lengths in the sample, so that other lengths need a new attempt.
    pub by_length: bool,
    /// Whether the rules could have such a law for the measure. Every query pays for this, so it takes microseconds.
    pub suits: fn(&Game, Measure) -> bool,
    /// Looks for the law within the game's budget, given a sample of the positions that it must cover.
    ///
    /// After [`Stop::Time`](foregone_rules::Stop::Time) it may be called again with more time. After anything else it
    /// is not.
    pub find: fn(&Game, Measure, &Position) -> Finding,
}

/// A law of one game, with its givens fixed. Each method gives `None` for what the law does not cover, and keeps to
/// the budget of the game that it is handed.
pub(crate) trait Law: Send {
    /// What the law says, and why it holds.
    fn method(&self, game: &Game) -> Method;

    /// Everything that `request` asks about `position`.
    fn solve(&mut self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>>;

    /// The same law for several threads at once, if answering leaves it as it is.
    fn shared(&self) -> Option<&dyn SharedLaw> {
        None
    }

    /// One measure of `position`.
    fn cell(&mut self, game: &Game, position: &Position, measure: Measure) -> Result<Option<Cell>> {
        let (grundy, length) = (measure == Measure::Grundy, measure == Measure::Length);
        let Some(solution) = self.solve(game, position, &Request { grundy, length, moves: 0, played: 0 })? else {
            return Ok(None);
        };
        let value = match measure {
            Measure::Outcome => Some((solution.outcome as i64 - 1).into()),
            Measure::Grundy => solution.grundy,
            Measure::Length => solution.length.map(Into::into),
            Measure::Score => solution.score,
        };
        let value = value.map(i64::try_from).transpose().map_err(|_| limits::overflow())?;
        Ok(Some(value.map_or(Cell::Undefined, Cell::Value)))
    }

    /// The totals over a region whose axes are all position variables, without visiting each position.
    fn summary(&mut self, _game: &Game, _region: &Region, _measure: Measure) -> Result<Option<Summary>> {
        Ok(None)
    }
}

/// A law that is complete.
pub(crate) trait SharedLaw: Sync {
    /// As [`Law::solve`].
    fn answer(&self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>>;
}
