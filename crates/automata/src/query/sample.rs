//! Members drawn at random.

use crate::{Automaton, Node};

impl Automaton {
    /// `count` members of at most `columns` digits each, few enough to fit 64 bits; fewer if there are none.
    ///
    /// Each digit is drawn by `random(n)`, a number below `n`, from those that can still be accepted. So a thin part of
    /// the set is met about as often as a thick one.
    pub fn sample(&self, count: usize, columns: usize, mut random: impl FnMut(usize) -> usize) -> Vec<Vec<u64>> {
        let (depth, radix) = (self.tracks.len(), self.numeration.radix());
        // For each number of digits still to read, the nodes from which exactly that many can be accepted.
        let mut viable = vec![self.accepting.clone()];
        for left in 0..depth * columns {
            let edges = self.layers[depth - 1 - left % depth].chunks_exact(radix);
            viable.push(edges.map(|targets| targets.iter().any(|&target| viable[left][target as usize])).collect());
        }
        let weights: Vec<u64> = self.numeration.weights().take(columns).collect();
        let member = |_| {
            let (mut node, mut values): (Node, _) = (self.start(), vec![0; depth]);
            for left in (0..depth * columns).rev() {
                let layer = depth - 1 - left % depth;
                let mut digits = (0..radix).filter(|&digit| viable[left][self.step(layer, node, digit) as usize]);
                let digit = digits.nth(random(digits.clone().count().max(1)))?;
                values[layer] += digit as u64 * weights[left / depth];
                node = self.step(layer, node, digit);
            }
            self.is_accepting(node).then_some(values)
        };
        (0..count).map_while(member).collect()
    }
}
