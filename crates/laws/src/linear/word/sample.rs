//! The positions that a formula is fitted to.

use fastrand::Rng;
use foregone_automata::{Automaton, Cycle, Word};
use itertools::Itertools;

use crate::linear::Model;
use crate::linear::points::Points;

/// How many positions the box should have, and may have.
const USUAL_BOX: u64 = 600;
const LARGEST_BOX: u64 = 1 << 14;
/// Far positions are about this large: beyond the box, with squares that fit 64 bits.
const FAR: u64 = 1 << 18;
const FAR_POSITIONS: usize = 24;

/// Positions, each wanted or not. The first are *near*: they fill a box, and a formula may name their values. The
/// others keep it from mistaking the edge of the box for a part of the law.
pub(in crate::linear) struct Sample {
    pub points: Points,
    pub wanted: Vec<bool>,
    pub near: usize,
    side: u64,
}

impl Sample {
    /// The positions of the box with these `sides`, the `far` ones and their neighbours, wherever `label` has an answer.
    pub fn new(model: &Model, sides: &[u64], far: &[Vec<u64>], mut label: impl FnMut(&[u64]) -> Option<bool>) -> Self {
        let mut sample = Self {
            points: Points::new(model),
            wanted: Vec::new(),
            near: 0,
            side: sides.iter().copied().max().unwrap_or(0),
        };
        let mut add = |sample: &mut Self, point: &[u64]| {
            if let Some(wanted) = label(point) {
                sample.points.push(model, point);
                sample.wanted.push(wanted);
            }
        };
        for_each_in_box(sides, |point| add(&mut sample, point));
        sample.near = sample.wanted.len();
        for point in far {
            add(&mut sample, point);
            let mut neighbour = point.clone();
            for axis in 0..point.len() {
                for value in [point[axis] + 1, point[axis].saturating_sub(1)] {
                    neighbour[axis] = value;
                    add(&mut sample, &neighbour);
                }
                neighbour[axis] = point[axis];
            }
        }
        sample
    }

    /// The members of `wanted` and of `unwanted` in the box, at `extra`, and at random far from both.
    pub fn of_sets(model: &Model, sides: &[u64], extra: &[Vec<u64>], [wanted, unwanted]: [&Automaton; 2]) -> Self {
        let far =
            [far_members(wanted), far_members(unwanted).into_iter().step_by(4).collect(), extra.to_vec()].concat();
        let mut word = Word::new(wanted.numeration());
        Self::new(model, sides, &far, |point| {
            word.reset(wanted.tracks(), point);
            if wanted.accepts(&word) { Some(true) } else { unwanted.accepts(&word).then_some(false) }
        })
    }

    /// The largest constant that a formula may use.
    pub fn largest_constant(&self) -> i64 {
        self.side.max(8) as i64
    }
}

/// Some large members of `set`, the same on every run.
pub(super) fn far_members(set: &Automaton) -> Vec<Vec<u64>> {
    let mut rng = Rng::with_seed(0);
    let columns = set.numeration().weights().take_while(|&weight| weight < FAR).count();
    set.sample(FAR_POSITIONS, columns, |below| rng.usize(..below)).into_iter().unique().collect()
}

pub(super) fn for_each_in_box(sides: &[u64], mut visit: impl FnMut(&[u64])) {
    let mut point = vec![0; sides.len()];
    loop {
        visit(&point);
        let Some(axis) = (0..sides.len()).rfind(|&axis| point[axis] + 1 < sides[axis]) else { return };
        point[axis] += 1;
        point[axis + 1..].fill(0);
    }
}

/// The sides of a box that shows two whole cycles, or else holds a few hundred positions.
pub(in crate::linear) fn first_box(bounds: &[Option<u64>], cycles: Option<&[Cycle]>) -> Vec<u64> {
    let bounded = |side: &dyn Fn(usize) -> u64| {
        (0..bounds.len()).map(|axis| side(axis).min(bounds[axis].unwrap_or(u64::MAX)).max(1)).collect_vec()
    };
    let cyclic = cycles.into_iter().flat_map(|cycles| {
        let turns = |turns: u64| bounded(&|axis| cycles[axis].start + turns * cycles[axis].period + 1);
        [(turns(2), 2 * USUAL_BOX), (turns(1), LARGEST_BOX)]
    });
    let cubes = [256, 128, 64, 32, 24, 16, 12, 8, 6, 4, 3].map(|side| (bounded(&|_| side), USUAL_BOX));
    cyclic.chain(cubes).find(|(sides, most)| volume(sides) <= *most).map_or_else(|| bounded(&|_| 2), |found| found.0)
}

/// Stretches the box to hold `point` well inside, if that leaves it small enough.
pub(super) fn stretch(sides: &mut Vec<u64>, point: &[u64]) {
    let stretched = sides.iter().zip(point).map(|(&side, &value)| side.max(value + value / 4 + 1)).collect_vec();
    if volume(&stretched) <= LARGEST_BOX {
        *sides = stretched;
    }
}

fn volume(sides: &[u64]) -> u64 {
    sides.iter().copied().fold(1, u64::saturating_mul)
}
