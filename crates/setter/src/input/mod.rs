//! The layout of an input file and the limits on what is in it.
//!
//! A file holds one or more queries. A [`Record`] is one query with a value for every field, including the fields
//! before `repeat`, which the file's queries share.

use std::ops::RangeInclusive;

use foregone_rules::{Int, Value, limits::ELEMENTS};

use crate::{
    Result,
    error::refuse,
    formula::{Formula, Scope},
};

mod check;
mod graph;
mod template;
mod text;

pub(crate) use graph::GraphKind;
pub(crate) use text::integer;

/// A value for each field, in the order of [`Format::fields`].
pub(crate) type Record = Vec<Value>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Format {
    pub fields: Vec<Field>,
    pub lines: Vec<Line>,
    /// How many of the lines, and how many of the fields, come before `repeat`.
    pub shared_lines: usize,
    pub shared_fields: usize,
    pub repeat: Repeat,
    pub constraints: Vec<Formula>,
    pub scope: Scope,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub domain: Domain,
    /// How many lines it is spread over, if its line has `for`.
    pub rows: Option<Formula>,
    /// How many values it has on one line, if it has `[...]`.
    pub width: Option<Formula>,
    /// The earlier columns of its line that its bounds read, one row at a time.
    pub beside: Vec<usize>,
    pub distinct: bool,
    pub sorted: bool,
    /// The most that it may add up to over a file's queries.
    pub total: Option<Int>,
    /// Whether the amount of input depends on it.
    pub is_size: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Number(Bounds),
    /// A word. Each letter of `once` stands exactly once in the whole field.
    Word {
        letters: Vec<char>,
        once: Vec<char>,
        length: Bounds,
    },
    /// Adjacency lists from vertex 0, worked out from two columns of the line. It is not in the file.
    Graph {
        kind: GraphKind,
        ends: [usize; 2],
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub least: Formula,
    pub most: Formula,
}

/// The indices of a line's fields.
pub(crate) type Line = std::ops::Range<usize>;

/// How many queries a file has, and how it says so.
#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub counts: RangeInclusive<usize>,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    /// The number of queries is always the same.
    Fixed,
    /// This field holds it. In a [`Record`] that field always has its least value.
    Counted(usize),
    /// A line of these words follows the last query. If there are none, the file just ends.
    Marked(Vec<String>),
}

impl Default for Repeat {
    fn default() -> Repeat {
        Repeat { counts: 1..=1, end: End::Fixed }
    }
}

impl Bounds {
    pub(crate) fn eval(&self, values: &[Value]) -> Result<RangeInclusive<Int>> {
        Ok(self.least.eval(values)?.int().clone()..=self.most.eval(values)?.int().clone())
    }
}

impl Field {
    /// The bounds of its numbers, or of its words' lengths.
    pub(crate) fn bounds(&self) -> Option<&Bounds> {
        match &self.domain {
            Domain::Number(bounds) | Domain::Word { length: bounds, .. } => Some(bounds),
            Domain::Graph { .. } => None,
        }
    }

    /// Its bounds in one row, given the fields before it.
    pub(crate) fn range(&self, earlier: &[Value], row: usize) -> Result<RangeInclusive<Int>> {
        let Some(bounds) = self.bounds() else { return Ok(Int::ZERO..=Int::ZERO) };
        if self.beside.is_empty() {
            return bounds.eval(earlier);
        }
        let mut values = earlier.to_vec();
        self.beside.iter().for_each(|&column| values[column] = earlier[column].items()[row].clone());
        bounds.eval(&values)
    }

    /// The lengths of its nested lists, outermost first.
    pub(crate) fn dimensions(&self, earlier: &[Value]) -> Result<Vec<usize>> {
        let mut product: usize = 1;
        let mut length = |formula: &Formula| {
            let value = formula.eval(earlier)?;
            let length = usize::try_from(value.int()).unwrap_or(usize::MAX);
            product = product.saturating_mul(length.max(1));
            if product > ELEMENTS {
                refuse!("`{}` is {value}, and `{}` must have from 0 to {ELEMENTS} values", formula.text, self.name);
            }
            Ok(length)
        };
        self.rows.iter().chain(&self.width).map(&mut length).collect()
    }
}

/// The numbers or words of a value, in the order in which they are written.
pub(crate) fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::List(items) if matches!(items.first(), Some(Value::List(_))) => items.iter().flat_map(leaves).collect(),
        Value::List(items) => items.iter().collect(),
        leaf => vec![leaf],
    }
}

/// The inverse of [`leaves`], which there must be just enough of.
pub(crate) fn nest(mut leaves: Vec<Value>, dimensions: &[usize]) -> Value {
    match *dimensions {
        [] => leaves.swap_remove(0),
        [rows, width] => Value::list((0..rows).map(|row| Value::List(leaves[row * width..][..width].into()))),
        _ => Value::List(leaves.into()),
    }
}

/// How many numbers and letters a record has.
pub(crate) fn weight(record: &[Value]) -> usize {
    record.iter().map(|value| weight(value.items()) + value.letters().len()).map(|inner| inner.max(1)).sum()
}

impl Format {
    /// Whether queries share anything besides their number.
    pub(crate) fn shares_values(&self) -> bool {
        self.shared_fields > usize::from(matches!(self.repeat.end, End::Counted(_)))
    }

    /// Deals records, in order, into files that are valid. A file that is too short repeats its last record, so each
    /// comes with the number of records that are its own.
    pub(crate) fn deal<'a, T>(&self, items: &'a [T], record: impl Fn(&T) -> &Record) -> Vec<(Vec<&'a T>, usize)> {
        let mut files = Vec::new();
        let mut rest = items;
        while let Some(first) = rest.first() {
            let mut sums = vec![Int::ZERO; self.fields.len()];
            let mut fits = |item: &T| {
                let (values, shared) = (record(item), ..self.shared_fields);
                values[shared] == record(first)[shared] && self.add_to_totals(&mut sums, values).is_ok()
            };
            let own = rest.iter().take(*self.repeat.counts.end()).take_while(|item| fits(item)).count().max(1);
            let padded = (0..own.max(*self.repeat.counts.start())).map(|index| &rest[index.min(own - 1)]);
            files.push((padded.collect(), own));
            rest = &rest[own..];
        }
        files
    }
}
