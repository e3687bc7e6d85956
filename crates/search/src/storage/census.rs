//! Counting the codes in memos.

use rustc_hash::FxHashMap;

use super::Memo;

/// How many keys have each code.
#[derive(Default)]
pub(crate) struct Census(FxHashMap<u64, u64>);

impl Census {
    pub fn add(&mut self, memo: &Memo) {
        // There are four counts of each small code, so that none waits for the last.
        let (mut small, mut turn) = (vec![[0; 4]; 256], 0);
        memo.for_slots(|_, code| match small.get_mut(code as usize) {
            Some(counts) => (counts[turn], turn) = (counts[turn] + 1, (turn + 1) % 4),
            None => *self.0.entry(code).or_default() += 1,
        });
        for (code, counts) in (0..).zip(small).skip(1).filter(|(_, counts)| *counts != [0; 4]) {
            *self.0.entry(code).or_default() += counts.iter().sum::<u64>();
        }
    }

    /// Each code that some key has, with how many do.
    pub fn counts(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(|(&code, &count)| (code, count))
    }
}
