//! A problem's game, beside its table.

use foregone_setter::Task;
use itertools::Itertools;
use maud::{Markup, html};

use super::{
    layout::{address_with, listing, page, problem_address},
    problem::heading,
};
use crate::{
    lab::{Values, fields, values_of},
    store::Progress,
};

/// How many of the examples' positions are offered as starts.
const STARTS: usize = 6;

/// The positions of a problem's examples.
pub(super) fn starts(task: &Task) -> Vec<Values> {
    let queries = task.info().examples.iter().flat_map(|example| task.positions(&example.input).unwrap_or_default());
    queries.map(|query| values_of(&query)).unique().take(STARTS).collect()
}

/// `None` if the problem is not a game.
pub(crate) fn play(task: &Task, progress: Progress, values: Values) -> Option<Markup> {
    let (rules, starts) = (task.rules()?, starts(task));
    let values = if values.is_empty() { starts.first().cloned().unwrap_or_default() } else { values };
    let address = problem_address(&task.info().id) + "/play";
    let content = html! {
        (heading(task, progress, "/play"))
        .columns #lab data-rules=(rules.source.text) {
            div {
                section.card {
                    h2 { "Play the engine" }
                    (start_form(fields(rules, &values)))
                    @if starts.len() > 1 {
                        nav.topics aria-label="Starts from the examples" {
                            @for start in &starts {
                                @let shown = start.iter().filter(|(name, _)| *name != "mover").map(|(_, value)| value).join(", ");
                                a.chip href=(address_with(&address, start)) { (shown) }
                            }
                        }
                    }
                    #play {}
                }
                section.card { h2 { "Rules" } (listing("game", &rules.source.text)) }
            }
            (table_card())
        }
    };
    Some(page(&format!("Play {}", task.info().title), "/", "play", content))
}

pub(super) fn start_form(fields: Markup) -> Markup {
    html! {
        form.controls #start {
            #fields { (fields) }
            label.field {
                span { "First move" }
                select #seat { option value="first" { "You" } option value="second" { "Foregone" } }
            }
        }
    }
}

pub(super) fn table_card() -> Markup {
    html! {
        section.card {
            h2 { "Table" }
            #table {}
            #cell aria-live="polite" { p.small.muted { "Choose a cell to see who wins there, and how." } }
        }
    }
}
