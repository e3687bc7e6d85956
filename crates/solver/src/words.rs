//! Numbers, moves and positions in words for people.

use std::fmt::Display;

use foregone_rules::{Board, Program, Step, Value, Var};
use foregone_search::{Cell, Measure};
use itertools::Itertools;

/// A count with its thousands set apart: `1,234,567`.
pub fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let sign = usize::from(digits.starts_with('-'));
    let mut text = digits.clone();
    for at in (sign + 1..digits.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// The name of a measure, as `--show` and JSON spell it.
pub(crate) fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::Outcome => "outcome",
        Measure::Grundy => "grundy",
        Measure::Length => "length",
        Measure::Score => "score",
    }
}

/// What a cell says, unless it says nothing.
pub(crate) fn cell(cell: Cell, measure: Measure) -> Option<String> {
    match cell {
        Cell::Value(_) if measure == Measure::Outcome => cell.outcome().map(|outcome| outcome.to_string()),
        Cell::Value(value) => Some(value.to_string()),
        Cell::Skipped | Cell::Undefined => None,
    }
}

/// The names of a move's parameters.
pub(crate) fn parameters(program: &Program, rule: usize) -> impl Iterator<Item = &str> {
    program.moves[rule].parameters.iter().map(|parameter| program.name(Var::Local(parameter.local)))
}

/// `first(k = 8)`, with its part if it is made in a sum. Unlike in an error, no value is cut short.
pub(crate) fn step(program: &Program, from: &Board, step: &Step) -> String {
    let mut text = program.moves[step.rule].name.clone();
    if !step.args.is_empty() {
        let args = parameters(program, step.rule).zip(&step.args).map(|(name, arg)| format!("{name} = {arg}"));
        text += &format!("({})", args.format(", "));
    }
    if let parts @ [_, _, ..] = from.parts() {
        text += &format!(" in part {} ({})", step.part + 1, program.show_values(&parts[step.part]));
    }
    text
}

/// `p = 3, q = 9`. Numbers are written in full, and only very long collections are cut short.
pub(crate) fn board(program: &Program, board: &Board) -> String {
    const MOST_ITEMS: usize = 200;
    let show = |value: &Value| if value.length() > MOST_ITEMS { value.abridged() } else { value.to_string() };
    match board {
        Board::Single(values) => {
            let named = program.position.iter().zip(values);
            named.map(|(variable, value)| format!("{} = {}", variable.name, show(value))).join(", ")
        }
        Board::Sum(parts) if parts.len() > MOST_ITEMS => format!("a sum of {} parts", grouped(parts.len())),
        Board::Sum(_) => program.show_board(board),
    }
}

/// Splits `text` at each `separator` that stands outside brackets and quotes.
pub(crate) fn split_outside_brackets(text: &str, separator: impl Fn(&str) -> Option<usize>) -> Vec<&str> {
    let (mut pieces, mut start, mut depth, mut quote) = (Vec::new(), 0, 0, None);
    for (at, letter) in text.char_indices() {
        match (letter, quote) {
            (_, Some(open)) => quote = quote.filter(|_| letter != open),
            ('"' | '\'', _) => quote = Some(letter),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth -= 1,
            _ => {
                if let Some(width) = separator(&text[at..]).filter(|_| depth == 0 && at >= start) {
                    pieces.push(&text[start..at]);
                    start = at + width;
                }
            }
        }
    }
    pieces.push(&text[start..]);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        let shown = [0, 999, 1000, -123, -1234, 1_234_567].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "-123", "-1,234", "1,234,567"]);
    }

    #[test]
    fn splits_only_at_the_top() {
        let pieces = split_outside_brackets("[1, 2],'a,(',f(3, 4)", |rest| rest.starts_with(',').then_some(1));
        assert_eq!(pieces, ["[1, 2]", "'a,('", "f(3, 4)"]);
    }
}
