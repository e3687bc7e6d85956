//! Moves as people type them: `take 3`, `take(k = 3)`, `bite 1 2`, or `2: take 3` for the second part of a sum.

use foregone_rules::{Error, Game, Position, Program, Result, Step, Type, Value};
use itertools::Itertools;

use crate::words;

pub(super) fn part_prefix(position: &Position, part: usize) -> String {
    if position.board.parts().len() > 1 { format!("{}: ", part + 1) } else { String::new() }
}

/// `take i k`
pub(super) fn head(program: &Program, rule: usize) -> String {
    [program.moves[rule].name.as_str()].into_iter().chain(words::parameters(program, rule)).join(" ")
}

pub(super) fn write(program: &Program, position: &Position, step: &Step) -> String {
    let args = step.args.iter().map(|arg| format!(" {arg}"));
    format!("{}{}{}", part_prefix(position, step.part), program.moves[step.rule].name, args.format(""))
}

/// The legal move that `text` names. The name may be left out if the mover has only one, and so may the part.
pub(super) fn read(game: &Game, position: &Position, text: &str) -> Result<Step> {
    let (program, count) = (&game.program, position.board.parts().len());
    let (parts, text) = match text.split_once(':').map(|(part, rest)| (part.trim().parse::<usize>(), rest)) {
        Some((Ok(part), rest)) if (1..=count).contains(&part) => (part - 1..part, rest.trim()),
        Some((Ok(part), _)) => return Err(Error::invalid(format!("there is no part {part}"))),
        _ => (0..count, text.trim()),
    };
    let open = program.moves.iter().positions(|rule| rule.is_open_to(position.mover)).collect_vec();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let names = || open.iter().map(|&rule| program.moves[rule].name.as_str());
    let exact = names().contains(&word);
    let is_named = |rule: &usize| match &program.moves[*rule].name {
        name if exact => name == word,
        name => name.eq_ignore_ascii_case(word),
    };
    let (rules, args) = match open.iter().copied().filter(is_named).collect_vec() {
        rules if !rules.is_empty() => (rules, rest.trim()),
        _ if names().all_equal() && (!word.starts_with(char::is_alphabetic) || rest.trim().starts_with('=')) => {
            (open.clone(), text)
        }
        _ => {
            let help = format!("start with the name of a move: {}", names().unique().format(", "));
            return Err(Error::unknown("move", word, names()).help(help));
        }
    };
    let mut refusal = Error::invalid(format!("`{text}` is not a legal move here"));
    for rule in rules {
        match read_args(game, rule, args) {
            Err(error) => refusal = error,
            Ok(args) => {
                for part in parts.clone() {
                    if let Some(step) = game.step(position, part, rule, &args)? {
                        return Ok(step);
                    }
                }
            }
        }
    }
    Err(refusal)
}

fn read_args(game: &Game, rule: usize, text: &str) -> Result<Vec<Value>> {
    let declared = &game.program.moves[rule];
    let names = words::parameters(&game.program, rule).collect_vec();
    let read = |pieces: Vec<&str>| {
        let pieces = pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).collect_vec();
        if pieces.len() != names.len() {
            return Err(Error::invalid(format!("this move is written `{}`", head(&game.program, rule))));
        }
        let values = names.iter().zip(&declared.parameters).zip(&pieces).map(|((&name, parameter), &in_place)| {
            let by_name = pieces.iter().find_map(|piece| piece.split_once('=').filter(|(key, _)| key.trim() == name));
            let (text, ty) = (by_name.map_or(in_place, |(_, value)| value.trim()), parameter.domain.ty.element());
            match Value::parse(name, text, ty.unwrap_or(&Type::Never), &game.budget) {
                Err(_) if ty == Some(&Type::Str) && !text.contains(['"', '\'']) => Ok(text.into()),
                value => value,
            }
        });
        values.collect::<Result<Vec<_>>>()
    };
    let at =
        |text, separator: char| words::split_outside_brackets(text, |rest| rest.starts_with(separator).then_some(1));
    let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text);
    read(at(bracketed, ',')).or_else(|error| read(at(text, ' ')).map_err(|_| error))
}
