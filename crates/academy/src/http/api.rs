//! What the pages' script calls. `docs/academy.md` lists it.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Path, State},
    http::StatusCode,
    response::sse::{Event, Sse},
};
use foregone_judge::{Cancel, Language, Submission};
use futures_util::{Stream, stream};
use maud::Markup;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Refusal, Result, Shared, task, views::LISTED};
use crate::{
    judging::try_out,
    lab::{Job, Reply},
    pages,
    site::{Site, blocking},
};

/// The least time between two pieces of news of one submission.
const FRAME: Duration = Duration::from_millis(40);
const DRAFT_NAME_BYTES: usize = 300;

#[derive(Deserialize)]
pub(super) struct Code {
    language: Language,
    source: String,
    /// For a run: the user's own input, in place of the examples.
    input: Option<String>,
}

pub(super) async fn submit(
    State(site): Shared,
    Path(id): Path<String>,
    Json(code): Json<Code>,
) -> Result<(StatusCode, Json<Value>)> {
    let (task, ticket) = (task(&site, &id)?, site.judging.queue.try_join().ok_or_else(Refusal::busy)?);
    let id = blocking(move || site.submit(ticket, &task, code.language, &code.source)).await?;
    Ok((StatusCode::CREATED, Json(json!({ "id": id }))))
}

pub(super) async fn history(State(site): Shared, Path(id): Path<String>) -> Result<Markup> {
    blocking(move || Ok(pages::history(&site.store.history(Some(&id), None, LISTED)?))).await
}

pub(super) async fn submission(State(site): Shared, Path(id): Path<i64>) -> Result<Json<Value>> {
    let record = blocking(move || site.store.record(id)).await?.ok_or_else(|| Refusal::missing("submission"))?;
    Ok(Json(json!({
        "id": id,
        "problem": record.entry.problem,
        "language": record.entry.language,
        "submitted": record.entry.submitted,
        "source": record.source,
        "report": record.report,
        "smallest_failure": record.smallest_failure,
    })))
}

/// The result panel of a submission, each time that it changes. The last one has `done` set.
pub(super) async fn events(
    State(site): Shared,
    Path(id): Path<i64>,
) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let first = Some((site.judging.watch(id), true));
    Sse::new(stream::unfold(first, move |state| {
        let site = site.clone();
        async move {
            let (mut news, is_first) = state?;
            if let Some(listener) = news.as_mut().filter(|_| !is_first) {
                tokio::time::sleep(FRAME).await;
                if listener.changed().await.is_err() {
                    news = None;
                }
            }
            let live = news.as_mut().map(|listener| listener.borrow_and_update().clone());
            let panel = blocking(move || match site.store.record(id) {
                Ok(Some(record)) => pages::result(&site, &record, live.as_ref()),
                Ok(None) => pages::trouble(&Refusal::missing("submission").1),
                Err(error) => pages::trouble(&Refusal::from(error).1),
            });
            let data = json!({ "html": panel.await.into_string(), "done": news.is_none() });
            Some((Ok(Event::default().data(data.to_string())), news.map(|listener| (Some(listener), false))))
        }
    }))
}

pub(super) async fn run(State(site): Shared, Path(id): Path<String>, Json(code): Json<Code>) -> Result<Markup> {
    let (task, submission) = (task(&site, &id)?, Submission::new(code.language, &code.source));
    in_turn(&site, move |cancel| match try_out(&task, &submission, code.input.as_deref(), cancel) {
        Ok(trial) => pages::trial(&task, &trial),
        Err(error) => pages::trouble(&error.to_string()),
    })
    .await
}

/// What the answers to a problem's tests rest on. Finding out makes the tests, so that a submission finds them ready.
pub(super) async fn grounds(State(site): Shared, Path(id): Path<String>) -> Result<Markup> {
    let task = task(&site, &id)?;
    in_turn(&site, move |cancel| match task.suite(&cancel) {
        Ok(suite) => pages::grounds(suite.grounds),
        Err(error) => pages::trouble(&error.to_string()),
    })
    .await
}

/// Does work in the judge's queue, and cancels it if the browser stops waiting.
async fn in_turn(site: &Arc<Site>, work: impl FnOnce(Cancel) -> Markup + Send + 'static) -> Result<Markup> {
    struct CancelOnDrop(Cancel);
    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }
    let ticket = site.judging.queue.try_join().ok_or_else(Refusal::busy)?;
    let (turn, waiting) = (ticket.turn().await, CancelOnDrop(Cancel::default()));
    let cancel = waiting.0.clone();
    Ok(blocking(move || {
        let _held_until_the_work_stops = (ticket, turn);
        work(cancel)
    })
    .await)
}

pub(super) async fn keep_draft(State(site): Shared, Path(name): Path<String>, text: String) -> Result<StatusCode> {
    if name.len() > DRAFT_NAME_BYTES {
        return Err(Refusal(StatusCode::URI_TOO_LONG, format!("A draft's name has at most {DRAFT_NAME_BYTES} bytes.")));
    }
    blocking(move || site.store.keep_draft(&name, &text)).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn lab(State(site): Shared, Json(job): Json<Job>) -> Result<Json<Reply>> {
    let ticket = site.lab.queue.try_join().ok_or_else(Refusal::busy)?;
    let _turn = ticket.turn().await;
    let failed = |error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("The solver stopped: {error}."));
    site.lab.ask(&job).await.map(Json).map_err(failed)
}
