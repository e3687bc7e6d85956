//! Whole pages. Reading one changes nothing and runs nothing.

use std::{collections::BTreeMap, fs};

use axum::{
    extract::{Path, Query, State},
    http::header,
    response::IntoResponse,
};
use foregone_judge::Language;
use maud::Markup;
use serde::Deserialize;

use super::{Page, Refusal, Shared, task};
use crate::{pages, site::blocking};

/// How many submissions a page lists.
pub(super) const LISTED: u32 = 50;
const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

type Parameters = Query<BTreeMap<String, String>>;

pub(super) async fn catalogue(State(site): Shared, Query(filters): Parameters) -> Result<Markup, Page> {
    blocking(move || Ok(pages::catalogue(&site.problems, &site.store.progress()?, &filters))).await
}

pub(super) async fn problem(State(site): Shared, Path(id): Path<String>) -> Result<Markup, Page> {
    let task = task(&site, &id)?;
    blocking(move || {
        let draft = |language| Ok((language, site.store.draft(&pages::draft_name(&id, language))?));
        let drafts = Language::ALL.into_iter().map(draft).collect::<rusqlite::Result<Vec<_>>>()?;
        let progress = site.store.progress()?.remove(&id).unwrap_or_default();
        Ok(pages::problem(&task, progress, &drafts, &site.store.history(Some(&id), None, LISTED)?))
    })
    .await
}

pub(super) async fn play(
    State(site): Shared,
    Path(id): Path<String>,
    Query(values): Parameters,
) -> Result<Markup, Page> {
    let task = task(&site, &id)?;
    blocking(move || {
        let progress = site.store.progress()?.remove(&id).unwrap_or_default();
        Ok(pages::play(&task, progress, values).ok_or_else(|| Refusal::missing("game"))?)
    })
    .await
}

/// A picture from a statement's folder. LaTeX leaves out the ending of its name.
pub(super) async fn picture(
    State(site): Shared,
    Path((id, name)): Path<(String, String)>,
) -> super::Result<impl IntoResponse> {
    let task = task(&site, &id)?;
    let find = move || {
        let folder = task.statement_folder()?.canonicalize().ok()?;
        PICTURES.iter().find_map(|&(ending, kind)| {
            let is_whole = name.to_lowercase().ends_with(&format!(".{ending}"));
            let file = folder.join(if is_whole { name.clone() } else { format!("{name}.{ending}") });
            let file = file.canonicalize().ok().filter(|file| file.starts_with(&folder) && file.is_file())?;
            Some((kind, fs::read(file).ok()?))
        })
    };
    let (kind, bytes) = blocking(find).await.ok_or_else(|| Refusal::missing("picture"))?;
    // An SVG file that is opened by itself must not run scripts as this site.
    let inert = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, inert)], bytes))
}

#[derive(Deserialize)]
pub(super) struct Slice {
    problem: Option<String>,
    before: Option<i64>,
}

pub(super) async fn submissions(State(site): Shared, Query(slice): Query<Slice>) -> Result<Markup, Page> {
    blocking(move || {
        let mut entries = site.store.history(slice.problem.as_deref(), slice.before, LISTED + 1)?;
        let has_older = entries.len() > LISTED as usize;
        entries.truncate(LISTED as usize);
        Ok(pages::submissions(&site, slice.problem.as_deref(), &entries, has_older))
    })
    .await
}

pub(super) async fn submission(State(site): Shared, Path(id): Path<String>) -> Result<Markup, Page> {
    let missing = || Refusal::missing("submission");
    let id = id.parse().map_err(|_| missing())?;
    blocking(move || {
        let live = site.judging.watch(id).map(|news| news.borrow().clone());
        Ok(pages::submission(&site, &site.store.record(id)?.ok_or_else(missing)?, live.as_ref()))
    })
    .await
}

pub(super) async fn workbench(State(site): Shared, Query(start): Parameters) -> Result<Markup, Page> {
    blocking(move || {
        let start = match (start.get("problem"), start.get("game")) {
            (Some(id), _) => pages::Start::of_problem(&*task(&site, id)?),
            (None, Some(id)) => pages::Start::of_game(&site.games, id),
            (None, None) => Some(pages::Start::own()),
        };
        let start = start.ok_or_else(|| Refusal::missing("game"))?;
        Ok(pages::workbench(&site.games, &start, site.store.draft(&start.draft_name)?.as_deref()))
    })
    .await
}
