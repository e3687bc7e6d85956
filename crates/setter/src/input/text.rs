//! Input files, read and written.

use std::{fmt::Write, str::SplitWhitespace};

use foregone_rules::{Int, Value, limits::DIGITS};
use itertools::Itertools;

use super::{Domain, End, Field, Format, Line, Record, leaves, nest};
use crate::{Result, error::refuse};

impl Format {
    /// The file that holds these queries, of which there is at least one.
    pub(crate) fn write(&self, records: &[&Record]) -> String {
        let mut text = String::new();
        let (shared, own) = self.lines.split_at(self.shared_lines);
        let mut head = records[0].clone();
        if let End::Counted(field) = self.repeat.end {
            head[field] = records.len().into();
        }
        shared.iter().for_each(|line| self.write_line(line, &head, &mut text));
        records.iter().cartesian_product(own).for_each(|(record, line)| self.write_line(line, record, &mut text));
        if let End::Marked(words) = &self.repeat.end
            && !words.is_empty()
        {
            text += &(words.join(" ") + "\n");
        }
        text
    }

    fn write_line(&self, line: &Line, record: &Record, text: &mut String) {
        let has_rows = self.fields[line.start].rows.is_some();
        for row in 0..if has_rows { record[line.start].length() } else { 1 } {
            let cells =
                self.columns(line).map(|index| if has_rows { &record[index].items()[row] } else { &record[index] });
            for (place, leaf) in cells.flat_map(leaves).enumerate() {
                text.extend((place > 0).then_some(' '));
                match leaf {
                    Value::Str(letters) => text.extend(letters.iter()),
                    number => _ = write!(text, "{number}"),
                }
            }
            text.push('\n');
        }
    }

    /// The fields of a line that stand in the file.
    pub(crate) fn columns(&self, line: &Line) -> impl Iterator<Item = usize> + Clone {
        line.clone().filter(|&index| self.fields[index].bounds().is_some())
    }

    /// Reads and checks a file. Any white space separates its words.
    pub(crate) fn read(&self, text: &str) -> Result<Vec<Record>> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let (shared, own) = self.lines.split_at(self.shared_lines);
        let mut head = Vec::new();
        shared.iter().try_for_each(|line| self.read_line(line, &mut words, &mut head))?;
        let mut count = *self.repeat.counts.start();
        if let End::Counted(field) = self.repeat.end {
            count = usize::try_from(std::mem::replace(&mut head[field], count.into()).int()).unwrap_or(count);
        }
        let (mut records, mut sums) = (Vec::new(), vec![Int::ZERO; self.fields.len()]);
        while match &self.repeat.end {
            End::Marked(mark) => !words.clone().eq(mark.iter().map(String::as_str)),
            _ => records.len() < count,
        } {
            let mut record = head.clone();
            let mut read = || {
                own.iter().try_for_each(|line| self.read_line(line, &mut words, &mut record))?;
                self.check_constraints(&record)?;
                self.add_to_totals(&mut sums, &record)
            };
            let several = *self.repeat.counts.end() > 1;
            read().map_err(
                |error| if several { error.within(format_args!("query {}", records.len() + 1)) } else { error },
            )?;
            records.push(record);
            if records.len() > *self.repeat.counts.end() {
                break;
            }
        }
        if !self.repeat.counts.contains(&records.len()) {
            refuse!("there must be from {} to {} queries", self.repeat.counts.start(), self.repeat.counts.end());
        }
        match words.next() {
            Some(extra) if !matches!(self.repeat.end, End::Marked(_)) => {
                refuse!("`{extra:.40}` follows the last query")
            }
            _ => Ok(records),
        }
    }

    fn read_line(&self, line: &Line, words: &mut SplitWhitespace, record: &mut Record) -> Result<()> {
        let fields = self.columns(line).map(|index| &self.fields[index]).collect_vec();
        if fields[0].rows.is_none() {
            for field in fields {
                let dimensions = field.dimensions(record)?;
                let leaves = (0..dimensions.iter().product()).map(|_| leaf(field, words)).collect::<Result<_>>()?;
                accept(field, nest(leaves, &dimensions), record)?;
            }
            return Ok(());
        }
        let dimensions: Vec<_> = fields.iter().map(|field| field.dimensions(record)).try_collect()?;
        let mut columns = vec![Vec::new(); fields.len()];
        for (_, column) in (0..dimensions[0][0]).cartesian_product(0..fields.len()) {
            for _ in 0..dimensions[column][1..].iter().product::<usize>() {
                columns[column].push(leaf(fields[column], words)?);
            }
        }
        for ((field, leaves), dimensions) in fields.into_iter().zip(columns).zip(dimensions) {
            accept(field, nest(leaves, &dimensions), record)?;
        }
        if let Domain::Graph { kind, ends } = self.fields[line.end - 1].domain {
            record.push(self.graph(kind, ends, record)?);
        }
        Ok(())
    }
}

fn accept(field: &Field, value: Value, record: &mut Record) -> Result<()> {
    field.check(record, &value)?;
    record.push(value);
    Ok(())
}

fn leaf(field: &Field, words: &mut SplitWhitespace) -> Result<Value> {
    let Some(word) = words.next() else { refuse!("the input ends where `{}` should be", field.name) };
    match field.domain {
        Domain::Number(_) => match integer(word) {
            Some(number) => Ok(number.into()),
            None => refuse!("`{}` must be a whole number, and is `{word:.40}`", field.name),
        },
        _ => Ok(word.into()),
    }
}

/// A word as a decimal integer.
pub(crate) fn integer(word: &str) -> Option<Int> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    (digits.len() <= DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| word.parse().ok())?
}
