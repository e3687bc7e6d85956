//! When a table that repeats for long enough repeats for ever.
//!
//! Suppose that heap `m + p` has the entry of heap `m` for `e <= m < n`, and that the moves no longer change from `n`
//! on. If each move from `n + p` leaves what some move from `n` leaves, with a part of at least `e` larger by `p`, and
//! the other way round, then those two heaps have the same entry too, and so on by induction.
//!
//! - A take that lowers a heap by `k` needs `n - k >= e`.
//! - A cut that removes `t` needs the larger part to stay at least `e`, and legal, after losing `p`. That is the
//!   Guy-Smith theorem: `n >= 2e + p + t`, where `e` is at least the least size of a part.
//! - If the parts must differ by `d`, they may be too close after that. Both are then large, and moving a multiple of
//!   `p` from one to the other, at least `2d`, keeps their entries and parts them again.

use foregone_rules::facts::Octal;
use memchr::memmem::FinderRev;

use super::pattern::repeated;

/// What the rules demand of a table.
pub struct Demands {
    uniform_from: u64,
    widest_take: u64,
    /// The most that a lasting cut removes, its largest least part, and its widest gap.
    cuts: Option<(u64, u64, u64)>,
}

impl Demands {
    pub fn of(octal: &Octal) -> Demands {
        let takes = octal.takes.iter().filter(|take| *take.sizes.end() == u64::MAX);
        let cuts = octal.cuts.iter().filter(|cut| *cut.sizes.end() == u64::MAX);
        Demands {
            uniform_from: octal.uniform_from(),
            widest_take: takes.filter_map(|take| take.lowers).max().unwrap_or(0),
            cuts: cuts
                .map(|cut| (cut.removed, cut.least, cut.gap))
                .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1), a.2.max(b.2))),
        }
    }

    /// How many entries prove a `period` that starts at `preperiod`.
    pub fn entries(&self, preperiod: usize, period: usize) -> u128 {
        let (e, p) = (preperiod as u128, period as u128);
        let for_cuts = self.cuts.map_or(0, |(removed, least, gap)| {
            let slack = if gap > 0 { p + 3 * u128::from(gap) } else { 0 };
            2 * (e.max(least.into()) + slack) + p + u128::from(removed)
        });
        p + for_cuts.max(e + u128::from(self.widest_take)).max(self.uniform_from.into())
    }

    /// The least period that `entries` prove.
    pub fn period(&self, entries: &[u16]) -> Option<usize> {
        // No period is proved unless at least this many of the last entries repeat.
        let least = (self.widest_take as usize).max(self.cuts.map_or(0, |_| entries.len() / 2));
        let bytes: &[u8] = bytemuck::cast_slice(entries);
        let (ending, mut period) = (FinderRev::new(bytes.get(2 * entries.len().checked_sub(least)?..)?), 1);
        while period < entries.len() {
            let end = ending.rfind(&bytes[..2 * (entries.len() - period)])? + 2 * least;
            period = entries.len() - end / 2;
            (period < entries.len() && self.entries(0, period) <= entries.len() as u128).then_some(())?;
            let matched = repeated(entries, period);
            if self.entries(entries.len() - period - matched, period) <= entries.len() as u128 {
                return Some(period);
            }
            // By the theorem of Fine and Wilf, no period up to that length matches further back.
            period = period.max(matched) + 1;
        }
        None
    }
}
