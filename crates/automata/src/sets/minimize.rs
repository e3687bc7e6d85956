//! Moore's partition refinement, a whole column of digits to a round.

use super::interner::Interner;
use crate::{Automaton, Decider, Node, Result};

impl Decider<'_> {
    /// Merges equivalent nodes. Classes are numbered by their first member, which keeps the dead node first and the
    /// order breadth-first.
    pub(super) fn minimize(&self, automaton: Automaton) -> Result<Automaton> {
        let radix = self.numeration.radix();
        let depth = automaton.tracks.len();
        let mut rows: Vec<_> = (0..depth).map(|layer| Interner::with_capacity(automaton.width(layer))).collect();
        let mut states: Vec<Node> = automaton.accepting.iter().map(|&accepting| accepting.into()).collect();
        let mut classes = 1 + usize::from(automaton.accepting.contains(&true));
        let (mut row, mut refined) = (Vec::with_capacity(radix + 1), Vec::new());
        loop {
            for (layer, edges) in automaton.layers.iter().enumerate().rev() {
                self.limit.spend(edges.len() / 2)?;
                rows[layer].clear();
                refined.clear();
                for (node, targets) in edges.chunks_exact(radix).enumerate() {
                    row.clear();
                    row.extend(targets.iter().map(|&target| states[target as usize]));
                    if layer == 0 {
                        row.push(automaton.accepting[node].into());
                    }
                    refined.push(rows[layer].intern(&row));
                }
                std::mem::swap(&mut states, &mut refined);
            }
            // An unchanged partition has unchanged numbers, so the rows just interned are the new edges.
            if std::mem::replace(&mut classes, rows[0].len()) == classes {
                break;
            }
        }
        let first = rows[0].items().chunks_exact(radix + 1);
        let accepting = first.clone().map(|row| row[radix] == 1).collect();
        let mut layers = vec![first.flat_map(|row| &row[..radix]).copied().collect()];
        layers.extend(rows[1..].iter().map(|rows| rows.items().to_vec()));
        Ok(Automaton { layers, accepting, ..automaton })
    }
}
