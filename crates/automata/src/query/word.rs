//! Members: testing one, and finding one.

use std::collections::VecDeque;

use dashu_int::UBig;
use smallvec::SmallVec;

use crate::{Automaton, Node, Numeration, Var};

/// Values of variables, written out once so that several automata can read them.
#[derive(Clone, Debug)]
pub struct Word {
    numeration: Numeration,
    /// Each variable with its place in `digits`.
    spans: Vec<(Var, usize, usize)>,
    /// Least significant first.
    digits: Vec<u8>,
}

impl Word {
    /// A word in which every variable is 0.
    pub fn new(numeration: Numeration) -> Self {
        Self { numeration, spans: Vec::with_capacity(8), digits: Vec::with_capacity(256) }
    }

    /// Gives `var` a value, in place of any earlier one.
    pub fn set(&mut self, var: Var, value: &UBig) {
        let start = self.digits.len();
        self.numeration.write(value, &mut self.digits);
        self.spans.push((var, start, self.digits.len()));
    }

    /// Gives `vars` these `values`, and makes every other variable 0.
    pub fn reset(&mut self, vars: &[Var], values: &[u64]) {
        self.spans.clear();
        self.digits.clear();
        vars.iter().zip(values).for_each(|(&var, &value)| self.set(var, &value.into()));
    }

    pub(super) fn digits(&self, var: Var) -> &[u8] {
        self.spans.iter().rfind(|span| span.0 == var).map_or(&[], |&(_, start, end)| &self.digits[start..end])
    }
}

/// For each layer of an automaton, its edges and the digits that it is to read.
pub(super) struct Reading<'a> {
    pub layers: SmallVec<[(&'a [Node], &'a [u8]); 8]>,
    pub radix: usize,
    /// The length of the longest number.
    pub columns: usize,
}

impl<'a> Reading<'a> {
    pub fn new(automaton: &'a Automaton, word: &'a Word) -> Self {
        assert_eq!(automaton.numeration, word.numeration);
        let layers: SmallVec<[_; 8]> = automaton
            .layers
            .iter()
            .zip(&automaton.tracks)
            .map(|(edges, &var)| (&edges[..], word.digits(var)))
            .collect();
        let columns = layers.iter().map(|layer| layer.1.len()).max().unwrap_or(0);
        Self { layers, radix: automaton.numeration.radix(), columns }
    }

    /// Reads the digits that `layers` have in `column`.
    #[inline]
    pub fn run(&self, layers: std::ops::Range<usize>, column: usize, node: Node) -> Node {
        self.layers[layers].iter().fold(node, |node, (edges, digits)| {
            // Each step waits for the last, so what does not depend on the node is done apart.
            let edges = &edges[usize::from(digits.get(column).copied().unwrap_or(0))..];
            if self.radix == 2 { edges[2 * node as usize] } else { edges[self.radix * node as usize] }
        })
    }
}

impl Automaton {
    /// Whether the values in `word` are a member.
    pub fn accepts(&self, word: &Word) -> bool {
        let reading = Reading::new(self, word);
        let mut state = self.start();
        for column in (0..reading.columns).rev() {
            state = reading.run(0..self.layers.len(), column, state);
            if state == Self::DEAD {
                break;
            }
        }
        self.is_accepting(state)
    }

    /// A member with the fewest digits, as a value for each track. With one track it is the least member.
    pub fn example(&self) -> Option<Vec<UBig>> {
        let (depth, radix) = (self.tracks.len(), self.numeration.radix());
        if self.is_empty() || depth == 0 {
            return (!self.is_empty()).then(Vec::new);
        }
        let mut arrival: Vec<Vec<Option<(Node, u8)>>> = (0..depth).map(|layer| vec![None; self.width(layer)]).collect();
        let mut queue = VecDeque::from([(0, self.start())]);
        let mut node = loop {
            let (layer, node) = queue.pop_front()?;
            if layer == 0 && self.is_accepting(node) {
                break node;
            }
            for digit in 0..radix {
                let (following, target) = ((layer + 1) % depth, self.step(layer, node, digit));
                if arrival[following][target as usize].is_none() {
                    arrival[following][target as usize] = Some((node, digit as u8));
                    queue.push_back((following, target));
                }
            }
        };
        let mut digits = vec![VecDeque::new(); depth];
        while node != self.start() {
            for layer in (0..depth).rev() {
                let (source, digit) = arrival[(layer + 1) % depth][node as usize]?;
                digits[layer].push_front(digit);
                node = source;
            }
        }
        Some(digits.iter_mut().map(|digits| self.numeration.read(digits.make_contiguous())).collect())
    }
}
