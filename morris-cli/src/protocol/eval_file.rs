//! The option `EvalFile`: a network that a user trained.

use std::fs::File;
use std::io::Read;

use anyhow::Context;
use morris_engine::Engine;
use morris_engine::internal::network::file::LARGEST_MEGABYTES;
use morris_engine::internal::replace_networks;

use super::words::EMPTY;

/// Takes the option's value, and says what it loaded. On an error nothing changes.
pub fn choose(path: &str, engine: &mut Engine) -> anyhow::Result<Option<String>> {
    if path.is_empty() || path == EMPTY {
        engine.unload_networks();
        return Ok(None);
    }
    load(path, engine).with_context(|| format!("cannot load the network {path}"))?;
    Ok(Some(format!("network from {path}")))
}

fn load(path: &str, engine: &mut Engine) -> anyhow::Result<()> {
    let mut bytes = Vec::new();
    // One byte too many is enough for the engine to refuse a file.
    File::open(path)?.take(((LARGEST_MEGABYTES as u64) << 20) + 1).read_to_end(&mut bytes)?;
    Ok(replace_networks(engine, &bytes)?)
}
