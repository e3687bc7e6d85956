//! The losing positions of a box, for guessing from.
//!
//! Each loss crosses out the positions that can move to it, by walking the automata that the proof needs anyway. That
//! takes no compiler, and sees the same positions as the model, added slots and free givens included.

use foregone_automata::{self as automata, Automaton, Decider, Formula, Term};
use foregone_rules::Budget;
use itertools::Itertools;

use super::sieve::Sieve;
use crate::linear::meter::Meter;
use crate::linear::model::after;
use crate::linear::points::Points;
use crate::linear::proof::{Arena, Footing, bound_above};
use crate::linear::{Result, Role};

/// The most cells in a box.
pub(in crate::linear) const MOST_CELLS: u64 = 1 << 26;
/// The most cells in a box that must be sorted, and the most losing positions kept.
const MOST_LISTED: usize = 1 << 21;
const TABLE_STEPS: u64 = 200_000_000;

/// The losing positions with each coordinate below its side, tuple after tuple.
pub(super) struct Table {
    pub sides: Vec<u64>,
    /// Whether the side holds every value that the coordinate can have.
    pub complete: Vec<bool>,
    /// First those in which play goes on, then those that an end rule decides.
    pub losing: Vec<u64>,
    /// Where the second kind begins.
    pub endings: usize,
}

impl Table {
    pub fn positions(&self) -> std::slice::ChunksExact<'_, u64> {
        self.losing.chunks_exact(self.sides.len())
    }

    /// The shortest side beyond which there are more positions.
    pub fn reach(&self) -> Option<u64> {
        self.sides.iter().zip(&self.complete).filter(|side| !side.1).map(|side| *side.0).min()
    }
}

/// How one coordinate behaves.
#[derive(Clone, Copy)]
struct Axis {
    /// A value that it never reaches.
    bound: Option<u64>,
    /// Whether some move raises it.
    rises: bool,
    /// Whether some move raises it above every coordinate, so that play leaves any cube.
    escapes: bool,
}

pub(super) struct Tabulator {
    axes: Vec<Axis>,
    /// The positions that are not open, or have a move to a lost ending.
    settled: Automaton,
    /// All but the lost endings.
    not_ended: Automaton,
}

impl Tabulator {
    pub fn new(footing: &Footing, arena: &Arena, decider: &Decider) -> automata::Result<Self> {
        let tracks = footing.model.tracks();
        let mut axes = Vec::new();
        for &track in &tracks {
            let bound = bound_above(&arena.scope, &track.into(), decider)?.and_then(|bound| bound.try_into().ok());
            let mut axis = Axis { bound, rises: false, escapes: false };
            let above = |other: &automata::Var| Term::from(*other).less_than(&after(track).into());
            for moves in arena.moves.iter().filter(|moves| moves.changed.contains(&track)) {
                if !decider.and(&moves.pairs, &decider.compile(&above(&track))?)?.is_empty() {
                    let highest = decider.compile(&Formula::all(tracks.iter().map(above)))?;
                    axis.rises = true;
                    axis.escapes |= !decider.and(&moves.landing_in(&arena.open, decider)?, &highest)?.is_empty();
                }
            }
            axes.push(axis);
        }
        let settled = decider.or(&decider.not(&arena.open)?, &arena.can_reach(&arena.lost, decider)?)?;
        Ok(Self { axes, settled, not_ended: decider.not(&arena.lost)? })
    }

    /// For each coordinate, a value that it never reaches.
    pub fn bounds(&self) -> Vec<Option<u64>> {
        self.axes.iter().map(|axis| axis.bound).collect()
    }

