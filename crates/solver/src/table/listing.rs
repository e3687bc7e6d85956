//! Positions and their values, one to a row: plain text, CSV and JSON.

use std::io::{self, Write};

use foregone_rules::{Board, Position, Query, Value, Var};
use foregone_search::{Cell, Measure};
use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Region, Table};
use crate::answer::Object;
use crate::words;

/// The values of a position's columns, and its cell.
type Row = (Vec<Value>, Cell);

/// Positions with one measure of each. It is written once, row by row.
pub struct Listing<'a> {
    columns: Vec<String>,
    measure: Measure,
    rows: Box<dyn Iterator<Item = Row> + 'a>,
}

impl Table {
    /// The positions that exist, by the values of their axes.
    pub fn listing(&self) -> Listing<'_> {
        let existing = self.region.points().zip(&self.cells).filter(|(_, cell)| **cell != Cell::Skipped);
        Listing {
            columns: self.region.axes().iter().map(|axis| self.region.name(axis).to_owned()).collect(),
            measure: self.measure,
            rows: Box::new(existing.map(|(point, cell)| (point, *cell))),
        }
    }
}

impl Listing<'_> {
    /// Lists the positions found for each set of givens. Where they can be sums, one column holds all the parts.
    pub(super) fn of_positions(region: &Region, measure: Measure, slices: Vec<(Query, Vec<(Position, Cell)>)>) -> Self {
        let program = region.query.program().clone();
        let givens: Vec<_> = region.axes().iter().map(|axis| axis.var).filter(|v| matches!(v, Var::Given(_))).collect();
        let mut columns: Vec<_> = givens.iter().map(|&var| program.name(var).to_owned()).collect();
        let splits = program.splits();
        if splits {
            columns.push("parts".to_owned());
        } else {
            columns.extend(program.position.iter().map(|variable| variable.name.clone()));
        }
        columns.extend(program.players.as_ref().map(|_| "mover".to_owned()));
        let rows = slices.into_iter().flat_map(move |(query, found)| {
            let fixed: Vec<_> = givens.iter().filter_map(|&var| query.get(var).cloned()).collect();
            found.into_iter().map(move |(Position { board, mover }, cell)| {
                let mut values = fixed.clone();
                match board {
                    Board::Single(variables) if !splits => values.extend(variables),
                    sum => values.push(Value::list(sum.parts().iter().cloned().map(Value::tuple))),
                }
                values.extend(query.program().players.as_ref().map(|names| names[mover as usize].as_str().into()));
                (values, cell)
            })
        });
        Listing { columns, measure, rows: Box::new(rows) }
    }

    /// The name of each value in a row.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The values of each position, and its cell.
    pub fn into_rows(self) -> impl Iterator<Item = (Vec<Value>, Cell)> {
        self.rows
    }

    /// Writes lines such as `p = 3, q = 9: lose`.
    pub fn write_text(self, mut output: impl Write) -> io::Result<()> {
        for (values, cell) in self.rows {
            let named = self.columns.iter().zip(&values);
            let position = named.format_with(", ", |(name, value), show| show(&format_args!("{name} = {value}")));
            writeln!(output, "{position}: {}", words::cell(cell, self.measure).as_deref().unwrap_or("not defined"))?;
        }
        Ok(())
    }

    /// Writes CSV with a header. Strings keep their quotes, so that no spreadsheet takes one for a formula.
    pub fn write_csv(self, output: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(output);
        csv.write_record(self.columns.iter().map(String::as_str).chain([words::measure(self.measure)]))?;
        let (mut record, mut digits) = (csv::ByteRecord::new(), itoa::Buffer::new());
        for (values, cell) in self.rows {
            record.clear();
            for value in &values {
                match value.to_i64() {
                    Some(number) => record.push_field(digits.format(number).as_bytes()),
                    None => record.push_field(value.to_string().as_bytes()),
                }
            }
            record.push_field(words::cell(cell, self.measure).unwrap_or_default().as_bytes());
            csv.write_byte_record(&record)?;
        }
        csv.flush()
    }

    /// Writes a JSON array of objects such as `{"position": {"p": 3, "q": 9}, "outcome": "lose"}`.
    pub fn write_json(self, mut output: impl Write) -> io::Result<()> {
        let entries = self.rows.map(|row| Entry { columns: &self.columns, measure: self.measure, row });
        serde_json::Serializer::new(&mut output).collect_seq(entries)?;
        writeln!(output)
    }
}

struct Entry<'a> {
    columns: &'a [String],
    measure: Measure,
    row: Row,
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ((values, cell), name) = (&self.row, words::measure(self.measure));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("position", &Object(|| self.columns.iter().zip(values)))?;
        match cell {
            Cell::Value(value) if self.measure != Measure::Outcome => object.serialize_entry(name, value)?,
            _ => object.serialize_entry(name, &cell.outcome())?,
        }
        object.end()
    }
}
