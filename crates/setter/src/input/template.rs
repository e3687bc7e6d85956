//! Reads `format` and `[fields]`.
//!
//! ```text
//! format = line* ["repeat" (FIELD | COUNT | RANGE "until" ("end" | WORD+)) line+]
//! line   = item+ ["for" COUNT ["as" KIND NAME]]
//! item   = FIELD ["[" COUNT "]"]
//! ```

use foregone_judge::{Scalar, Signature};
use foregone_rules::{Expr, Kind, Type};
use itertools::Itertools;

use super::{Bounds, Domain, End, Field, Format, Repeat};
use crate::{
    Error, Result,
    error::refuse,
    formula::{Formula, Scope},
    manifest::{FieldTable, Manifest},
};

/// The most queries in one file.
const MAX_QUERIES: usize = 1_000_000;

impl Format {
    pub(crate) fn of(manifest: &Manifest, signature: Option<&Signature>) -> Result<Format> {
        let template = match (&manifest.input.format, signature) {
            (Some(format), None) => format.clone(),
            (None, Some(signature)) => layout(signature),
            _ => refuse!("[input] needs either `format` or `method`"),
        };
        let mut format = Format::default();
        for line in template.lines().map(|line| line.split_whitespace().join(" ")).filter(|line| !line.is_empty()) {
            match line.strip_prefix("repeat ") {
                Some(rest) => format.add_repeat(rest),
                None => format.add_line(&line, manifest),
            }
            .map_err(|error| error.within(format_args!("the input line `{line}`")))?;
        }
        if format.lines.len() == format.shared_lines {
            refuse!("the input format has no line for a query");
        }
        if let Some(name) = manifest.fields.keys().find(|name| format.index(name).is_none()) {
            refuse!("`{name}` is in [fields], but not in the input format");
        }
        for index in 0..format.fields.len() {
            let mut sizes = format.fields.iter().flat_map(|field| {
                let length = if let Domain::Word { length, .. } = &field.domain { Some(&length.most) } else { None };
                field.rows.iter().chain(&field.width).chain(length)
            });
            let is_size = sizes.any(|size| size.reads(index));
            drop(sizes);
            format.fields[index].is_size = is_size;
        }
        let constraints = manifest.input.constraints.iter().map(|text| format.scope.parse(text, &Type::Bool));
        format.constraints = constraints.collect::<Result<_>>().map_err(|error| error.within("`constraints`"))?;
        Ok(format)
    }

