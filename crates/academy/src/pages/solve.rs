//! The editor beside a statement.

use foregone_judge::{Language, Style};
use foregone_setter::Task;
use maud::{Markup, html};

use super::{layout::encoded, submissions::history};
use crate::store::Entry;

const CPP: &str = "#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {\n    \n}\n";
const PYTHON: &str = "import sys\n\nwords = sys.stdin.read().split()\n";
const RUST: &str = "fn main() {\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
                    let mut words = input.split_ascii_whitespace();\n    \n}\n";

/// A language as JSON and Markdown name it.
pub(super) fn code_name(language: Language) -> &'static str {
    match language {
        Language::Cpp => "cpp",
        Language::Python => "python",
        Language::Rust => "rust",
    }
}

pub(crate) fn draft_name(problem: &str, language: Language) -> String {
    format!("code/{problem}/{}", code_name(language))
}

fn starter(style: &Style, language: Language) -> String {
    match (style, language) {
        (Style::Method(signature), _) => signature.starter(language),
        (_, Language::Cpp) => CPP.into(),
        (Style::Stdio, Language::Python) => PYTHON.into(),
        (Style::Stdio, Language::Rust) => RUST.into(),
        // Reading all of the input at once would wait for ever.
        (Style::Interactive, Language::Python) => "line = input()\n".into(),
        (Style::Interactive, Language::Rust) => {
            "fn main() {\n    let mut lines = std::io::stdin().lines();\n}\n".into()
        }
    }
}

pub(super) fn desk(task: &Task, drafts: &[(Language, Option<String>)], entries: &[Entry]) -> Markup {
    let (info, takes_input) = (task.info(), *task.style() != Style::Interactive);
    let tabs = [("result", "Result"), ("own", "Your input"), ("history", "History")];
    html! {
        section.desk #desk aria-label="Your solution" data-api={ "/api/problems/" (encoded(&info.id)) }
            data-pending=[entries.first().filter(|latest| latest.verdict.is_none()).map(|latest| latest.id)] {
            .toolbar {
                select #language aria-label="Language" {
                    @for (language, draft) in drafts {
                        option value=(code_name(*language)) data-name=(draft_name(&info.id, *language))
                            data-starter=(starter(task.style(), *language)) data-draft=[draft] { (language) }
                    }
                }
                button.quiet #reset type="button" title="Go back to the starter code" { "Reset" }
                span.saved #saved {}
                button #run type="button" title="Ctrl+Enter" { "Run examples" }
                button.primary #submit type="button" title="Ctrl+Shift+Enter" { "Submit" }
            }
            .editor #editor { noscript { p.notice { "The editor needs JavaScript." } } }
            .tabs role="tablist" aria-label="Results" {
                @for (id, name) in tabs.into_iter().filter(|(id, _)| takes_input || *id != "own") {
                    button #{ (id) "-tab" } type="button" role="tab" aria-controls=(id) aria-selected=(id == "result")
                        tabindex=(if id == "result" { 0 } else { -1 }) { (name) }
                }
            }
            .panel #result role="tabpanel" aria-labelledby="result-tab" tabindex="0" {
                p.muted.small {
                    kbd { "Ctrl" } kbd { "Enter" } " runs the examples, and with " kbd { "Shift" } " submits. "
                    kbd { "Esc" } " then " kbd { "Tab" } " leaves the editor."
                }
            }
            @if takes_input {
                .panel #own role="tabpanel" aria-labelledby="own-tab" hidden {
                    textarea #input rows="4" aria-label="Your input" spellcheck="false" {
                        (info.examples.first().map_or("", |example| &example.input))
                    }
                    .actions {
                        button #run-own type="button" { "Run on this input" }
                        @if info.game { span.muted.small { "The solver checks the output." } }
                    }
                    #own-result {}
                }
            }
            .panel #history role="tabpanel" aria-labelledby="history-tab" hidden { (history(entries)) }
        }
    }
}
