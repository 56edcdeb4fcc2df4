//! Opens a file named on the command line, and reads a list that a person may have saved from any
//! editor or spreadsheet.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use morris_core::record::decode_text;

const LARGEST: u64 = 64 << 20;

/// A file, or stdin for `-`.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// The whole text, with every line ending made `\n`.
pub fn read(path: &Path) -> anyhow::Result<String> {
    let cannot_read = || format!("cannot read {}", path.display());
    let mut bytes = Vec::new();
    open(path)?.take(LARGEST + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= LARGEST, "{} is larger than 64 MiB", path.display());
    decode_text(&bytes).with_context(cannot_read)
}
