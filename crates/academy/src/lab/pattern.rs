//! Which positions a table shows, and their values.
//!
//! Any one or two numbers of a start can vary, be they variables or members of a list. Cells are valued from the
//! smallest outwards, so a game that is too hard for a whole table still shows a corner of it.

use std::time::Duration;

use foregone_solver::{
    Answer, Cause, Error, Measure, Position, Query, Request, Result, Solver, Value,
    rules::{Board, Budget, Type, Var},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::values;

/// The widths that a table may have.
pub(super) const SIZES: [usize; 4] = [10, 20, 30, 60];
/// The name of the axis that lists what play can reach.
pub(super) const REACHABLE: &str = "reachable";
/// The name of no axis.
pub(super) const NONE: &str = "none";
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// How many members of one list are offered as axes.
const MEMBERS: usize = 6;

/// What the user chose. Whatever is missing or does not fit the rules has a default.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct View {
    across: String,
    down: String,
    size: String,
    measure: String,
}

/// A number of the start that can vary.
#[derive(Clone, PartialEq)]
pub(super) struct Knob {
    /// `p` or `heaps[1]`
    pub name: String,
    variable: String,
    /// The list that it stands in, and where.
    member: Option<(Value, usize)>,
    /// Its value now.
    now: Option<i64>,
}

pub(super) struct Plan {
    /// The position that the table is drawn around.
    pub base: Query,
    pub knobs: Vec<Knob>,
    /// With none, the cells are the positions that play can reach.
    pub axes: Vec<Knob>,
    pub size: usize,
    pub measures: Vec<(Measure, &'static str)>,
    pub measure: Measure,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Value(i64),
    /// The measure is not defined here.
    Undefined,
    /// The rules have no such start.
    Absent,
    /// The rules run into an error.
    Faulty,
}

/// Cells in rows of [`Plan::size`].
pub(super) struct Grid {
    pub cells: Vec<Cell>,
    /// What ended the work early, or else the first error that a cell met.
    pub trouble: Option<Error>,
}

impl Plan {
    pub fn new(base: Query, view: &View, solver: &mut Solver) -> Plan {
        let knobs = knobs(&base, solver);
        let named = |name: &str| knobs.iter().find(|knob| knob.name == name);
        // Where a position has sets or strings, its numbers are seldom sizes.
        let is_numeric = |ty: &Type| if let Type::List(element) = ty { element.is_integer() } else { ty.is_integer() };
        let has_sizes = base.program().position.iter().all(|variable| is_numeric(&variable.ty));
        let across = named(&view.across).or(knobs.first().filter(|_| has_sizes && view.across != REACHABLE));
        // Two givens at once would make a new game of every cell.
        let is_given = |knob: &Knob| base.program().givens.iter().any(|given| given.name == knob.variable);
        let usual = knobs.iter().find(|&knob| Some(knob) != across && !is_given(knob));
        let down = named(&view.down).filter(|&knob| Some(knob) != across).or(usual.filter(|_| view.down != NONE));
        let axes: Vec<Knob> = across.into_iter().chain(across.and(down)).cloned().collect();

        let program = base.program();
        let mut measures = vec![(Measure::Outcome, "Outcome"), (Measure::Length, "Length")];
        if program.is_scoring() {
            measures = vec![(Measure::Score, "Score"), (Measure::Outcome, "Outcome")];
        } else if program.players.is_none() {
            measures.insert(1, (Measure::Grundy, "Grundy value"));
        }
        let measure = measures.iter().find(|(_, name)| *name == view.measure).unwrap_or(&measures[0]).0;
        let size = view.size.parse().ok().filter(|size| SIZES.contains(size));
        Plan { size: size.unwrap_or(if axes.len() == 2 { 30 } else { 20 }), base, knobs, axes, measures, measure }
    }

    fn count(&self) -> usize {
        self.size * if self.axes.len() == 1 { self.size / 2 } else { self.size }
    }

    /// The index of the cell that the table is drawn around.
    pub fn here(&self) -> Option<usize> {
        let now = |knob: &Knob| usize::try_from(knob.now?).ok();
        match &self.axes[..] {
            [only] => now(only),
            [across, down] => now(down)?.checked_mul(self.size)?.checked_add(now(across).filter(|&x| x < self.size)?),
            _ => None,
        }
    }

    /// The query of a cell, and its position if play reaches it.
    pub fn cell(&self, index: usize, solver: &mut Solver) -> Result<(Query, Option<Position>)> {
        if !self.axes.is_empty() {
            return Ok((self.query(index)?, None));
        }
        let position = self.reachable(solver)?.into_iter().nth(index);
        let position = position.ok_or_else(|| foregone_solver::rules::Error::invalid("the table has no such cell"))?;
        Ok((values::at(&self.base, &position), Some(position)))
    }

    fn query(&self, index: usize) -> Result<Query> {
        let numbers = if self.axes.len() == 2 { [index % self.size, index / self.size] } else { [index, 0] };
        let mut query = self.base.clone();
        for (knob, number) in self.axes.iter().zip(numbers) {
            let mut value = Value::from(number);
            if let Some((list, place)) = &knob.member {
                let var = query.program().variable(&knob.variable)?.0;
                let mut items = query.get(var).unwrap_or(list).items().to_vec();
                items[*place] = value;
                value = Value::list(items);
            }
            query.set(&knob.variable, value)?;
        }
        Ok(query)
    }

