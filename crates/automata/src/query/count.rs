//! Counting the members in a box.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::{Automaton, Error, Limit, Node, Result, Word};

impl Automaton {
    /// How many members have each track within its range.
    ///
    /// # Panics
    /// Unless there is one range for each track.
    pub fn count(&self, ranges: &[RangeInclusive<UBig>], limit: Limit<'_>) -> Result<UBig> {
        assert_eq!(ranges.len(), self.tracks.len());
        if ranges.len() > 64 {
            return Err(Error::TooLarge);
        }
        let (mut lows, mut highs) = (Word::new(self.numeration), Word::new(self.numeration));
        for (&var, range) in self.tracks.iter().zip(ranges) {
            lows.set(var, range.start());
            highs.set(var, range.end());
        }
        let lengths = self.tracks.iter().map(|&var| highs.digits(var).len().max(lows.digits(var).len()));
        // Paths by their node and by the tracks whose digits so far are those of the low end, and of the high end.
        let mut paths = FxHashMap::<(Node, u64, u64), UBig>::from_iter([((self.start(), !0, !0), UBig::ONE)]);
        for column in (0..lengths.max().unwrap_or(0)).rev() {
            for (layer, &var) in self.tracks.iter().enumerate() {
                limit.spend(paths.len() * self.numeration.radix())?;
                let [low, high] =
                    [&lows, &highs].map(|end| usize::from(end.digits(var).get(column).copied().unwrap_or(0)));
                let follow = |tight: u64, order: Ordering| match order {
                    Ordering::Less if tight >> layer & 1 == 1 => None,
                    Ordering::Equal => Some(tight),
                    _ => Some(tight & !(1 << layer)),
                };
                for ((node, at_low, at_high), count) in std::mem::take(&mut paths) {
                    for digit in 0..self.numeration.radix() {
                        let target = self.step(layer, node, digit);
                        if target != Self::DEAD
                            && let Some(at_low) = follow(at_low, digit.cmp(&low))
                            && let Some(at_high) = follow(at_high, high.cmp(&digit))
                        {
                            *paths.entry((target, at_low, at_high)).or_default() += &count;
                        }
                    }
                }
            }
        }
        Ok(paths.into_iter().filter(|(key, _)| self.is_accepting(key.0)).map(|(_, count)| count).sum())
    }
}
