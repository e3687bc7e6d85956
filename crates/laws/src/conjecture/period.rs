//! Tables over one number that seem to repeat.

use std::time::Instant;

use foregone_automata::Cycle;
use foregone_rules::{Result, Type};
use foregone_search::Measure;
use itertools::Itertools;

use super::formula::Phrase;
use super::hypothesis::{Formula, Hypothesis, Pattern};
use super::inquiry::{Inquiry, Survivor};

/// The most starts that are tabled.
const LONGEST: usize = 1 << 16;
/// How many times as long as its preperiod and as its period a table must be. Exceptions that thin out geometrically
/// look like the end of a preperiod, so that margin is wide.
const MARGINS: (u64, u64) = (24, 6);
/// Lists longer than this are counted in words, not spelt out.
const SPELT: usize = 24;

impl Inquiry {
    /// Tables more starts for a while, if one number describes a start.
    pub fn extend_sequence(&mut self) -> Result<()> {
        let started = Instant::now();
        while self.survey.family.dimensions() == Some(1) && self.sequence.len() < LONGEST {
            // Largest first, so that search sizes its tables once.
            let mut more = Vec::new();
            for n in (self.sequence.len()..(2 * self.sequence.len()).max(64)).rev() {
                let row = self.survey.family.row_at(&[n as u64]);
                let Some((start, row)) = row.and_then(|row| Some((self.survey.family.start(&row)?, row))) else {
                    more.push(None);
                    continue;
                };
                let time = (2 * self.effort).saturating_sub(started.elapsed());
                let Some(value) = self.survey.value(&start, time)?.filter(|_| !time.is_zero()) else { return Ok(()) };
                if more.len() < 8 {
                    self.survey.keep(row, value);
                }
                more.push(Some(value));
            }
            self.sequence.extend(more.into_iter().rev());
        }
        Ok(())
    }

    pub fn fit_period(&mut self) -> Result<Survivor> {
        self.extend_sequence()?;
        let Some(last) = self.sequence.len().checked_sub(1) else { return Ok(None) };
        self.tried.push(format!("a period, in every start up to {last}"));
        let convincing = |cycle: &Cycle| MARGINS.0 * cycle.start + MARGINS.1 * cycle.period <= last as u64;
        let Some(cycle) = apparent_cycle(&self.sequence).filter(convincing) else { return Ok(None) };

        let family = &self.survey.family;
        let n = family.number_name();
        let table = Table { n: &n, values: &self.sequence, cycle };
        let outcome = |value| Formula::parse(family, &table.places_of(value), &Type::Bool);
        let pattern = match self.survey.measure {
            Measure::Outcome if self.sequence.contains(&Some(0)) => {
                Pattern::Outcomes { losing: outcome(-1)?, drawn: Some(Box::new(outcome(0)?)) }
            }
            Measure::Outcome => Pattern::Outcomes { losing: outcome(-1)?, drawn: None },
            _ => Pattern::Values(Formula::parse(family, &table.look_up(), &Type::Int)?),
        };
        let fitted = (cycle.start + cycle.period) as usize;
        self.survivor(Hypothesis { cycle: Some(cycle), ..Hypothesis::new(pattern) }, fitted)
    }
}

/// The shortest way to describe `values` as repeating, if the second half has at least two whole repeats.
pub(super) fn apparent_cycle(values: &[Option<i64>]) -> Option<Cycle> {
    // The Knuth-Morris-Pratt borders of the reversed table give the least period of each of its tails.
    let reversed = values.iter().rev().collect_vec();
    let mut borders = vec![0; reversed.len() + 1];
    for end in 1..reversed.len() {
        let mut border = borders[end];
        while border > 0 && reversed[end] != reversed[border] {
            border = borders[border];
        }
        borders[end + 1] = border + usize::from(reversed[end] == reversed[border]);
    }
    let cycle = |tail: usize| Cycle { start: (values.len() - tail) as u64, period: (tail - borders[tail]) as u64 };
    let tails = (values.len() / 2 + 1..=values.len()).map(cycle);
    tails.filter(|cycle| 4 * cycle.period <= values.len() as u64).min_by_key(|cycle| cycle.start + cycle.period)
}

struct Table<'a> {
    /// The number that indexes it.
    n: &'a str,
    values: &'a [Option<i64>],
    cycle: Cycle,
}

impl Table<'_> {
    /// The value that the cycle gives to `n`.
    fn regular(&self, n: u64) -> Option<i64> {
        let Cycle { start, period } = self.cycle;
        self.values[self.cycle.fold(n + start * period) as usize]
    }

    /// The condition that the table has `value`: remainders, with exceptions each way.
    fn places_of(&self, value: i64) -> Phrase {
        let (n, Cycle { start, period }) = (self.n, self.cycle);
        let remainders = (0..period).filter(|&left| self.regular(left) == Some(value)).collect_vec();
        let exceptions = |is: bool| {
            let differs = |&n: &u64| {
                self.values[n as usize]
                    .is_some_and(|own| (own == value) == is && (self.regular(n) == Some(value)) != is)
            };
            (0..start).filter(differs).collect_vec()
        };
        let regular = match remainders.len() as u64 {
            0 => None,
            all if all == period => Some(Phrase::new("true", "always")),
            _ => Some(among(&format!("{n} % {period}"), &format!("{n} mod {period}"), &remainders, true)),
        };
        let regular = match (regular, &exceptions(false)[..]) {
            (Some(regular), []) => Some(regular),
            (Some(_), missing) if period == 1 => Some(among(n, n, missing, false)),
            (Some(regular), missing) => Some(regular.connect("and", &among(n, n, missing, false))),
            (None, _) => None,
        };
        let extra = Some(exceptions(true)).filter(|extra| !extra.is_empty()).map(|extra| among(n, n, &extra, true));
        regular.into_iter().chain(extra).reduce(|a, b| a.connect("or", &b)).unwrap_or(Phrase::new("false", "never"))
    }

    /// The values, as a look-up in one list for the preperiod and one for the period.
    fn look_up(&self) -> Phrase {
        let (n, Cycle { start, period }) = (self.n, self.cycle);
        let repeated = (0..period).map(|left| self.regular(left).unwrap_or(0)).collect_vec();
        let shown =
            if repeated.len() > 2 * SPELT { format!("a list of {period} values") } else { format!("{repeated:?}") };
        let regular =
            Phrase::new(format!("{repeated:?}[{n} % {period}]"), format!("entry {n} mod {period} of {shown}"));
        if self.values[..start as usize].iter().all(Option::is_none) {
            return regular;
        }
        let first = self.values[..start as usize].iter().map(|value| value.unwrap_or(0)).collect_vec();
        let words = format!("{}, once {n} is at least {start}", regular.words);
        Phrase::new(format!("{first:?}[{n}] if {n} < {start} else {}", regular.code), words)
    }
}

/// The condition that a number is one of `numbers`, or if not `is`, none of them.
fn among(code: &str, words: &str, numbers: &[u64], is: bool) -> Phrase {
    let (not, equals) = if is { ("", "==") } else { ("not ", "!=") };
    let listed = match numbers {
        [only] => return Phrase::new(format!("{code} {equals} {only}"), format!("{words} is {not}{only}")),
        [others @ .., last] if numbers.len() <= SPELT => format!("{} or {last}", others.iter().format(", ")),
        _ => format!("one of {} numbers up to {}", numbers.len(), numbers.last().unwrap_or(&0)),
    };
    Phrase::new(format!("{code} {not}in {numbers:?}"), format!("{words} is {not}{listed}"))
}
