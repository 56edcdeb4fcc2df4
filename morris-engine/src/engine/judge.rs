//! Searches for an analysis, which must not depend on what the engine did before.

use std::{fmt, mem};

use morris_core::{Game, Position, Rules};

use super::{Engine, MEGABYTE};
use crate::eval::{Evaluation, Network};
use crate::search::{HashTable, ThreadMemory};
use crate::{Control, Limits, Report};

/// Up to these limits a search takes less time than clearing the engine's hash table may.
const SHORT_NODES: u64 = 100_000;
const SHORT_DEPTH: u32 = 6;
/// Room for a few searches of one position.
const BYTES_PER_NODE: usize = 40;

/// Searches at full strength and with seed 0.
pub(crate) struct Judge {
    /// It stands in for the engine's own in short searches.
    small: Option<Box<SmallMemory>>,
    must_forget: bool,
}

struct SmallMemory {
    hash: HashTable,
    memories: Vec<ThreadMemory>,
    hash_context: Option<(Rules, Evaluation)>,
}

impl Judge {
    /// For searches that are no longer than `limits`.
    pub fn new(limits: &Limits) -> Self {
        let is_short = limits.nodes.is_some_and(|nodes| nodes <= SHORT_NODES)
            || limits.depth.is_some_and(|depth| depth <= SHORT_DEPTH);
        let small = is_short.then(|| {
            let nodes = limits.nodes.filter(|&nodes| nodes <= SHORT_NODES).unwrap_or(0);
            let bytes = (nodes as usize * BYTES_PER_NODE).max(MEGABYTE);
            let (hash, memories) = (HashTable::small(bytes), vec![ThreadMemory::default()]);
            Box::new(SmallMemory { hash, memories, hash_context: None })
        });
        Self { small, must_forget: true }
    }

    /// Makes the next search that of a new engine.
    pub fn forget(&mut self) {
        self.must_forget = true;
    }

    pub fn search(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Report {
        let seed = mem::take(&mut engine.seed);
        self.swap_memories(engine);
        if mem::take(&mut self.must_forget) {
            engine.forget();
        }
        let report = engine.run(None, game, limits, control, &mut |_| {});
        self.swap_memories(engine);
        engine.seed = seed;
        report
    }

    fn swap_memories(&mut self, engine: &mut Engine) {
        if let Some(small) = &mut self.small {
            mem::swap(&mut small.hash, &mut engine.hash);
            mem::swap(&mut small.memories, &mut engine.memories);
            mem::swap(&mut small.hash_context, &mut engine.hash_context);
        }
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Judge").finish_non_exhaustive()
    }
}

impl Engine {
    pub(crate) fn network_for(&self, position: &Position) -> Option<Network<'_>> {
        self.networks.network_for(position)
    }
}