    /// The table of the numbers with at most `digits` digits, unless it is too large.
    ///
    /// Where play leaves that cube, a larger box is sifted and moves out of it are ignored. That can only spoil a guess.
    pub fn table(
        &self,
        footing: &Footing,
        arena: &Arena,
        digits: usize,
        most_cells: u64,
        budget: &Budget,
    ) -> Result<Option<Table>> {
        let radix = arena.scope.numeration().radix();
        let length = |bound: u64| bound.saturating_sub(1).checked_ilog(radix as u64).map_or(0, |log| log as usize + 1);
        let slack = if self.axes.iter().any(|axis| axis.escapes) { length(4) } else { 0 };
        let capped = |axis: &Axis, digits: usize| axis.bound.map_or(digits, length).min(digits);
        let box_digits =
            self.axes.iter().map(|axis| capped(axis, digits + slack * usize::from(axis.rises))).collect_vec();
        let in_order = self.axes.iter().all(|axis| !axis.rises);
        let most = if in_order { most_cells } else { most_cells.min(MOST_LISTED as u64) };
        let cells = (radix as u64).checked_pow(box_digits.iter().sum::<usize>() as u32).filter(|&cells| cells <= most);
        let Some(cells) = cells else { return Ok(None) };
        let width = self.axes.len();
        let listed = (cells as usize).min(MOST_LISTED);
        let Ok(_lease) = budget.reserve(cells as usize + listed * (64 + 16 * width)) else { return Ok(None) };

        let cube = (radix as u64).pow(digits as u32);
        let sides = self.axes.iter().map(|axis| axis.bound.map_or(cube, |bound| bound.clamp(1, cube))).collect_vec();
        let complete = self.axes.iter().map(|axis| axis.bound.is_some_and(|bound| bound <= cube)).collect();
        let crossed = |set: &Automaton| {
            let mut sieve = Sieve::new(radix, &box_digits);
            sieve.cross_out(&mut sieve.walk(set, false), 0);
            sieve
        };
        let mut sieve = crossed(&self.settled);
        let mut walks = arena.moves.iter().map(|moves| sieve.walk(&moves.pairs, true)).collect_vec();
        let mut sorted = if in_order { None } else { Some(by_measure(footing, &sieve, budget)?.into_iter()) };
        let (meter, mut next) = (Meter::new(budget, TABLE_STEPS), 0);
        while let Some(cell) = match &mut sorted {
            Some(sorted) => sorted.find(|&cell| sieve.is_clear(cell)),
            None => sieve.next_clear(next),
        } {
            next = cell + 1;
            walks.iter_mut().for_each(|walk| sieve.cross_out(walk, cell));
            if meter.spend(std::mem::take(&mut sieve.work) + 32) {
                return Ok(budget.check().map(|()| None)?);
            }
        }

        let (mut table, mut point) = (Table { sides, complete, losing: Vec::new(), endings: 0 }, vec![0; width]);
        for sieve in [sieve, crossed(&self.not_ended)] {
            table.endings = table.losing.len();
            for cell in sieve.clear_cells() {
                sieve.coordinates(cell, &mut point);
                if point.iter().all(|&value| value < cube) {
                    table.losing.extend(&point);
                }
                if table.losing.len() > MOST_LISTED * width || meter.spend(8) {
                    return Ok(budget.check().map(|()| None)?);
                }
            }
        }
        Ok(Some(table))
    }
}

/// The clear cells, each after all those that it can move to.
fn by_measure(footing: &Footing, sieve: &Sieve, budget: &Budget) -> Result<Vec<usize>> {
    /// The bits of a key for each level. A level with a wider range is out of order, which can only spoil a guess.
    const BITS: u32 = 20;
    let model = &footing.model;
    let added =
        [Role::Heap, Role::Skips].iter().filter_map(|role| model.slot(role)).map(|slot| slot.size).collect_vec();
    let (mut keyed, mut point) = (Vec::new(), vec![0; model.coordinates]);
    for cells in &sieve.clear_cells().chunks(1 << 12) {
        budget.check()?;
        let (mut points, mut last_levels) = (Points::new(model), Vec::new());
        let start = keyed.len();
        for cell in cells {
            sieve.coordinates(cell, &mut point);
            points.push(model, &point);
            // No rules have both of these.
            last_levels.push(added.iter().map(|&coordinate| point[coordinate] as i64).sum());
            keyed.push((0i128, cell));
        }
        for level in footing.measure.levels.iter().map(|level| points.values(&level.expr)).chain([last_levels]) {
            keyed[start..]
                .iter_mut()
                .zip(level)
                .for_each(|((key, _), value)| *key = (*key << BITS).wrapping_add(value.into()));
        }
    }
    keyed.sort_unstable_by_key(|pair| pair.0);
    Ok(keyed.into_iter().map(|pair| pair.1).collect())
}
