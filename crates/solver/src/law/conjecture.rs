//! The report of a pattern that fits what search finds, or of the clues that there are instead.

use std::sync::Arc;
use std::time::Duration;

use foregone_laws::NoLaw;
use foregone_laws::conjecture::{self, Check, Clues, Conjecture, Finding};
use foregone_laws::linear::{Law, Ruling};
use foregone_rules::{Budget, Builtin, Claim, Compare, Error, Expr, Kind, Program, Query, Stop, Type, Value, Variable};
use foregone_search::Measure;
use itertools::Itertools;

use super::{Automaton, Report, Section, Status, linear};
use crate::grouped;

/// How long the prover has before a pattern is looked for ahead of its turn, and how long that may take.
const HEAD_START: Duration = Duration::from_millis(500);
const EARLY: Duration = Duration::from_secs(4);
/// The longest lists for which a proof of a conjecture is tried, and how long all those proofs may take.
const PROVED_LENGTHS: usize = 5;
const PROOF_TIME: Duration = Duration::from_millis(600);

/// The last resort. It gives clues if nothing else.
pub(super) fn report(query: &Query, measure: Measure, _explain: bool, budget: &Budget) -> Result<Report, NoLaw> {
    let claims = &query.program().claims;
    let mut report = Report::new(Status::Conjectured, measure);
    (0..claims.len()).for_each(|claim| check_claim(&mut report, query, claim, budget));
    if !claims.is_empty() && report.status == Status::Conjectured && super::measure_of(&claims[0]) == measure {
        *formula_of(&mut report) = Some(query.program().show(claims[0].expr()));
        return Ok(report);
    }
    match conjecture::find(query, measure, budget).map_err(no_law)? {
        Finding::Conjecture(found) => describe(&mut report, &found, query, budget),
        Finding::Clues(clues) => {
            report.status = if report.status == Status::Refuted { Status::Refuted } else { Status::Unknown };
            report.sections.extend(sections_of(&clues, measure));
        }
    }
    Ok(report)
}

/// A pattern that goes ahead of the prover, where that would prove less or spend long in vain.
///
/// For a list it would prove only the length of the default. And it cannot express a remainder by a given.
pub(super) fn early_report(query: &Query, measure: Measure, explain: bool, budget: &Budget) -> Result<Report, NoLaw> {
    let program = query.program();
    let any_length = open_list(query).is_some_and(|list| list.default.is_some());
    let mut open_givens = program.variables().take(program.givens.len());
    let has_free_given = open_givens.any(|(var, given)| query.get(var).is_none() && given.default.is_none());
    if !any_length && !has_free_given || !program.claims.is_empty() {
        return Err(NoLaw::NotFound);
    }
    let hurried = (!any_length).then(|| linear::report(query, measure, false, &budget.within(HEAD_START)));
    match hurried {
        Some(Ok(report)) if !explain => return Ok(report),
        None | Some(Err(NoLaw::Stopped(Stop::Time))) => {}
        _ => return Err(NoLaw::NotFound),
    }
    let time = budget.remaining().map_or(EARLY, |left| EARLY.min(left / 2));
    match conjecture::find(query, measure, &budget.within(time)).map_err(no_law)? {
        Finding::Conjecture(found) if any_length || found.is_nonlinear() => {
            let mut report = Report::new(Status::Conjectured, measure);
            describe(&mut report, &found, query, budget);
            Ok(report)
        }
        _ => Err(NoLaw::NotFound),
    }
}

/// Settles the claim with this index as far as search can.
pub(super) fn check_claim(report: &mut Report, query: &Query, index: usize, budget: &Budget) {
    let (program, claim) = (query.program(), &query.program().claims[index]);
    let (status, words) = match conjecture::check(query, index, budget) {
        Ok(Check::Refuted { counterexample, is_smallest }) => {
            return report.refute(claim, &counterexample, is_smallest);
        }
        Ok(Check::Survived(evidence)) => (Status::Conjectured, format!("is not proved, but {evidence}.")),
        Ok(Check::Untested) => (Status::Unknown, "is not settled: search cannot test it on enough positions.".into()),
        Err(error) => (Status::Unknown, format!("is not settled: {error}")),
    };
    report.settle(program, claim, status, &words);
}

fn no_law(error: Error) -> NoLaw {
    if let Error::Stopped(stop) = error { stop.into() } else { NoLaw::Declined(error.to_string()) }
}

fn formula_of(report: &mut Report) -> &mut Option<String> {
    match report.measure {
        Measure::Grundy => &mut report.grundy,
        Measure::Score => &mut report.score,
        Measure::Outcome | Measure::Length => &mut report.losing,
    }
}

