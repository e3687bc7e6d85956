//! A game's law, with its strategy and its proof.

use foregone_solver::{LawRequest, Query, Report, Result, Section, Solver, Status};
use maud::{Markup, html};

use crate::pages::message;

pub(super) fn law(solver: &mut Solver, query: &Query) -> Result<Markup> {
    let report = solver.law(query, LawRequest { measure: None, explain: true })?;
    let (tone, name) = match report.status {
        Status::Proved => ("good", "Proved"),
        Status::Conjectured => ("warn", "Conjecture"),
        Status::Refuted => ("bad", "Refuted"),
        Status::Unknown => ("", "Unknown"),
    };
    let words = report.to_string();
    // The badge already says the first word.
    let headline = words.lines().next().unwrap_or_default();
    let headline =
        headline.split_once([',', ':']).filter(|(first, _)| !first.contains(' ')).map_or(headline, |split| split.1);
    Ok(html! {
        .law {
            p.standing role="status" { b.badge.(tone) { (name) } span { (headline) } }
            @for part in &report.sections { (section(&report, part)) }
        }
    })
}

fn section(report: &Report, Section { heading, lines }: &Section) -> Markup {
    let formulas = [&report.losing, &report.grundy, &report.score];
    let is_formula =
        |line: &String| heading.ends_with("exactly when") || formulas.iter().any(|f| f.as_ref() == Some(line));
    html! {
        @match &lines[..] {
            [line] if is_formula(line) => .formula { p.small.muted { (message(heading)) } code.language-game { (line) } },
            [line] if !line.contains('\n') => p.why { (message(heading)) " " (message(line)) },
            // The proof is folded, so that the table stays in sight.
            [first, ..] if first.starts_with("1. ") => details {
                summary { (message(heading)) }
                ol.proof { @for line in lines { li { (message(line.split_once(". ").map_or(line, |(_, step)| step))) } } }
            },
            _ => details open[lines.len() <= OPEN_LINES] {
                summary { (message(heading)) }
                ul.lines { @for line in lines { li.verbatim { (message(line)) } } }
            },
        }
    }
}

/// A longer section starts folded.
const OPEN_LINES: usize = 8;
