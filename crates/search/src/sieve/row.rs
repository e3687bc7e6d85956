//! Sieving one row by the moves that stay inside it.

use bytemuck::Pod;
use foregone_rules::{Budget, Stop};
use pulp::Simd;

use super::bits;
use super::moves::{Moves, Run};
use crate::storage::Zeroed;

/// The sizes of block, in words, at which far steps are applied. A step reaches back past its whole block, so all that
/// it reads is final.
const TIERS: [usize; 3] = [32, 8, 1];
/// Zeros before the row, for steps that reach past its start.
const MARGIN: usize = 40;

/// Steps as whole bytes, grouped by their remaining bits: a group is gathered by unaligned loads and shifted once.
type Groups = [Vec<usize>; 8];

pub(super) struct Row {
    /// Ahead of the sieve, a bit says that the position is not lost. Behind it, that it is.
    words: Zeroed<u64>,
    len: usize,
    /// A bit for each step below 64.
    near: u64,
    far: Vec<usize>,
    tiers: [Groups; 3],
    /// Each run, and for each remainder by its step, where its marks so far end.
    runs: Vec<(Run<usize>, Zeroed<usize>)>,
}

impl Row {
    pub fn new(moves: &Moves, len: usize, budget: &Budget) -> Result<Self, Stop> {
        let (near, far) = moves.steps.split_at(moves.steps.partition_point(|&step| step < 64));
        let mut tiers: [Groups; 3] = Default::default();
        for step in far {
            tiers[TIERS.iter().filter(|&&words| *step < 64 * words).count()][step % 8].push(step / 8);
        }
        let runs = moves.runs.iter().map(|run| Ok((run.clone(), Zeroed::new(run.step, budget)?)));
        let words = Zeroed::new(MARGIN + len + MARGIN, budget)?;
        let near = near.iter().map(|step| 1 << step).sum();
        Ok(Self { words, len, near, far: far.to_vec(), tiers, runs: runs.collect::<Result<_, Stop>>()? })
    }

    #[inline(always)]
    pub fn bits(&mut self) -> &mut [u64] {
        &mut self.words[MARGIN..][..self.len]
    }

    /// Turns the positions that are not lost, as far as is known, into those that are lost. Those in `forced` are lost
    /// whatever their moves. If losses are `rare`, each marks what reaches it; otherwise blocks gather their marks.
    #[inline(always)]
    pub fn sieve(&mut self, simd: impl Simd, forced: Option<&[u64]>, rare: bool, budget: &Budget) -> Result<(), Stop> {
        self.runs.iter_mut().for_each(|(_, ends)| ends.fill(0));
        let gathers = self.tiers.each_ref().map(|groups| !rare && groups.iter().any(|group| !group.is_empty()));
        let or = |a, b| simd.or_u64s(a, b);
        let marks = !self.runs.is_empty() || (rare && !self.far.is_empty());
        for word in 0..self.len {
            if word % TIERS[0] == 0 && gathers[0] {
                gather::<_, { TIERS[0] }>(&mut self.words, word, &self.tiers[0], or);
            }
            if word % TIERS[1] == 0 && gathers[1] {
                gather::<_, { TIERS[1] }>(&mut self.words, word, &self.tiers[1], or);
            }
            if gathers[2] {
                gather::<u64, { TIERS[2] }>(&mut self.words, word, &self.tiers[2], |a, b| a | b);
            }
            if word % (1 << 9) == (1 << 9) - 1 {
                budget.check()?;
            }
            let forced = forced.map_or(0, |forced| forced[word]);
            let mut lost = !self.words[MARGIN + word] | forced;
            if self.near != 0 || marks {
                let mut open = std::mem::take(&mut lost);
                while open != 0 {
                    let bit = open.trailing_zeros() as usize;
                    lost |= 1 << bit;
                    self.words[MARGIN + word] |= self.near << bit;
                    self.words[MARGIN + word + 1] |= self.near >> 1 >> (63 - bit);
                    if marks {
                        self.mark(64 * word + bit, rare);
                    }
                    open = (!self.words[MARGIN + word] | forced) & u64::MAX << bit << 1;
                }
            }
            self.words[MARGIN + word] = lost;
        }
        Ok(())
    }

    /// Marks what can move to the lost position at `place`, by runs and, if losses are `rare`, by far steps.
    #[inline(always)]
    fn mark(&mut self, place: usize, rare: bool) {
        let (row, width) = (&mut self.words[MARGIN..][..self.len], 64 * self.len);
        for (run, ends) in &mut self.runs {
            let first = place + run.first;
            let (done, end) =
                (&mut ends[if run.step == 1 { 0 } else { first % run.step }], first + run.count * run.step);
            bits::fill_every(row, first.max(*done)..end.min(width), run.step);
            *done = end;
        }
        if rare {
            let reach = self.far.partition_point(|step| place + step < width);
            self.far[..reach].iter().for_each(|step| row[(place + step) / 64] |= 1 << ((place + step) % 64));
        }
    }
}

/// Marks each position of the `N` words from `word` on that has one of these steps to a loss.
///
/// The words are gathered in lanes of type `L`, which `or` combines.
#[inline(always)]
fn gather<L: Pod, const N: usize>(words: &mut [u64], word: usize, groups: &Groups, or: impl Fn(L, L) -> L) {
    let start = 8 * (MARGIN + word);
    if words[MARGIN + word..][..N].iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
        return;
    }
    for (bits, group) in groups.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
        let (mut below, mut lanes, bytes) = (0, [L::zeroed(); N], bytemuck::cast_slice::<u64, u8>(words));
        let lanes = &mut lanes[..8 * N / size_of::<L>()];
        for &back in group {
            if back > 8 * (word + N) {
                break;
            }
            let source = &bytes[start - back - 1..][..8 * N + 1];
            below |= source[0];
            for (at, lane) in lanes.iter_mut().enumerate() {
                *lane = or(*lane, bytemuck::pod_read_unaligned(&source[1 + at * size_of::<L>()..][..size_of::<L>()]));
            }
        }
        let target = &mut words[MARGIN + word..][..N];
        target[0] |= u64::from(below) >> (8 - bits);
        bits::add_shifted(target, bytemuck::cast_slice(lanes), bits);
    }
}
