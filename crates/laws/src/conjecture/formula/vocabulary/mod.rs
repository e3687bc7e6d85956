//! What a law may speak of: features of numbers, lists and strings, and the rules' own expressions.
//!
//! Each feature is a pattern in the language, so the language's evaluator is its only definition. A feature belongs
//! here if it is a standard thing to compute from a value of its type, whatever the game. Its cost is about its
//! length in words.

mod lists;
mod numbers;
mod strings;

use foregone_rules::{Expr, Kind, Program, Type, Var};
use itertools::Itertools;

pub(crate) use numbers::mentions_digits;

use super::terms::moduli;
use super::{Condition, Phrase};
use crate::conjecture::data::{Family, expressions_of_play, unused_name};

/// A number or a condition that can be read off a start.
#[derive(Clone)]
pub(crate) struct Feature {
    pub phrase: Phrase,
    /// For a condition, the words for when it fails.
    pub denial: Option<String>,
    pub cost: u8,
}

/// Names for features to bind, which hide none of the rules' own.
pub(crate) struct Names {
    pub item: Phrase,
    pub index: Phrase,
    other: Phrase,
}

impl Names {
    pub fn new(program: &Program) -> Self {
        let name = |wanted: [&str; 3]| {
            let free = wanted.into_iter().find(|name| unused_name(program, name) == *name);
            Phrase::plain(unused_name(program, free.unwrap_or(wanted[0])))
        };
        Self { item: name(["x", "v", "e"]), index: name(["i", "t", "w"]), other: name(["j", "u", "z"]) }
    }
}

/// The features of a family, as they are gathered.
///
/// In a pattern, `$x`, `$i` and `$j` are bound names, and `{0}`, `{1}` and so on are parts.
struct Vocabulary<'a> {
    family: &'a Family,
    names: Names,
    features: Vec<Feature>,
    /// The variables that are single numbers.
    scalars: Vec<Phrase>,
}

/// Every feature of the starts of `family`.
pub(crate) fn features(family: &Family) -> Vec<Feature> {
    let program = family.program();
    let mut all = Vocabulary { family, names: Names::new(program), features: Vec::new(), scalars: Vec::new() };
    let mut sequences = Vec::new();
    for (column, variable) in program.position[..family.width()].iter().enumerate() {
        let words = family.constant_at(column).map_or(variable.name.clone(), ToString::to_string);
        let length = family.scope.length.filter(|_| family.free().contains(&column));
        all.take_apart(Phrase::new(&variable.name, words), &variable.ty, length, &mut sequences);
    }
    all.numbers();
    for given in program.givens.iter().filter(|given| given.ty.is_integer()) {
        all.number(1, Phrase::plain(&given.name));
        all.scalars.push(Phrase::plain(&given.name));
    }
    let texts = sequences.iter().filter(|(_, ty)| *ty == Type::Str).map(|(text, _)| text.clone()).collect_vec();
    all.substrings(&texts, 3);
    for (sequence, ty) in &sequences {
        all.number(2, all.fill("len({0})", "the length of {0}", &[sequence]));
        match ty {
            Type::Str => all.string(sequence),
            Type::List(element) if element.is_integer() => all.list(sequence),
            Type::Set(element) if element.is_integer() => {
                all.list(&Phrase { code: format!("sorted({})", sequence.code), ..sequence.clone() })
            }
            _ => {}
        }
    }
    all.quote_the_rules();
    all.features
}

impl Vocabulary<'_> {
    /// Notes the numbers, truth values and sequences that a value consists of.
    fn take_apart(&mut self, value: Phrase, ty: &Type, length: Option<usize>, sequences: &mut Vec<(Phrase, Type)>) {
        let member = |index| Phrase::plain(format!("{}[{index}]", value.code));
        match (ty, length) {
            (Type::Int | Type::Nat, _) => self.scalars.push(value),
            (Type::Bool, _) => self.condition(1, ["{0}", "{0} is true", "{0} is false"], &[&value]),
            (Type::Tuple(fields), _) => {
                fields.iter().enumerate().for_each(|(index, ty)| self.take_apart(member(index), ty, None, sequences));
            }
            (Type::List(element), Some(length)) => {
                (0..length).for_each(|index| self.take_apart(member(index), element, None, sequences));
            }
            _ => sequences.push((value, ty.clone())),
        }
    }

    fn bind(&self, pattern: &str) -> String {
        let Names { item, index, other } = &self.names;
        pattern.replace("$x", &item.code).replace("$i", &index.code).replace("$j", &other.code)
    }

    fn fill(&self, code: &str, words: &str, parts: &[&Phrase]) -> Phrase {
        Phrase::fill(&self.bind(code), &self.bind(words), parts)
    }

    fn number(&mut self, cost: u8, phrase: Phrase) {
        self.features.push(Feature { phrase, denial: None, cost });
    }

    /// Adds a number for each cost and patterns of code and words.
    fn each(&mut self, extra: u8, patterns: &[(u8, &str, &str)], parts: &[&Phrase]) {
        patterns.iter().for_each(|(cost, code, words)| self.number(cost + extra, self.fill(code, words, parts)));
    }

    fn condition(&mut self, cost: u8, patterns: [&str; 3], parts: &[&Phrase]) {
        let Condition { phrase, denial } =
            Condition::fill(patterns.map(|p| self.bind(p)).each_ref().map(|p| &**p), parts);
        self.features.push(Feature { phrase, denial: Some(denial), cost });
    }

    /// Adds what the rules themselves compute from a position, and their larger constants.
    fn quote_the_rules(&mut self) {
        let program = self.family.program();
        let exprs = expressions_of_play(program);
        let in_row = |var: &Var| match *var {
            Var::Position(column) => column < self.family.width() && self.family.constant_at(column).is_none(),
            _ => true,
        };
        let quotable = |expr: &&Expr| {
            matches!(expr.ty, Type::Int | Type::Bool)
                && !matches!(expr.kind, Kind::Var(_))
                && expr.walk().nth(16).is_none()
                && expr.free_locals().is_empty()
                && program.reads_position(expr)
                && program.reads(expr).iter().all(in_row)
        };
        let quotes = exprs.iter().flat_map(Expr::walk).filter(quotable).map(|e| (program.show(e), e.ty == Type::Int));
        for (code, is_number) in quotes.unique().take(24).collect_vec() {
            let quote = Phrase::plain(code);
            if is_number {
                self.number(4, quote.joined_by("+"));
            } else {
                self.condition(5, ["{0}", "{0} holds", "{0} fails"], &[&quote]);
            }
        }
        for constant in self.family.constants.iter().filter(|&&n| n > 4).take(3) {
            self.number(2, Phrase::plain(constant));
        }
    }
}
