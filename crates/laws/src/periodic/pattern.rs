//! Sequences that repeat from some point on.

use std::ops::RangeInclusive;

use foregone_rules::Int;
use itertools::Itertools;

/// An endless sequence: some first entries, then a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The first entries and one round of the cycle.
    entries: Vec<u16>,
    preperiod: usize,
}

impl Pattern {
    /// The sequence that starts with `entries` and then repeats the last `period` of them, in its shortest form.
    pub fn new(mut entries: Vec<u16>, period: usize) -> Pattern {
        let cycle = &entries[entries.len() - period..];
        let repeats = |&step: &usize| period.is_multiple_of(step) && cycle[step..] == cycle[..period - step];
        let period = (1..=period / 2).find(repeats).unwrap_or(period);
        let preperiod = entries.len() - period - repeated(&entries, period);
        entries.truncate(preperiod + period);
        entries.shrink_to_fit();
        Pattern { entries, preperiod }
    }

    /// The least index from which the sequence repeats.
    pub fn preperiod(&self) -> usize {
        self.preperiod
    }

    /// The least period.
    pub fn period(&self) -> usize {
        self.entries.len() - self.preperiod
    }

    /// The first entries and one round of the cycle.
    pub fn entries(&self) -> &[u16] {
        &self.entries
    }

    /// The entry with this index.
    #[inline]
    pub fn at(&self, index: u64) -> u16 {
        let into_cycle = |past: u64| self.preperiod + (past % self.period() as u64) as usize;
        self.entries[index.checked_sub(self.preperiod as u64).map_or(index as usize, into_cycle)]
    }

    /// `index`, or if it is beyond 2^62, one near 2^62 that stands at the same place in the cycle.
    #[inline]
    pub fn reduced(&self, index: &Int) -> Option<u64> {
        const FAR: u64 = 1 << 62;
        match u64::try_from(index) {
            Ok(index) if index < FAR => Some(index),
            _ if *index < Int::ZERO => None,
            _ => u64::try_from((index - FAR) % Int::from(self.period())).ok().map(|rest| FAR + rest),
        }
    }

    /// The sequence with `change` applied to each entry.
    #[must_use]
    pub fn mapped(&self, change: impl Fn(u16) -> u16) -> Pattern {
        Pattern::new(self.entries.iter().copied().map(change).collect(), self.period())
    }

    /// How often each entry stands at the indices in `range`, by entry. Negative indices have none.
    pub fn counts(&self, range: &RangeInclusive<Int>) -> Vec<Int> {
        let tally = |entries: &[u16]| {
            let mut counts = vec![0u64; usize::from(self.entries.iter().copied().max().unwrap_or(0)) + 1];
            entries.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
            counts
        };
        let cycle = tally(&self.entries[self.preperiod..]);
        let before = |end: Int| {
            let end = end.max(Int::ZERO);
            let rounds = (&end - self.preperiod).max(Int::ZERO) / self.period();
            let rest = tally(&self.entries[..usize::try_from(end - &rounds * self.period()).unwrap_or(0)]);
            cycle.iter().zip(rest).map(|(each, rest)| &rounds * each + rest).collect_vec()
        };
        let (start, end) = (range.start().clone(), range.end() + 1u8);
        before(end.max(start.clone())).into_iter().zip(before(start)).map(|(all, earlier)| all - earlier).collect()
    }
}

/// How many of the last entries equal the one `period` before them.
pub(super) fn repeated(entries: &[u16], period: usize) -> usize {
    let earlier = entries[..entries.len() - period].iter().rev();
    earlier.zip(entries.iter().rev()).take_while(|(a, b)| a == b).count()
}
