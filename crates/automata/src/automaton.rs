//! The one representation of a set: a minimal deterministic automaton that reads one digit at a time.

use crate::Numeration;

/// A variable that ranges over the natural numbers. It names a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

/// A node within one layer of an [`Automaton`].
pub type Node = u32;

/// A set of tuples of natural numbers.
///
/// A column of digits is read one track after another, so a node has `radix` edges however many tracks there are,
/// and columns that differ only in part share their nodes, as in a decision diagram:
///
/// ```text
///   ┌─▶ layer 0 ──digit of x──▶ layer 1 ──digit of y──┐      The nodes of layer 0 are the states.
///   └──────────────────next column────────────────────┘
/// ```
///
/// Every automaton is minimal, numbers its nodes in breadth-first order, ignores leading columns of zeros, and
/// accepts only digits that its numeration allows. So `==` compares the sets, given equal tracks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub(crate) numeration: Numeration,
    /// Ascending.
    pub(crate) tracks: Vec<Var>,
    /// For each track, `radix` edges per node into the next layer.
    pub(crate) layers: Vec<Vec<Node>>,
    /// For each node of layer 0.
    pub(crate) accepting: Vec<bool>,
}

impl Automaton {
    /// In every layer, the node from which nothing is accepted.
    pub const DEAD: Node = 0;

    /// The set without tracks that holds the empty tuple, or nothing.
    pub fn constant(numeration: Numeration, truth: bool) -> Self {
        let accepting = if truth { vec![false, true] } else { vec![false] };
        Self { numeration, tracks: Vec::new(), layers: Vec::new(), accepting }
    }

    /// How numbers are written.
    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// The variables that it reads, ascending. It says nothing of any other.
    pub fn tracks(&self) -> &[Var] {
        &self.tracks
    }

    /// Whether it accepts nothing.
    pub fn is_empty(&self) -> bool {
        self.start() == Self::DEAD
    }

    /// The number of states between columns, the dead one included if some column leads to it.
    pub fn states(&self) -> usize {
        let radix = self.numeration.radix();
        let dead_is_used = self.is_empty() || self.layers.iter().any(|layer| layer[radix..].contains(&Self::DEAD));
        self.accepting.len() - 1 + usize::from(dead_is_used)
    }

    /// The number of nodes in the layer that reads track number `layer`.
    pub fn width(&self, layer: usize) -> usize {
        self.layers[layer].len() / self.numeration.radix()
    }

    /// The state before any digit.
    pub fn start(&self) -> Node {
        Node::from(self.accepting.len() > 1)
    }

    /// The node of the next layer that `digit` leads to.
    #[inline]
    pub fn step(&self, layer: usize, node: Node, digit: usize) -> Node {
        self.layers[layer][node as usize * self.numeration.radix() + digit]
    }

    /// Whether a word that ends in this state is accepted.
    #[inline]
    pub fn is_accepting(&self, state: Node) -> bool {
        self.accepting[state as usize]
    }

    /// The same set over other variables.
    ///
    /// # Panics
    /// If `rename` does not keep the tracks in order.
    #[must_use]
    pub fn renamed(&self, rename: impl FnMut(Var) -> Var) -> Self {
        let tracks: Vec<Var> = self.tracks.iter().copied().map(rename).collect();
        assert!(tracks.is_sorted_by(|a, b| a < b), "renaming must keep the tracks in order");
        Self { tracks, ..self.clone() }
    }

    pub(crate) fn edges(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    pub(crate) fn layer_of(&self, var: Var) -> Option<usize> {
        self.tracks.binary_search(&var).ok()
    }
}
