//! The starts that one law speaks of.

use std::sync::Arc;

use dashu_int::ops::Abs;
use foregone_rules::{
    Board, Budget, Builtin, Expr, Game, Int, Kind, Player, Position, Program, Query, Result, Type, Value, Var,
};
use itertools::Itertools;

use super::lift::{expressions_of_play, lifted, literals, with_literals_folded};

/// Constants up to this size show their effect in any table.
const SMALL: i64 = 12;

/// What a family should cover.
#[derive(Clone)]
pub(crate) struct Scope {
    /// The variables with a value here keep it. The others take their defaults, or are free if they have none.
    pub query: Query,
    /// Variables that are free although they have a default.
    pub free: Vec<Var>,
    /// Whether the rules' large constants are free too.
    pub frees_constants: bool,
    /// The one length of every free list, if there is only one.
    pub length: Option<usize>,
    /// Letters that strings should be drawn from, besides those in the rules.
    pub letters: Vec<char>,
}

impl Scope {
    /// The starts that `query` leaves open. If defaults leave none, they are taken for examples and set free.
    pub fn of(query: &Query) -> Self {
        let program = query.program();
        let open = || program.variables().filter(|(var, _)| query.get(*var).is_none());
        let is_example = |default: &Expr| program.reads(default).is_empty();
        let examples = open().filter(|(_, v)| v.default.as_ref().is_some_and(is_example)).map(|(var, _)| var);
        let free = if open().all(|(_, variable)| variable.default.is_some()) { examples.collect() } else { Vec::new() };
        Self { query: query.clone(), free, frees_constants: false, length: None, letters: Vec::new() }
    }
}

/// What a variable of a family stands for in the rules as they were written.
#[derive(Clone)]
enum Origin {
    Variable(Var),
    Constant(Int),
}

/// How a variable of a family gets its value.
#[derive(Clone)]
enum Role {
    Free,
    Fixed(Value),
    Default(Expr),
}

/// A set of starts, each described by a row: a value for each of the first position variables of [`Family::game`].
///
/// A row has all of them, unless the start is a sum that `start split` builds from the givens.
#[derive(Clone)]
pub(crate) struct Family {
    /// The rules, with whatever varies [lifted] into the position.
    pub game: Game,
    pub scope: Scope,
    columns: Vec<(Origin, Role)>,
    /// The givens of the original rules that keep one value.
    kept: Vec<usize>,
    /// The sizes of the numbers in the rules and the fixed values, ascending.
    pub constants: Vec<i64>,
    /// The strings in the rules.
    pub strings: Vec<String>,
}

impl Family {
    /// The family of `scope`, unless nothing in it varies.
    pub fn new(scope: &Scope, budget: &Budget) -> Result<Option<Self>> {
        let (query, original) = (&scope.query, scope.query.program());
        let is_free =
            |var, default: &Option<Expr>| query.get(var).is_none() && (default.is_none() || scope.free.contains(&var));
        let (mut freed, mut kept) = (Vec::new(), Vec::new());
        for (index, given) in original.givens.iter().enumerate() {
            let follows = |default| freed.iter().any(|&earlier| original.reads(default).contains(&Var::Given(earlier)));
            let derived = query.get(Var::Given(index)).is_none() && given.default.as_ref().is_some_and(follows);
            if derived || is_free(Var::Given(index), &given.default) { freed.push(index) } else { kept.push(index) }
        }
        let written =
            with_literals_folded(&Game { program: original.clone(), givens: [].into(), budget: budget.clone() });
        let large = if scope.frees_constants { large_constants(&written) } else { Vec::new() };
        let Some(program) = lifted(&written, &freed, &large).map(Arc::new) else { return Ok(None) };

        let begins_as_sum = original.start.is_some()
            && !query.sets_position()
            && !scope.free.iter().any(|var| matches!(var, Var::Position(_)));
        let own = (0..original.position.len()).filter(|_| !begins_as_sum).map(Var::Position).map(Origin::Variable);
        let origins = freed.iter().map(|&index| Origin::Variable(Var::Given(index)));
        let origins = origins.chain(large.into_iter().map(Origin::Constant)).chain(own);
        let role = |origin: &Origin, default: &Option<Expr>| match (origin, default) {
            (Origin::Variable(var), _) if let Some(value) = query.get(*var) => Role::Fixed(value.clone()),
            (Origin::Variable(var), Some(expr)) if !is_free(*var, default) => Role::Default(expr.clone()),
            _ => Role::Free,
        };
        let columns = origins.zip(&program.position).map(|(origin, v)| (origin.clone(), role(&origin, &v.default)));
        let columns = columns.collect_vec();

        let mut fixed = Query::new(&program);
        for (&index, given) in kept.iter().zip(&program.givens) {
            query.get(Var::Given(index)).map(|value| fixed.set(&given.name, value.clone())).transpose()?;
        }
        let game = fixed.game(budget)?;
        let mut exprs = expressions_of_play(&game.specialised().program);
        exprs.extend(columns.iter().filter_map(|(_, role)| match role {
            Role::Free => None,
            Role::Fixed(value) => Some(Expr::new(Kind::Const(value.clone()), Type::Never)),
            Role::Default(expr) => Some(game.folded(expr)),
        }));
        let constants = exprs.iter().flat_map(literals).filter_map(size_of_number).sorted().dedup().collect();
        let texts = exprs.iter().chain(&program.assumes).flat_map(literals).map(Value::letters);
        let strings = texts.filter(|letters| !letters.is_empty()).map(String::from_iter).unique().collect();
        let family = Self { game, scope: scope.clone(), columns, kept, constants, strings };
        Ok(Some(family).filter(|family| family.free().next().is_some()))
    }

