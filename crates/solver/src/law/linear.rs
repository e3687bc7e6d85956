//! The report of a law of linear arithmetic.

use std::time::Duration;

use foregone_laws::NoLaw;
use foregone_laws::linear::{Extent, Law, Ruling};
use foregone_rules::{Budget, Claim, Outcome, Player, Query};
use foregone_search::Measure;

use super::{Automaton, Report, Section, Status, measure_of};

/// The longest that the search for a strategy may hold up a law that is already proved.
const STRATEGY_TIME: Duration = Duration::from_secs(2);

pub(super) fn report(query: &Query, measure: Measure, explain: bool, budget: &Budget) -> Result<Report, NoLaw> {
    let law = match measure {
        Measure::Outcome => Law::find(query, budget)?,
        Measure::Grundy => Law::find_grundy(query, budget)?,
        Measure::Length | Measure::Score => {
            return Err(NoLaw::Declined("it gives only outcomes and Grundy values".into()));
        }
    };
    let (program, automaton) = (query.program(), law.automaton());
    let mut report = Report::new(Status::Proved, measure);
    report.automaton = Some(Automaton { numeration: automaton.numeration().to_string(), states: automaton.states() });
    for (index, claim) in program.claims.iter().enumerate() {
        match rule_on(&law, claim, query, measure, budget) {
            Ok(Ruling::Proved) => report.settle(program, claim, Status::Proved, "is true."),
            Ok(Ruling::Refuted(start)) => report.refute(claim, &start, true),
            Err(_) => super::conjecture::check_claim(&mut report, query, index, budget),
        }
    }

    // The law stands even if no time is left to word it.
    let formula = |outcome, mover| Some(program.show(&law.formula(outcome, mover, Extent::Starts, budget).ok()??));
    let subject = |mover: Player| match &program.players {
        Some(names) => format!("With {0} to move, {0}", names[mover as usize]),
        None => "The player to move".to_owned(),
    };
    if measure == Measure::Grundy {
        report.grundy = law.grundy_formula(Extent::Starts, budget).ok().flatten().map(|expr| program.show(&expr));
        report.sections.extend(report.grundy.as_ref().map(|grundy| Section::new("The Grundy value is", [grundy])));
    } else {
        report.losing = formula(Outcome::Lose, query.mover());
        for &mover in program.movers().iter().filter(|_| explain) {
            let losing = if mover == query.mover() { report.losing.clone() } else { formula(Outcome::Lose, mover) };
            let drawing = program.has_drawn_ends().then(|| formula(Outcome::Draw, mover)).flatten();
            let opening =
                law.opening_formula(Outcome::Lose, mover, budget).ok().flatten().map(|expr| program.show(&expr));
            for (verb, condition) in [("loses", losing), ("draws", drawing), ("loses from the default start", opening)]
            {
                let heading = format!("{} {verb} exactly when", subject(mover));
                report.sections.extend(condition.map(|condition| Section::new(heading, [condition])));
            }
        }
    }
    if explain {
        if report.losing.is_none() && report.grundy.is_none() {
            let heading =
                format!("No short formula was found. The law is an automaton of {} states.", automaton.states());
            report.sections.push(Section::new(heading, law.drawing()));
        }
        for &mover in program.movers() {
            if let Ok(Some(cases)) = law.strategy(mover, &budget.within(STRATEGY_TIME))
                && !cases.is_empty()
            {
                let heading = format!("{} wins the other positions like this", subject(mover));
                report.sections.push(Section::new(heading, law.strategy_in_words(&cases)));
            }
        }
        let steps = (1..).zip(law.obligations()).map(|(number, step)| format!("{number}. {step}"));
        report.sections.push(Section::new("Why, with each step decided for all numbers at once", steps));
    }
    Ok(report)
}

/// A law of Grundy values settles claims of outcomes too, but not the other way round.
fn rule_on(law: &Law, claim: &Claim, query: &Query, measure: Measure, budget: &Budget) -> Result<Ruling, NoLaw> {
    match (measure_of(claim), measure) {
        (Measure::Grundy, Measure::Outcome) => Law::find_grundy(query, budget)?.rule_on(claim, budget),
        _ => law.rule_on(claim, budget),
    }
}
