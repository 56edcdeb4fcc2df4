//! Carries the page and its dispatcher over HTTP. `/api` serves that page alone, and changes with it.

mod guard;
mod searches;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use morris_board::{Computer, Dispatcher, MAX_REQUEST_BYTES, Reply, Saves, assets};

use crate::saves::DiskStorage;
use searches::Searches;

struct App {
    dispatcher: Mutex<Dispatcher<DiskStorage>>,
    computer: Computer,
    searches: Searches,
}

impl App {
    fn dispatcher(&self) -> MutexGuard<'_, Dispatcher<DiskStorage>> {
        self.dispatcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn router(saves: Saves<DiskStorage>, computer: Computer) -> Router {
    let dispatcher = Mutex::new(Dispatcher::new(saves, fastrand::u64(..)));
    Router::new()
        .route("/api", post(answer))
        .fallback(get(asset))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(axum::middleware::from_fn(guard::check))
        .with_state(Arc::new(App { dispatcher, computer, searches: Searches::default() }))
}

async fn answer(app: State<Arc<App>>, request: String) -> Result<Response, (StatusCode, String)> {
    let reply = app.dispatcher().handle(&request);
    let json = match reply {
        Reply::Ready(json) => json,
        Reply::NeedsJob(job) => {
            let computer = app.computer.clone();
            let output = app.searches.run(move |control| job.run(&computer, control)).await?;
            app.dispatcher().finish(output)
        }
    };
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

async fn asset(uri: Uri) -> Response {
    let wanted = match uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    match assets().find(|asset| asset.name == wanted) {
        Some(asset) => ([(CONTENT_TYPE, asset.media_type)], asset.content).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}