    /// The positions nearest the start, in order of distance.
    fn reachable(&self, solver: &mut Solver) -> Result<Vec<Position>> {
        let game = solver.game(&self.base)?;
        let mut found = indexmap::IndexSet::from([game.start(&self.base)?]);
        let mut next = 0;
        while let Some(position) = found.get_index(next).cloned().filter(|_| found.len() < self.count()) {
            game.find_step(&position, |step| {
                found.insert(step.to.clone());
                Ok::<_, Error>(found.len() == self.count())
            })?;
            next += 1;
        }
        Ok(found.into_iter().collect())
    }

    pub fn fill(&self, solver: &mut Solver) -> Grid {
        let budget = solver.allowance().within(TIME_LIMIT);
        let reached = match self.axes.is_empty().then(|| self.reachable(solver)).transpose() {
            Ok(reached) => reached,
            Err(error) => return Grid { cells: Vec::new(), trouble: Some(error) },
        };
        let count = reached.as_ref().map_or(self.count(), Vec::len);
        let shell = |&index: &usize| if self.axes.len() == 2 { (index % self.size).max(index / self.size) } else { 0 };
        let mut grid = Grid { cells: vec![Cell::Absent; count], trouble: None };
        for index in (0..count).sorted_by_key(shell) {
            match self.value(index, reached.as_ref().map(|positions| &positions[index]), &budget, solver) {
                Ok(cell) => grid.cells[index] = cell,
                Err(error) if matches!(error.cause, Cause::Stopped(_)) => return Grid { trouble: Some(error), ..grid },
                Err(error) => {
                    grid.cells[index] = Cell::Faulty;
                    grid.trouble.get_or_insert(error);
                }
            }
        }
        grid
    }

    fn value(&self, index: usize, reached: Option<&Position>, budget: &Budget, solver: &mut Solver) -> Result<Cell> {
        budget.check().map_err(foregone_solver::rules::Error::from)?;
        let query = self.query(index)?;
        let position = match reached.map_or_else(|| Ok(solver.game(&query)?.start(&query)?), |known| Ok(known.clone()))
        {
            Ok(position) => position,
            Err(Error { cause: Cause::Invalid, .. }) if self.has_values() => return Ok(Cell::Absent),
            Err(error) => return Err(error),
        };
        let (grundy, length) = (self.measure == Measure::Grundy, self.measure == Measure::Length);
        let request = Request { grundy, length, moves: 0, played: 0 };
        let Answer { outcome, score, grundy, length, .. } =
            solver.solve_within(budget.clone(), &query, Some(&position), &request)?;
        let value = match self.measure {
            Measure::Outcome => Some(outcome as i64 - 1),
            Measure::Length => length.and_then(|length| length.try_into().ok()),
            Measure::Grundy => grundy.and_then(|grundy| grundy.try_into().ok()),
            Measure::Score => score.and_then(|score| score.try_into().ok()),
        };
        Ok(value.map_or(Cell::Undefined, Cell::Value))
    }

    fn has_values(&self) -> bool {
        values::inputs(self.base.program()).all(|(var, v)| v.default.is_some() || self.base.get(var).is_some())
    }
}

/// The numbers of a start, the likeliest axes first: what the user must supply comes before what has a default, and
/// positions come before givens.
fn knobs(base: &Query, solver: &mut Solver) -> Vec<Knob> {
    let game = solver.game(base).ok();
    let start = game.as_ref().and_then(|game| game.start(base).ok());
    let now = |var| match (base.get(var), var, &start) {
        (Some(value), ..) => Some(value.clone()),
        (None, Var::Given(index), _) => game.as_ref().map(|game| game.givens[index].clone()),
        (None, Var::Position(index), Some(Position { board: Board::Single(values), .. })) => {
            Some(values[index].clone())
        }
        _ => None,
    };
    let rank = |var, ty: &Type, has_default| (has_default && ty.is_integer(), matches!(var, Var::Given(_)));
    let variables = values::inputs(base.program()).sorted_by_key(|(var, v)| rank(*var, &v.ty, v.default.is_some()));
    let mut knobs = Vec::new();
    for (var, variable) in variables {
        let knob = |name, member, now| Knob { name, variable: variable.name.clone(), member, now };
        match (&variable.ty, now(var)) {
            (ty, now) if ty.is_integer() => knobs.push(knob(variable.name.clone(), None, now.and_then(|n| n.to_i64()))),
            (Type::List(_), _) if matches!(var, Var::Given(_)) && base.program().start.is_none() => {}
            (Type::List(element), Some(list)) if element.is_integer() => {
                for (place, item) in list.items().iter().take(MEMBERS).enumerate() {
                    knobs.push(knob(format!("{}[{place}]", variable.name), Some((list.clone(), place)), item.to_i64()));
                }
            }
            _ => {}
        }
    }
    knobs
}
