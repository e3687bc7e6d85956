//! A position as a drawing. It goes by the values' shapes alone: small numbers are stones, and strings are tiles.

use foregone_solver::{Position, Program, Value};
use maud::{Markup, html};

const STONES: i64 = 60;
const TILES: usize = 64;
const ROWS: usize = 12;

pub(super) fn board(program: &Program, position: &Position) -> Markup {
    let parts = position.board.parts();
    html! {
        .board {
            @if parts.is_empty() { p.muted { "Nothing is left." } }
            @if parts.len() > ROWS { code { (program.show_board(&position.board)) } } @else {
                @for (index, part) in parts.iter().enumerate() {
                    @for (variable, value) in program.position.iter().zip(part) {
                        @let place = if parts.len() > 1 { format!("{}: ", index + 1) } else { String::new() };
                        (rows(&(place + &variable.name), value))
                    }
                }
            }
        }
    }
}

fn stones(value: &Value) -> Option<i64> {
    value.to_i64().filter(|count| (0..=STONES).contains(count))
}

fn rows(name: &str, value: &Value) -> Markup {
    let is_row = |item: &Value| stones(item).is_some() || matches!(item, Value::Str(_));
    match value {
        Value::List(items) if (1..=ROWS).contains(&items.len()) && items.iter().all(is_row) => {
            html! { @for (index, item) in items.iter().enumerate() { (row(&format!("{name}[{index}]"), item)) } }
        }
        _ => row(name, value),
    }
}

fn row(name: &str, value: &Value) -> Markup {
    html! {
        span.name { (name) }
        @match (value, stones(value)) {
            (_, Some(count)) => span.stones { b { (count) } span { @for _ in 0..count { i {} } } },
            (Value::Str(letters), _) if (1..=TILES).contains(&letters.len()) => {
                span.tiles { @for letter in letters.iter() { span { (letter) } } }
            }
            (Value::List(items) | Value::Set(items), _) if (1..=TILES).contains(&items.len()) => {
                span.tiles { @for item in items.iter() { span { (item.abridged()) } } }
            }
            (Value::Int(number), _) => b.number { (number) },
            _ => code { (value.abridged()) },
        }
    }
}
