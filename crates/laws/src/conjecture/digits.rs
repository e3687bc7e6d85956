//! Automata that read the digits of the losing starts. They can exist although the moves have none.

use std::time::Instant;

use foregone_automata::{Decider, Limit, Numeration, Var};
use foregone_rules::Result;
use foregone_search::Measure;
use itertools::Itertools;

use super::hypothesis::{Hypothesis, Pattern};
use super::inquiry::{Inquiry, Survivor};

/// The most starts that are tabled, and the most states worth believing in.
const MOST_CELLS: u64 = 1 << 17;
const MOST_STATES: usize = 200;
const MOST_BYTES: usize = 1 << 26;

/// The lost starts among all those whose coordinates are below `side`.
struct Losses {
    side: u64,
    points: Vec<Vec<u64>>,
}

impl Inquiry {
    /// Learns an automaton from a box, and keeps it if it is also right about a box at least twice as wide.
    pub fn fit_digits(&mut self) -> Result<Survivor> {
        let family = self.survey.family.clone();
        let decided = self.survey.measure == Measure::Outcome && self.survey.samples.iter().all(|s| s.value != 0);
        let Some(dimensions) = family.dimensions().filter(|count| decided && (1..=3).contains(count)) else {
            return Ok(None);
        };
        let losses = self.table(dimensions)?;
        let bases =
            [2, 3, 10].into_iter().chain(family.constants.iter().map(|&n| n as u64).filter(|n| (4..=16).contains(n)));
        let numerations =
            bases.filter_map(Numeration::for_powers_of).chain([Numeration::FIBONACCI]).unique().collect_vec();
        self.tried.push(format!(
            "digit automata in {}, on numbers below {}",
            numerations.iter().format(", "),
            losses.side
        ));
        let tracks = (0..).map(Var).take(dimensions).collect_vec();
        let stop = |_| family.game.budget.check().is_err();
        for numeration in numerations {
            let Some((digits, side)) =
                numeration.weights().enumerate().take_while(|(_, side)| 2 * side <= losses.side).last()
            else {
                continue;
            };
            let members =
                losses.points.iter().filter(|point| point.iter().all(|&n| n < side)).flatten().copied().collect_vec();
            let learnt =
                Decider::new(numeration, Limit { bytes: MOST_BYTES, stop: &stop }).learn(&tracks, &members, digits);
            let Some(automaton) = learnt.ok().flatten().filter(|automaton| automaton.states() <= MOST_STATES) else {
                continue;
            };
            let hypothesis = Hypothesis::new(Pattern::Digits(automaton));
            let says_lost = |point: &Vec<u64>| {
                let said = family.row_at(point).map(|row| hypothesis.predict(&family, &family.game, &row));
                matches!(said, Some(Ok(Some(value))) if value < 0.into())
            };
            if !points(dimensions, losses.side).filter(says_lost).eq(losses.points.iter().cloned()) {
                continue;
            }
            if let Some((hypothesis, mut evidence)) = self.survivor(hypothesis, 0)? {
                let cells = |side: u64| side.pow(dimensions as u32) as usize;
                (evidence.fitted, evidence.tested) = (cells(side), cells(losses.side) - cells(side));
                return Ok(Some((hypothesis, evidence)));
            }
        }
        Ok(family.game.budget.check().map(|()| None)?)
    }

    /// Tables the widest box that there is time for.
    fn table(&mut self, dimensions: usize) -> Result<Losses> {
        let (started, mut losses) = (Instant::now(), Losses { side: 0, points: Vec::new() });
        for side in (3..).map(|bits| 1_u64 << bits).take_while(|side| side.pow(dimensions as u32) <= MOST_CELLS) {
            let mut lost = Vec::new();
            for point in points(dimensions, side).collect_vec().into_iter().rev() {
                let family = &self.survey.family;
                let Some(start) = family.row_at(&point).and_then(|row| family.start(&row)) else { continue };
                let time = (3 * self.effort).saturating_sub(started.elapsed());
                match self.survey.value(&start, time)?.filter(|_| !time.is_zero()) {
                    None | Some(0) => return Ok(losses),
                    Some(value) => lost.extend((value < 0).then_some(point)),
                }
            }
            lost.reverse();
            losses = Losses { side, points: lost };
        }
        Ok(losses)
    }
}

fn points(dimensions: usize, side: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..dimensions).map(|_| 0..side).multi_cartesian_product()
}
