//! What the front ends, the trainer and the tuner share with the engine.
//!
//! Not public API: anything here may change in any release.

pub use crate::eval::{features, network};
pub use crate::tables::handle::Prober;
pub use crate::words::{Words, line_start};

use crate::{Engine, Strength};

/// Whether a step of the ladder ever judges by a network.
pub fn uses_network(strength: Strength) -> bool {
    strength.uses_network()
}

/// Whether the engine's own moves may need a network, at the level or step that is set.
pub fn plays_by_network(engine: &Engine) -> bool {
    engine.plays_by_network()
}
