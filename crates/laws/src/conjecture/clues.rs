//! What the tables show when no pattern fits them.

use foregone_rules::Value;
use foregone_search::Measure;
use itertools::Itertools;

use super::inquiry::Inquiry;
use super::period::apparent_cycle;

/// How many positions are listed.
const LISTED: usize = 24;

/// Material for finding a law by eye.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// The variables that vary.
    pub variables: Vec<String>,
    /// The smallest starts in order, each as those variables' values and its measure. Of outcomes, only the losses.
    pub first: Vec<(Vec<Value>, i64)>,
    /// If one number describes a start, the steps from each of the first losses to the next.
    pub differences: Vec<i64>,
    /// A preperiod and a period that the table ends in, too briefly to be trusted.
    pub apparent_period: Option<(u64, u64)>,
    /// How many starts search valued.
    pub searched: usize,
    /// The kinds of pattern that were tried.
    pub tried: Vec<String>,
}

impl Inquiry {
    pub fn clues(&self) -> Clues {
        let (survey, family) = (&self.survey, &self.survey.family);
        let is_listed = |value: i64| survey.measure != Measure::Outcome || value < 0;
        let numbered =
            (0_i64..).zip(&self.sequence).filter_map(|(n, value)| Some((n, value.filter(|&v| is_listed(v))?)));
        let numbered = numbered.take(LISTED).collect_vec();
        let first = if self.sequence.is_empty() {
            let lightest = survey.samples[..survey.lightest].iter().filter(|sample| is_listed(sample.value));
            lightest.take(LISTED).map(|sample| (family.free_values(&sample.row), sample.value)).collect()
        } else {
            numbered.iter().map(|&(n, value)| (vec![n.into()], value)).collect()
        };
        let steps = numbered.iter().tuple_windows().map(|(a, b)| b.0 - a.0);
        let compared = self.fittings.iter().flatten().map(|fitting| fitting.enumerator.compared).max();
        let formulas = compared.map(|count| format!("formulas made of up to {count} different terms and tests"));
        let doubts = [
            survey.has_gaps.then(|| "nothing, as some positions have no such value".to_owned()),
            (!survey.passes_the_constants())
                .then(|| "but search does not get far enough beyond the constants of the rules".to_owned()),
        ];
        Clues {
            variables: family.free().map(|column| family.program().position[column].name.clone()).collect(),
            first,
            differences: steps.filter(|_| survey.measure == Measure::Outcome).collect(),
            apparent_period: apparent_cycle(&self.sequence).map(|cycle| (cycle.start, cycle.period)),
            searched: survey.samples.len().max(self.sequence.iter().flatten().count()),
            tried: formulas.into_iter().chain(self.tried.iter().cloned()).chain(doubts.into_iter().flatten()).collect(),
        }
    }
}
