//! The fields in which a user gives a game's variables their values.

use std::{collections::BTreeMap, sync::Arc};

use foregone_solver::{
    Position, Program, Query, Result, Value,
    rules::{Board, Budget, Type, Var, Variable},
};
use maud::{Markup, html};

/// An expression for some of the variables, by name.
pub(crate) type Values = BTreeMap<String, String>;

/// Small numbers for variables that have no value, so that new rules show something at once.
const SAMPLES: [i64; 4] = [14, 9, 5, 7];

/// The variables that make up a start. Under `start split`, the givens do.
pub(super) fn inputs(program: &Program) -> impl Iterator<Item = (Var, &Variable)> {
    program.variables().filter(|(var, _)| program.start.is_none() || matches!(var, Var::Given(_)))
}

fn sample(var: Var, variable: &Variable) -> Option<Value> {
    match (&variable.ty, var) {
        _ if variable.default.is_some() => None,
        (ty, Var::Position(index)) if ty.is_integer() => Some(SAMPLES[index % SAMPLES.len()].into()),
        (ty, Var::Given(index)) if ty.is_integer() => Some(SAMPLES[(index + 2) % SAMPLES.len()].into()),
        (Type::List(element), _) if element.is_integer() => Some(Value::list([3_i64, 4, 5].map(Value::from))),
        (Type::Set(element), _) if element.is_integer() => Some(Value::set([1_i64, 3, 4].map(Value::from))),
        (Type::Bool, _) => Some(Value::Bool(false)),
        _ => None,
    }
}

/// What the fields say. They may be left over from other rules, so names that these rules lack are ignored.
pub(super) fn typed(program: &Arc<Program>, values: &Values, budget: &Budget) -> Result<Query> {
    let mut query = Query::new(program);
    let names = inputs(program).map(|(_, variable)| &*variable.name).chain(program.players.as_ref().map(|_| "mover"));
    for name in names {
        if let Some(text) = values.get(name).map(|text| text.trim()).filter(|text| !text.is_empty()) {
            query.set_text(name, text, budget)?;
        }
    }
    Ok(query)
}

/// What the fields say of the givens alone.
pub(super) fn givens(program: &Arc<Program>, values: &Values, budget: &Budget) -> Result<Query> {
    let mut values = values.clone();
    values.retain(|name, _| program.givens.iter().any(|given| given.name == *name));
    typed(program, &values, budget)
}

/// The query with a sample for each variable that still needs a value.
pub(super) fn filled(mut query: Query) -> Result<Query> {
    for (var, variable) in inputs(&query.program().clone()) {
        if let Some(value) = sample(var, variable).filter(|_| query.get(var).is_none()) {
            query.set(&variable.name, value)?;
        }
    }
    Ok(query)
}

/// The query that asks about `position`, or `start` itself if no query can.
pub(super) fn at(start: &Query, position: &Position) -> Query {
    let (program, Board::Single(values)) = (start.program(), &position.board) else { return start.clone() };
    let mover = program.players.iter().map(|names| ("mover", names[position.mover as usize].as_str().into()));
    let mut changes = program.position.iter().map(|variable| &*variable.name).zip(values.iter().cloned()).chain(mover);
    changes.try_fold(start.clone(), |query, (name, value)| query.with(name, value)).unwrap_or_else(|_| start.clone())
}

/// The fields' texts for a query.
pub(crate) fn values_of(query: &Query) -> Values {
    let program = query.program();
    let values =
        inputs(program).filter_map(|(var, variable)| Some((variable.name.clone(), query.get(var)?.to_string())));
    let mover = program.players.iter().map(|names| ("mover".to_owned(), names[query.mover() as usize].clone()));
    values.chain(mover).collect()
}

/// A field for each variable. An empty one shows what will be used.
pub(crate) fn fields(program: &Program, values: &Values) -> Markup {
    html! {
        @for (var, variable) in inputs(program) {
            @let default = variable.default.as_ref().map(|default| program.source.slice(default.span).to_owned());
            @let fallback = default.or_else(|| Some(sample(var, variable)?.to_string()));
            label.field.wide[!variable.ty.is_integer()] {
                span { (variable.name) }
                input name=(variable.name) value=[values.get(&variable.name)] autocomplete="off" spellcheck="false"
                    autocapitalize="off" placeholder=(fallback.unwrap_or_else(|| variable.ty.to_string()));
            }
        }
        @if let Some(names) = &program.players {
            label.field {
                span { "mover" }
                select name="mover" {
                    @for name in names { option selected[values.get("mover") == Some(name)] { (name) } }
                }
            }
        }
    }
}
