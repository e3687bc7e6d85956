//! The breadth-first construction that every automaton comes from.

use std::hash::Hash;

use super::interner::Interner;
use crate::{Automaton, Decider, Error, Result, Var};

const STEPS_PER_POLL: usize = 4096;

impl Decider<'_> {
    /// The minimal automaton of a machine whose configurations are slices, the empty one being dead.
    ///
    /// `step(layer, configuration, digit, next)` writes into `next`, which starts empty. The machine must ignore
    /// leading columns of zeros.
    pub(super) fn explore<T: Copy + Eq + Hash>(
        &self,
        tracks: Vec<Var>,
        start: &[T],
        mut step: impl FnMut(usize, &[T], usize, &mut Vec<T>),
        mut accepts: impl FnMut(&[T]) -> bool,
    ) -> Result<Automaton> {
        if tracks.is_empty() {
            return Ok(Automaton::constant(self.numeration, !start.is_empty() && accepts(start)));
        }
        let (radix, depth) = (self.numeration.radix(), tracks.len());
        let mut seen: Vec<Interner<T>> = (0..depth).map(|_| Interner::with_capacity(16)).collect();
        for layer in &mut seen {
            layer.intern(&[]);
        }
        seen[0].intern(start);
        let mut layers = vec![vec![Automaton::DEAD; radix]; depth];
        let (mut current, mut next, mut steps) = (Vec::new(), Vec::new(), 0);
        for layer in (0..depth).cycle() {
            let pending = layers[layer].len() / radix..seen[layer].len();
            if pending.is_empty() {
                break;
            }
            let following = (layer + 1) % depth;
            for node in pending {
                current.clear();
                current.extend_from_slice(seen[layer].get(node));
                for digit in 0..radix {
                    next.clear();
                    step(layer, &current, digit, &mut next);
                    layers[layer].push(if next.is_empty() { Automaton::DEAD } else { seen[following].intern(&next) });
                }
                steps += radix * (1 + current.len() / 4);
                if steps >= STEPS_PER_POLL {
                    self.limit.spend(std::mem::take(&mut steps))?;
                    let bytes = seen.iter().zip(&layers).map(|(seen, edges)| seen.bytes() + 8 * edges.len());
                    if bytes.sum::<usize>() > self.limit.bytes.min(u32::MAX as usize) {
                        return Err(Error::TooLarge);
                    }
                }
            }
        }
        self.limit.spend(steps)?;
        let accepting = (0..seen[0].len()).map(|state| state > 0 && accepts(seen[0].get(state))).collect();
        drop(seen);
        self.minimize(Automaton { numeration: self.numeration, tracks, layers, accepting })
    }
}
