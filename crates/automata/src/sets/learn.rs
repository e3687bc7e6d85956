//! Automata that continue a finite pattern. They are guesses: nothing here checks them.

use rustc_hash::FxHashMap;

use super::interner::Interner;
use crate::{Automaton, Decider, Error, Node, Result, Var};

/// How a pattern repeats along one track: from `start` on, with this `period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first value that recurs.
    pub start: u64,
    /// Positive.
    pub period: u64,
}

impl Cycle {
    /// The least value that behaves as `value` does.
    pub fn fold(self, value: u64) -> u64 {
        if value < self.start + self.period { value } else { self.start + (value - self.start) % self.period }
    }
}

impl Decider<'_> {
    /// The set that repeats along each of the ascending `tracks` as `cycles` say, and agrees with `member` on the
    /// first repetition. Only in an ordinary base.
    pub fn periodic(&self, tracks: &[Var], cycles: &[Cycle], member: impl Fn(&[u64]) -> bool) -> Result<Automaton> {
        if !self.numeration.is_base() {
            return Err(Error::Inexpressible);
        }
        let radix = self.numeration.radix() as u64;
        self.explore(
            tracks.to_vec(),
            &vec![0; tracks.len()],
            |layer, prefix, digit, next| {
                next.extend_from_slice(prefix);
                next[layer] = cycles[layer].fold(prefix[layer] * radix + digit as u64);
            },
            member,
        )
    }

    /// A small automaton for a set of which `members`, tuple after tuple, are all those with at most `digits` digits.
    ///
    /// Two prefixes become one state when they agree on every continuation that the sample can tell. There is no
    /// answer if new states still appear at the end of the sample.
    pub fn learn(&self, tracks: &[Var], members: &[u64], digits: usize) -> Result<Option<Automaton>> {
        let depth = tracks.len();
        let Some((diagram, root)) = self.diagram(members, depth, digits)? else { return Ok(None) };
        let child = |node: Node, digit: usize| if node == EMPTY { EMPTY } else { diagram.get(node as usize)[digit] };

        // A prefix is known by its continuations of no digits, one digit, and so on: a node of the diagram for each.
        let skip_column = |node: Node| (0..depth).fold(node, |node, _| child(node, 0));
        let mut start = vec![root; digits + 1];
        for length in (0..digits).rev() {
            start[length] = skip_column(start[length + 1]);
        }
        let mut states = FxHashMap::<Vec<Node>, Vec<Node>>::default();
        let mut state_for = |known: &[Node]| {
            if !states.contains_key(known) {
                for length in 1..=known.len() {
                    states.entry(known[..length].to_vec()).or_insert_with(|| known.to_vec());
                }
            }
            states[known].clone()
        };
        state_for(&start);
        let mut ran_out = false;
        let guess = self.explore(
            tracks.to_vec(),
            &start,
            |layer, known, digit, next| {
                next.extend(known[usize::from(layer == 0)..].iter().map(|&node| child(node, digit)));
                ran_out |= next.is_empty();
                if ran_out || next.iter().all(|&node| node == EMPTY) {
                    next.clear();
                } else if layer + 1 == depth {
                    *next = state_for(next);
                }
            },
            |known| known[0] != EMPTY,
        )?;
        if ran_out { Ok(None) } else { self.vetted(guess) }
    }

    /// The set that `original` accepts once `edit` has changed its edges, layer by layer, and its accepting states;
    /// none if it then tells leading zeros apart. For testing that a prover refuses near misses.
    pub fn edited(
        &self,
        original: &Automaton,
        edit: impl FnOnce(&mut [Vec<Node>], &mut [bool]),
    ) -> Result<Option<Automaton>> {
        let mut raw = original.clone();
        edit(&mut raw.layers, &mut raw.accepting);
        let step = |layer, node: &[Node], digit, next: &mut Vec<Node>| next.push(raw.step(layer, node[0], digit));
        self.vetted(self.explore(raw.tracks.clone(), &[raw.start()], step, |node| raw.is_accepting(node[0]))?)
    }

    /// Holds an automaton of unknown origin to the invariants that the others have by construction.
    fn vetted(&self, guess: Automaton) -> Result<Option<Automaton>> {
        let after_zeros = (0..guess.tracks.len()).fold(guess.start(), |node, layer| guess.step(layer, node, 0));
        if after_zeros == guess.start() { self.well_formed(guess).map(Some) } else { Ok(None) }
    }

    /// The members as a decision diagram with shared nodes, and its root; none if their digits overflow a key.
    fn diagram(&self, members: &[u64], depth: usize, digits: usize) -> Result<Option<(Interner<Node>, Node)>> {
        let radix = self.numeration.radix();
        let bits = radix.next_power_of_two().ilog2() as usize;
        if bits * depth * digits > 128 {
            return Ok(None);
        }
        let mut written = Vec::new();
        let mut spread = |value: u64| {
            written.clear();
            self.numeration.write_small(value, &mut written);
            (written.len() <= digits).then(|| written.iter().rfold(0, |key, &d| key << (bits * depth) | u128::from(d)))
        };
        let largest = members.iter().copied().max().unwrap_or(0);
        let spreads: Vec<u128> = (0..=largest).map_while(&mut spread).collect();
        let key =
            |tuple: &[u64]| tuple.iter().try_fold(0, |key, &value| Some(key << bits | spreads.get(value as usize)?));
        let mut level: Vec<(u128, Node)> =
            members.chunks_exact(depth).filter_map(key).map(|key| (key, MEMBER)).collect();
        self.limit.spend(members.len())?;
        level.sort_unstable();

        let mut diagram = Interner::with_capacity(64);
        let mut row = vec![EMPTY; radix];
        diagram.intern(&row);
        diagram.intern(&[]);
        for _ in 0..depth * digits {
            self.limit.spend(level.len())?;
            let parents = level.chunk_by(|a, b| a.0 >> bits == b.0 >> bits).map(|siblings| {
                row.fill(EMPTY);
                siblings.iter().for_each(|&(key, node)| row[key as usize & ((1 << bits) - 1)] = node);
                (siblings[0].0 >> bits, diagram.intern(&row))
            });
            level = parents.collect();
        }
        Ok(Some((diagram, level.first().map_or(EMPTY, |root| root.1))))
    }
}

/// The node of a diagram with no member below it.
const EMPTY: Node = 0;
/// The leaf of a diagram.
const MEMBER: Node = 1;
