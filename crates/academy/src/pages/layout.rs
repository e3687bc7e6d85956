//! The frame around every page, and the small parts that pages share.

use std::fmt::Display;

use foregone_judge::Verdict;
use maud::{DOCTYPE, Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{http::asset_address, store::Progress};

const SECTIONS: [(&str, &str); 3] = [("/", "Problems"), ("/workbench", "Workbench"), ("/submissions", "Submissions")];
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A whole page. `section` is the address of its entry in the menu, and `kind` chooses its script and its styles.
pub(super) fn page(title: &str, section: &str, kind: &str, content: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) " · Foregone" }
                link rel="icon" href=(asset_address("icon.svg"));
                link rel="stylesheet" href=(asset_address("site.css"));
                script type="module" src=(asset_address("site.js")) {}
            }
            body data-page=(kind) {
                a.skip href="#main" { "Skip to the content" }
                header.top {
                    a.brand href="/" aria-label="Foregone" { img src=(asset_address("icon.svg")) alt=""; span { "Foregone" } }
                    nav aria-label="Site" {
                        @for (address, name) in SECTIONS {
                            a href=(address) aria-current=[(address == section).then_some("page")] { (name) }
                        }
                    }
                }
                main #main tabindex="-1" { (content) }
            }
        }
    }
}

pub(crate) fn refusal(title: &str, reason: &str) -> Markup {
    let content = html! { .empty { h1 { (title) } p { (reason) } a.button href="/" { "See the problems" } } };
    page(title, "", "refusal", content)
}

/// Something that went wrong, in a library's words.
pub(crate) fn trouble(reason: &str) -> Markup {
    html! { .notice.bad role="alert" { p.verbatim { (sentence(reason)) } } }
}

/// A library's message, with what it quotes in backticks as code.
pub(crate) fn message(text: &str) -> Markup {
    html! { @for (index, piece) in text.split('`').enumerate() { @if index % 2 == 1 { code { (piece) } } @else { (piece) } } }
}

/// A library's message that stands by itself.
pub(super) fn sentence(text: &str) -> Markup {
    let is_word =
        text.split(' ').next().is_some_and(|word| word.trim_end_matches(',').chars().all(char::is_alphabetic));
    message(&if is_word { capitalised(text) } else { text.to_owned() })
}

pub(super) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// Text as one part of an address.
pub(super) fn encoded(text: &str) -> impl Display {
    utf8_percent_encode(text, UNSAFE)
}

pub(super) fn problem_address(id: &str) -> String {
    format!("/problems/{}", encoded(id))
}

/// An address with a query.
pub(super) fn address_with<'a>(path: &str, query: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    let pairs = query.into_iter().map(|(name, value)| format!("{}={}", encoded(name), encoded(value)));
    format!("{path}?{}", itertools::join(pairs, "&")).trim_end_matches('?').to_owned()
}

impl Progress {
    pub(super) fn name(self) -> &'static str {
        match self {
            Progress::New => "Not tried",
            Progress::Tried => "Tried",
            Progress::Solved => "Solved",
        }
    }

    pub(super) fn class(self) -> &'static str {
        ["new", "tried", "solved"][self as usize]
    }
}

pub(super) fn mark(progress: Progress) -> Markup {
    html! { span.mark.(progress.class()) role="img" aria-label=(progress.name()) title=(progress.name()) {} }
}

/// An estimate from 1 to 10, as a meter.
pub(super) fn difficulty(estimate: Option<u8>) -> Markup {
    html! {
        @if let Some(level) = estimate {
            @let label = format!("Estimated difficulty: {level} of 10");
            span.difficulty role="img" aria-label=(label) title=(label) style={ "--level:" (level) } { i {} (level) }
        }
    }
}

/// The class that colours a verdict.
pub(super) fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "good",
        Verdict::WrongAnswer | Verdict::RuntimeError => "bad",
        _ => "warn",
    }
}

/// A labelled block of text that a program read or wrote.
pub(super) fn block(label: &str, text: &str) -> Markup {
    // A parser drops the first line break after `<pre>`, so the text stands in an element of its own.
    html! { figure.block { figcaption { (label) } pre tabindex="0" { samp { (text.trim_end()) } } } }
}

/// Source code, which the script colours.
pub(super) fn listing(language: &str, source: &str) -> Markup {
    html! {
        .listing {
            button.quiet type="button" data-copy { "Copy" }
            pre tabindex="0" { code class={ "language-" (language) } { (source.trim_end()) } }
        }
    }
}
