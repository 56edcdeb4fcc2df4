//! The option `EvalFile`: a network that a user trained.

use std::fs::File;
use std::io::Read;

use anyhow::Context;
use morris_core::Rules;
use morris_core::internal::RulesKey;
use morris_engine::Engine;
use morris_engine::internal::network::file::LARGEST_MEGABYTES;
use morris_engine::internal::replace_networks;

use super::words::EMPTY;

/// Takes the option's value, and says what it loaded. On an error nothing changes.
pub fn choose(path: &str, rules: &Rules, engine: &mut Engine) -> anyhow::Result<Option<String>> {
    if path.is_empty() || path == EMPTY {
        engine.unload_networks();
        return Ok(None);
    }
    let learned = load(path, engine).with_context(|| format!("cannot load the network {path}"))?;
    // Under the present rules, a network for others may go unused.
    let is_for_other_rules = learned != RulesKey::of(rules);
    let aside = is_for_other_rules.then(|| format!(", for the rules {learned}"));
    Ok(Some(format!("network from {path}{}", aside.unwrap_or_default())))
}

fn load(path: &str, engine: &mut Engine) -> anyhow::Result<RulesKey> {
    let mut bytes = Vec::new();
    // One byte too many is enough for the engine to refuse a file.
    File::open(path)?.take(((LARGEST_MEGABYTES as u64) << 20) + 1).read_to_end(&mut bytes)?;
    Ok(replace_networks(engine, &bytes)?)
}
