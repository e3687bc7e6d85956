//! The language, tested through the public interface.

mod docs;
mod errors;
mod expressions;
mod files;
mod folding;
mod gallery;
mod limits;
mod octal;
mod play;
mod printing;
mod queries;
mod shared;

use foregone_rules::{Budget, Game, Program, Query, Result, Value};
use foregone_testkit::Case;

/// Rules with nothing wrong and nothing special.
const TAKE: &str = "position n: nat\nmove take(k in 1..3): n -= k\n";

/// The value of `expression`, which may call the functions in `defs`.
fn evaluate(defs: &str, expression: &str) -> Result<Value> {
    let program = Program::parse("test.game", &format!("def value() = {expression}\n{defs}\n{TAKE}"))?;
    Query::new(&program).game(&Budget::default())?.eval(&program.functions[0].body, &[])
}

/// Each move of the queried position, as `take(k = 1): n = 4`.
fn try_moves(rules: &str, values: &str) -> Result<Vec<String>> {
    let (game, start) = Case::new(rules, values).load()?;
    let Game { program, .. } = &game;
    let steps = game.steps(&start)?.into_iter();
    Ok(steps
        .map(|step| format!("{}: {}", program.show_move(step.rule, &step.args), program.show_board(&step.to.board)))
        .collect())
}

#[track_caller]
fn moves(rules: &str, values: &str) -> Vec<String> {
    try_moves(rules, values).unwrap_or_else(|error| panic!("{error}"))
}

/// The one-line message of the error that `result` must be.
#[track_caller]
fn message<T>(result: Result<T>) -> String {
    let Err(error) = result else { panic!("there is no error") };
    error.diagnostic().map_or_else(|| error.to_string(), |diagnostic| diagnostic.message.clone())
}
