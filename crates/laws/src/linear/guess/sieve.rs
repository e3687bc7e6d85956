//! A box of cells that automata cross out.
//!
//! A cell's index interleaves the digits of its coordinates as an automaton reads them, so following an automaton is
//! walking down a trie, and a whole branch is skipped as soon as the automaton dies or the branch is full:
//!
//! ```text
//! x₂ y₂ x₁ y₁ │ x₀ y₀      an inner word has a bit for each child that is full;
//! inner words │ one leaf    a leaf has a bit for each cell that is crossed out
//! ```

use foregone_automata::{Automaton, Node};

use crate::linear::model::{after, track};

const FULL: u64 = !0;

/// One digit of a cell's index.
#[derive(Clone, Copy)]
struct Place {
    coordinate: usize,
    column: usize,
}

pub(super) struct Sieve {
    radix: usize,
    /// The digits of each coordinate.
    digits: Vec<usize>,
    /// Most significant first.
    places: Vec<Place>,
    /// How many places choose the leaf; the rest choose its bit.
    inner: usize,
    /// The trie in heap order.
    words: Vec<u64>,
    first_leaf: usize,
    /// The steps taken since they were last collected.
    pub work: usize,
}

/// One digit that an automaton reads.
#[derive(Clone, Copy)]
struct Step {
    layer: usize,
    /// Where the digit of the target position is, if that is what must be read.
    fixed: Option<usize>,
    /// How far a unit of this digit moves within a leaf, or 1 above the leaves; 0 if it is no part of the index.
    stride: usize,
    /// Where this step's nodes begin in `Walk::known`.
    offset: usize,
}

/// An automaton laid over a sieve.
pub(super) struct Walk<'a> {
    automaton: &'a Automaton,
    steps: Vec<Step>,
    /// The first step within a leaf.
    split: usize,
    /// For each step and node: the target that it was last visited for, and the cells found there.
    known: Vec<(u32, u64)>,
    visit: u32,
    /// The digits of the target, column by column.
    target: Vec<u8>,
}

impl Sieve {
    /// A box with this many digits in each coordinate, in an ordinary base of at most 64.
    pub fn new(radix: usize, digits: &[usize]) -> Self {
        let columns = digits.iter().copied().max().unwrap_or(0);
        let all =
            (0..columns).rev().flat_map(|column| (0..digits.len()).map(move |coordinate| Place { coordinate, column }));
        let places: Vec<Place> = all.filter(|place| place.column < digits[place.coordinate]).collect();
        let inner = places.len().saturating_sub(64usize.ilog(radix) as usize);
        let leaves = radix.pow(inner as u32);
        let first_leaf = (leaves - 1) / (radix - 1);
        let unused = |bits: usize| FULL.checked_shl(bits as u32).unwrap_or(0);
        let mut words = vec![unused(radix); first_leaf];
        words.resize(first_leaf + leaves, unused(radix.pow((places.len() - inner) as u32)));
        Self { radix, digits: digits.to_vec(), places, inner, words, first_leaf, work: leaves }
    }

