//! The search for a law of one family: which kinds of pattern are tried, and in what order.

use std::time::Duration;

use foregone_rules::{Budget, Result};
use foregone_search::Measure;

use super::Conjecture;
use super::data::{Family, Scope, Survey};
use super::fitting::{Domain, Fitting};
use super::hypothesis::Hypothesis;
use super::trial::{Evidence, Verdict};

/// One kind of pattern to look for.
#[derive(Clone, Copy)]
pub(super) enum Approach {
    /// A formula, enumerated to this one of the [`DEPTHS`](super::formula::DEPTHS).
    Formula(usize, Domain),
    Period,
    /// The xor of one entry's Grundy value over a list.
    Heaps,
    Digits,
}

/// Quick and plain ones first.
pub(super) const APPROACHES: &[Approach] = &[
    Approach::Formula(0, Domain::Whole),
    Approach::Period,
    Approach::Formula(1, Domain::Whole),
    Approach::Heaps,
    Approach::Formula(1, Domain::Positive),
    Approach::Formula(1, Domain::NoZeroDigit),
    Approach::Formula(2, Domain::Whole),
    Approach::Digits,
    Approach::Formula(2, Domain::Positive),
];

/// A hypothesis that has survived its trial.
pub(super) type Survivor = Option<(Hypothesis, Evidence)>;

pub(super) struct Inquiry {
    pub survey: Survey,
    /// About how long each round of searching takes.
    pub effort: Duration,
    /// If one number describes a start, the measure from 0 on. A number that is no start has none.
    pub sequence: Vec<Option<i64>>,
    pub fittings: [Option<Fitting>; 3],
    /// What has been tried in vain, in words.
    pub tried: Vec<String>,
}

impl Inquiry {
    /// Values some starts of `family`.
    pub fn new(family: Family, measure: Measure) -> Result<Self> {
        let effort = family.game.budget.remaining().map_or(Duration::MAX, |left| left / 12);
        let effort = effort.clamp(Duration::from_millis(40), Duration::from_millis(250));
        let mut survey = Survey::new(family, measure, effort)?;
        survey.climb(effort)?;
        Ok(Self { survey, effort, sequence: Vec::new(), fittings: Default::default(), tried: Vec::new() })
    }

    pub fn try_approach(&mut self, approach: Approach) -> Result<Survivor> {
        if self.survey.has_gaps || self.survey.samples.is_empty() {
            return Ok(None);
        }
        match approach {
            Approach::Formula(depth, domain) => self.fit_formula(depth, domain),
            Approach::Period => self.fit_period(),
            Approach::Heaps => self.fit_heaps(),
            Approach::Digits => self.fit_digits(),
        }
    }

    /// The hypothesis with its evidence, if it survives.
    pub fn survivor(&mut self, hypothesis: Hypothesis, fitted: usize) -> Result<Survivor> {
        let verdict = self.test(&hypothesis, fitted)?;
        Ok(if let Verdict::Survived(evidence) = verdict { Some((hypothesis, evidence)) } else { None })
    }
}

/// The first conjecture about any of `scopes`, which take turns at each of the `approaches`.
///
/// The inquiries that were begun are left in `inquiries`, even if time runs out.
pub(super) fn inquire(
    scopes: &[Scope],
    measure: Measure,
    approaches: &[Approach],
    budget: &Budget,
    inquiries: &mut Vec<Inquiry>,
) -> Result<Option<Conjecture>> {
    let mut families = scopes.iter().filter_map(|scope| Family::new(scope, budget).transpose());
    for &approach in approaches {
        for index in 0.. {
            if index == inquiries.len() {
                let Some(family) = families.next() else { break };
                inquiries.push(Inquiry::new(family?, measure)?);
            }
            let inquiry = &mut inquiries[index];
            if let Some((hypothesis, evidence)) = inquiry.try_approach(approach)? {
                let holds_after_a_move = inquiry.holds_after_a_move(&hypothesis).unwrap_or(false);
                let family = inquiry.survey.family.clone();
                return Ok(Some(Conjecture { family, measure, hypothesis, evidence, holds_after_a_move }));
            }
        }
    }
    Ok(None)
}
