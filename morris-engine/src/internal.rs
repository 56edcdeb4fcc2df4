//! What the front ends, the trainer and the tuner share with the engine.
//!
//! Not public API: anything here may change in any release.

use std::time::Duration;

use morris_core::internal::RulesKey;

pub use crate::drills::finder::DrillFinder;
pub use crate::eval::{features, network};
pub use crate::tables::handle::Prober;
pub use crate::words::{Words, line_start};

use crate::{Engine, Limits, NetworkError, Strength};

/// Those of these limits that are given.
pub fn given_limits(depth: Option<u32>, nodes: Option<u64>, move_time: Option<Duration>) -> Limits {
    Limits { depth, nodes, move_time, ..Limits::new() }
}

/// These limits, for a search that is after the shortest mate.
pub fn seeking_mate(limits: Limits) -> Limits {
    Limits { seeks_mate: true, ..limits }
}

/// Whether a step of the ladder ever judges by a network.
pub fn uses_network(strength: Strength) -> bool {
    strength.uses_network()
}

/// Whether the engine's own moves may need a network, at the level or step that is set.
pub fn plays_by_network(engine: &Engine) -> bool {
    engine.plays_by_network()
}

/// Loads a network in place of all that were loaded before, and tells the rules that it learned.
/// If it is refused, they stay.
pub fn replace_networks(engine: &mut Engine, bytes: &[u8]) -> Result<RulesKey, NetworkError> {
    engine.replace_networks(bytes)
}
