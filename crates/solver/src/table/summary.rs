//! Totals over many positions.

use std::fmt;

use foregone_rules::{Int, Outcome, Value};
use foregone_search::Measure;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Basis, words};

/// Totals over many positions. It displays as plain words, and serialises as the JSON of `table --summary`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// What was measured.
    pub measure: Measure,
    /// The least direct basis of any part.
    pub basis: Basis,
    /// How many positions there are, without those that the rules exclude.
    pub positions: Int,
    /// How many have each [`Outcome`], indexed by it. These are counted for outcomes and for scores.
    pub outcomes: [Int; 3],
    /// The sum of a numeric measure, where it is defined.
    pub sum: Int,
    /// The greatest value of a numeric measure.
    pub max: Option<Int>,
}

impl Summary {
    pub(crate) fn empty(measure: Measure) -> Self {
        Self::counted(measure, &foregone_search::Summary::default())
    }

    pub(crate) fn counted(measure: Measure, totals: &foregone_search::Summary) -> Self {
        let (positions, outcomes) = (totals.positions.into(), totals.outcomes.map(Int::from));
        Self {
            measure,
            basis: Basis::Search,
            positions,
            outcomes,
            sum: totals.sum.into(),
            max: totals.max.map(Int::from),
        }
    }

    pub(super) fn add(&mut self, other: Summary) {
        self.basis = self.basis.max(other.basis);
        self.positions += other.positions;
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(total, count)| *total += count);
        self.sum += other.sum;
        self.max = self.max.take().max(other.max);
    }

    /// The figures that the measure has, by their names in JSON.
    fn figures(&self) -> Vec<(&'static str, Option<&Int>)> {
        let count = |outcome: Outcome| Some(&self.outcomes[outcome as usize]);
        let mut figures = vec![("positions", Some(&self.positions))];
        if self.measure == Measure::Outcome {
            figures.extend([
                ("win", count(Outcome::Win)),
                ("lose", count(Outcome::Lose)),
                ("draw", count(Outcome::Draw)),
            ]);
        } else {
            figures.extend([("sum", Some(&self.sum)), ("max", self.max.as_ref())]);
        }
        figures
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |figure: Option<&Int>| figure.map_or("not defined".to_owned(), words::grouped);
        let figures: Vec<_> = self.figures().into_iter().map(|(name, figure)| (name, shown(figure))).collect();
        let width = figures.iter().map(|(_, figure)| figure.len()).max().unwrap_or(0);
        for (name, figure) in figures {
            let label = format!("{}{}:", name[..1].to_uppercase(), &name[1..]);
            writeln!(f, "{label:<11}{}{figure}", " ".repeat(width - figure.len()))?;
        }
        write!(f, "Basis:     {}", self.basis)
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (name, figure) in self.figures() {
            object.serialize_entry(name, &figure.cloned().map(Value::Int))?;
        }
        if self.basis == Basis::Conjecture {
            object.serialize_entry("basis", &self.basis)?;
        }
        object.end()
    }
}
