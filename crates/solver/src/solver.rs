//! The solver: one entry for every question, with the engines for each set of givens kept between them.

use std::sync::Arc;
use std::time::Instant;

use foregone_rules::{self as rules, Budget, Game, Position, Query, Stop, Value, Var};
use foregone_search::Request;

use crate::engines::{Engines, Solve};
use crate::error::Shortfall;
use crate::{Answer, Basis, Cause, Error, Method, Options, Result, play};

/// How many sets of givens keep their tables and laws at once.
const KEPT: usize = 32;

/// Answers questions about games. Later questions reuse the tables and laws of earlier ones.
pub struct Solver {
    options: Options,
    budget: Budget,
    /// The givens that a query supplied, and the engines for them. The latest comes first.
    kept: Vec<(Vec<Option<Value>>, Box<Engines>)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Solver {
    /// A solver that knows nothing yet. It starts no threads and allocates no tables until it needs them.
    pub fn new(options: Options) -> Self {
        Self { budget: Budget::new(options.memory_limit, options.threads), options, kept: Vec::new() }
    }

    /// The outcome of a position, its score if it has one, and an optimal move.
    pub fn solve(&mut self, query: &Query) -> Result<Answer> {
        self.solve_with(query, &Request::default())
    }

    /// Like [`solve`](Self::solve), with what else `request` asks for: the Grundy value, the length or more moves.
    pub fn solve_with(&mut self, query: &Query, request: &Request) -> Result<Answer> {
        self.solve_within(self.allowance(), query, None, request)
    }

    /// Like [`solve_with`](Self::solve_with), for a position that play has reached. Only the query's givens are read,
    /// and `assume` need not hold.
    pub fn solve_reached(&mut self, query: &Query, position: &Position, request: &Request) -> Result<Answer> {
        self.solve_within(self.allowance(), query, Some(position), request)
    }

    /// The rules with the query's givens fixed, for making moves by hand. Its time limit starts now.
    pub fn game(&mut self, query: &Query) -> Result<Game> {
        Ok(self.engines(query, &self.allowance())?.game().clone())
    }

    /// How the latest answer was found, and why in that way.
    pub fn method(&self) -> Option<Method> {
        self.kept.first().map(|(_, engines)| engines.method())
    }

    /// The budget of all questions. From another thread, a clone reports progress or cancels the solver for good.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The budget of one question that is asked now.
    pub fn allowance(&self) -> Budget {
        self.options.time_limit.map_or_else(|| self.budget.clone(), |limit| self.budget.within(limit))
    }

    /// Like [`solve_with`](Self::solve_with), or [`solve_reached`](Self::solve_reached) if a position is given, on a
    /// part of the [`allowance`](Self::allowance) that several questions may share.
    pub fn solve_within(
        &mut self,
        budget: Budget,
        query: &Query,
        reached: Option<&Position>,
        request: &Request,
    ) -> Result<Answer> {
        self.ask(query, &budget, |engines| {
            let position = reached.map_or_else(|| engines.game().start(query), |position| Ok(position.clone()))?;
            let found = engines.answer(&Solve { position: &position, request })?;
            Ok(Answer::new(query.program().clone(), position, *request, found))
        })
        .map_err(|mut error| {
            if request.length && error.cause != Cause::Invalid {
                error.diagnostic.notes.push("only search finds lengths; the outcome alone may be in reach".to_owned());
            }
            error
        })
    }

    /// A way for any thread to answer what the latest law covers, just as [`solve_with`](Self::solve_with) would.
    pub(crate) fn by_shared_law(&self) -> Option<impl Fn(&Query, &Request) -> Option<Answer> + Sync> {
        let (supplied, engines) = self.kept.first()?;
        let (law, time_limit) = (engines.shared_law()?, self.options.time_limit);
        let game = Game { budget: self.budget.clone(), ..engines.game().clone() };
        Some(move |query: &Query, request: &Request| {
            has_givens(query, supplied).then_some(())?;
            let timed = time_limit.map(|limit| Game { budget: game.budget.within(limit), ..game.clone() });
            let game = timed.as_ref().unwrap_or(&game);
            let position = game.start(query).ok()?;
            let solution = law.answer(game, &position, request).ok()??;
            Some(Answer::new(query.program().clone(), position, *request, (solution, Basis::Proof)))
        })
    }

    /// Runs `work` on the engines for the query's givens, and explains any limit that it meets.
    pub(crate) fn ask<T>(
        &mut self,
        query: &Query,
        budget: &Budget,
        mut work: impl FnMut(&mut Engines) -> rules::Result<T>,
    ) -> Result<T> {
        let (started, before) = (Instant::now(), budget.positions());
        let mut crowded = !self.kept.is_empty();
        let error = loop {
            match self.engines(query, budget).and_then(&mut work) {
                Ok(found) => return Ok(found),
                Err(error @ rules::Error::Stopped(Stop::Memory)) => {
                    // What earlier questions left behind must not fail this one, nor this one the next.
                    self.kept.truncate(1);
                    self.kept.iter_mut().for_each(|(_, engines)| engines.forget_tables());
                    if !std::mem::take(&mut crowded) {
                        break Error::from(error);
                    }
                }
                Err(error) => break Error::from(error),
            }
        };
        if error.cause == Cause::Invalid {
            return Err(error);
        }
        let engines = self.kept.first().filter(|kept| serves(kept, query)).map(|(_, engines)| engines);
        let shortfall = Shortfall {
            positions: budget.positions() - before,
            elapsed: started.elapsed(),
            guessable: engines.is_some_and(|engines| engines.withheld_a_guess()),
            growth: engines.and_then(|engines| play::endless_growth(engines.game(), query)),
        };
        Err(error.explained(&self.options, shortfall))
    }

    fn engines(&mut self, query: &Query, budget: &Budget) -> rules::Result<&mut Engines> {
        match self.kept.iter().position(|kept| serves(kept, query)) {
            Some(index) => self.kept[..=index].rotate_right(1),
            None => {
                let engines = Box::new(Engines::new(query.game(budget)?, &self.options));
                self.kept.truncate(KEPT - 1);
                self.kept.insert(0, (givens(query).map(|given| given.cloned()).collect(), engines));
            }
        }
        let engines = &mut self.kept[0].1;
        engines.set_budget(budget);
        Ok(engines)
    }
}

fn givens(query: &Query) -> impl Iterator<Item = Option<&Value>> {
    (0..query.program().givens.len()).map(|index| query.get(Var::Given(index)))
}

fn serves((supplied, engines): &(Vec<Option<Value>>, Box<Engines>), query: &Query) -> bool {
    Arc::ptr_eq(&engines.game().program, query.program()) && has_givens(query, supplied)
}

fn has_givens(query: &Query, supplied: &[Option<Value>]) -> bool {
    givens(query).eq(supplied.iter().map(Option::as_ref))
}
