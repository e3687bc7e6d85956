//! Trying hard to break a hypothesis.

use std::fmt;
use std::time::Instant;

use foregone_rules::{Error, Game, Result};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::data::{Sample, Size};
use super::hypothesis::Hypothesis;
use super::inquiry::Inquiry;

/// The fewest starts, besides those that it was fitted to, on which a hypothesis must hold.
const FEWEST: usize = 100;
/// How many pairs of starts on both sides of a boundary are looked for, and with how many nudges each.
const PAIRS: usize = 200;
const NUDGES: usize = 24;
/// How many starts are drawn in the hope of rare cases, and how many new ones of each case are valued.
const PANNED: usize = 12_000;
const EACH_CASE: usize = 150;

/// What a conjecture was tested on. Search valued every one of these positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// How many positions it was fitted to.
    pub fitted: usize,
    /// How many others it holds for.
    pub tested: usize,
    /// How many of those were chosen afterwards, one small change apart across one of its own boundaries.
    pub at_boundaries: usize,
    /// The length of the longest list, set or string among them; 0 if there are none.
    pub longest: usize,
    /// The largest number among them.
    pub largest: i64,
    /// If one number describes a start, up to where every start was tested.
    pub all_up_to: Option<usize>,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fitted, tested, at_boundaries, longest, largest, all_up_to } = *self;
        match fitted {
            0 => write!(f, "it holds for {tested} positions")?,
            _ => write!(f, "it was fitted to {fitted} positions, and holds for {tested} others")?,
        }
        let details = [
            all_up_to.map(|last| format!("every one up to {last}")),
            (at_boundaries > 0).then(|| format!("{at_boundaries} at its own boundaries")),
            (largest > 0 && all_up_to != Some(largest as usize)).then(|| format!("numbers up to {largest}")),
            (longest > 0).then(|| format!("lengths up to {longest}")),
        ];
        write!(f, ": {}", details.into_iter().flatten().format(", "))
    }
}

pub(super) enum Verdict {
    Survived(Evidence),
    /// It is wrong about the samples with these indices.
    Broken(Vec<usize>),
    /// Search reaches too few starts, or too small ones, to tell.
    Untested,
}

impl Inquiry {
    /// Tests a hypothesis that was fitted to `fitted` starts: on all that are known, then on new ones.
    pub fn test(&mut self, hypothesis: &Hypothesis, fitted: usize) -> Result<Verdict> {
        let (mut checked, mut at_boundaries, mut in_sequence) = (0, 0, 0);
        for stage in 0..5 {
            match stage {
                1 => in_sequence = self.compare_sequence(hypothesis)?,
                2 => self.survey.climb(self.effort)?,
                3 => at_boundaries = self.probe(hypothesis)?,
                4 => self.pan(hypothesis)?,
                _ => {}
            }
            let failures = self.failures(hypothesis, checked)?;
            if !failures.is_empty() {
                return Ok(Verdict::Broken(failures));
            }
            checked = self.survey.samples.len();
        }
        let (survey, family) = (&self.survey, &self.survey.family);
        let spoken_of = survey.samples.iter().filter(|sample| hypothesis.speaks_of(family, &sample.row));
        let sizes = spoken_of.map(|sample| survey.size(&sample.row)).collect_vec();
        let beyond = |size: &&Size| size.magnitude as usize >= self.sequence.len();
        let tested = (in_sequence + sizes.iter().filter(beyond).count()).saturating_sub(fitted);
        let reach = sizes.into_iter().fold(Size::default(), Size::join);
        if tested < FEWEST || survey.has_gaps || !survey.passes_the_constants() {
            return Ok(Verdict::Untested);
        }
        let (at_boundaries, all_up_to) = (at_boundaries.min(tested), self.sequence.len().checked_sub(1));
        let (longest, largest) = (reach.length, reach.magnitude);
        Ok(Verdict::Survived(Evidence { fitted, tested, at_boundaries, longest, largest, all_up_to }))
    }

    /// The samples from the one with index `first` on that `hypothesis` gets wrong.
    pub fn failures(&self, hypothesis: &Hypothesis, first: usize) -> Result<Vec<usize>> {
        let (samples, family) = (&self.survey.samples, &self.survey.family);
        let failures = (first..samples.len()).filter(|&index| hypothesis.fails(family, &samples[index])).collect();
        // An evaluation that ran out of time looks like a failure.
        family.game.budget.check()?;
        Ok(failures)
    }

