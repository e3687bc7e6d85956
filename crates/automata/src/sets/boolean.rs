//! Intersection, union, difference and projection.

use crate::{Automaton, Decider, Node, Result, Var};

const DEAD: Node = Automaton::DEAD;

impl Decider<'_> {
    /// Every tuple over `tracks`, which must ascend.
    pub fn everything(&self, tracks: &[Var]) -> Result<Automaton> {
        let (a, b) = (usize::from(self.numeration.a), usize::from(self.numeration.b));
        let may_end_in_a = usize::from(self.numeration.second_weight()) > a;
        // For each track, whether its last digit was `a`.
        self.explore(
            tracks.to_vec(),
            &vec![false; tracks.len() + 1],
            |layer, after_a, digit, next| {
                if !after_a[layer] || digit < b {
                    next.extend_from_slice(after_a);
                    next[layer] = digit == a;
                }
            },
            |after_a| may_end_in_a || !after_a.contains(&true),
        )
    }

    /// The tuples in both sets.
    pub fn and(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        self.product(left, right, |left, right| left && right)
    }

    /// The tuples in either set.
    pub fn or(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        let union = self.product(left, right, |left, right| left || right)?;
        if left.tracks == right.tracks { Ok(union) } else { self.well_formed(union) }
    }

    /// The tuples in `left` but not in `right`.
    pub fn minus(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        let difference = self.product(left, right, |left, right| left && !right)?;
        if left.tracks == difference.tracks { Ok(difference) } else { self.well_formed(difference) }
    }

    /// The tuples in just one of the sets.
    pub fn differ(&self, left: &Automaton, right: &Automaton) -> Result<Automaton> {
        self.well_formed(self.product(left, right, |left, right| left != right)?)
    }

    /// The tuples outside the set.
    pub fn not(&self, set: &Automaton) -> Result<Automaton> {
        self.minus(&self.everything(&set.tracks)?, set)
    }

    /// Drops the words with digits that the numeration does not allow.
    pub(super) fn well_formed(&self, set: Automaton) -> Result<Automaton> {
        if self.numeration.is_base() { Ok(set) } else { self.and(&set, &self.everything(&set.tracks)?) }
    }

    /// `keep` must reject what both reject.
    fn product(&self, left: &Automaton, right: &Automaton, keep: impl Fn(bool, bool) -> bool) -> Result<Automaton> {
        assert!(left.numeration == self.numeration && right.numeration == self.numeration);
        let mut tracks = [&left.tracks[..], &right.tracks[..]].concat();
        tracks.sort_unstable();
        tracks.dedup();
        let sources: Vec<_> = tracks.iter().map(|&var| (left.layer_of(var), right.layer_of(var))).collect();
        let (left_suffices, right_suffices) = (keep(true, false), keep(false, true));
        self.explore(
            tracks,
            &[u64::from(left.start()) << 32 | u64::from(right.start())],
            |layer, pair, digit, next| {
                let (l, r) = ((pair[0] >> 32) as Node, pair[0] as Node);
                let l = sources[layer].0.map_or(l, |layer| left.step(layer, l, digit));
                let r = sources[layer].1.map_or(r, |layer| right.step(layer, r, digit));
                if (l != DEAD && (r != DEAD || left_suffices)) || (r != DEAD && right_suffices) {
                    next.push(u64::from(l) << 32 | u64::from(r));
                }
            },
            |pair| keep(left.is_accepting((pair[0] >> 32) as Node), right.is_accepting(pair[0] as Node)),
        )
    }

    /// The tuples that some values of `vars` extend to a member. The last is removed first.
    pub fn exists(&self, vars: &[Var], mut set: Automaton) -> Result<Automaton> {
        for &var in vars.iter().rev() {
            if let Some(layer) = set.layer_of(var) {
                set = self.project(&set, layer)?;
            }
        }
        Ok(set)
    }

    /// The subset construction. A subset holds nodes of the layer after the last digit read.
    fn project(&self, set: &Automaton, hidden: usize) -> Result<Automaton> {
        let mut tracks = set.tracks.clone();
        tracks.remove(hidden);
        if tracks.is_empty() {
            return Ok(Automaton::constant(self.numeration, !set.is_empty()));
        }
        let radix = self.numeration.radix();
        let mut present = vec![false; (0..set.tracks.len()).map(|layer| set.width(layer)).max().unwrap_or(0)];
        // The hidden digit is guessed just before the next visible one, or else just after the last.
        let hidden_is_last = hidden == tracks.len();
        let mut step = |layer: usize, subset: &[Node], digit: usize, next: &mut Vec<Node>| {
            let mut add = |node: Node| {
                if node != DEAD && !std::mem::replace(&mut present[node as usize], true) {
                    next.push(node);
                }
            };
            let guesses = |node: Node| set.layers[hidden][node as usize * radix..][..radix].iter().copied();
            for &node in subset {
                if layer == hidden {
                    guesses(node).for_each(|guess| add(set.step(layer + 1, guess, digit)));
                } else if hidden_is_last && layer + 1 == hidden {
                    guesses(set.step(layer, node, digit)).for_each(&mut add);
                } else {
                    add(set.step(layer + usize::from(layer > hidden), node, digit));
                }
            }
            next.iter().for_each(|&node| present[node as usize] = false);
            next.sort_unstable();
        };
        // The hidden number may be the longest, so start from all that leading zeros on the other tracks reach.
        let mut start = if set.is_empty() { Vec::new() } else { vec![set.start()] };
        loop {
            self.limit.spend(start.len() * radix)?;
            let reached = (0..tracks.len()).fold(start.clone(), |subset, layer| {
                let mut next = Vec::new();
                step(layer, &subset, 0, &mut next);
                next
            });
            if reached == start {
                break;
            }
            start = reached;
        }
        self.explore(tracks, &start, step, |subset| subset.iter().any(|&state| set.is_accepting(state)))
    }
}
