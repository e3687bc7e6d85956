//! The starts of a family that search has valued so far.

use std::time::{Duration, Instant};

use foregone_rules::{Error, Outcome, Position, Result, Stop, Type, Value};
use foregone_search::{Measure, Request, Searcher};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::smallest::Scales;
use super::{Dice, Family, Size};

/// How many of the lightest starts are all valued, and how many values are looked through for each.
const LIGHTEST: usize = 600;
const TRIES_EACH: usize = 32;
/// About how many starts are drawn over all sizes.
const DRAWN: usize = 2_400;
const LENGTHS: &[usize] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 25, 32];
const MAGNITUDES: &[i64] =
    &[2, 3, 5, 8, 13, 21, 36, 70, 140, 300, 1_100, 4_200, 17_000, 70_000, 300_000, 10_000_000, 2_000_000_000];

/// A start, and its measure.
#[derive(Clone)]
pub(crate) struct Sample {
    pub row: Vec<Value>,
    pub value: i64,
}

/// A size to draw starts at.
struct Rung {
    size: Size,
    /// How many are still to be drawn.
    wanted: usize,
}

pub(crate) struct Survey {
    pub family: Family,
    pub measure: Measure,
    pub dice: Dice,
    /// In the order that they were valued: the lightest first, then by growing size.
    pub samples: Vec<Sample>,
    /// How many of the first samples leave out no lighter start.
    pub lightest: usize,
    /// Whether some start lacks the measure.
    pub has_gaps: bool,
    seen: FxHashSet<Vec<Value>>,
    ladder: Vec<Rung>,
    searcher: Searcher,
}

impl Survey {
    /// Values the lightest starts of `family`, for about `time` at most.
    pub fn new(family: Family, measure: Measure, time: Duration) -> Result<Self> {
        let (searcher, dice, ladder) = (Searcher::new(&family.game), Dice::new(&family), ladder(&family));
        let (samples, seen) = Default::default();
        let mut survey = Self { family, measure, dice, samples, lightest: 0, has_gaps: false, seen, ladder, searcher };
        survey.lightest = survey.sweep(LIGHTEST, time, |_| false)?;
        Ok(survey)
    }

    /// Values up to `count` starts, lightest first, until one is `wanted`. Says how many it did without a gap.
    pub fn sweep(&mut self, count: usize, time: Duration, mut wanted: impl FnMut(&Sample) -> bool) -> Result<usize> {
        let (family, letters) = (self.family.clone(), self.dice.first_letters().to_vec());
        let scales = Scales { letters: &letters, length: family.scope.length };
        let lightest = (0..count).flat_map(|weight| scales.rows(family.free_types().collect(), weight));
        let (started, mut done, mut complete) = (Instant::now(), 0, true);
        let timely = lightest.take(count * TRIES_EACH).take_while(|_| started.elapsed() < time);
        for row in timely.filter_map(|free| family.row(&free)).take(count) {
            let value = family.start(&row).map(|start| self.value(&start, time / 2)).transpose()?.flatten();
            complete &= value.is_some();
            done += usize::from(complete);
            let Some(sample) = value.map(|value| Sample { row, value }) else { continue };
            let found = wanted(&sample);
            self.keep(sample.row, sample.value);
            if found {
                return Ok(if complete { done } else { 0 });
            }
        }
        Ok(done)
    }

    /// The measure of any position, if search finds it within `time`.
    pub fn value(&mut self, position: &Position, time: Duration) -> Result<Option<i64>> {
        let measure = self.measure;
        let value = self.search(time, |searcher| searcher.value(position, measure, 0))?;
        self.has_gaps |= value == Some(None);
        Ok(value.flatten())
    }

    /// Runs a search for `time`. A fault or a limit in one position only means that it is passed over.
    fn search<T>(&mut self, time: Duration, work: impl FnOnce(&mut Searcher) -> Result<T>) -> Result<Option<T>> {
        let budget = &self.family.game.budget;
        budget.check()?;
        self.searcher.set_budget(budget.within(time));
        match work(&mut self.searcher) {
            Err(Error::Stopped(Stop::Memory)) => {
                self.searcher = Searcher::new(&self.family.game);
                Ok(None)
            }
            result => Ok(result.ok()),
        }
    }

    pub fn has_seen(&self, row: &[Value]) -> bool {
        self.seen.contains(row)
    }

