//! The workbench: rules on one side, and all that follows from them on the other.

use foregone_setter::Task;
use maud::{Markup, html};

use super::{
    layout::{encoded, page, problem_address},
    play::{start_form, starts, table_card},
};
use crate::lab::Values;

const FIRST_RULES: &str = "\
game \"My game\"
# Change anything: the table and the law follow as you type.
position a, b: nat

move first(k in 1..3):  a -= k
move second(k in 1..b): b -= k
";

/// The language in a few lines.
const REFERENCE: [(&str, &str); 13] = [
    ("position p, q: nat", "The state. Also int, bool, string, [T], {T} and (T, U)."),
    ("given k: nat = 3", "Input that stays fixed during play."),
    ("move take(k in 1..p) if k != 2: p -= k", "A move, with its choices, its guard and its effect."),
    ("lose if p == q", "Ends the game for the player to move. Also win if and draw if."),
    ("stuck wins", "Misère play. By default, a player without a move loses."),
    ("require p <= q", "Which positions exist. A move that leaves them is not legal."),
    ("assume p > 0", "Which positions may be starts."),
    ("players left, right", "Named players, for: left move …, right wins if …"),
    ("split (k), (n - k)", "In a move: the position falls into independent parts."),
    ("gain k; again if k == 1", "In a move: the mover scores, or moves again."),
    ("def odd(x: int) = x % 2 == 1", "A function. Expressions are Python's, and / floors."),
    ("claim losing iff p % 4 == 0", "Your own guess, to be proved or refuted."),
    ("len min max sum xor gcd digits divisors", "Some of the built-in functions."),
];

/// The rules that the workbench opens with. Each start has a draft of its own.
pub(crate) struct Start {
    pub draft_name: String,
    rules: String,
    values: Values,
    /// The id of a built-in game.
    game: Option<String>,
    /// The id and the title of a problem.
    problem: Option<(String, String)>,
}

impl Start {
    pub fn own() -> Start {
        Start {
            draft_name: "rules".into(),
            rules: FIRST_RULES.into(),
            values: Values::new(),
            game: None,
            problem: None,
        }
    }

    pub fn of_game(games: &[(&str, &str)], id: &str) -> Option<Start> {
        let &(_, rules) = games.iter().find(|game| game.0 == id)?;
        Some(Start {
            draft_name: format!("rules/game/{id}"),
            rules: rules.into(),
            game: Some(id.into()),
            ..Start::own()
        })
    }

    pub fn of_problem(task: &Task) -> Option<Start> {
        let info = task.info();
        Some(Start {
            draft_name: format!("rules/problem/{}", info.id),
            rules: task.rules()?.source.text.clone(),
            values: starts(task).into_iter().next().unwrap_or_default(),
            game: None,
            problem: Some((info.id.clone(), info.title.clone())),
        })
    }
}

pub(crate) fn workbench(games: &[(&str, &str)], start: &Start, draft: Option<&str>) -> Markup {
    let current = |is_current: bool| is_current.then_some("page");
    let content = html! {
        .split #lab data-name=(start.draft_name) data-starter=(start.rules) data-draft=[draft]
            data-values=(serde_json::json!(start.values)) {
            section.desk aria-label="Rules" {
                .toolbar {
                    h1 { "Workbench" }
                    details.menu {
                        summary { (start.game.as_deref().or(start.problem.as_ref().map(|p| &*p.1)).unwrap_or("My game")) }
                        nav aria-label="Games" {
                            a href="/workbench" aria-current=[current(start.draft_name == "rules")] { "My game" }
                            @for &(id, _) in games {
                                a href={ "/workbench?game=" (encoded(id)) } aria-current=[current(start.game.as_deref() == Some(id))] { (id) }
                            }
                        }
                    }
                    button.quiet #reset type="button" title="Go back to the original rules" { "Reset" }
                    span.saved #saved {}
                    @if let Some((id, _)) = &start.problem { a.small href=(problem_address(id)) { "Statement" } }
                    button #stop type="button" disabled { "Stop" }
                }
                .editor #editor { noscript { p.notice { "The workbench needs JavaScript." } } }
                #fault {}
                details.reference {
                    summary { "The language at a glance" }
                    dl { @for (example, meaning) in REFERENCE { dt { code.language-game { (example) } } dd { (meaning) } } }
                }
            }
            .findings #findings {
                section.card { h2 { "Law" } #law aria-live="polite" {} }
                (table_card())
                section.card { h2 { "Play the engine" } (start_form(html! {})) #play {} }
            }
        }
    };
    page("Workbench", "/workbench", "workbench", content)
}
