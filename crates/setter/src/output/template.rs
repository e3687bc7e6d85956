//! Text with formulas in braces, such as `{i + 1} {k}`.

use foregone_rules::{Type, Value};

use crate::{
    Result,
    error::refuse,
    formula::{Formula, Scope},
    input::integer,
};

/// The words of a template. White space is not kept: every output is compared word by word.
#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Word>);

#[derive(Clone, Debug, Default)]
struct Word {
    pieces: Vec<Piece>,
    starts_line: bool,
}

#[derive(Clone, Debug)]
enum Piece {
    Letter(char),
    Hole(Formula),
}

impl Template {
    pub(crate) fn parse(text: &str, scope: &Scope) -> Result<Template> {
        let (mut words, mut rest) = (vec![Word::default()], text.trim());
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let piece = if letter == '{' {
                let Some((inside, after)) = rest.split_once('}') else { refuse!("a `{{` in `{text}` is not closed") };
                rest = after;
                Piece::Hole(
                    scope.parse(inside, &Type::Int).or_else(|error| scope.parse(inside, &Type::Str).or(Err(error)))?,
                )
            } else if letter.is_whitespace() {
                let gap = &rest[..rest.len() - rest.trim_start().len()];
                words.push(Word { pieces: Vec::new(), starts_line: letter == '\n' || gap.contains('\n') });
                rest = rest.trim_start();
                continue;
            } else {
                Piece::Letter(letter)
            };
            words.last_mut().expect("there is a first word").pieces.push(piece);
        }
        if text.trim().is_empty() || text.split_whitespace().any(|word| word == super::OR) {
            refuse!("an output cannot be empty, or have `{}` as a word", super::OR);
        }
        Ok(Template(words))
    }

    pub(crate) fn fill(&self, values: &[Value]) -> Result<String> {
        let mut text = String::new();
        for (index, word) in self.0.iter().enumerate() {
            text.extend((index > 0).then_some(if word.starts_line { '\n' } else { ' ' }));
            for piece in &word.pieces {
                match piece {
                    Piece::Letter(letter) => text.push(*letter),
                    Piece::Hole(formula) => match formula.eval(values)? {
                        Value::Str(letters) => text.extend(letters.iter()),
                        number => text += &number.to_string(),
                    },
                }
            }
        }
        Ok(text)
    }

    pub(crate) fn reads(&self, index: usize) -> bool {
        self.0.iter().flat_map(|word| &word.pieces).any(|piece| matches!(piece, Piece::Hole(hole) if hole.reads(index)))
    }

    /// The number of words that it writes.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// If `words` start like this template, how many of its words are fixed text.
    pub(crate) fn fit(&self, words: &[&str]) -> Option<usize> {
        let letter = |piece: &Piece| if let Piece::Letter(letter) = piece { Some(*letter) } else { None };
        let mut fixed = 0;
        for (word, given) in self.0.iter().zip(words.get(..self.len())?) {
            if let Some(text) = word.pieces.iter().map(letter).collect::<Option<String>>() {
                fixed += text.eq_ignore_ascii_case(given).then_some(1)?;
            }
        }
        Some(fixed)
    }

    /// The value of the name `index` that would have made it write `words`, where a word is that name plus a constant.
    /// The caller confirms it by filling the template in.
    pub(crate) fn solve_for(&self, index: usize, values: &[Value], words: &[&str]) -> Option<Value> {
        self.0.iter().zip(words).find_map(|(word, given)| match &word.pieces[..] {
            [Piece::Hole(hole)] if hole.reads(index) => match (&values[index], hole.eval(values).ok()?) {
                (Value::Int(known), Value::Int(written)) => Some((integer(given)? - written + known).into()),
                (Value::Str(_), _) => Some((*given).into()),
                _ => None,
            },
            _ => None,
        })
    }
}
