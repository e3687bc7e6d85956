//! Which families to study, to answer for one position.

use foregone_rules::{Board, Expr, Game, Position, Query, Result, Type, Value, Var};
use itertools::Itertools;

use super::data::{Family, Scope, Size};

/// A number up to this size may stay fixed while much larger ones vary.
const SMALL: i64 = 12;
/// No table goes far enough beyond a larger constant to show what it does.
const UNREACHABLE: i64 = 20_000;
/// Lists up to this length are also studied at just that length.
const SHORT: usize = 4;

/// The families that have a start like `position`, the most promising first.
///
/// With `by_parts`, a sum is not such a start but each of its parts is.
pub(super) fn around(game: &Game, position: &Position, by_parts: bool) -> Result<Vec<Scope>> {
    let program = &game.program;
    let is_default = |default: &Option<Expr>, value: &Value, earlier: &[Value]| {
        default.as_ref().is_some_and(|default| game.eval(default, earlier).ok().as_ref() == Some(value))
    };
    let mut base = Scope::of(&Query::new(program));
    base.free.clear();
    if let Some(players) = &program.players {
        base.query.set("mover", players[position.mover as usize].as_str().into())?;
    }
    let parts = if by_parts || matches!(position.board, Board::Single(_)) { position.board.parts() } else { &[] };
    let mut varying = Vec::new();
    for (index, variable) in program.position.iter().enumerate() {
        if !parts.iter().all(|values| is_default(&variable.default, &values[index], &values[..index])) {
            base.free.push(Var::Position(index));
            varying.push((variable, &parts[0][index]));
        }
    }
    if base.free.is_empty() && program.givens.is_empty() {
        base.free = Scope::of(&base.query).free;
    }
    let everything = game.givens.iter().chain(parts.iter().flatten());
    base.letters = everything.flat_map(|value| value.letters().iter().take(1_000).copied()).unique().collect();

    let (mut fixed, mut free) = (base.clone(), Scope { frees_constants: true, ..base });
    for (index, (given, value)) in program.givens.iter().zip(game.givens.iter()).enumerate() {
        let derived = given.default.as_ref().is_some_and(|default| !program.reads(default).is_empty());
        if derived && is_default(&given.default, value, &[]) {
            continue;
        }
        fixed.query.set(&given.name, value.clone())?;
        let drawable = |ty: &Type| ty.is_integer() || *ty == Type::Str;
        if drawable(&given.ty) || given.ty.element().is_some_and(Type::is_integer) {
            free.free.push(Var::Given(index));
        } else {
            free.query.set(&given.name, value.clone())?;
        }
    }

    let mut narrower = Vec::new();
    let mut lengths =
        varying.iter().filter(|(variable, _)| matches!(variable.ty, Type::List(_))).map(|(_, list)| list.length());
    if let Some(length) = lengths.all_equal_value().ok().filter(|length| (1..=SHORT).contains(length)) {
        narrower.push(Scope { length: Some(length), ..fixed.clone() });
    }
    let is_small = |value: &Value| Size::of([value]).magnitude <= SMALL && value.length() <= SHORT;
    let small = varying.iter().filter(|(_, value)| is_small(value)).collect_vec();
    if !small.is_empty() && small.len() < varying.len() && !by_parts {
        let query =
            small.iter().try_fold(fixed.query.clone(), |query, (v, value)| query.with(&v.name, Value::clone(value)))?;
        narrower.push(Scope { query, ..fixed.clone() });
    }

    let Some(family) = Family::new(&fixed, &game.budget)? else { return Ok(vec![free]) };
    let frees_more = free.free.len() > fixed.free.len() || family.has_large_constants();
    Ok(match family.constants.last() {
        Some(&largest) if largest > UNREACHABLE => vec![free],
        Some(&largest) if largest > SMALL => [vec![free, fixed], narrower].concat(),
        _ => [fixed].into_iter().chain(frees_more.then_some(free)).chain(narrower).collect(),
    })
}
