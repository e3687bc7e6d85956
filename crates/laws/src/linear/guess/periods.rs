//! Finding that a table repeats along each of its axes.

use std::hash::BuildHasher;

use foregone_automata::Cycle;
use rustc_hash::FxBuildHasher;

use super::table::Table;

impl Table {
    /// How each coordinate repeats, if all do. One that is complete "repeats" as nothing beyond its side.
    pub fn cycles(&self) -> Option<Vec<Cycle>> {
        (0..self.sides.len()).map(|axis| self.cycle(axis)).collect()
    }

    fn cycle(&self, axis: usize) -> Option<Cycle> {
        if self.complete[axis] {
            return Some(Cycle { start: self.sides[axis], period: 1 });
        }
        let mut slices = vec![0u64; self.sides[axis] as usize];
        for position in self.positions() {
            let others = (&position[..axis], &position[axis + 1..]);
            // Squared, as a sum of nearly linear hashes would collide.
            let hash = FxBuildHasher.hash_one(others) | 1;
            let slice = &mut slices[position[axis] as usize];
            *slice = slice.wrapping_add(hash.wrapping_mul(hash.rotate_left(32)));
        }
        shortest_cycle(&slices)
    }
}

/// The cycle that explains `values` with the fewest of them, if the rest are enough to believe it.
fn shortest_cycle(values: &[u64]) -> Option<Cycle> {
    // Knuth, Morris and Pratt's borders of the values backwards give the least period of every tail.
    let back = |index: usize| values[values.len() - 1 - index];
    let mut borders = vec![0; values.len()];
    for end in 1..values.len() {
        let mut border = borders[end - 1];
        while border > 0 && back(border) != back(end) {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(back(border) == back(end));
    }
    let (end, &repeated) = borders.iter().enumerate().max_by_key(|&(_, border)| border)?;
    let cycle = Cycle { start: (values.len() - 1 - end) as u64, period: (end + 1 - repeated) as u64 };
    // One loss that lines up with another is chance.
    let losses = values[values.len() - repeated..].iter().filter(|&&slice| slice != 0).count();
    (8 * repeated >= 3 * values.len() && (losses >= 2 || cycle.period == 1)).then_some(cycle)
}
