//! An automaton as text.

use std::collections::BTreeMap;

use crate::{Automaton, Node};

impl Automaton {
    /// One line for each live state, with the columns of digits that lead on from it; none past `most_edges` arrows.
    ///
    /// ```text
    /// → (1)  0,0 1,1 → 1   1,0 → 2
    ///    2   0,1 → 1
    /// ```
    ///
    /// The arrow marks the start, and brackets an accepting state. A column that is not listed rejects.
    pub fn draw(&self, most_edges: usize) -> Option<String> {
        let width = self.accepting.len().to_string().len() + 2;
        let mut edges = 0;
        let line = |state: Node| {
            let mut columns = vec![(Vec::new(), state)];
            for layer in 0..self.tracks.len() {
                let extend = |(digits, node): (Vec<String>, Node)| {
                    (0..self.numeration.radix())
                        .map(move |digit| ([&digits[..], &[digit.to_string()]].concat(), self.step(layer, node, digit)))
                };
                columns = columns.into_iter().flat_map(extend).filter(|column| column.1 != Self::DEAD).collect();
                if edges + columns.len() > most_edges {
                    return None;
                }
            }
            edges += columns.len();
            let mut by_target = BTreeMap::<Node, Vec<String>>::new();
            for (digits, target) in columns {
                by_target.entry(target).or_default().push(digits.join(","));
            }
            let arrows: Vec<_> =
                by_target.iter().map(|(to, columns)| format!("{} → {to}", columns.join(" "))).collect();
            let name = if self.is_accepting(state) { format!("({state})") } else { format!("{state} ") };
            let marker = if state == self.start() { '→' } else { ' ' };
            Some(format!("{marker} {name:>width$}  {}", arrows.join("   ")).trim_end().to_owned() + "\n")
        };
        (1..self.accepting.len() as Node).map(line).collect()
    }
}
