//! What is known of a game's pattern, in words and as JSON.

use std::fmt;

use foregone_rules::{Claim, Program, Query, Value};
use foregone_search::Measure;
use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::answer::Object;

/// How sure a report is. Where the rules make claims, it speaks of the weakest of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It holds at every size.
    Proved,
    /// It fits what was checked, and may fail beyond that.
    Conjectured,
    /// A claim fails.
    Refuted,
    /// Nothing was found, or a claim could not be settled.
    Unknown,
}

/// The size of a law's automaton.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Automaton {
    /// How it reads numbers, such as `base 2`.
    pub numeration: String,
    /// How many states it has.
    pub states: usize,
}

/// A part of a report that is meant for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// What it is about.
    pub heading: String,
    /// Its text.
    pub lines: Vec<String>,
}

impl Section {
    pub(crate) fn new(heading: impl Into<String>, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { heading: heading.into(), lines: lines.into_iter().map(Into::into).collect() }
    }
}

/// What is known of a game's pattern. It displays as plain words, and serialises as the JSON of `foregone law`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How sure it is.
    pub status: Status,
    /// What the law gives.
    pub measure: Measure,
    /// An expression of the rules language that holds for exactly the losing starts.
    pub losing: Option<String>,
    /// An expression for the drawn starts, where a conjecture has any.
    pub drawn: Option<String>,
    /// An expression for the starts that a conjecture speaks of, unless that is all of them.
    pub proviso: Option<String>,
    /// What a conjecture was tested on, in words.
    pub tested: Option<String>,
    /// An expression for the Grundy value.
    pub grundy: Option<String>,
    /// An expression for the score.
    pub score: Option<String>,
    /// The least period of the values.
    pub period: Option<u64>,
    /// The least size from which the period holds.
    pub preperiod: Option<u64>,
    /// The automaton of the law, if it has one.
    pub automaton: Option<Automaton>,
    /// A smallest start for which a claim fails, by the names of its variables.
    pub counterexample: Option<Vec<(String, Value)>>,
    /// The law, the strategy and the proof in words.
    pub sections: Vec<Section>,
}

impl Report {
    pub(crate) fn new(status: Status, measure: Measure) -> Self {
        let (losing, grundy, score, period, preperiod, automaton, counterexample, sections) = Default::default();
        let (drawn, proviso, tested) = Default::default();
        Self {
            status,
            measure,
            losing,
            drawn,
            proviso,
            tested,
            grundy,
            score,
            period,
            preperiod,
            automaton,
            counterexample,
            sections,
        }
    }

    /// Records that `claim` has this status for the reason in `words`.
    pub(crate) fn settle(&mut self, program: &Program, claim: &Claim, status: Status, words: &str) {
        let claimed = match claim {
            Claim::Losing(expr) => format!("losing iff {}", program.show(expr)),
            Claim::Grundy(expr) => format!("grundy == {}", program.show(expr)),
            Claim::Score(expr) => format!("score == {}", program.show(expr)),
        };
        let order = [Status::Refuted, Status::Unknown, Status::Conjectured, Status::Proved];
        self.status = order.into_iter().find(|worst| [self.status, status].contains(worst)).unwrap_or(status);
        self.sections.push(Section::new(format!("The claim `{claimed}`"), [words]));
    }

    /// Records that `claim` fails at the values of `start`.
    pub(crate) fn refute(&mut self, claim: &Claim, start: &Query, is_smallest: bool) {
        let named = start.program().variables().filter_map(|(var, v)| Some((v.name.clone(), start.get(var)?.clone())));
        let named = named.collect_vec();
        let place = named.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
        let found = if is_smallest { "" } else { " found" };
        let words = format!("is false. The smallest counterexample{found} is {place}.");
        self.settle(start.program(), claim, Status::Refuted, &words);
        self.counterexample.get_or_insert(named);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.status {
            Status::Proved => "Proved, for every size.",
            Status::Conjectured => "Conjectured: this fits what was checked, but is NOT proved.",
            Status::Refuted => "Refuted: a claim in the rules is false.",
            Status::Unknown if self.automaton.is_some() => "A law is proved, but a claim in the rules is not settled.",
            Status::Unknown => "No law was found.",
        })?;
        for section in &self.sections {
            write!(f, "\n\n{}", section.heading)?;
            section.lines.iter().flat_map(|text| text.lines()).try_for_each(|line| write!(f, "\n  {line}"))?;
        }
        Ok(())
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", &self.status)?;
        match self.measure {
            Measure::Grundy => object.serialize_entry("grundy", &self.grundy)?,
            Measure::Score => object.serialize_entry("score", &self.score)?,
            _ => object.serialize_entry("losing", &self.losing)?,
        }
        if self.measure == Measure::Grundy || self.period.is_some() {
            object.serialize_entry("period", &self.period)?;
            object.serialize_entry("preperiod", &self.preperiod)?;
        }
        for (key, text) in [("drawn", &self.drawn), ("where", &self.proviso), ("tested", &self.tested)] {
            text.iter().try_for_each(|text| object.serialize_entry(key, text))?;
        }
        if let Some(automaton) = &self.automaton {
            object.serialize_entry("automaton", automaton)?;
        }
        if let Some(named) = &self.counterexample {
            object.serialize_entry("counterexample", &Object(|| named.iter().map(|(name, value)| (name, value))))?;
        }
        object.end()
    }
}
