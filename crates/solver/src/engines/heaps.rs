//! Proved periods of one heap, and sums of parts that have proved laws.

use std::time::Duration;

use foregone_laws::NoLaw;
use foregone_laws::periodic::{Hunt, Periodic};
use foregone_laws::sums::PartLaw;
use foregone_rules::{Error, Game, Int, Outcome, Position, Result, Value};
use foregone_search::{Entries, Measure, Request, Solution, Sum};

use super::{Finder, Finding, Law, Method, SharedLaw};
use crate::{Basis, Region, Summary};

pub(super) const PERIOD: Finder = Finder {
    name: "a period",
    basis: Basis::Proof,
    by_length: false,
    suits: |game, measure| is_value(measure) && game.program.position.len() == 1 && !game.program.splits(),
    find: find_period,
};

pub(super) const SUM: Finder = Finder {
    name: "a law of each independent part",
    basis: Basis::Proof,
    by_length: false,
    suits: |game, measure| is_value(measure) && game.program.independent().is_some(),
    find: find_sum,
};

/// How long a variety of part that the first position lacked may take to find its law.
const RECRUIT_TIME: Duration = Duration::from_millis(300);

fn is_value(measure: Measure) -> bool {
    matches!(measure, Measure::Outcome | Measure::Grundy)
}

fn size(position: &Position) -> &Int {
    position.board.parts()[0][0].int()
}

/// A hunt that is cut short as not worth it stays, since a larger heap may be asked about later.
fn find_period(game: &Game, measure: Measure, sample: &Position) -> Finding {
    let Some(hunt) = Hunt::new(game, measure) else { return Ok(None) };
    let mut law = PartLaw::Hunting(Box::new(hunt));
    law.period(game, size(sample))?;
    Ok(Some(Box::new(law)))
}

fn find_sum(game: &Game, _: Measure, sample: &Position) -> Finding {
    let Some(mut sum) = Sum::new(game) else { return Ok(None) };
    let answered =
        sum.solve(game, &sum.hardest(sample), &Request { moves: 0, ..Request::default() }, recruit)?.is_some();
    let hopeful = answered || sum.valuers().any(|(_, law)| !matches!(law, PartLaw::Linear(..)));
    Ok(hopeful.then(|| Box::new(sum) as _))
}

fn recruit(part: &Game, sample: &[Value]) -> Result<Option<PartLaw>> {
    match PartLaw::find(part, sample) {
        Err(NoLaw::Stopped(stop)) => Err(stop.into()),
        law => Ok(law.ok()),
    }
}

fn describe(law: &PartLaw) -> String {
    match law {
        PartLaw::Periodic(law) => format!("period {} from size {}", law.pattern().period(), law.pattern().preperiod()),
        _ => "linear arithmetic".to_owned(),
    }
}

/// The totals over a range of one heap.
fn totals(law: &mut PartLaw, game: &Game, region: &Region, measure: Measure) -> Result<Option<Summary>> {
    let [axis] = region.axes() else { return Ok(None) };
    let knows =
        |law: &&Periodic| is_value(measure) && (measure == Measure::Outcome || law.entries() == Entries::Grundy);
    let Some(law) = law.period(game, &axis.hi)?.filter(knows) else { return Ok(None) };
    let Some(counts) = law.counts(&(axis.lo.clone()..=axis.hi.clone())) else { return Ok(None) };
    let mut summary = Summary::empty(measure);
    for (entry, count) in (0..).zip(counts).filter(|(_, count)| !count.is_zero()) {
        let value = law.entries().value(entry, measure);
        summary.outcomes[law.entries().outcome(entry) as usize] += &count;
        summary.sum += &count * value;
        summary.positions += count;
        summary.max = Some(value.into());
    }
    Ok(Some(summary))
}

impl Law for PartLaw {
    fn method(&self, _: &Game) -> Method {
        Method {
            name: format!("a proved law, with {}", describe(self)),
            reason: "a move takes a bounded number, so values that repeat for that long repeat for ever".to_owned(),
            tried: Vec::new(),
        }
    }

    fn solve(&mut self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        self.period(game, size(position))?.map_or(Ok(None), |law| law.answer(game, position, request))
    }

    fn shared(&self) -> Option<&dyn SharedLaw> {
        if let PartLaw::Periodic(law) = self { Some(law) } else { None }
    }

    fn summary(&mut self, game: &Game, region: &Region, measure: Measure) -> Result<Option<Summary>> {
        totals(self, game, region, measure)
    }
}

impl SharedLaw for Periodic {
    fn answer(&self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        let wants_grundy = request.grundy && game.program.has_grundy_values();
        let covers = !request.length && (!wants_grundy || self.entries() == Entries::Grundy);
        let Some(entry) = self.entry(size(position)).filter(|_| covers) else { return Ok(None) };
        let (outcome, grundy) = (self.entries().outcome(entry), wants_grundy.then(|| entry.into()));
        let most = if outcome == Outcome::Lose { 0 } else { request.moves };
        let moves = self.steps_to(game, position, outcome.opposite() as u16, most)?;
        Ok(Some(Solution { outcome, score: None, grundy, length: None, moves }))
    }
}

impl Law for Sum<PartLaw> {
    fn method(&self, _: &Game) -> Method {
        let laws = itertools::Itertools::unique(self.valuers().map(|(_, law)| describe(law))).take(3);
        Method {
            name: format!("the xor of the parts' Grundy values, proved by {}", itertools::join(laws, "; ")),
            reason: "each move reads and changes one part, and the last move wins".to_owned(),
            tried: Vec::new(),
        }
    }

    fn solve(&mut self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        let briefly = |part: &Game, sample: &[Value]| {
            let law = recruit(&Game { budget: part.budget.within(RECRUIT_TIME), ..part.clone() }, sample);
            law.or_else(|_| part.budget.check().map(|()| None).map_err(Error::from))
        };
        Sum::solve(self, game, position, request, briefly)
    }

    fn summary(&mut self, game: &Game, region: &Region, measure: Measure) -> Result<Option<Summary>> {
        let one_heap = game.program.splits() && game.program.position.len() == 1;
        self.valuers_mut().find(|_| one_heap).map_or(Ok(None), |(_, law)| totals(law, game, region, measure))
    }
}
