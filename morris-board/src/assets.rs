/// A file of the page, built into the crate.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    /// Its address, relative to the page's.
    pub name: &'static str,
    /// Its text.
    pub content: &'static str,
}

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(Asset { name: $name, content: include_str!(concat!("../page/", $name)) }),*]
    };
}

/// Every file of the page. A host that is no HTTP server supplies its own `transport.js`.
pub const ASSETS: &[Asset] = embed![
    "actions.js",
    "analysis.js",
    "api.js",
    "board.css",
    "board.js",
    "dialog.css",
    "dialogs.js",
    "dom.js",
    "downloads.js",
    "focus.js",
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
    "opponents.js",
    "panel.css",
    "panels.js",
    "puzzles.js",
    "records.js",
    "review.js",
    "rules.css",
    "rules.html",
    "rules.js",
    "setup.js",
    "state.js",
    "status.js",
    "tab-lock.js",
    "taps.js",
    "theme.css",
    "transport.js",
    "trays.js",
    "values.js",
    "variations.js",
    "words.js",
];

impl Asset {
    /// The value of its `Content-Type` header.
    pub fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}
