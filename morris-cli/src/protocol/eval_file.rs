//! The option `EvalFile`: a network that a user trained.

use std::fs::File;
use std::io::Read;

use anyhow::Context;
use morris_engine::Engine;

use super::words::EMPTY;

/// One byte more than the engine takes, so that it refuses a larger file without all being read.
const MAX_BYTES: u64 = (256 << 20) + 1;

#[derive(Default)]
pub struct EvalFile {
    /// The network in use, to go back to if the next is refused.
    loaded: Option<Vec<u8>>,
}

impl EvalFile {
    /// Takes the option's value, and says what it loaded. On an error nothing changes.
    pub fn choose(&mut self, path: &str, engine: &mut Engine) -> anyhow::Result<Option<String>> {
        let is_named = !path.is_empty() && path != EMPTY;
        let mut load = || {
            let bytes = is_named.then(|| read(path)).transpose()?;
            if let Err(error) = install(bytes.as_deref(), engine) {
                install(self.loaded.as_deref(), engine)?;
                return Err(error);
            }
            self.loaded = bytes;
            Ok(())
        };
        load().with_context(|| format!("cannot load the network {path}"))?;
        Ok(is_named.then(|| format!("network from {path}")))
    }
}

fn read(path: &str) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn install(network: Option<&[u8]>, engine: &mut Engine) -> anyhow::Result<()> {
    engine.unload_networks();
    Ok(network.map_or(Ok(()), |bytes| engine.load_network(bytes))?)
}
