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
    Ok(html! {
        .law {
            p.standing role="status" { b.badge.(tone) { (name) } span { (words.lines().next().unwrap_or_default()) } }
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
            _ => details open[lines.len() <= OPEN_LINES] {
                summary { (message(heading)) }
                ul.proof { @for line in lines { li.verbatim { (message(line)) } } }
            },
        }
    }
}

/// A longer section starts folded.
const OPEN_LINES: usize = 8;
