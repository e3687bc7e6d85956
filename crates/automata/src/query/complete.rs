//! Solving for one variable when the others are known.

use dashu_int::UBig;

use super::word::Reading;
use crate::{Automaton, Node, Var, Word};

impl Automaton {
    /// The least value of `unknown` that makes a member with the other values in `word`.
    ///
    /// It takes time linear in their digits. Showing that there is none takes longer.
    pub fn least(&self, unknown: Var, word: &Word) -> Option<UBig> {
        let Some(free) = self.layer_of(unknown) else { return self.accepts(word).then_some(UBig::ZERO) };
        let reading = Reading::new(self, word);
        // A shortest answer passes no state twice while the other tracks are still reading leading zeros.
        let lengths = reading.columns..=reading.columns + self.accepting.len();
        let mut search = Search { automaton: self, reading, free, tried: Vec::new() };
        lengths.into_iter().find_map(|length| search.digits(length)).map(|digits| self.numeration.read(&digits))
    }
}

/// A depth-first search over the unknown's digits, smallest first.
struct Search<'a> {
    automaton: &'a Automaton,
    reading: Reading<'a>,
    /// The unknown's layer.
    free: usize,
    /// A bit for each column and state from which the search has set out. It failed there, or it would be over.
    tried: Vec<u64>,
}

impl Search<'_> {
    fn digits(&mut self, length: usize) -> Option<Vec<u8>> {
        let Self { automaton, reading, free, tried } = self;
        let (free, states) = (*free, automaton.accepting.len());
        if length == 0 {
            return automaton.is_accepting(automaton.start()).then(Vec::new);
        }
        tried.resize((length * states).div_ceil(64), 0);
        let (edges, later) = (reading.layers[free].0, free + 1..reading.layers.len());
        // For each column, the node that reads the unknown and the next digit to try there.
        let mut path: Vec<(Node, u8)> = vec![(Automaton::DEAD, 0); length];
        let mut column = length - 1;
        path[column].0 = reading.run(0..free, column, automaton.start());
        loop {
            let (node, digit) = *path.get(column)?;
            if usize::from(digit) == reading.radix {
                column += 1;
                continue;
            }
            path[column].1 += 1;
            let state = reading.run(later.clone(), column, edges[node as usize * reading.radix + usize::from(digit)]);
            if column == 0 && automaton.is_accepting(state) {
                return Some(path.iter().rev().map(|&(_, next)| next - 1).collect());
            }
            let bit = column * states + state as usize;
            if column > 0 && state != Automaton::DEAD && tried[bit / 64] >> (bit % 64) & 1 == 0 {
                tried[bit / 64] |= 1 << (bit % 64);
                column -= 1;
                path[column] = (reading.run(0..free, column, state), 0);
            }
        }
    }
}