    pub(crate) fn index(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    fn add_repeat(&mut self, text: &str) -> Result<()> {
        if self.shared_lines > 0 || self.repeat.counts != (1..=1) {
            refuse!("there can be only one `repeat`");
        }
        let (bounds, end) =
            match (self.index(text).map(|index| (index, &self.fields[index])), text.split_once(" until ")) {
                (Some((index, Field { domain: Domain::Number(bounds), rows: None, width: None, .. })), _) => {
                    (bounds.clone(), End::Counted(index))
                }
                (_, Some((range, mark))) => {
                    let words = mark.split(' ').filter(|_| mark != "end").map(String::from).collect();
                    (bounds(&Scope::default(), range)?, End::Marked(words))
                }
                _ => (bounds(&Scope::default(), text)?, End::Fixed),
            };
        if (0..self.fields.len()).any(|index| bounds.least.reads(index) || bounds.most.reads(index)) {
            refuse!("the bounds on the number of queries must be constants");
        }
        let (least, most) = bounds.eval(&[])?.into_inner();
        let counts = usize::try_from(least).unwrap_or(0)..=usize::try_from(most).unwrap_or(usize::MAX);
        if *counts.start() == 0 || counts.is_empty() || *counts.end() > MAX_QUERIES {
            refuse!("a file must have from 1 to {MAX_QUERIES} queries");
        }
        if end == End::Fixed && counts.start() != counts.end() {
            refuse!("a range of counts needs `until end`, or `until` and the words of a last line");
        }
        self.scope.hide(text);
        (self.shared_lines, self.shared_fields, self.repeat) =
            (self.lines.len(), self.fields.len(), Repeat { counts, end });
        Ok(())
    }

    fn add_line(&mut self, line: &str, manifest: &Manifest) -> Result<()> {
        let (line, graph) = line.split_once(" as ").map_or((line, None), |(line, graph)| (line, Some(graph)));
        let (mut items, rows) = match line.split_once(" for ") {
            Some((items, rows)) => (items, Some(self.scope.parse(rows, &Type::Int)?)),
            None => (line, None),
        };
        let first = self.fields.len();
        // Within a line, the earlier columns stand for their values in the same row.
        let mut in_row = self.scope.clone();
        while !items.is_empty() {
            let (name, width, rest) = item(items)?;
            let width = width.map(|width| self.scope.parse(width, &Type::Int)).transpose()?;
            let entry =
                manifest.fields.get(name).ok_or_else(|| Error::invalid(format!("`{name}` is not in [fields]")))?;
            let mut field =
                field(name, entry, &in_row).map_err(|error| error.within(format_args!("the field `{name}`")))?;
            if rows.is_some() {
                let reads =
                    |&column: &usize| field.bounds().is_some_and(|b| b.least.reads(column) || b.most.reads(column));
                field.beside = (first..self.fields.len()).filter(reads).collect();
            }
            let leaf = if matches!(field.domain, Domain::Number(_)) { Type::Int } else { Type::Str };
            let cell = if width.is_some() { leaf.list() } else { leaf };
            if field.total.is_some() && (rows.is_some() || width.is_some()) {
                refuse!("`total` is for a single number or word, and `{name}` is a list");
            }
            in_row.push(name, cell.clone());
            self.push(Field { rows: rows.clone(), width, ..field }, if rows.is_some() { cell.list() } else { cell })?;
            items = rest;
        }
        if let Some(graph) = graph {
            self.add_graph(graph, first)?;
        }
        self.lines.push(first..self.fields.len());
        Ok(())
    }

    fn add_graph(&mut self, text: &str, first: usize) -> Result<()> {
        let is_end = |field: &Field| {
            matches!(field.domain, Domain::Number(_))
                && field.rows.is_some()
                && field.width.is_none()
                && field.beside.is_empty()
        };
        let ([from, to, ..], Some((kind, name))) = (&self.fields[first..], text.split_once(' ')) else {
            refuse!("a graph is written as in `u v for n - 1 as tree adj`");
        };
        let range = |field: &Field| field.bounds().map(|bounds| [bounds.least.expr.clone(), bounds.most.expr.clone()]);
        if !is_end(from) || !is_end(to) || range(from) != range(to) {
            refuse!("the first two columns of a graph must be numbers with the same range");
        }
        let domain = Domain::Graph { kind: kind.parse()?, ends: [first, first + 1] };
        self.push(plain(name, domain), Type::Int.list().list())
    }

    fn push(&mut self, field: Field, ty: Type) -> Result<()> {
        let name = &field.name;
        let is_name =
            name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && name.starts_with(char::is_alphabetic);
        if !is_name || self.index(name).is_some() {
            refuse!("`{name}` is not a name, or is used twice");
        }
        self.scope.push(name, ty);
        self.fields.push(field);
        Ok(())
    }
}

/// The format that the judge's drivers read a method's arguments in.
fn layout(signature: &Signature) -> String {
    let lines = signature.parameters.iter().map(|(name, kind)| match (kind.list, kind.scalar) {
        (false, _) => name.clone(),
        (true, Scalar::String) => format!("{name}_count\n{name} for {name}_count"),
        (true, _) => format!("{name}_count\n{name}[{name}_count]"),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The first item's name and width, and the items after it.
fn item(items: &str) -> Result<(&str, Option<&str>, &str)> {
    let (name, rest) = items.split_at(items.find([' ', '[']).unwrap_or(items.len()));
    match rest.strip_prefix('[').map(|rest| rest.split_once(']')) {
        None => Ok((name, None, rest.trim_start())),
        Some(Some((width, rest))) => Ok((name, Some(width), rest.trim_start())),
        Some(None) => refuse!("the `[` after `{name}` is not closed"),
    }
}

fn plain(name: &str, domain: Domain) -> Field {
    let (rows, width, beside, distinct, sorted, total, is_size) = Default::default();
    Field { name: name.into(), domain, rows, width, beside, distinct, sorted, total, is_size }
}

fn field(name: &str, entry: &toml::Value, scope: &Scope) -> Result<Field> {
    let table = match entry.as_str() {
        Some(range) => FieldTable { range: Some(range.into()), ..FieldTable::default() },
        None => entry.clone().try_into().map_err(|error: toml::de::Error| Error::invalid(error.to_string().trim()))?,
    };
    let domain = match (&table.range, &table.letters, &table.length) {
        (Some(range), None, None) => Domain::Number(bounds(scope, range)?),
        (None, Some(letters), Some(length)) => {
            let once: Vec<char> = table.once.chars().unique().collect();
            let letters: Vec<char> = letters.chars().filter(|letter| !once.contains(letter)).unique().collect();
            if letters.is_empty() || !letters.iter().chain(&once).all(char::is_ascii_graphic) {
                refuse!("`letters` must list visible ASCII characters, not all of them in `once`");
            }
            Domain::Word { letters, once, length: bounds(scope, length)? }
        }
        _ => refuse!("it needs either `range`, or `letters` and `length`"),
    };
    let total = table.total.map(|total| Scope::default().parse(&total, &Type::Int)?.eval(&[])).transpose()?;
    let total = total.map(|total| total.int().clone());
    Ok(Field { distinct: table.distinct, sorted: table.sorted, total, ..plain(name, domain) })
}

/// Reads `least..most`, or one number that is both.
fn bounds(scope: &Scope, text: &str) -> Result<Bounds> {
    if !text.contains("..") {
        let only = scope.parse(text, &Type::Int)?;
        return Ok(Bounds { least: only.clone(), most: only });
    }
    let Formula { text, expr: Expr { kind: Kind::Range(least, most), .. } } = scope.parse(text, &Type::Int.list())?
    else {
        refuse!("`{text}` is not a range such as `1..10**9`");
    };
    Ok(Bounds { least: Formula { text: text.clone(), expr: *least }, most: Formula { text, expr: *most } })
}
