//! Searches for an analysis, which must not depend on what the engine did before.

use std::{fmt, mem};

use morris_core::{Game, Position, Rules};

use super::{Engine, MEGABYTE};
use crate::eval::{Evaluation, Network};
use crate::search::{HashTable, ThreadMemory};
use crate::{Control, Limits, Report};

/// Room for a few searches of one position.
const BYTES_PER_NODE: u64 = 40;
/// The table comes on top of the engine's own.
const MOST_BYTES: usize = 256 * MEGABYTE;
/// Rough figures for sizing the table. Each ply doubles the nodes.
const NODES_PER_MILLISECOND: u64 = 2000;
const NODES_AT_DEPTH_ZERO: u64 = 400;

/// Searches at full strength and with seed 0, and leaves the engine's memory alone. Its own hash
/// table is no larger than the searches need, since it is cleared for each position.
pub(crate) struct Judge {
    wanted_bytes: usize,
    /// It is allocated for the first search.
    memory: Option<Box<Memory>>,
    must_forget: bool,
}

struct Memory {
    hash: HashTable,
    memories: Vec<ThreadMemory>,
    hash_context: Option<(Rules, Evaluation)>,
}

impl Memory {
    fn new(engine: &Engine, wanted_bytes: usize) -> Self {
        let hash = HashTable::reserve(wanted_bytes.min(engine.hash.bytes()))
            .unwrap_or_else(|| HashTable::small(MEGABYTE));
        let memories = engine.memories.iter().map(|_| ThreadMemory::default()).collect();
        Self { hash, memories, hash_context: None }
    }

    fn swap_with(&mut self, engine: &mut Engine) {
        mem::swap(&mut self.hash, &mut engine.hash);
        mem::swap(&mut self.memories, &mut engine.memories);
        mem::swap(&mut self.hash_context, &mut engine.hash_context);
    }
}

impl Judge {
    /// For searches that are no longer than `limits`.
    pub fn new(limits: &Limits) -> Self {
        let by_time = (limits.move_time)
            .map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        let by_depth = (limits.depth)
            .map(|depth| 2u64.saturating_pow(depth).saturating_mul(NODES_AT_DEPTH_ZERO));
        let nodes = [limits.nodes, by_time, by_depth].into_iter().flatten().min();
        let bytes = nodes.unwrap_or(u64::MAX).saturating_mul(BYTES_PER_NODE);
        let wanted_bytes = bytes.clamp(MEGABYTE as u64, MOST_BYTES as u64) as usize;
        Self { wanted_bytes, memory: None, must_forget: true }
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
        let memory =
            self.memory.get_or_insert_with(|| Box::new(Memory::new(engine, self.wanted_bytes)));
        let seed = mem::take(&mut engine.seed);
        memory.swap_with(engine);
        if mem::take(&mut self.must_forget) {
            engine.forget();
        }
        let report = engine.run(None, game, limits, control, &mut |_| {});
        memory.swap_with(engine);
        engine.seed = seed;
        report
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