fn describe(report: &mut Report, found: &Conjecture, query: &Query, budget: &Budget) {
    *formula_of(report) = found.formula();
    (report.preperiod, report.period) = found.period().unzip();
    (report.drawn, report.proviso, report.tested) =
        (found.drawn(), found.proviso(), Some(found.evidence().to_string()));
    report.automaton = found
        .automaton()
        .map(|automaton| Automaton { numeration: automaton.numeration().to_string(), states: automaton.states() });

    let lead = match report.measure {
        Measure::Grundy => "grundy ==",
        Measure::Score => "score ==",
        Measure::Outcome | Measure::Length => "losing iff",
    };
    let formulas = [(lead, found.formula()), ("drawn iff", found.drawn()), ("where", found.proviso())];
    let formulas = formulas.into_iter().filter_map(|(lead, formula)| Some(format!("{lead} {}", formula?)));
    let drawing = found.automaton().and_then(|automaton| automaton.draw(64));
    report.sections.push(Section::new(found.words(), formulas.chain(drawing)));
    report.sections.push(Section::new("Checked by search", [format!("I{}.", &found.evidence().to_string()[1..])]));
    let proved = proved_lengths(found, query, &budget.within(PROOF_TIME));
    if let Some(list) = open_list(query).filter(|_| !proved.is_empty()) {
        let lengths = proved.iter().join(", ");
        let words = format!("For numbers of every size, when `{}` has one of these lengths: {lengths}.", list.name);
        report.sections.push(Section::new("Proved in part", [words]));
    }
}

/// The one list of the position, if neither the query nor the rules fix its length.
fn open_list(query: &Query) -> Option<&Variable> {
    let program = query.program();
    let is_length = |expr: &Expr| matches!(expr.kind, Kind::Builtin(Builtin::Len, _));
    let mut conditions = program.requires.iter().chain(&program.assumes).flat_map(Expr::conjuncts);
    let fixed = conditions.any(|e| matches!(&e.kind, Kind::Compare(Compare::Eq, a, b) if is_length(a) || is_length(b)));
    let lists = program.variables().skip(program.givens.len()).filter(|(_, v)| matches!(v.ty, Type::List(_)));
    let (var, list) = lists.exactly_one().ok()?;
    let follows_givens = list.default.as_ref().is_some_and(|default| !program.reads(default).is_empty());
    (!fixed && !follows_givens && query.get(var).is_none() && *list.ty.element()? == Type::Nat).then_some(list)
}

/// The lengths of the open list for which the prover confirms the formula.
fn proved_lengths(found: &Conjecture, query: &Query, budget: &Budget) -> Vec<usize> {
    let mut program = Program::clone(query.program());
    let (Some(list), Some(formula)) = (open_list(query), found.formula()) else { return Vec::new() };
    let claim = match found.measure() {
        Measure::Outcome if query.mover() == Default::default() => {
            program.parse_expression(&formula, &Type::Bool).map(Claim::Losing)
        }
        Measure::Grundy => program.parse_expression(&formula, &Type::Int).map(Claim::Grundy),
        _ => return Vec::new(),
    };
    let program = Arc::new(program);
    let is_proved = |length: usize| {
        let mut shaped = Query::new(&program).with(&list.name, vec![Value::from(0); length]).ok()?;
        for (var, variable) in program.variables() {
            query.get(var).map(|value| shaped.set(&variable.name, value.clone())).transpose().ok()?;
        }
        let find = if found.measure() == Measure::Grundy { Law::find_grundy } else { Law::find };
        let ruling =
            find(&shaped, budget).and_then(|law| law.rule_on(claim.as_ref().map_err(|_| NoLaw::NotFound)?, budget));
        Some(matches!(ruling.ok()?, Ruling::Proved))
    };
    (1..=PROVED_LENGTHS).filter(|&length| is_proved(length) == Some(true)).collect()
}

fn sections_of(clues: &Clues, measure: Measure) -> Vec<Section> {
    let bracketed = |text: String| if clues.variables.len() > 1 { format!("({text})") } else { text };
    let names = bracketed(clues.variables.join(", "));
    let entry = |(values, value): &(Vec<Value>, i64)| {
        let start = bracketed(values.iter().join(", "));
        if measure == Measure::Outcome { start } else { format!("{start}: {value}") }
    };
    let first = if measure == Measure::Outcome { "losing positions" } else { "values" };
    let period =
        clues.apparent_period.map(|(start, period)| format!("{period}, from {start} on, but too briefly to trust"));
    let sections = [
        Section::new(
            format!("The first {first}, by {names}"),
            clues.first.chunks(8).map(|row| row.iter().map(entry).join(", ")),
        ),
        Section::new("Their differences", clues.differences.chunks(24).map(|row| row.iter().join(", "))),
        Section::new("An apparent period", period),
        Section::new(format!("Tried against {} positions", grouped(clues.searched)), &clues.tried),
    ];
    sections.into_iter().filter(|section| !section.lines.is_empty()).collect()
}
