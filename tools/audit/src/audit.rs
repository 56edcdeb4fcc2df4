//! What every claim is checked with.

use std::path::PathBuf;

use morris_core::Rules;
use morris_core::internal::RulesKey;
use morris_engine::tables::Tables;

pub struct Audit {
    pub rules: Rules,
    /// The whole game under `rules`, perhaps with values only.
    pub tables: Tables,
    /// The `morris` binary of this build.
    pub morris: PathBuf,
    pub seed: u64,
    pub percent: usize,
}

impl Audit {
    /// The number of cases to take where a full run takes `usual`.
    pub fn scaled(&self, usual: usize) -> usize {
        (usual * self.percent).div_ceil(100)
    }

    /// Whether the rules are those of the standard game, however draws are called.
    pub fn is_standard_game(&self) -> bool {
        RulesKey::of(&self.rules) == RulesKey::STANDARD
    }
}