    /// The rules of [`Family::game`].
    pub fn program(&self) -> &Program {
        &self.game.program
    }

    /// How many values a row has.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Where the free variables stand in a row.
    pub fn free(&self) -> impl Iterator<Item = usize> + '_ {
        self.columns.iter().positions(|(_, role)| matches!(role, Role::Free))
    }

    /// The types of the free variables.
    pub fn free_types(&self) -> impl Iterator<Item = &Type> {
        self.free().map(|column| &self.program().position[column].ty)
    }

    /// The values of the free variables in `row`.
    pub fn free_values(&self, row: &[Value]) -> Vec<Value> {
        self.free().map(|column| row[column].clone()).collect()
    }

    /// The constant of the rules that a column stands for, if any.
    pub fn constant_at(&self, column: usize) -> Option<&Int> {
        if let Some((Origin::Constant(n), _)) = self.columns.get(column) { Some(n) } else { None }
    }

    /// Whether any constant of the rules is larger than every table shows.
    pub fn has_large_constants(&self) -> bool {
        self.constants.last().is_some_and(|&largest| largest > SMALL)
    }

    /// The largest constant that the rules compare with a length.
    pub fn longest_mentioned(&self) -> i64 {
        let exprs = expressions_of_play(&self.game.specialised().program);
        let is_length = |expr: &Expr| matches!(expr.kind, Kind::Builtin(Builtin::Len, _));
        let comparisons = exprs.iter().flat_map(Expr::walk).filter(|expr| {
            matches!(expr.kind, Kind::Compare(..)) && expr.walk().any(is_length)
                || matches!(expr.kind, Kind::Builtin(Builtin::Slice, _))
        });
        comparisons.flat_map(literals).filter_map(size_of_number).max().unwrap_or(0)
    }

    /// The row with these `free` values, if it is a start.
    pub fn row(&self, free: &[Value]) -> Option<Vec<Value>> {
        self.row_within(&self.game, free)
    }

    /// The same, evaluated by `game`: the family's, with another budget.
    fn row_within(&self, game: &Game, free: &[Value]) -> Option<Vec<Value>> {
        let (mut row, mut free) = (Vec::with_capacity(self.width()), free.iter());
        for (_, role) in &self.columns {
            row.push(match role {
                Role::Free => free.next()?.clone(),
                Role::Fixed(value) => value.clone(),
                Role::Default(expr) => game.eval(expr, &row).ok()?,
            });
        }
        let fits = |value: &Value| !matches!(value, Value::List(items) if Some(items.len()) != self.scope.length);
        let typed = row.iter().zip(&self.program().position).all(|(value, variable)| value.has_type(&variable.ty));
        if !typed || self.scope.length.is_some() && !self.free().all(|column| fits(&row[column])) {
            return None;
        }
        self.board(game, &row)?.parts().iter().all(|part| game.is_start(part).unwrap_or(false)).then_some(row)
    }

    /// Whether a start is a sum that the givens describe.
    pub fn begins_as_sum(&self) -> bool {
        self.width() < self.program().position.len()
    }

    /// The position of [`Family::game`] that `row` describes.
    pub fn start(&self, row: &[Value]) -> Option<Position> {
        Some(Position { board: self.board(&self.game, row)?, mover: self.mover() })
    }

    fn board(&self, game: &Game, row: &[Value]) -> Option<Board> {
        Some(match self.program().start.as_ref().filter(|_| self.begins_as_sum()) {
            Some(parts) => {
                Board::Sum(game.eval(parts, row).ok()?.items().iter().map(|part| part.items().to_vec()).collect())
            }
            None => Board::Single(row.to_vec()),
        })
    }

    /// Who moves first.
    pub fn mover(&self) -> Player {
        self.scope.query.mover()
    }

    /// The row for `values` of the original `game`, whether or not it is a start, if the fixed givens agree.
    pub fn row_of(&self, game: &Game, values: &[Value]) -> Option<Vec<Value>> {
        let agrees = self.kept.iter().map(|&index| &game.givens[index]).eq(self.game.givens.iter());
        let value = |(origin, _): &(Origin, Role)| match origin {
            Origin::Variable(Var::Given(index)) => game.givens.get(*index).cloned(),
            Origin::Variable(Var::Position(index)) => values.get(*index).cloned(),
            Origin::Variable(Var::Local(_)) => None,
            Origin::Constant(n) => Some(n.clone().into()),
        };
        self.columns.iter().map(value).collect::<Option<_>>().filter(|_| agrees)
    }

    /// Whether `row` is one of the family's starts, going by `game`: the family's, with any budget.
    pub fn includes(&self, game: &Game, row: &[Value]) -> bool {
        self.row_within(game, &self.free_values(row)).is_some_and(|start| start == row)
    }

    /// The query of the original rules that `row` answers.
    pub fn query(&self, row: &[Value]) -> Result<Query> {
        let mut query = self.scope.query.clone();
        for column in self.free().filter(|&column| self.constant_at(column).is_none()) {
            query.set(&self.program().position[column].name, row[column].clone())?;
        }
        Ok(query)
    }

    /// How many numbers describe a start, if numbers are all that varies.
    pub fn dimensions(&self) -> Option<usize> {
        let count = |ty: &Type| match ty {
            Type::List(element) if element.is_integer() => self.scope.length,
            _ => ty.is_integer().then_some(1),
        };
        self.free_types().map(count).sum()
    }

    /// How the first of those numbers is written.
    pub fn number_name(&self) -> String {
        let first = self.free().next().map(|column| &self.program().position[column]);
        first.map_or_else(String::new, |first| first.name.clone() + if first.ty.is_integer() { "" } else { "[0]" })
    }

    /// The row at a point with that many coordinates, if it is a start.
    pub fn row_at(&self, point: &[u64]) -> Option<Vec<Value>> {
        let mut numbers = point.iter().copied();
        let mut value = |ty: &Type| match ty {
            Type::List(_) => Some(Value::list(numbers.by_ref().take(self.scope.length?))),
            _ => numbers.next().map(Value::from),
        };
        self.row(&self.free_types().map(&mut value).collect::<Option<Vec<_>>>()?)
    }

    /// The coordinates of `row`.
    pub fn point<'a>(&'a self, row: &'a [Value]) -> impl Iterator<Item = &'a Int> {
        let numbers =
            |value: &'a Value| if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
        self.free().flat_map(move |column| numbers(&row[column])).map(Value::int)
    }
}

fn size_of_number(value: &Value) -> Option<i64> {
    if let Value::Int(n) = value { Some(i64::try_from(n.abs()).unwrap_or(i64::MAX)) } else { None }
}

fn large_constants(program: &Program) -> Vec<Int> {
    let exprs = expressions_of_play(program);
    let numbers = exprs.iter().flat_map(literals).filter(|value| matches!(value, Value::Int(n) if *n > SMALL.into()));
    numbers.map(|value| value.int().clone()).sorted().dedup().collect()
}
