//! Whether values keep to the limits.

use foregone_rules::{Int, Value, limits::ELEMENTS};
use itertools::Itertools;

use super::{Domain, Field, Format, GraphKind, leaves};
use crate::{Result, error::refuse};

impl Field {
    /// Checks its value, given the fields before it.
    pub(crate) fn check(&self, earlier: &[Value], value: &Value) -> Result<()> {
        let (name, dimensions, leaves) = (&self.name, self.dimensions(earlier)?, leaves(value));
        let rows_fit = dimensions.get(1).is_none_or(|&width| value.items().iter().all(|row| row.length() == width));
        if dimensions.first().is_some_and(|&length| value.length() != length) || !rows_fit {
            refuse!("`{name}` does not have {} values", dimensions.iter().join(" by "));
        }
        let per_range = if self.beside.is_empty() { leaves.len() } else { dimensions.get(1).copied().unwrap_or(1) };
        for (row, leaves) in leaves.chunks(per_range.max(1)).enumerate() {
            let range = self.range(earlier, row)?;
            let outside = |leaf: &&&Value| match leaf {
                Value::Int(number) => !range.contains(number),
                word => word.length() == 0 || !range.contains(&word.length().into()),
            };
            if let Some(leaf) = leaves.iter().find(outside) {
                let what = if matches!(leaf, Value::Int(_)) { "it" } else { "its length" };
                refuse!(
                    "`{name}` is {}, and {what} must be from {} to {}",
                    leaf.abridged(),
                    range.start(),
                    range.end()
                );
            }
        }
        if let Domain::Word { letters, once, .. } = &self.domain {
            let all = || leaves.iter().flat_map(|word| word.letters());
            if let Some(letter) = all().find(|letter| !letters.contains(letter) && !once.contains(letter)) {
                refuse!("`{name}` cannot have the letter {letter:?}");
            }
            if let Some(letter) = once.iter().find(|&letter| all().filter(|&other| other == letter).count() != 1) {
                refuse!("`{name}` must have exactly one {letter:?}");
            }
        }
        if self.sorted && !leaves.is_sorted() {
            refuse!("`{name}` must be in ascending order");
        }
        if self.distinct && !leaves.iter().all_unique() {
            refuse!("the values of `{name}` must be distinct");
        }
        Ok(())
    }
}

impl Format {
    /// The lowest vertex and the number of vertices of the graph whose first column is the field `from`.
    pub(crate) fn vertices(&self, from: usize, earlier: &[Value]) -> Result<(Int, usize)> {
        let (least, most) = self.fields[from].range(earlier, 0)?.into_inner();
        match usize::try_from(most - &least + Int::ONE) {
            Ok(count) if count <= ELEMENTS => Ok((least, count)),
            _ => refuse!("a graph must have from 0 to {ELEMENTS} vertices"),
        }
    }

    /// The adjacency lists of two columns, which have been checked.
    pub(crate) fn graph(&self, kind: GraphKind, [from, to]: [usize; 2], earlier: &[Value]) -> Result<Value> {
        let (least, vertices) = self.vertices(from, earlier)?;
        let column = |index: usize| earlier[index].items().iter().flat_map(|end| usize::try_from(end.int() - &least));
        kind.adjacency(vertices, &column(from).zip(column(to)).collect_vec())
    }

    pub(crate) fn check_constraints(&self, record: &[Value]) -> Result<()> {
        for constraint in &self.constraints {
            if !constraint.eval(record)?.bool() {
                refuse!("`{}` does not hold", constraint.text);
            }
        }
        Ok(())
    }

    /// Adds a query to the running totals of a file, which must stay within their limits.
    pub(crate) fn add_to_totals(&self, sums: &mut [Int], record: &[Value]) -> Result<()> {
        for ((field, sum), value) in self.fields.iter().zip(sums).zip(record).skip(self.shared_fields) {
            let Some(total) = &field.total else { continue };
            *sum += if let Value::Int(number) = value { number.clone() } else { value.length().into() };
            if *sum > *total {
                refuse!("`{}` adds up to more than {total} over the queries", field.name);
            }
        }
        Ok(())
    }
}