    /// Prepares to follow a set of positions or, with `moves`, a set of moves backwards.
    pub fn walk<'a>(&self, automaton: &'a Automaton, moves: bool) -> Walk<'a> {
        let (count, tracks) = (self.digits.len(), automaton.tracks());
        let columns = self.digits.iter().copied().max().unwrap_or(0);
        let (mut steps, mut split, mut offset, mut place) = (Vec::new(), None, 0, 0);
        for column in (0..columns).rev() {
            for (layer, &read) in tracks.iter().enumerate() {
                let coordinate = read.0 as usize / 2;
                let indexed = read == track(coordinate) && column < self.digits[coordinate];
                let free = indexed && (!moves || tracks.contains(&after(read)));
                let mut stride = usize::from(indexed);
                if indexed && place >= self.inner {
                    split.get_or_insert(steps.len());
                    stride = self.radix.pow((self.places.len() - 1 - place) as u32);
                }
                place += usize::from(indexed);
                steps.push(Step { layer, fixed: (!free).then_some(column * count + coordinate), stride, offset });
                offset += automaton.width(layer);
            }
        }
        let split = split.unwrap_or(steps.len());
        Walk { automaton, steps, split, known: vec![(0, 0); offset], visit: 0, target: vec![0; columns * count] }
    }

    /// Crosses out the members of the walk's set, or the positions with one of its moves to `cell`.
    pub fn cross_out(&mut self, walk: &mut Walk, cell: usize) {
        walk.visit += 1;
        self.for_each_digit(cell, |place, digit| {
            walk.target[place.column * self.digits.len() + place.coordinate] = digit as u8
        });
        self.descend(walk, 0, walk.automaton.start(), 0);
    }

    /// Whether any cell below `word` may be reached from `node`.
    fn descend(&mut self, walk: &mut Walk, at: usize, node: Node, word: usize) -> bool {
        let (at, node) = walk.skip(at, node);
        if node == Automaton::DEAD {
            return false;
        }
        if at >= walk.split {
            let cells = self.leaf(walk, at, node);
            self.words[word] |= cells;
            return cells != 0;
        }
        let step = walk.steps[at];
        if walk.known[step.offset + node as usize].0 == walk.visit {
            return false;
        }
        self.work += 1;
        let mut alive = false;
        for digit in walk.choices(step, self.radix) {
            let (next, child) = (walk.automaton.step(step.layer, node, digit), word * self.radix + 1 + digit);
            if next != Automaton::DEAD {
                alive |= self.words[word] >> digit & 1 == 1 || self.descend(walk, at + 1, next, child);
                self.words[word] |= u64::from(self.words[child] == FULL) << digit;
            }
        }
        if !alive {
            walk.known[step.offset + node as usize].0 = walk.visit;
        }
        alive
    }

    /// The cells of a leaf that are reached from `node`.
    fn leaf(&mut self, walk: &mut Walk, at: usize, node: Node) -> u64 {
        let (at, node) = walk.skip(at, node);
        let Some(&step) = walk.steps.get(at).filter(|_| node != Automaton::DEAD) else {
            return walk.automaton.is_accepting(node).into();
        };
        if walk.known[step.offset + node as usize].0 != walk.visit {
            self.work += 1;
            let mut cells = 0;
            for digit in walk.choices(step, self.radix) {
                cells |= self.leaf(walk, at + 1, walk.automaton.step(step.layer, node, digit)) << (digit * step.stride);
            }
            walk.known[step.offset + node as usize] = (walk.visit, cells);
        }
        walk.known[step.offset + node as usize].1
    }

    /// The first cell from `from` on that is not crossed out. Cells ascend with each coordinate.
    pub fn next_clear(&self, from: usize) -> Option<usize> {
        let leaves = self.words.get(self.first_leaf + from / 64..)?.iter().zip(from / 64..);
        leaves.into_iter().find_map(|(&leaf, index)| {
            let clear = if index == from / 64 { !leaf & FULL << (from % 64) } else { !leaf };
            (clear != 0).then(|| 64 * index + clear.trailing_zeros() as usize)
        })
    }

    pub fn clear_cells(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next_clear(0), |&cell| self.next_clear(cell + 1))
    }

    pub fn is_clear(&self, cell: usize) -> bool {
        self.words[self.first_leaf + cell / 64] >> (cell % 64) & 1 == 0
    }

    pub fn coordinates(&self, cell: usize, point: &mut [u64]) {
        point.fill(0);
        let radix = self.radix as u64;
        self.for_each_digit(cell, |place, digit| {
            point[place.coordinate] += digit as u64 * radix.pow(place.column as u32)
        });
    }

    fn for_each_digit(&self, cell: usize, mut visit: impl FnMut(Place, usize)) {
        let (inner, within) = self.places.split_at(self.inner);
        for (places, mut index) in [(inner, cell / 64), (within, cell % 64)] {
            for &place in places.iter().rev() {
                let digit;
                (index, digit) =
                    if self.radix == 2 { (index >> 1, index & 1) } else { (index / self.radix, index % self.radix) };
                visit(place, digit);
            }
        }
    }
}

impl Walk<'_> {
    /// Reads on to the next digit of the index.
    #[inline]
    fn skip(&self, mut at: usize, mut node: Node) -> (usize, Node) {
        while let Some(&Step { layer, fixed: Some(digit), stride: 0, .. }) = self.steps.get(at) {
            (at, node) = (at + 1, self.automaton.step(layer, node, self.target[digit].into()));
        }
        (at, node)
    }

    #[inline]
    fn choices(&self, step: Step, radix: usize) -> std::ops::Range<usize> {
        step.fixed.map_or(0..radix, |digit| self.target[digit].into()..usize::from(self.target[digit]) + 1)
    }
}
