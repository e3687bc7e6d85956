//! Solving for one variable when the others are known.

use dashu_int::UBig;

use super::word::Reading;
use crate::{Automaton, Node, Var, Word};

impl Automaton {
    /// The least value of `unknown` that makes a member with the other values in `word`.
    pub fn least(&self, unknown: Var, word: &Word) -> Option<UBig> {
        self.solutions(unknown, word, 1).pop()
    }

    /// The least values of `unknown` that make a member with the other values in `word`, ascending: `most` of them, or
    /// all if they are fewer. Of infinitely many, at least one is given.
    ///
    /// Each takes time linear in the digits. Showing that there are no more takes longer.
    pub fn solutions(&self, unknown: Var, word: &Word, most: usize) -> Vec<UBig> {
        let Some(free) = self.layer_of(unknown) else {
            return (0..most).take_while(|_| self.accepts(word)).map(UBig::from).collect();
        };
        let reading = Reading::new(self, word);
        let shortest = reading.columns.max(1);
        let mut search = Search { automaton: self, reading, free, failed: Vec::new(), found: Vec::new(), most };
        // A solution that passes a state twice while the other tracks still read leading zeros is one of infinitely many.
        for length in shortest..=shortest + self.accepting.len() {
            if search.found.len() >= most {
                break;
            }
            search.run(length, length > shortest);
        }
        search.found
    }
}

/// A depth-first search over the unknown's digits, smallest first.
struct Search<'a> {
    automaton: &'a Automaton,
    reading: Reading<'a>,
    /// The unknown's layer.
    free: usize,
    /// A bit for each column and state that the search has set out from and found nothing, or nothing yet.
    failed: Vec<u64>,
    found: Vec<UBig>,
    most: usize,
}

/// One column of the path: how the search came to it, the node that reads the unknown, and the next digit to try.
#[derive(Clone, Copy, Default)]
struct Fork {
    state: Node,
    node: Node,
    next: u8,
}

impl Search<'_> {
    /// Finds the solutions of at most `length` digits, or of just that many if `exactly`.
    fn run(&mut self, length: usize, exactly: bool) {
        let Self { automaton, reading, free, failed, found, most } = self;
        let (free, states, radix) = (*free, automaton.accepting.len(), reading.radix);
        failed.resize(((length + 1) * states).div_ceil(64), 0);
        let (edges, later) = (reading.layers[free].0, free + 1..reading.layers.len());
        let mut path = vec![Fork::default(); length];
        let mut column = length - 1;
        path[column] = Fork {
            state: Automaton::DEAD,
            node: reading.run(0..free, column, automaton.start()),
            next: exactly.into(),
        };
        while let Some(fork) = path.get_mut(column) {
            if usize::from(fork.next) == radix {
                column += 1;
                continue;
            }
            let target = edges[fork.node as usize * radix + usize::from(fork.next)];
            fork.next += 1;
            if target == Automaton::DEAD {
                continue;
            }
            let state = reading.run(later.clone(), column, target);
            let bit = column * states + state as usize;
            if column == 0 && automaton.is_accepting(state) {
                let digits: Vec<u8> = path.iter().rev().map(|fork| fork.next - 1).collect();
                found.push(automaton.numeration.read(&digits));
                if found.len() == *most {
                    return;
                }
                for (column, fork) in path.iter().enumerate() {
                    let bit = (column + 1) * states + fork.state as usize;
                    failed[bit / 64] &= !(1 << (bit % 64));
                }
            } else if column > 0 && state != Automaton::DEAD && failed[bit / 64] >> (bit % 64) & 1 == 0 {
                failed[bit / 64] |= 1 << (bit % 64);
                column -= 1;
                path[column] = Fork { state, node: reading.run(0..free, column, state), next: 0 };
            }
        }
    }
}
