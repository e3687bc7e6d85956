//! A rough count of the positions that a search could meet. It orders the engines, and never decides an answer.

use foregone_rules::{Board, Game, Value};

/// How many values are no larger than this one.
fn size(value: &Value) -> f64 {
    match value {
        Value::Int(n) => value.to_i64().map_or_else(|| n.to_f64().value(), |small| small as f64).abs() + 1.0,
        Value::Bool(_) => 2.0,
        Value::Str(_) | Value::Set(_) => (value.length() as f64).exp2(),
        // A long list has passed every threshold well before its end.
        Value::List(items) => items.iter().take(1 << 10).map(size).product::<f64>() * (items.len() + 1) as f64,
        Value::Tuple(items) => items.iter().map(size).product(),
    }
}

/// The size of the box below a board. The parts of a sum are searched one by one.
pub(crate) fn board_size(board: &Board) -> f64 {
    board.parts().iter().map(|values| values.iter().map(size).product()).fold(1.0, f64::max)
}

/// The same, allowing for play that counts up to a given.
pub(super) fn search_size(game: &Game, board: &Board) -> f64 {
    game.givens.iter().filter(|given| matches!(given, Value::Int(_))).map(size).fold(board_size(board), f64::max)
}
