//! Boxes of starting positions.

use std::ops::RangeInclusive;

use foregone_rules::{Budget, Error, Game, Int, Position, Query, Result, Type, Value, Var, limits};
use foregone_search as search;

use crate::words;

/// An integer variable that runs through a range. It may be a given or a position variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The variable.
    pub var: Var,
    /// The first value.
    pub lo: Int,
    /// The last value, which is not less than the first.
    pub hi: Int,
}

impl Axis {
    /// How many values it takes, or `u64::MAX` if more.
    pub fn count(&self) -> u64 {
        u64::try_from(&self.hi - &self.lo + 1).unwrap_or(u64::MAX)
    }
}

/// A box of starting positions.
#[derive(Clone, Debug)]
pub struct Region {
    /// The mover, and values for the variables that are not axes. Defaults fill in the rest, cell by cell.
    pub query: Query,
    axes: Vec<Axis>,
}

impl Region {
    /// The region of one position.
    pub fn new(query: Query) -> Self {
        Self { query, axes: Vec::new() }
    }

    /// This region with the integer variable `name` running through `range`.
    pub fn with(mut self, name: &str, range: RangeInclusive<impl Into<Int>>) -> Result<Self> {
        let (lo, hi) = range.into_inner();
        self.add_axis(name, lo.into(), hi.into()).map(|()| self)
    }

    /// Reads `LO..HI` as an axis if `name` is an integer, and anything else as its value.
    pub fn set_text(&mut self, name: &str, text: &str, budget: &Budget) -> Result<()> {
        match words::split_outside_brackets(text, |rest| rest.starts_with("..").then_some(2))[..] {
            [lo, hi] if self.query.type_of(name)?.is_integer() => {
                let bound = |text: &str| Value::parse(name, text.trim(), &Type::Int, budget);
                self.add_axis(name, bound(lo)?.int().clone(), bound(hi)?.int().clone())
            }
            _ => self.query.set_text(name, text, budget),
        }
    }

    /// Lets the position variables that still need a value run from 0, if one or two integers do.
    pub fn add_missing_axes(&mut self) {
        let program = self.query.program();
        let is_set = |var| self.query.get(var).is_some() || self.axes.iter().any(|axis| axis.var == var);
        let missing: Vec<_> = program.variables().filter(|(var, v)| v.default.is_none() && !is_set(*var)).collect();
        let plain = missing.iter().all(|(var, variable)| matches!(var, Var::Position(_)) && variable.ty.is_integer());
        let hi = match missing.len() + self.axes.len() {
            1 => 99,
            2 => 29,
            _ => return,
        };
        if plain && program.start.is_none() {
            let axes: Vec<_> = missing.iter().map(|&(var, _)| Axis { var, lo: Int::ZERO, hi: hi.into() }).collect();
            self.axes.extend(axes);
        }
    }

    /// The variables that vary, in the order that they were added.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// How many cells the box has, or `u64::MAX` if more.
    pub fn count(&self) -> u64 {
        self.axes.iter().map(Axis::count).fold(1, u64::saturating_mul)
    }

    /// The value of each axis at the cell with this index, in row-major order.
    pub fn point(&self, mut index: u64) -> Vec<Value> {
        let mut point = vec![Value::Bool(false); self.axes.len()];
        for (axis, value) in self.axes.iter().zip(&mut point).rev() {
            let count = axis.count();
            *value = Value::Int(&axis.lo + index % count);
            index /= count;
        }
        point
    }

    /// The [point](Region::point) of each cell in turn, without a division.
    pub(crate) fn points(&self) -> impl Iterator<Item = Vec<Value>> {
        std::iter::successors((self.count() > 0).then(|| self.point(0)), |point| {
            let mut next = point.clone();
            for (axis, value) in self.axes.iter().zip(&mut next).rev() {
                if *value.int() < axis.hi {
                    *value = Value::Int(value.int() + 1_u8);
                    return Some(next);
                }
                *value = Value::Int(axis.lo.clone());
            }
            None
        })
    }

    pub(crate) fn name(&self, axis: &Axis) -> &str {
        self.query.program().name(axis.var)
    }

