//! The site's addresses.

mod api;
mod assets;
mod guard;
mod views;

use std::sync::Arc;

use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::StatusCode,
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post, put},
};

pub(crate) use assets::asset_address;

use crate::{pages, site::Site};

/// The largest request: a program with its input, or rules with their values.
const REQUEST_BYTES: usize = 1 << 20;

type Shared = axum::extract::State<Arc<Site>>;
type Result<T, E = Refusal> = std::result::Result<T, E>;

pub(crate) fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(views::catalogue))
        .route("/problems/{id}", get(views::problem))
        .route("/problems/{id}/play", get(views::play))
        .route("/problems/{id}/pictures/{*name}", get(views::picture))
        .route("/submissions", get(views::submissions))
        .route("/submissions/{id}", get(views::submission))
        .route("/workbench", get(views::workbench))
        .route("/assets/{version}/{name}", get(assets::asset))
        .route("/api/problems/{id}/submissions", get(api::history).post(api::submit))
        .route("/api/problems/{id}/run", post(api::run))
        .route("/api/problems/{id}/grounds", post(api::grounds))
        .route("/api/submissions/{id}", get(api::submission))
        .route("/api/submissions/{id}/events", get(api::events))
        .route("/api/drafts/{*name}", put(api::keep_draft))
        .route("/api/lab", post(api::lab))
        .fallback(|| async { Page(Refusal::missing("page")) })
        .layer(DefaultBodyLimit::max(REQUEST_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(site)
}

/// A request that is not served, with a sentence that says why.
struct Refusal(StatusCode, String);

impl Refusal {
    fn missing(what: &str) -> Refusal {
        Refusal(StatusCode::NOT_FOUND, format!("There is no such {what}."))
    }

    fn busy() -> Refusal {
        Refusal(StatusCode::SERVICE_UNAVAILABLE, "The queue is full. Try again in a moment.".to_owned())
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Refusal {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("The database failed: {error}."))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

/// A refusal as a whole page.
struct Page(Refusal);

impl<E: Into<Refusal>> From<E> for Page {
    fn from(error: E) -> Page {
        Page(error.into())
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        let Refusal(status, reason) = self.0;
        (status, pages::refusal(status.canonical_reason().unwrap_or_default(), &reason)).into_response()
    }
}

fn task(site: &Site, id: &str) -> Result<Arc<foregone_setter::Task>> {
    site.problem(id).cloned().ok_or_else(|| Refusal::missing("problem"))
}