    /// Values a new start within `time`, and keeps it.
    pub fn add(&mut self, row: Vec<Value>, time: Duration) -> Result<Option<i64>> {
        let Some(start) = self.family.start(&row).filter(|_| !self.has_seen(&row)) else { return Ok(None) };
        let value = self.value(&start, time)?;
        if let Some(value) = value {
            self.keep(row, value);
        }
        Ok(value)
    }

    /// Keeps a start that was valued elsewhere.
    pub fn keep(&mut self, row: Vec<Value>, value: i64) {
        if self.seen.insert(row.clone()) {
            self.samples.push(Sample { row, value });
        }
    }

    /// Draws starts at growing sizes for about `time`. A size that proves slow rules out the larger ones this time.
    pub fn climb(&mut self, time: Duration) -> Result<()> {
        let (started, slice, mut too_slow) = (Instant::now(), time / 8, Vec::new());
        for index in 0..self.ladder.len() {
            let size = self.ladder[index].size;
            if started.elapsed() > time || too_slow.iter().any(|&slow| size.covers(slow)) {
                continue;
            }
            let begun = Instant::now();
            while self.ladder[index].wanted > 0 && begun.elapsed() < slice {
                self.ladder[index].wanted -= 1;
                self.draw(size, slice)?;
            }
            too_slow.extend((begun.elapsed() >= slice).then_some(size));
        }
        Ok(())
    }

    fn draw(&mut self, size: Size, time: Duration) -> Result<()> {
        let Self { family, dice, seen, .. } = self;
        let mut tries = (0..12).filter_map(|_| family.row(&dice.values(family.free_types(), size)));
        let Some(row) = tries.find(|row| !seen.contains(row)) else { return Ok(()) };
        let value = self.add(row.clone(), time)?;
        // Losing starts are rare in most games, and a winning move leads to one.
        let wins = value.is_some_and(|value| value > 0) && self.measure == Measure::Outcome;
        if wins && !self.family.begins_as_sum() && self.dice.rng.u32(..3) == 0 {
            let start = Position { mover: self.family.mover(), ..Position::new(row) };
            let solution = self.search(time, |searcher| searcher.solve(&start, &Request::default()))?;
            let step = solution.filter(|found| found.outcome == Outcome::Win).and_then(|mut found| found.moves.pop());
            if let Some([after]) = step.as_ref().map(|step| step.to.board.parts())
                && let Some(row) = self.family.row(&self.family.free_values(after))
            {
                self.add(row, time)?;
            }
        }
        Ok(())
    }

    /// The size of a start, going by what varies.
    pub fn size(&self, row: &[Value]) -> Size {
        Size::of(self.family.free().map(|column| &row[column]))
    }

    /// The longest list and the largest number among the samples.
    pub fn reach(&self) -> Size {
        self.samples.iter().map(|sample| self.size(&sample.row)).fold(Size::default(), Size::join)
    }

    /// Whether the samples go far enough beyond the rules' constants to show what those do.
    pub fn passes_the_constants(&self) -> bool {
        let (reach, largest) = (self.reach(), self.family.constants.last().copied().unwrap_or(0));
        let numbers = !self.family.has_large_constants() || reach.magnitude / 3 >= largest;
        let varies_in_length = reach.length > 0 && self.family.scope.length.is_none();
        numbers && (!varies_in_length || reach.length as i64 - 2 >= self.family.longest_mentioned())
    }
}

/// The sizes to draw at, easiest first.
fn ladder(family: &Family) -> Vec<Rung> {
    fn has(ty: &Type, wanted: fn(&Type) -> bool) -> bool {
        wanted(ty)
            || ty.element().is_some_and(|element| element != ty && has(element, wanted))
            || matches!(ty, Type::Tuple(fields) if fields.iter().any(|field| has(field, wanted)))
    }
    let any = |wanted| family.free_types().any(|ty| has(ty, wanted));
    let long = any(|ty| matches!(ty, Type::Str | Type::List(_) | Type::Set(_))) && family.dimensions().is_none();
    let (lengths, magnitudes) =
        (if long { LENGTHS } else { &[1] }, if any(Type::is_integer) { MAGNITUDES } else { &[2] });
    let wanted = (DRAWN / (lengths.len() * magnitudes.len())).max(32);
    let positions = |size: &Size| (size.length as f64 + 0.5) * (size.magnitude as f64 + 1.0).ln();
    let sizes = iproduct!(lengths, magnitudes).map(|(&length, &magnitude)| Size { length, magnitude });
    sizes.sorted_by(|a, b| positions(a).total_cmp(&positions(b))).map(|size| Rung { size, wanted }).collect()
}