    fn add_axis(&mut self, name: &str, lo: Int, hi: Int) -> Result<()> {
        let (var, variable) = self.query.program().variable(name)?;
        if !variable.ty.is_integer() {
            return Err(Error::invalid(format!("`{name}` is a `{}`, and only integers have ranges", variable.ty)));
        }
        if lo > hi {
            return Err(Error::invalid(format!("the range of `{name}` is empty")).help("put the smaller bound first"));
        }
        self.axes.retain(|axis| axis.var != var);
        self.axes.push(Axis { var, lo, hi });
        Ok(())
    }

    /// The index of each cell in which only the `chosen` axes have left their first value, in row-major order.
    pub(super) fn offsets(&self, chosen: fn(Var) -> bool) -> impl Iterator<Item = u64> + use<> {
        let (mut moving, mut stride) = (Vec::new(), 1_u64);
        for axis in self.axes.iter().rev() {
            moving.extend(chosen(axis.var).then_some((axis.count(), stride)));
            stride = stride.saturating_mul(axis.count());
        }
        (0..moving.iter().map(|&(count, _)| count).fold(1, u64::saturating_mul)).map(move |mut index| {
            let place = |&(count, stride): &(u64, u64)| {
                let digit = index % count;
                index /= count;
                digit.saturating_mul(stride)
            };
            moving.iter().map(place).fold(0, u64::saturating_add)
        })
    }

    /// For each set of givens, the part of the region that has them, and the index of its first cell.
    pub(super) fn slices(&self) -> impl Iterator<Item = (Result<Region>, u64)> {
        let is_given = |var| matches!(var, Var::Given(_));
        let (givens, axes): (Vec<_>, Vec<_>) = self.axes.iter().cloned().partition(|axis| is_given(axis.var));
        let givens = Region { query: self.query.clone(), axes: givens };
        (0..).zip(self.offsets(is_given)).map(move |(index, first)| {
            (givens.query_at(&givens.point(index)).map(|query| Region { query, axes: axes.clone() }), first)
        })
    }

    fn query_at(&self, point: &[Value]) -> Result<Query> {
        let mut named = self.axes.iter().zip(point);
        named.try_fold(self.query.clone(), |query, (axis, value)| query.with(self.name(axis), value.clone()))
    }

    /// The start where the axes, all position variables, have the values `point`, unless the rules exclude it.
    pub(crate) fn position(&self, game: &Game, point: &[Value]) -> Result<Option<Position>> {
        if point.is_empty() && game.program.start.is_some() && !self.query.sets_position() {
            return game.start(&self.query).map(Some);
        }
        let values = self.values(game, point)?;
        Ok(game.is_start(&values)?.then(|| Position { mover: self.query.mover(), ..Position::new(values) }))
    }

    /// The position with every axis as far from 0 as it goes. It shows the region's size, and need not exist.
    pub(crate) fn corner(&self, game: &Game) -> Option<Position> {
        if self.axes.is_empty() {
            return self.position(game, &[]).ok()?;
        }
        let farthest = |axis: &Axis| Value::Int(if -&axis.lo > axis.hi { axis.lo.clone() } else { axis.hi.clone() });
        let values = self.values(game, &self.axes.iter().map(farthest).collect::<Vec<_>>()).ok()?;
        Some(Position { mover: self.query.mover(), ..Position::new(values) })
    }

    fn values(&self, game: &Game, point: &[Value]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(game.program.position.len());
        for (index, variable) in game.program.position.iter().enumerate() {
            let var = Var::Position(index);
            let on_axis = self.axes.iter().position(|axis| axis.var == var).map(|axis| &point[axis]);
            values.push(match on_axis.or(self.query.get(var)) {
                Some(value) => value.clone(),
                None => game.eval(variable.default.as_ref().ok_or_else(|| variable.missing())?, &values)?,
            });
        }
        Ok(values)
    }

    /// The position axes, as search takes them.
    pub(crate) fn searchable(&self) -> Result<search::Region> {
        let narrow = |bound: &Int| i64::try_from(bound).map_err(|_| limits::overflow());
        let mut axes = Vec::new();
        for axis in &self.axes {
            if let Var::Position(variable) = axis.var {
                axes.push(search::Axis { variable, lo: narrow(&axis.lo)?, hi: narrow(&axis.hi)? });
            }
        }
        Ok(search::Region { query: self.query.clone(), axes })
    }
}
