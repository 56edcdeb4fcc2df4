use include_dir::{Dir, File, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// A file of the page, built into the crate.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    /// Its address, relative to the page's.
    pub name: &'static str,
    /// The value of its `Content-Type` header.
    pub media_type: &'static str,
    /// Its bytes.
    pub content: &'static [u8],
}

/// Every file of the page. A host that is no HTTP server supplies its own `transport.js`.
pub fn assets() -> impl Iterator<Item = Asset> {
    PAGE.files().filter_map(asset)
}

/// The files that only the type checker reads are no assets.
fn asset(file: &'static File) -> Option<Asset> {
    let media_type = match file.path().extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Asset { name: file.path().to_str()?, media_type, content: file.contents() })
}
