//! Finding a short expression that agrees with some samples.
//!
//! ```text
//! vocabulary ─▶ terms ─▶ atoms ─▶ tree ─▶ phrase
//! features     numbers   tests    cases   text and words
//! ```
//!
//! Each term is a column of numbers and each atom a vector of bits, with one place for each sample. Of those that
//! agree on every sample, only the simplest is kept.

mod atoms;
mod bits;
mod phrase;
mod terms;
mod tree;
mod vocabulary;

use foregone_rules::{Expr, Program, Result, Type, Value};

pub(super) use bits::CAPACITY;
pub(super) use phrase::{Phrase, tidied};
pub(super) use vocabulary::{Feature, Names, features, mentions_digits};

use super::data::Family;
use atoms::Atoms;
use phrase::Condition;
use terms::{Terms, UNDEFINED};

/// How far the enumeration goes.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The cost of the dearest feature.
    feature_cost: u8,
    /// How many terms are built from the features.
    terms: usize,
}

/// The depths to try, in order.
pub(super) const DEPTHS: [Depth; 3] = [
    Depth { feature_cost: 3, terms: 400 },
    Depth { feature_cost: 5, terms: 4_000 },
    Depth { feature_cost: u8::MAX, terms: 40_000 },
];

/// What to find an expression for: a truth value or a number at each sample.
pub(super) enum Target {
    Truths(Vec<bool>),
    Numbers(Vec<i64>),
}

/// A feature, with its values at the samples so far.
struct Entry {
    feature: Feature,
    expr: Option<Expr>,
    column: Vec<i32>,
}

/// Enumerates expressions against a list of samples that only grows.
pub(super) struct Enumerator {
    /// The family's rules, which gain a local for each name that a feature binds.
    program: Program,
    entries: Vec<Entry>,
    /// How many different expressions have been compared with the samples at once.
    pub compared: usize,
}

impl Enumerator {
    pub fn new(family: &Family, mut features: Vec<Feature>) -> Self {
        features.sort_by_key(|feature| feature.cost);
        let entries = features.into_iter().map(|feature| Entry { feature, expr: None, column: Vec::new() }).collect();
        Self { program: family.program().clone(), entries, compared: 0 }
    }

    /// Prepares for samples that do not begin with the earlier ones.
    pub fn forget_samples(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.column.clear());
    }

    /// The simplest expression found that gives `target` at `rows`, which begin with those of the last call.
    pub fn fit(&mut self, family: &Family, rows: &[&[Value]], target: &Target, depth: Depth) -> Result<Option<Phrase>> {
        let budget = &family.game.budget;
        let affordable = self.entries.partition_point(|entry| entry.feature.cost <= depth.feature_cost);
        for Entry { feature, expr, column } in &mut self.entries[..affordable] {
            budget.check()?;
            let ty = if feature.denial.is_some() { Type::Bool } else { Type::Int };
            let expr = match expr {
                Some(expr) => expr,
                None => expr.insert(self.program.parse_expression(&feature.phrase.code, &ty)?),
            };
            column.extend(rows[column.len()..].iter().map(|row| match family.game.eval(expr, row) {
                Ok(Value::Bool(truth)) => i32::from(truth),
                value => value.ok().and_then(|value| value.to_i64()?.try_into().ok()).unwrap_or(UNDEFINED),
            }));
        }
        let leaves = self.entries[..affordable].iter().map(|entry| (&entry.feature, &entry.column[..])).collect();
        let mut atoms = Atoms::new(&family.constants, rows.len(), target);
        let mut terms = Terms::new(leaves, &family.constants);
        terms.enumerate(depth.terms, &mut atoms, budget)?;
        atoms.finish(&mut terms);
        self.compared = self.compared.max(atoms.tests.len() + terms.count());
        Ok(tree::fit(&atoms, budget)?.map(|tree| tree.phrase(&atoms, &terms)))
    }
}
