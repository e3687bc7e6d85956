//! The history of submissions.

use maud::{Markup, html};

use super::{
    layout::{encoded, listing, page, problem_address, tone},
    result::result,
    solve::code_name,
};
use crate::{
    judging::Live,
    site::Site,
    store::{Entry, Record},
};

pub(super) fn seconds(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", (seconds * 1000.0).ceil()) } else { format!("{seconds:.2} s") }
}

pub(super) fn megabytes(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

/// The script rewrites it in the reader's time zone.
fn moment(utc: &str) -> Markup {
    html! { time datetime=(utc) { (utc.replace('T', " ").replace('Z', " UTC")) } }
}

fn verdict(entry: &Entry) -> Markup {
    html! {
        a.status.(entry.verdict.map_or("", tone)) href={ "/submissions/" (entry.id) } {
            @match entry.verdict { Some(verdict) => (verdict), None => "Waiting" }
        }
    }
}

/// A link to a problem, or just its id if this server does not have it.
fn title(site: &Site, id: &str) -> Markup {
    html! { @match site.problem(id) { Some(task) => a href=(problem_address(id)) { (task.info().title) }, None => (id) } }
}

/// One problem's latest submissions, beside the editor.
pub(crate) fn history(entries: &[Entry]) -> Markup {
    html! {
        @if entries.is_empty() { p.muted.small { "Nothing submitted yet." } } @else {
            table.list aria-label="Your submissions" {
                @for entry in entries {
                    tr {
                        td { (verdict(entry)) }
                        td.minor { (entry.language) }
                        td.muted { (moment(&entry.submitted)) }
                        td.end { button.quiet type="button" data-load=(entry.id) { "Edit" } }
                    }
                }
            }
        }
    }
}

pub(crate) fn submissions(site: &Site, problem: Option<&str>, entries: &[Entry], has_older: bool) -> Markup {
    let content = html! {
        header.heading {
            h1 { "Submissions" }
            @if let Some(id) = problem { p.muted { "To " (title(site, id)) ". " a href="/submissions" { "Show all" } } }
        }
        @if entries.is_empty() {
            .empty { p { "Nothing submitted yet." } a.button href="/" { "Pick a problem" } }
        } @else {
            table.list {
                thead { tr {
                    th.minor { "No." } th { "Problem" } th { "Verdict" } th.minor { "Language" }
                    th.minor.end { "Time" } th.minor.end { "Memory" } th.end { "Submitted" }
                } }
                @for entry in entries {
                    tr {
                        td.minor.muted { (entry.id) }
                        td { (title(site, &entry.problem)) }
                        td { (verdict(entry)) }
                        td.minor { (entry.language) }
                        td.minor.end { @if let Some(time) = entry.seconds { (seconds(time)) } }
                        td.minor.end { @if let Some(kib) = entry.memory_kib { (megabytes(kib.into())) } }
                        td.end.muted { (moment(&entry.submitted)) }
                    }
                }
            }
        }
        @if let Some(last) = entries.last().filter(|_| has_older) {
            .actions {
                a.button href={ "/submissions?before=" (last.id) @if let Some(id) = problem { "&problem=" (encoded(id)) } } { "Older" }
            }
        }
    };
    page("Submissions", "/submissions", "submissions", content)
}

pub(crate) fn submission(site: &Site, record: &Record, live: Option<&Live>) -> Markup {
    let entry = &record.entry;
    let content = html! {
        header.heading {
            p.source { span { (title(site, &entry.problem)) } span { (entry.language) } span { (moment(&entry.submitted)) } }
            h1 { "Submission " (entry.id) }
        }
        .card.panel #result data-pending=[live.map(|_| entry.id)] { (result(site, record, live)) }
        (listing(code_name(entry.language), &record.source))
    };
    page(&format!("Submission {}", entry.id), "/submissions", "submission", content)
}
