//! The report of one heap's period.

use std::sync::Arc;
use std::time::Duration;

use foregone_laws::NoLaw;
use foregone_laws::periodic::{Hunt, LARGEST_TABLE, Periodic, Verdict};
use foregone_rules::{Budget, Game, Outcome, Program, Query, Var};
use foregone_search::Measure;
use itertools::Itertools;

use super::{Report, Section, Status, linear, measure_of};

/// How long a period is hunted when there is no time limit.
const HUNT_TIME: Duration = Duration::from_secs(10);
/// How long linear arithmetic, which also gives a strategy, may take over a law that has another proof.
const LINEAR_TIME: Duration = Duration::from_millis(300);
/// The most entries that are printed.
const SHOWN: usize = 400;

/// Most of the time, as other kinds of law may yet be tried.
pub(super) fn share(budget: &Budget) -> Budget {
    budget.within(budget.remaining().map_or(HUNT_TIME, |left| left.mul_f64(0.8)))
}

/// The report of linear arithmetic, if that is quick to give a formula.
pub(super) fn worded_linearly(query: &Query, measure: Measure, explain: bool, budget: &Budget) -> Option<Report> {
    let brief = budget.within(budget.remaining().map_or(LINEAR_TIME, |left| LINEAR_TIME.min(left / 4)));
    let report = linear::report(query, measure, explain, &brief).ok()?;
    (report.status != Status::Unknown && (report.losing.is_some() || report.grundy.is_some())).then_some(report)
}

pub(super) fn report(query: &Query, measure: Measure, explain: bool, budget: &Budget) -> Result<Report, NoLaw> {
    let program = query.program();
    let declined = || NoLaw::Declined("the game is not one heap, of which each move takes a bounded number".into());
    let game = query.game_of_play(budget)?.filter(|_| program.start.is_none()).ok_or_else(declined)?;
    let claims_grundy = program.claims.iter().any(|claim| measure_of(claim) == Measure::Grundy);
    let hunt = Hunt::new(&game, if claims_grundy && measure == Measure::Outcome { Measure::Grundy } else { measure });
    let mut hunt = hunt.filter(|hunt| !hunt.table().octal().has_negatives).ok_or_else(declined)?;
    let law =
        hunt.pursue(LARGEST_TABLE, &share(budget)).map_err(NoLaw::from).and_then(|law| law.ok_or(NoLaw::NotFound));
    let law = law.map_err(|why| match hunt.table().values().len() {
        0 => why,
        count => NoLaw::Declined(format!("the first {} heaps prove none, and {why}", crate::grouped(count))),
    })?;

    let pattern = if measure == Measure::Grundy { law.pattern().clone() } else { law.outcomes() };
    let (name, preperiod, period) = (&program.position[0].name, pattern.preperiod(), pattern.period());
    let mut report = Report::new(Status::Proved, measure);
    if measure == Measure::Grundy {
        report.grundy = pattern.formula(name);
        report.sections.extend(report.grundy.as_ref().map(|grundy| Section::new("The Grundy value is", [grundy])));
    } else {
        let formula = |outcome| {
            let pattern = pattern.mapped(|entry| u16::from(entry != outcome as u16));
            pattern.zero_formula(name, |size| law.is_start(size))
        };
        report.losing = formula(Outcome::Lose);
        let drawing = program.has_drawn_ends().then(|| formula(Outcome::Draw)).flatten();
        for (verb, condition) in [("loses", report.losing.clone()), ("draws", drawing)] {
            let heading = format!("The player to move {verb} exactly when");
            report.sections.extend(condition.map(|condition| Section::new(heading, [condition])));
        }
    }
    let mut periods = vec![format!("from {name} = {preperiod}, with period {period}. Neither could be smaller.")];
    if pattern.entries().len() <= SHOWN {
        let letter = |&entry: &u16| {
            if measure == Measure::Grundy { entry.to_string() } else { ["L", "D", "W"][entry as usize].into() }
        };
        let (first, cycle) = pattern.entries().split_at(preperiod);
        for (label, entries) in [("At first:", first), ("For ever:", cycle)] {
            let labels = std::iter::once(label).chain(std::iter::repeat(""));
            periods.extend(
                entries
                    .chunks(30)
                    .zip(labels)
                    .map(|(row, label)| format!("{label:10}{}", row.iter().map(letter).format(" "))),
            );
        }
    }
    let periods =
        Section::new(if measure == Measure::Grundy { "The values repeat" } else { "The outcomes repeat" }, periods);

    // A short period is usually a formula with a strategy too.
    let richer = !program.splits() && (explain || report.losing.is_some() || !program.claims.is_empty());
    match richer.then(|| worded_linearly(query, measure, explain, budget)).flatten() {
        Some(richer) => report = richer,
        None => {
            settle_claims(&mut report, &law, &game, query)?;
            report.sections.push(Section::new("Why", reasons(&law, program)));
        }
    }
    report.sections.insert(report.sections.len().min(1), periods);
    (report.period, report.preperiod) = (Some(period as u64), Some(preperiod as u64));
    Ok(report)
}

fn settle_claims(report: &mut Report, law: &Periodic, game: &Game, query: &Query) -> Result<(), NoLaw> {
    let program = query.program();
    // In the game of play, a given that play does not read has a value that means nothing.
    let whole = query.game(&game.budget).ok();
    for (index, claim) in program.claims.iter().enumerate() {
        if whole.is_none() && program.reads(claim.expr()).iter().any(|var| matches!(var, Var::Given(_))) {
            super::conjecture::check_claim(report, query, index, &game.budget);
            continue;
        }
        match law.rule_on(claim, whole.as_ref().unwrap_or(game)) {
            Ok(Verdict::Proved) => report.settle(program, claim, Status::Proved, "is true."),
            Ok(Verdict::Refuted(size)) => {
                report.refute(claim, &query.clone().with(&program.position[0].name, size)?, true)
            }
            Ok(Verdict::HoldsBelow(size)) => {
                report.settle(program, claim, Status::Conjectured, &format!("holds below {size}, but is not proved."));
            }
            Err(why) => report.settle(program, claim, Status::Unknown, &format!("is not settled: {why}.")),
        }
    }
    Ok(())
}

fn reasons(law: &Periodic, program: &Arc<Program>) -> [String; 3] {
    let (name, period) = (&program.position[0].name, law.pattern().period());
    let theorem = match law.octal().cuts.is_empty() {
        true => {
            "That is further than any move reaches back, so each later heap has the same options as the one a period before it."
        }
        false => {
            "By the Guy-Smith theorem that is enough: the larger part of any later cut is in the periodic stretch."
        }
    };
    [
        format!(
            "1. From {name} = {} on every heap has the same moves, and each takes a bounded number.",
            law.octal().uniform_from()
        ),
        format!(
            "2. The first {} heaps were computed. Their values repeat with period {period} from {name} = {}.",
            crate::grouped(law.evidence()),
            law.pattern().preperiod()
        ),
        format!("3. {theorem}"),
    ]
}
