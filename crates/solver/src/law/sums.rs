//! The report of a sum of independent parts.

use foregone_laws::NoLaw;
use foregone_laws::periodic::LARGEST_TABLE;
use foregone_laws::sums::{PartLaw, SumLaw};
use foregone_rules::{Budget, Claim, Query};
use foregone_search::Measure;

use super::periodic::{share, worded_linearly};
use super::{Report, Section, Status};

const WHY: [&str; 3] = [
    "1. Each move reads and changes one part, and whoever moves last wins.",
    "2. The Grundy value of one part is proved for every size.",
    "3. By the Sprague-Grundy theorem the value of the whole is the xor of its parts', and 0 is a loss.",
];

pub(super) fn report(query: &Query, measure: Measure, explain: bool, budget: &Budget) -> Result<Report, NoLaw> {
    let (program, declined) = (query.program(), |why: &str| NoLaw::Declined(why.to_owned()));
    // One heap that splits is the business of periods.
    let is_sum =
        matches!(measure, Measure::Outcome | Measure::Grundy) && (program.start.is_some() || !program.splits());
    let independent = program.independent().filter(|_| is_sum).ok_or_else(|| declined("the position is not a sum"))?;
    // Two or three variables often have a plainer law than their xor.
    if independent.programs.len() > 1
        && let Some(report) = worded_linearly(query, measure, explain, budget)
    {
        return Ok(report);
    }
    let time =
        if program.splits() { share(budget) } else { budget.within(share(budget).remaining().unwrap_or_default() / 2) };
    let game = query.game_of_play(&time)?.ok_or_else(|| declined("a given that play reads has no value"))?;
    let law = SumLaw::find(&game, LARGEST_TABLE)?;

    let (mut report, value) = (Report::new(Status::Proved, measure), law.formula());
    let losing = value.as_ref().map(|value| match value.starts_with("xor(") {
        true => format!("{value} == 0"),
        false => format!("({value}) == 0"),
    });
    for claim in &program.claims {
        let ours = if let Claim::Grundy(_) = claim { &value } else { &losing };
        if matches!(claim, Claim::Score(_)) || *ours != Some(program.show(claim.expr())) {
            let ours = ours.as_deref().unwrap_or("the xor of the parts' Grundy values");
            return Err(NoLaw::Declined(format!("`{ours}` is proved, but a claim is worded otherwise")));
        }
        report.settle(program, claim, Status::Proved, "is true.");
    }
    let (heading, formula, in_words) = match measure {
        Measure::Grundy => ("The Grundy value is", value, "the xor of the parts' Grundy values"),
        _ => ("The player to move loses exactly when", losing, "the parts' Grundy values xor to 0"),
    };
    report.sections.push(Section::new(heading, [formula.as_deref().unwrap_or(in_words)]));
    *(if measure == Measure::Grundy { &mut report.grundy } else { &mut report.losing }) = formula;
    for (part, law) in law.parts() {
        let names = itertools::join(part.program.position.iter().map(|variable| &variable.name), ", ");
        let detail = match law {
            PartLaw::Periodic(law) => {
                Some(format!("has period {} from size {}", law.pattern().period(), law.pattern().preperiod()))
            }
            PartLaw::Linear(law, None) => law.drawing(),
            _ => None,
        };
        let lines = law.formula(part).map(|formula| format!("is {formula}")).into_iter().chain(detail);
        report.sections.push(Section::new(format!("Where `{names}` stands for one part, its Grundy value"), lines));
    }
    if let ([(_, PartLaw::Periodic(law))], Measure::Grundy) = (law.parts(), measure) {
        (report.period, report.preperiod) =
            (Some(law.pattern().period() as u64), Some(law.pattern().preperiod() as u64));
    }
    let strategy = "Let x be the xor. Find a part whose value g has g ^ x < g, and move in it to the value g ^ x.";
    report.sections.extend([Section::new("To win", [strategy]), Section::new("Why", WHY)]);
    Ok(report)
}
