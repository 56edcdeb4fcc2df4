//! The memory that a hash table or a solve may take.

use std::env;

use anyhow::Context;

/// Megabytes, for where the system's own figure is wrong.
pub const OVERRIDE: &str = "MORRIS_FREE_MEMORY";

/// `None` where the system does not say.
pub fn free_bytes() -> anyhow::Result<Option<u64>> {
    let Some(text) = env::var_os(OVERRIDE).filter(|text| !text.is_empty()) else {
        return Ok(morris_engine::memory::free_bytes());
    };
    let megabytes: u64 = (text.to_str().and_then(|text| text.trim().parse().ok()))
        .with_context(|| format!("{OVERRIDE} takes a whole number of megabytes, not {text:?}"))?;
    Ok(Some(megabytes.saturating_mul(1 << 20)))
}
