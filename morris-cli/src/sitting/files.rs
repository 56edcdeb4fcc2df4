//! Versioned JSON files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;
/// A tally of a million games fits.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Anything {}

/// The content of a file, or `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Option<T>> {
    let content = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened.map_err(Into::into).and_then(parse),
    };
    content.map(Some).with_context(|| format!("cannot read {}", path.display()))
}

fn parse<T: DeserializeOwned>(file: File) -> anyhow::Result<T> {
    let mut text = String::new();
    file.take(MAX_BYTES + 1).read_to_string(&mut text)?;
    ensure!(text.len() as u64 <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
    let text = text.trim_start_matches('\u{feff}');
    let version = serde_json::from_str::<Versioned<Anything>>(text)?.version;
    ensure!(
        version <= VERSION,
        "it has format version {version}, and this morris reads up to {VERSION}: upgrade morris"
    );
    Ok(serde_json::from_str::<Versioned<T>>(text)?.content)
}

/// Only one writer may work on a path at a time.
pub fn write(path: &Path, content: &impl Serialize) -> anyhow::Result<()> {
    let draft = path.with_extension("draft");
    let replace = || -> io::Result<()> {
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec_pretty(&Versioned { version: VERSION, content })?)?;
        file.sync_data()?;
        fs::rename(&draft, path)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// Opens the file that stands for a lock. The system frees a lock when its process ends.
pub fn open_lock(path: &Path) -> anyhow::Result<File> {
    let opened = File::options().create(true).append(true).read(true).open(path);
    opened.with_context(|| format!("cannot write {}", path.display()))
}