    /// Makes samples of the first few starts of the sequence that `hypothesis` gets wrong, and counts the starts.
    fn compare_sequence(&mut self, hypothesis: &Hypothesis) -> Result<usize> {
        self.extend_sequence()?;
        let family = &self.survey.family;
        let sample = |(n, value): (u64, &Option<i64>)| Some(Sample { value: (*value)?, row: family.row_at(&[n])? });
        let samples = (0..).zip(&self.sequence).filter_map(sample);
        let wrong = samples.filter(|sample| hypothesis.fails(family, sample)).take(16).collect_vec();
        wrong.into_iter().for_each(|sample| self.survey.keep(sample.row, sample.value));
        Ok(self.sequence.iter().flatten().count())
    }

    /// Values new starts where a small change alters what `hypothesis` says or why, and counts them.
    fn probe(&mut self, hypothesis: &Hypothesis) -> Result<usize> {
        let (started, known, mut at_boundaries) = (Instant::now(), self.survey.samples.len(), 0);
        let family = self.survey.family.clone();
        for _ in (0..PAIRS).take_while(|_| known > 0 && started.elapsed() < self.effort) {
            let mut row = self.survey.samples[self.survey.dice.rng.usize(known / 3..known)].row.clone();
            let signature = hypothesis.signature(&family, &row);
            for _ in 0..NUDGES {
                let Some(next) = family.row(&self.survey.dice.nudged(&family.free_values(&row))) else { continue };
                if hypothesis.signature(&family, &next) != signature {
                    for side in [next, row] {
                        at_boundaries += usize::from(self.survey.add(side, self.effort / 8)?.is_some());
                    }
                    break;
                }
                row = next;
            }
        }
        Ok(at_boundaries)
    }

    /// Draws far more starts than search could value, and values an equal share of each case of `hypothesis`.
    ///
    /// A formula that is nearly right tends to be wrong in a case that it seldom reaches.
    fn pan(&mut self, hypothesis: &Hypothesis) -> Result<()> {
        let (started, known, family) = (Instant::now(), self.survey.samples.len(), self.survey.family.clone());
        let mut cases = FxHashMap::default();
        for _ in (0..PANNED).take_while(|_| known > 0 && started.elapsed() < 2 * self.effort) {
            let like = self.survey.dice.rng.usize(known / 4..known);
            let size = self.survey.size(&self.survey.samples[like].row);
            let row = family.row(&self.survey.dice.values(family.free_types(), size));
            let Some(row) = row.filter(|row| !self.survey.has_seen(row) && hypothesis.speaks_of(&family, row)) else {
                continue;
            };
            let count = cases.entry(hypothesis.signature(&family, &row)).or_insert(0);
            if *count < EACH_CASE {
                *count += 1;
                self.survey.add(row, self.effort / 8)?;
            }
        }
        Ok(())
    }

    /// Whether `hypothesis` also holds one move on from the starts, where `assume` or the defaults may not.
    pub fn holds_after_a_move(&mut self, hypothesis: &Hypothesis) -> Result<bool> {
        let (started, family, mut agreed) = (Instant::now(), self.survey.family.clone(), 0);
        let game = Game { budget: family.game.budget.within(self.effort), ..family.game.clone() };
        for _ in (0..4 * FEWEST).take_while(|_| started.elapsed() < self.effort && !family.begins_as_sum()) {
            let sample = &self.survey.samples[self.survey.dice.rng.usize(..self.survey.samples.len())];
            let (Some(start), mut last, mut skipped) =
                (family.start(&sample.row), None, 0..self.survey.dice.rng.u32(..12))
            else {
                continue;
            };
            _ = game.find_step(&start, |step| {
                last = Some(step.to.clone());
                Ok::<_, Error>(skipped.next().is_none())
            });
            if let Some(after) = last.filter(|after| game.end_rule(after).is_ok_and(|ending| ending.is_none()))
                && let [row] = after.board.parts()
                && let Some(value) = self.survey.value(&after, self.effort / 8)?
            {
                if hypothesis.fails(&family, &Sample { row: row.clone(), value }) {
                    return Ok(false);
                }
                agreed += 1;
            }
        }
        Ok(agreed >= FEWEST)
    }
}
