//! Proved laws of games whose moves are linear arithmetic.

use foregone_laws::NoLaw;
use foregone_laws::linear::{self, Role};
use foregone_rules::{Board, Endless, Error, Game, Int, Kind, Position, Query, Result, Type, Value, Var, Variable};
use foregone_search::{Measure, Request, Solution};

use super::{Finder, Finding, Law, Method, SharedLaw};
use crate::{Basis, Region, Summary};

pub(super) const FINDER: Finder =
    Finder { name: "a law of linear arithmetic", basis: Basis::Proof, by_length: true, suits, find };

fn suits(game: &Game, measure: Measure) -> bool {
    let program = &game.program;
    let is_numeric = |ty: &Type| !ty.mentions(&Type::Str) && !matches!(ty, Type::Set(_));
    (measure == Measure::Outcome || measure == Measure::Grundy && program.has_grundy_values())
        && !(program.is_scoring() || program.splits() || matches!(program.endless, Endless::After(..)))
        && program.position.iter().all(|variable| is_numeric(&variable.ty))
}

fn find(game: &Game, measure: Measure, sample: &Position) -> Finding {
    let mut query = Query::new(&game.program);
    for ((_, variable), value) in game.program.variables().zip(game.givens.iter().chain(&sample.board.parts()[0])) {
        query.set(&variable.name, value.clone())?;
    }
    let find = if measure == Measure::Grundy { linear::Law::find_grundy } else { linear::Law::find };
    match find(&query, &game.budget) {
        Ok(law) => Ok(Some(Box::new(law))),
        Err(NoLaw::NotFound) => Ok(None),
        Err(NoLaw::Declined(reason)) => Err(Error::invalid(reason)),
        Err(NoLaw::Stopped(stop)) => Err(stop.into()),
    }
}

/// What the law cannot work out is left to the other engines.
fn covered<T>(result: Result<T, NoLaw>) -> Result<Option<T>> {
    match result {
        Err(NoLaw::Stopped(stop)) => Err(stop.into()),
        result => Ok(result.ok()),
    }
}

impl Law for linear::Law {
    fn method(&self, _: &Game) -> Method {
        let (states, numeration) = (self.automaton().states(), self.automaton().numeration());
        Method {
            name: format!("a proved law, an automaton of {states} states that reads numbers in {numeration}"),
            reason: "the moves are linear arithmetic, so a pattern can be proved for every size".to_owned(),
            tried: Vec::new(),
        }
    }

    fn solve(&mut self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        self.answer(game, position, request)
    }

    fn shared(&self) -> Option<&dyn SharedLaw> {
        Some(self)
    }

    fn summary(&mut self, game: &Game, region: &Region, measure: Measure) -> Result<Option<Summary>> {
        let corner = region.corner(game);
        let (Some(Position { board: Board::Single(values), mover }), Measure::Outcome) = (corner, measure) else {
            return Ok(None);
        };
        // A default that follows an axis makes the region something other than a box.
        let is_set = |var| region.query.get(var).is_some() || region.axes().iter().any(|axis| axis.var == var);
        let is_fixed = |(index, variable): (usize, &Variable)| {
            is_set(Var::Position(index)) || variable.default.as_ref().is_some_and(|e| !game.program.reads_position(e))
        };
        let flat = game.program.position.iter().all(|variable| variable.ty.is_integer() || variable.ty == Type::Bool);
        if !flat || !game.program.position.iter().enumerate().all(is_fixed) {
            return Ok(None);
        }
        let mut ranges = Vec::new();
        for slot in &self.model().slots {
            let Role::Value(read) = &slot.role else { continue };
            let axis = region.axes().iter().find(|axis| read.kind == Kind::Var(axis.var));
            ranges.push(match (axis, game.eval(read, &values)?) {
                (Some(axis), _) => axis.lo.clone()..=axis.hi.clone(),
                (None, Value::Int(n)) => n.clone()..=n,
                (None, truth) => Int::from(truth.bool())..=Int::from(truth.bool()),
            });
        }
        let outcomes = covered(self.count(&ranges, mover, &game.budget))?;
        Ok(outcomes.map(|outcomes| Summary { positions: outcomes.iter().sum(), outcomes, ..Summary::empty(measure) }))
    }
}

impl SharedLaw for linear::Law {
    fn answer(&self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        let wants_grundy = request.grundy && game.program.has_grundy_values();
        let grundy = wants_grundy.then(|| self.grundy(game, position)).flatten();
        if request.length || wants_grundy && grundy.is_none() {
            return Ok(None);
        }
        let found = covered(self.best_moves(game, position, request.moves))?.flatten();
        Ok(found.map(|(outcome, moves)| Solution { outcome, score: None, grundy, length: None, moves }))
    }
}
