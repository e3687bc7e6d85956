//! A problem's page: the statement, with the editor beside it.

use foregone_judge::{Expectation, Language, Style, Verdict};
use foregone_setter::{Grounds, Info, Task};
use itertools::Itertools;
use maud::{Markup, html};

use super::{
    layout::{block, difficulty, encoded, listing, mark, page, problem_address},
    solve,
};
use crate::{
    store::{Entry, Progress},
    text::{Markdown, latex_to_markdown, sections},
};

pub(crate) fn problem(
    task: &Task,
    progress: Progress,
    drafts: &[(Language, Option<String>)],
    history: &[Entry],
) -> Markup {
    let info = task.info();
    let pictures = problem_address(&info.id) + "/pictures";
    let converted = task.statement().filter(|_| task.statement_is_latex()).map(latex_to_markdown);
    let content = html! {
        .split {
            article.statement {
                (heading(task, progress, ""))
                (facts(task))
                .prose {
                    @match converted.as_deref().or(task.statement()) {
                        Some(text) => (Markdown::new(text).with_pictures(&pictures)),
                        None => p.muted { "This problem has no statement in Markdown or LaTeX." },
                    }
                    (examples(info))
                    @if let Some(text) = &info.clarification { h2 { "Clarification" } (Markdown::new(text)) }
                }
                (editorial(task, &pictures))
            }
            (solve::desk(task, drafts, history))
        }
    };
    page(&info.title, "/", "problem", content)
}

/// The title and the tabs. `tab` is what follows the problem's address.
pub(super) fn heading(task: &Task, progress: Progress, tab: &str) -> Markup {
    let (info, address) = (task.info(), problem_address(&task.info().id));
    html! {
        header.heading {
            (source(info))
            h1 { (info.title) @if progress != Progress::New { (mark(progress)) } }
            @if !info.summary.is_empty() { p.summary { (Markdown::inline(&info.summary)) } }
            nav.tabs aria-label="This problem" {
                @for (end, name) in [("", "Solve"), ("/play", "Play")].into_iter().take(if info.game { 2 } else { 1 }) {
                    a href={ (address) (end) } aria-current=[(end == tab).then_some("page")] { (name) }
                }
                @if info.game { a href={ "/workbench?problem=" (encoded(&info.id)) } { "Rules" } }
                a href={ "/submissions?problem=" (encoded(&info.id)) } { "Submissions" }
            }
        }
    }
}

fn source(info: &Info) -> Markup {
    let source = &info.source;
    let groups =
        source.groups.iter().map(|group| if group.contains(' ') { group.clone() } else { format!("group {group}") });
    let groups = Some(groups.format(", ").to_string()).filter(|text| !text.is_empty());
    let parts = [source.name.clone(), source.year.map(|year| year.to_string()), source.round.clone(), groups];
    let link = source.url.as_ref().filter(|url| url.starts_with("https://") || url.starts_with("http://"));
    html! {
        p.source {
            @for part in parts.into_iter().flatten() { span { (part) } }
            @match (link, &source.problem) {
                (Some(url), name) => span { a href=(url) { (name.as_deref().unwrap_or("Original")) } },
                (None, Some(name)) => span { (name) },
                (None, None) => {}
            }
        }
    }
}

fn facts(task: &Task) -> Markup {
    let info = task.info();
    html! {
        dl.facts {
            div { dt { "Time" } dd { (info.seconds) " s" } }
            div { dt { "Memory" } dd { (info.memory_mib) " MiB" } }
            div { dt { "Cases" } dd { (info.cases) } }
            @if info.difficulty.is_some() { div { dt { "Difficulty (estimate)" } dd { (difficulty(info.difficulty)) } } }
            @if let Some(name) = &info.submission { div { dt { "Submission" } dd { code { (name) } } } }
            @if *task.style() == Style::Interactive { div { dt { "Grading" } dd { "Interactive" } } }
            @if info.several_answers { div { dt { "Grading" } dd { "Any right answer" } } }
            @if let Some(method) = &info.method { div.whole { dt { "Method" } dd { code { (method) } } } }
            @if info.game { div.whole { dt { "Answers" } dd #grounds { span.muted { "Checking…" } } } }
        }
    }
}

/// Whether a problem's pattern is proved, or how far it is checked.
pub(crate) fn grounds(grounds: Grounds) -> Markup {
    html! {
        @match grounds {
            Grounds::Proof => { b.good { "Machine-proved." } " The pattern is proved for every size." }
            Grounds::Search => { b { "Checked up to the limits." } " Every test's answer was found by exhaustive search." }
            Grounds::Reference(count) => {
                b { "Checked on small sizes." } " The pattern agrees with exhaustive search on " (count)
                " positions, and is not machine-proved."
            }
            Grounds::Given => "They come with the problem.",
        }
    }
}

fn examples(info: &Info) -> Markup {
    let labels = if info.method.is_some() { ["Arguments", "Returns"] } else { ["Input", "Output"] };
    html! {
        @for (index, example) in info.examples.iter().enumerate() {
            @if index == 0 {
                h2 { @if info.examples.len() == 1 { "Example" } @else { "Examples" } }
                @if info.several_answers { p { "Other outputs can be right too, and the judge accepts them all." } }
            }
            .example {
                @if info.examples.len() > 1 { h3 { "Case " (index + 1) } }
                .blocks { (block(labels[0], &example.input)) (block(labels[1], &example.output)) }
                @if let Some(note) = &example.note { (Markdown::new(note)) }
            }
        }
    }
}

/// One fold for each section, so that a reader can take one hint at a time.
fn editorial(task: &Task, pictures: &str) -> Markup {
    let parts = sections(task.editorial().unwrap_or_default()).into_iter().filter(|(_, text)| !text.trim().is_empty());
    let parts = parts.collect_vec();
    let right = task.solutions().into_iter().filter(|one| one.expected == Expectation::Verdict(Verdict::Accepted));
    let solutions = right.map(|one| one.submission).unique_by(|submission| submission.language()).collect_vec();
    html! {
        @if !parts.is_empty() || !solutions.is_empty() {
            section.editorial {
                h2 { "Editorial" }
                @for (title, text) in parts {
                    details {
                        summary { (Markdown::inline(if title.is_empty() { "The idea" } else { title })) }
                        .prose { (Markdown::new(text).with_pictures(pictures)) }
                    }
                }
                @for solution in solutions {
                    details {
                        summary { "Solution in " (solution.language()) }
                        (listing(solve::code_name(solution.language()), solution.source()))
                    }
                }
            }
        }
    }
}
