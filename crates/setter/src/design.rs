//! A game problem's design: the rules, tied to an input format and an output format.

use std::sync::Arc;

use foregone_judge::Signature;
use foregone_rules::{Board, Budget, Game, Position, Program, Query, Type, Value, Var};
use itertools::Itertools;

use crate::{
    Error, Result,
    error::refuse,
    formula::Formula,
    input::{End, Format, Record},
    manifest::Manifest,
    output::Output,
};

/// A value for some of the fields, from which to complete a [`Record`].
pub(crate) type Hints = Vec<Option<Value>>;

#[derive(Debug)]
pub(crate) struct Design {
    pub rules: Arc<Program>,
    pub format: Format,
    pub output: Output,
    /// How the rules' variables, and perhaps `mover`, come from the fields.
    pub bindings: Vec<(String, Formula)>,
    /// The author's ways of turning a random query into one that matters: new values for some fields.
    pub shapes: Vec<Vec<(usize, Formula)>>,
}

impl Design {
    pub(crate) fn of(manifest: &Manifest, rules: Arc<Program>, signature: Option<&Signature>) -> Result<Design> {
        let format = Format::of(manifest, signature)?;
        let output = Output::of(manifest, &rules, &format.scope).map_err(|error| error.within("the output"))?;
        if output.measures()[0] && !rules.is_scoring() {
            refuse!("the output shows `score`, and the rules have no scores");
        }
        let mut texts = manifest.position.clone();
        for (var, variable) in rules.variables() {
            let name = &variable.name;
            let from_start = rules.start.is_some() && matches!(var, Var::Position(_));
            if format.index(name).is_some() && !from_start {
                texts.entry(name.clone()).or_insert_with(|| name.clone());
            } else if !texts.contains_key(name) && variable.default.is_none() && !from_start {
                refuse!("the rules need `{name}`: name a field so, or give it a formula in [position]");
            }
        }
        let blank = Query::new(&rules);
        let bind = |(name, text): (String, String)| {
            let formula = blank.type_of(&name).map_err(Error::from).and_then(|ty| format.scope.parse(&text, ty));
            Ok((name.clone(), formula.map_err(|error| error.within(format_args!("the value of `{name}`")))?))
        };
        let bindings = texts.into_iter().map(bind).collect::<Result<_>>()?;
        let assignment = |(name, text): (&String, &String)| {
            let Some(index) = format.index(name) else { refuse!("a shape sets `{name}`, which is not a field") };
            let ty: &Type = &format.scope.0[index].1;
            Ok((index, format.scope.parse(text, ty).map_err(|error| error.within("`shapes`"))?))
        };
        let shapes = manifest.tests.shapes.iter().map(|shape| shape.iter().map(assignment).collect());
        let shapes = shapes.collect::<Result<_>>()?;
        Ok(Design { rules, format, output, bindings, shapes })
    }

    pub(crate) fn query(&self, record: &Record) -> Result<Query> {
        let mut query = Query::new(&self.rules);
        for (name, formula) in &self.bindings {
            query.set(name, formula.eval(record)?)?;
        }
        Ok(query)
    }

    /// The game and position that a record asks about, if the rules allow them as a start.
    pub(crate) fn start(&self, record: &Record, budget: &Budget) -> Result<(Game, Position)> {
        let query = self.query(record)?;
        let game = query.game(budget)?;
        let position = game.start(&query)?;
        Ok((game, position))
    }

    /// Reads an input file, and checks it against the limits and the rules.
    pub(crate) fn read(&self, input: &str, budget: &Budget) -> Result<Vec<Record>> {
        let records = self.format.read(input)?;
        records.iter().try_for_each(|record| self.start(record, budget).map(drop))?;
        Ok(records)
    }

    /// The fields of the query that starts at `position`, as far as the position variables are fields themselves.
    pub(crate) fn hints_for(&self, record: &Record, position: &Position) -> Option<Hints> {
        let Board::Single(values) = &position.board else { return None };
        let changed = self.rules.position.iter().zip(values).filter_map(|(variable, value)| {
            let (_, formula) = self.bindings.iter().find(|(name, _)| *name == variable.name)?;
            Some((formula.bare_name()?, value.clone()))
        });
        Some(self.changing(record, changed))
    }

    /// A record with new values for some fields. A field that counts one of those is changed to match.
    pub(crate) fn changing(&self, record: &Record, changes: impl IntoIterator<Item = (usize, Value)>) -> Hints {
        let mut hints = record.iter().cloned().map(Some).collect_vec();
        for (index, value) in changes {
            let field = &self.format.fields[index];
            let length = match (field.rows.as_ref().or(field.width.as_ref()), &value) {
                (None, Value::Str(_)) => field.bounds().filter(|b| b.least.expr == b.most.expr).map(|b| &b.most),
                (count, _) => count,
            };
            if let Some(counter) = length.and_then(Formula::bare_name) {
                hints[counter] = Some(value.length().into());
            }
            hints[index] = Some(value);
        }
        hints
    }

    /// A query in a few words: `p = 11, q = 9`.
    pub(crate) fn describe(&self, record: &Record) -> String {
        let format = &self.format;
        let is_shown =
            |&index: &usize| format.fields[index].bounds().is_some() && format.repeat.end != End::Counted(index);
        let shown = (0..record.len()).filter(is_shown);
        shown.map(|index| format!("{} = {}", format.fields[index].name, record[index].abridged())).join(", ")
    }

    /// A position in a few words: `(11, 9)`.
    pub(crate) fn show(&self, position: &Position) -> String {
        let part = |values: &Vec<Value>| match &values[..] {
            [only] => only.abridged(),
            _ => format!("({})", values.iter().map(Value::abridged).join(", ")),
        };
        match position.board.parts() {
            [] => "nothing".into(),
            parts if parts.len() > 8 => format!("{} + …", parts[..8].iter().map(part).join(" + ")),
            parts => parts.iter().map(part).join(" + "),
        }
    }

    /// What to call the player to move.
    pub(crate) fn mover(&self, position: &Position) -> &str {
        self.rules.players.as_ref().map_or("the player to move", |names| &names[position.mover as usize])
    }
}
