//! The server behind the board in the browser. The page draws; every rule is judged here.
//!
//! The routes under `/api` serve the embedded page alone, and change with it.

mod assets;
mod guard;
mod review;
mod routes;
mod searches;
mod tabs;
mod view;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use crate::sitting::{Computer, MAX_IMPORT_BYTES, Store};

pub struct App {
    tabs: tabs::Tabs,
    computer: Computer,
    searches: searches::Searches,
    reviews: review::Reviews,
}

impl App {
    pub fn new(store: Store, computer: Computer) -> anyhow::Result<Self> {
        let (searches, reviews) = Default::default();
        Ok(Self { tabs: tabs::Tabs::new(store)?, computer, searches, reviews })
    }
}

pub fn router(app: App) -> Router {
    Router::new()
        .route("/api/open", post(routes::open))
        .route("/api/tabs/{tab}/act", post(routes::act))
        .route("/api/tabs/{tab}/load", post(routes::load))
        .route("/api/tabs/{tab}/reply", post(routes::reply))
        .route("/api/tabs/{tab}/hint", post(routes::hint))
        .route("/api/tabs/{tab}/analysis", post(routes::analysis))
        .route("/api/tabs/{tab}/values", post(routes::values))
        .route("/api/tabs/{tab}/record", get(routes::record))
        .route("/api/tabs/{tab}/position", get(routes::position))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_IMPORT_BYTES))
        .layer(axum::middleware::from_fn(guard::check))
        .with_state(Arc::new(app))
}

/// A refusal, with its reason as plain text.
struct Refusal(StatusCode, String);

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        let on_disk = error.downcast_ref::<std::io::Error>().is_some();
        let status =
            if on_disk { StatusCode::INTERNAL_SERVER_ERROR } else { StatusCode::BAD_REQUEST };
        Self(status, format!("{error:#}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
