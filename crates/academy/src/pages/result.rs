//! What became of a submission or a run.

use foregone_judge::{CaseReport, Failure, Report, Verdict, excerpt};
use foregone_setter::Task;
use maud::{Markup, html};

use super::{
    layout::{address_with, block, problem_address, sentence, tone},
    submissions::{megabytes, seconds},
};
use crate::{
    judging::{Live, Ruling, SmallestFailure, Stage, Trial},
    lab::values_of,
    site::Site,
    store::Record,
};

pub(crate) fn result(site: &Site, record: &Record, live: Option<&Live>) -> Markup {
    let task = site.problem(&record.entry.problem);
    let total = task.map_or(0, |task| task.info().cases);
    let Some(report) = &record.report else {
        let cases = live.map_or(&[][..], |live| &live.cases);
        let doing = match live.map(|live| live.stage) {
            None => "Waiting for a server that has this problem",
            Some(Stage::Waiting) => "In the queue",
            Some(Stage::MakingTests) => "Making the tests",
            Some(_) if cases.is_empty() => "Compiling",
            Some(_) => "Judging",
        };
        return html! {
            p.verdict.busy { b { (doing) } @if !cases.is_empty() { span { (cases.len()) " of " (total) " cases" } } }
            (squares(cases, total))
        };
    };
    let failed = report.cases.iter().zip(1..).find_map(|(case, number)| Some((number, case, case.failure.as_ref()?)));
    html! {
        (summary(report, total, "cases"))
        @if report.verdict == Verdict::Accepted && let Some(next) = site.after(&record.entry.problem) {
            p.small { "Next: " a href=(problem_address(&next.info().id)) { (next.info().title) } }
        }
        @if let Some(smallest) = &record.smallest_failure { (refutation(task.map(AsRef::as_ref), smallest)) }
        @else if live.is_some_and(|live| live.stage == Stage::Refuting) {
            p.small.muted.busy { "Looking for the smallest position where it fails" }
        }
        @if let Some((number, case, failure)) = failed {
            details.case open[record.smallest_failure.is_none()] {
                summary { "Case " (number) span.muted { " " (case.name) } }
                (evidence(failure))
            }
        }
    }
}

pub(crate) fn trial(task: &Task, trial: &Trial) -> Markup {
    match trial {
        Trial::Examples(report) => html! {
            @if report.verdict == Verdict::Accepted {
                p.verdict.good role="status" { b { "The examples pass" } span { "Submit to try all " (task.info().cases) " cases" } }
            } @else { (summary(report, report.cases.len(), "examples")) }
            @for (case, number) in report.cases.iter().zip(1..) {
                @if let Some(failure) = &case.failure {
                    details.case open[report.first_failure() == Some(case)] {
                        summary { "Case " (number) span.muted { " " (case.verdict) } }
                        (evidence(failure))
                    }
                }
            }
        },
        Trial::Own(run, ruling) => {
            let (class, title, why) = match ruling {
                Ruling::Right => ("good", "Right".to_owned(), String::new()),
                Ruling::Wrong { why, .. } => ("bad", Verdict::WrongAnswer.to_string(), why.clone()),
                Ruling::Unchecked(why) => ("", "Finished".to_owned(), format!("the output is not checked: {why}")),
                Ruling::None if run.verdict == Verdict::Accepted => ("", "Finished".to_owned(), String::new()),
                Ruling::None => (tone(run.verdict), run.verdict.to_string(), run.message.clone()),
            };
            html! {
                p.verdict.(class) role="status" { b { (title) } span { (seconds(run.seconds)) " · " (megabytes(run.memory_kib)) } }
                @if !why.is_empty() { p.why { (sentence(&why)) } }
                .blocks {
                    (block("Your output", &excerpt(&run.output)))
                    @if let Ruling::Wrong { expected, .. } = ruling { (block("A right output", expected)) }
                }
                @if !run.stderr.is_empty() { (block("Standard error", &excerpt(&run.stderr))) }
            }
        }
    }
}

fn summary(report: &Report, total: usize, noun: &str) -> Markup {
    let passed = report.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let slowest = report.cases.iter().map(|case| case.seconds).reduce(f64::max);
    let largest = report.cases.iter().map(|case| case.memory_kib).max();
    html! {
        p.verdict.(tone(report.verdict)) role="status" {
            b { (report.verdict) }
            @if let Some((slowest, largest)) = slowest.zip(largest) {
                span {
                    @if let Some(score) = report.score { "Score " (score) " · " }
                    (passed) " of " (total.max(report.cases.len())) " " (noun) " · " (seconds(slowest)) " · " (megabytes(largest))
                }
            }
        }
        @if !report.cases.is_empty() { (squares(&report.cases, total)) }
        @if let Some(message) = &report.message {
            (block(if report.verdict == Verdict::CompileError { "The compiler says" } else { "The judge says" }, message))
        }
    }
}

/// A square for each case.
fn squares(cases: &[CaseReport], total: usize) -> Markup {
    html! {
        .squares.cases aria-hidden="true" {
            @for (case, number) in cases.iter().zip(1..) {
                i.(tone(case.verdict)) title={ "Case " (number) ": " (case.verdict) ", " (seconds(case.seconds)) } {}
            }
            @for _ in cases.len()..total { i {} }
        }
    }
}

fn refutation(task: Option<&Task>, smallest: &SmallestFailure) -> Markup {
    let playable =
        task.and_then(|task| Some((task, task.positions(&smallest.failure.input).ok()?.into_iter().next()?)));
    html! {
        section.refutation aria-label="Refutation" {
            header {
                h3 {
                    @if smallest.is_least { "Smallest failing position " } @else { "A small failing position " }
                    code { (smallest.position) }
                }
                @if let Some((task, query)) = playable {
                    a href=(address_with(&(problem_address(&task.info().id) + "/play"), &values_of(&query))) { "Play it" }
                }
            }
            (evidence(&smallest.failure))
        }
    }
}

fn evidence(failure: &Failure) -> Markup {
    html! {
        p.why { (sentence(&failure.message)) }
        .blocks {
            (block("Input", &failure.input))
            (block("Your output", &failure.output))
            (block("A right output", &failure.expected))
        }
        @if !failure.stderr.is_empty() { (block("Standard error", &failure.stderr)) }
    }
}
