//! The page's files, built into the binary.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../morris-board/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "analysis.js",
    "api.js",
    "board.css",
    "board.js",
    "dialog.css",
    "dialogs.js",
    "dom.js",
    "game.js",
    "geometry.js",
    "graph.js",
    "icon.svg",
    "index.html",
    "input.js",
    "layout.css",
    "main.js",
    "marks.js",
    "men.js",
    "moves.js",
    "new-game.js",
    "panel.css",
    "panels.js",
    "records.js",
    "rules.css",
    "rules.html",
    "state.js",
    "status.js",
    "theme.css",
    "trays.js",
    "values.js",
    "words.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    let Some((name, content)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(CONTENT_TYPE, media_type)], *content).into_response()
}
