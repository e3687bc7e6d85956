//! Every query in order of size.
//!
//! A record is a sequence of choices, each counted from its simplest value, and its size is their sum. Raising one
//! choice, at or after the last one that was raised, reaches every sequence once.

use std::{
    collections::{HashSet, VecDeque},
    ops::RangeInclusive,
};

use foregone_rules::Int;

use super::build::Chooser;
use crate::{design::Design, input::Record};

/// How many sequences are tried for each record that is wanted, before the search gives up.
const PATIENCE: usize = 50;

/// Makes the given choices, then the simplest ones, and notes which could have been higher.
#[derive(Default)]
pub(crate) struct Simplest {
    choices: Vec<usize>,
    can_rise: Vec<bool>,
}

impl Chooser for Simplest {
    fn number(&mut self, range: &RangeInclusive<Int>, _is_size: bool) -> Int {
        let choice = self.choices.get(self.can_rise.len()).copied().unwrap_or(0);
        self.can_rise.push(range.end() - range.start() > choice.into());
        // Outwards from the value nearest to zero: 0, 1, -1, 2, -2, and then along the side that is left.
        let centre = Int::ZERO.clamp(range.start().clone(), range.end().clone());
        let (below, above) = (&centre - range.start(), range.end() - &centre);
        match Int::from(choice) {
            far if far > &below * 2 => range.start() + far,
            far if far > &above * 2 => range.end() - far,
            _ if choice % 2 == 1 => centre + choice.div_ceil(2),
            _ => centre - choice / 2,
        }
    }
}

impl Design {
    /// Up to `count` of the smallest valid records, smallest first, for files of `queries` queries.
    pub(crate) fn smallest(&self, count: usize, queries: usize) -> impl Iterator<Item = Record> {
        let (mut queue, mut seen) = (VecDeque::from([Vec::new()]), HashSet::new());
        let mut room = count * PATIENCE;
        let attempts = std::iter::from_fn(move || {
            let mut chooser = Simplest { choices: queue.pop_front()?, can_rise: Vec::new() };
            let record = self.build(&[], queries, &mut chooser).ok();
            let last = chooser.choices.len().saturating_sub(1);
            for index in (last..chooser.can_rise.len()).rev().filter(|&index| chooser.can_rise[index]).take(room) {
                let mut choices = chooser.choices.clone();
                choices.resize(index + 1, 0);
                choices[index] += 1;
                queue.push_back(choices);
                room -= 1;
            }
            Some(record.filter(|record| seen.insert(record.clone())))
        });
        attempts.flatten().take(count)
    }
}
