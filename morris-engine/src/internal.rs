//! What the trainer, the tuner and the static site share with the engine.
//!
//! Not public API: anything here may change in any release.

use morris_core::internal::State;
use morris_core::{Position, Rules};

pub use crate::eval::{features, network};

use crate::tables::{Prober, TableError, Tables};
use crate::{Strength, Verdict};

/// A run of look-ups by state, which is quicker than probing position by position.
pub struct StateProber<'a>(Prober<'a>);

impl<'a> StateProber<'a> {
    pub fn new(tables: &'a Tables, rules: Rules) -> Option<Self> {
        tables.prober(&Position::new(rules)).map(Self)
    }

    /// Whether the mover wins. It takes one look-up, where a verdict may take one for each move.
    pub fn wins(&mut self, state: State) -> Result<Option<bool>, TableError> {
        self.0.wins(state)
    }

    /// The mover's verdict with a fresh draw clock.
    pub fn verdict(&mut self, state: State) -> Result<Option<Verdict>, TableError> {
        self.0.verdict(state, 0)
    }
}

/// Whether a step of the ladder ever judges by a network.
pub fn uses_network(strength: Strength) -> bool {
    strength.uses_network()
}
