//! The list of problems.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use foregone_setter::{Info, Task};
use itertools::Itertools;
use maud::{Markup, html};

use super::{
    facets::{FACETS, Filters, Row, TOPIC, band, matching},
    layout::{address_with, difficulty, mark, page, problem_address},
};
use crate::{store::Progress, text::Markdown};

/// How many of the commonest topics stand as links of their own.
const TOPICS: usize = 9;
/// The most problems that are drawn as a square each.
const SQUARES: usize = 60;

pub(crate) fn catalogue(tasks: &[Arc<Task>], progress: &HashMap<String, Progress>, filters: &Filters) -> Markup {
    let rows = tasks.iter().map(|task| task.info());
    let rows =
        rows.map(|info| Row { info, progress: progress.get(&info.id).copied().unwrap_or_default() }).collect_vec();
    let content = html! {
        .intro {
            div {
                h1 { "Who wins, and how?" }
                p { "Game problems from easy to hard. Play each against a perfect opponent, and get a refutation for \
                     every wrong answer." }
            }
            (tally(&rows))
        }
        form.filters #filters role="search" action="/" {
            input #search type="search" name="q" value=[filters.get("q")] placeholder="Search" autocomplete="off"
                aria-label="Search the problems" aria-keyshortcuts="/";
            #facets { (facets(&rows, filters)) }
            noscript { button { "Apply" } }
        }
        #results { (results(&rows, filters)) }
    };
    page("Problems", "/", "catalogue", content)
}

fn tally(rows: &[Row]) -> Markup {
    let solved = rows.iter().filter(|row| row.progress == Progress::Solved).count();
    html! {
        .tally {
            @if rows.len() <= SQUARES {
                .squares aria-hidden="true" {
                    @for Row { info, progress } in rows {
                        a.(progress.class()) href=(problem_address(&info.id)) title=(info.title) tabindex="-1" {}
                    }
                }
            }
            p { b { (solved) } " of " (rows.len()) " solved" }
        }
    }
}

fn facets(rows: &[Row], filters: &Filters) -> Markup {
    html! {
        @for facet in &FACETS {
            @let (chosen, counts) = (facet.chosen(filters), facet.counts(rows, filters));
            select #(facet.name).chosen[chosen.is_some()] name=(facet.name) aria-label=(facet.label)
                disabled[counts.is_empty()] {
                option value="" { (facet.label) }
                @for (value, count) in &counts {
                    option value=(value) selected[chosen == Some(value)] { (value) " (" (count) ")" }
                }
            }
        }
    }
}

fn results(rows: &[Row], filters: &Filters) -> Markup {
    let mut filters = filters.clone();
    filters.retain(|_, value| !value.is_empty());
    let shown = matching(rows, &filters).collect_vec();
    let topics = TOPIC.counts(rows, &filters).into_iter().sorted_by_key(|&(_, count)| Reverse(count)).take(TOPICS);
    html! {
        nav.topics aria-label="Common topics" {
            @for (topic, count) in topics {
                @let is_chosen = TOPIC.chosen(&filters) == Some(&topic);
                @let others = filters.iter().filter(|(name, _)| *name != TOPIC.name);
                @let name = TOPIC.name.to_owned();
                a.chip href=(address_with("/", others.chain((!is_chosen).then_some((&name, &topic)))))
                    aria-current=[is_chosen.then_some("true")] { (topic) " " span { (count) } }
            }
        }
        @if !filters.is_empty() {
            p.found role="status" {
                (shown.len()) @if shown.len() == 1 { " problem matches. " } @else { " problems match. " }
                a href="/" { "Show all" }
            }
        }
        @for rung in shown.chunk_by(|a, b| band(a.info) == band(b.info)) {
            section.rung {
                header {
                    h2 { (band(rung[0].info)) }
                    @if rung[0].info.difficulty.is_some() { span { "Difficulty (estimate)" } }
                }
                ol.problems { @for &row in rung { (entry(row)) } }
            }
        }
    }
}

fn entry(Row { info, progress }: Row) -> Markup {
    html! {
        li {
            (mark(progress))
            div {
                a href=(problem_address(&info.id)) { (info.title) }
                @if !info.summary.is_empty() { p { (Markdown::inline(&info.summary)) } }
            }
            span.origin { span { (origin(info)) } span { (info.topics.iter().take(3).join(" · ")) } }
            (difficulty(info.difficulty))
        }
    }
}

/// The contest and the year.
fn origin(info: &Info) -> String {
    info.source.name.iter().cloned().chain(info.source.year.map(|year| year.to_string())).join(", ")
}
