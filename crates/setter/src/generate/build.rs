//! Builds a valid record field by field, leaving the choices to a [`Chooser`].

use std::ops::RangeInclusive;

use foregone_rules::{Budget, Int, Value};
use itertools::Itertools;

use crate::{
    Result,
    design::Design,
    error::refuse,
    input::{Domain, End, Field, GraphKind, Record, leaves, nest},
};

/// Makes the choices in a record. Everything can be made from single numbers, but need not be.
pub(crate) trait Chooser {
    /// A number in a range that is not empty. `is_size` says that the amount of input grows with it.
    fn number(&mut self, range: &RangeInclusive<Int>, is_size: bool) -> Int;

    fn numbers(&mut self, count: usize, range: &RangeInclusive<Int>, _distinct: bool) -> Vec<Int> {
        (0..count).map(|_| self.number(range, false)).collect()
    }

    /// An index below `count`, which is positive.
    fn index(&mut self, count: usize) -> usize {
        usize::try_from(self.number(&(Int::ZERO..=(count - 1).into()), false)).unwrap_or(0)
    }

    fn letters(&mut self, count: usize, letters: &[char]) -> Vec<char> {
        (0..count).map(|_| letters[self.index(letters.len())]).collect()
    }

    /// Edges among at least two vertices. They are checked afterwards.
    fn edges(&mut self, kind: GraphKind, vertices: usize, count: usize) -> Vec<(usize, usize)> {
        let edge = |index: usize| match kind.is_connected() && index + 1 < vertices {
            true => (self.index(index + 1), index + 1),
            false => (self.index(vertices), self.index(vertices)),
        };
        (0..count).map(edge).collect()
    }
}

impl Design {
    /// A record with the hinted values, and chosen ones for the other fields and for lists that have grown. The file
    /// is to have `queries` queries, which share each total. The error says why the result is not valid.
    pub(crate) fn build(&self, hints: &[Option<Value>], queries: usize, chooser: &mut dyn Chooser) -> Result<Record> {
        let record = self.build_fields(hints, queries, chooser)?;
        self.format.check_constraints(&record)?;
        self.start(&record, &Budget::default())?;
        Ok(record)
    }

    /// The same, checking each field but not the whole.
    pub(crate) fn build_fields(
        &self,
        hints: &[Option<Value>],
        queries: usize,
        chooser: &mut dyn Chooser,
    ) -> Result<Record> {
        let format = &self.format;
        let (mut record, mut hints) = (Record::new(), hints.to_vec());
        hints.resize(format.fields.len(), None);
        for (index, field) in format.fields.iter().enumerate() {
            if let Domain::Graph { kind, ends } = field.domain {
                record.push(format.graph(kind, ends, &record)?);
                continue;
            }
            let dimensions = field.dimensions(&record)?;
            let graph = format.fields.iter().find_map(|other| match other.domain {
                Domain::Graph { kind, ends } if ends[0] == index => Some(kind),
                _ => None,
            });
            if let Some(kind) =
                graph.filter(|_| hints[index].as_ref().is_none_or(|ends| ends.length() != dimensions[0]))
            {
                let (least, vertices) = format.vertices(index, &record)?;
                let edges = if vertices < 2 { Vec::new() } else { chooser.edges(kind, vertices, dimensions[0]) };
                hints[index] = Some(Value::list(edges.iter().map(|edge| &least + edge.0)));
                hints[index + 1] = Some(Value::list(edges.iter().map(|edge| &least + edge.1)));
            }
            if format.repeat.end == End::Counted(index) {
                hints[index] = Some((*format.repeat.counts.start()).into());
            }
            let share = field.total.as_ref().filter(|_| index >= format.shared_fields).map(|total| total / queries);
            let kept = hints[index].iter().flat_map(leaves).cloned().collect();
            let leaves = Filling { field, earlier: &record, share, chooser }.fill(kept, &dimensions)?;
            let value = nest(leaves, &dimensions);
            field.check(&record, &value)?;
            record.push(value);
        }
        Ok(record)
    }
}

/// The choosing of one field's values.
struct Filling<'a> {
    field: &'a Field,
    earlier: &'a [Value],
    /// This query's part of the field's total.
    share: Option<Int>,
    chooser: &'a mut dyn Chooser,
}

impl Filling<'_> {
    fn fill(self, mut leaves: Vec<Value>, dimensions: &[usize]) -> Result<Vec<Value>> {
        let (field, count) = (self.field, dimensions.iter().product());
        let is_new = leaves.is_empty();
        leaves.truncate(count);
        while leaves.len() < count {
            let width = dimensions.get(1).copied().unwrap_or(1);
            let range = self.range(leaves.len() / width)?;
            match &field.domain {
                Domain::Word { letters, .. } => {
                    // The rows of a grid are cut from one draw, so that the whole grid has one texture.
                    let words =
                        if range.start() == range.end() && field.beside.is_empty() { count - leaves.len() } else { 1 };
                    let length = usize::try_from(self.chooser.number(&range, true)).unwrap_or(usize::MAX);
                    if length == 0 || length.saturating_mul(words) > foregone_rules::limits::ELEMENTS {
                        refuse!("`{}` cannot have words of {length} letters", field.name);
                    }
                    let text = self.chooser.letters(length * words, letters);
                    leaves.extend(text.chunks(length).map(|word| Value::Str(word.into())));
                }
                _ if dimensions.is_empty() || !field.beside.is_empty() => {
                    leaves.push(self.chooser.number(&range, field.is_size).into());
                }
                _ => leaves.extend(
                    self.chooser.numbers(count - leaves.len(), &range, field.distinct).into_iter().map(Value::Int),
                ),
            }
        }
        if let (Domain::Word { once, .. }, true) = (&field.domain, is_new && count > 0) {
            for &letter in once {
                let row = self.chooser.index(count);
                let mut word = leaves[row].letters().to_vec();
                let column = self.chooser.index(word.len());
                word[column] = letter;
                leaves[row] = Value::Str(word.into());
            }
        }
        if let (Some(share), [only]) = (&self.share, &leaves[..])
            && *share < if let Value::Int(number) = only { number.clone() } else { only.length().into() }
        {
            refuse!("`{}` takes more than its share of the total", field.name);
        }
        Ok(if field.sorted { leaves.into_iter().sorted().collect() } else { leaves })
    }

    fn range(&self, row: usize) -> Result<RangeInclusive<Int>> {
        let (least, most) = self.field.range(self.earlier, row)?.into_inner();
        let range = least..=self.share.clone().into_iter().fold(most, Int::min);
        if range.is_empty() {
            refuse!("`{}` has no value from {} to {}", self.field.name, range.start(), range.end());
        }
        Ok(range)
    }
}
