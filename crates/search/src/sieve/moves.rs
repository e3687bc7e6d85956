//! What moves subtract, sorted by how the sieve applies them.

use foregone_rules::facts::Translations;
use foregone_rules::{Game, Result};
use itertools::Itertools;

use super::grid::Grid;

/// A run with at least this many moves is applied as a whole.
const LONG_RUN: usize = 8;

/// Moves that subtract `first`, `first + step`, and so on, `count` in all.
#[derive(Clone, Debug)]
pub(super) struct Run<T> {
    pub first: T,
    pub step: T,
    pub count: usize,
}

impl Run<Vec<usize>> {
    fn member(&self, index: usize) -> impl Iterator<Item = usize> {
        self.first.iter().zip(&self.step).map(move |(first, step)| first + index * step)
    }

    /// Takes `amounts` if it is the next member.
    fn extend(&mut self, amounts: &[usize]) -> bool {
        if self.count == 1 {
            let Some(step) = amounts.iter().zip(&self.first).map(|(next, first)| next.checked_sub(*first)).collect()
            else {
                return false;
            };
            self.step = step;
        }
        let next = amounts != self.first && self.member(self.count).eq(amounts.iter().copied());
        self.count += usize::from(next);
        next
    }
}

#[derive(Default)]
pub(super) struct Moves {
    /// Moves within a row, ascending.
    pub steps: Vec<usize>,
    pub runs: Vec<Run<usize>>,
    /// Moves to an earlier row.
    pub jumps: Vec<Vec<usize>>,
    /// Runs of such moves that go on to the edge of the box.
    pub rays: Vec<Run<Vec<usize>>>,
    /// The first move of each run. A position has a move if it has one of these.
    pub least: Vec<Vec<usize>>,
}

impl Moves {
    /// The moves in `grid`, if they are plain subtractions there.
    pub fn within(translations: &Translations, game: &Game, grid: &Grid) -> Result<Option<Self>> {
        let (mut runs, mut lease) = (Vec::<Run<Vec<usize>>>::new(), game.budget.lease());
        let plain = translations.within(game, &grid.corner, |amounts| {
            if !runs.last_mut().is_some_and(|run| run.extend(amounts)) {
                // Any two moves make a run, so the second may really be the first of the next one.
                let mut run = Run { first: amounts.to_vec(), step: vec![0; amounts.len()], count: 1 };
                if let Some(pair) = runs.last_mut().filter(|run| run.count == 2) {
                    let mut second = Run { first: pair.member(1).collect(), ..run.clone() };
                    if second.extend(amounts) {
                        (pair.count, run) = (1, second);
                    }
                }
                lease.resize((runs.len() + 1) * LONG_RUN * (64 + 16 * amounts.len()))?;
                runs.push(run);
            }
            Ok(())
        })?;
        let mut moves = Moves::default();
        for run in runs.into_iter().filter(|_| plain) {
            moves.least.push(run.first.clone());
            let within_row = grid.row(&run.first) == 0 && grid.row(&run.step) == 0;
            let endless = run.member(run.count).zip(&grid.corner).any(|(next, &most)| next > most);
            if run.count >= LONG_RUN && within_row && (endless || run.count >= 64) {
                moves.runs.push(Run { first: run.first[grid.along], step: run.step[grid.along], count: run.count });
            } else if run.count >= LONG_RUN && endless && grid.row(&run.first) > 0 && grid.row(&run.step) > 0 {
                moves.rays.push(run);
            } else {
                lease.resize(lease.bytes() + run.count * (48 + 8 * run.first.len()))?;
                for amounts in (0..run.count).map(|index| run.member(index).collect_vec()) {
                    if grid.row(&amounts) == 0 {
                        moves.steps.push(amounts[grid.along])
                    } else {
                        moves.jumps.push(amounts)
                    }
                }
            }
        }
        moves.steps = moves.steps.into_iter().sorted_unstable().dedup().collect();
        Ok(plain.then_some(moves))
    }
}
