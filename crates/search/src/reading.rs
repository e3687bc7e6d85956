//! What a method says of one position.

use foregone_rules::Outcome;

use crate::Measure;
use crate::retrograde::Verdict;

/// What a method finds out about a position when it is asked for one measure.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// The measure, if the position has it.
    pub value: Option<i64>,
    /// How many moves it takes to make sure of the outcome, if the method knows.
    pub delay: Option<u64>,
}

impl Reading {
    pub fn of(value: i64) -> Self {
        Self { value: Some(value), delay: None }
    }

    #[inline]
    pub fn of_verdict(verdict: Verdict, measure: Measure) -> Self {
        let length = verdict.length.map(|length| length as i64);
        let value =
            if measure == Measure::Length { length } else { Some(verdict.outcome as i64 - Outcome::Draw as i64) };
        Self { value, delay: Some(verdict.delay) }
    }
}
