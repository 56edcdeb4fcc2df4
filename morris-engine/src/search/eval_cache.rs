//! Recent evaluations, shared by all threads without a lock: a slot is one word.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use morris_core::internal::State;

use super::transposition::mix;

/// A slot holds the score in these low bits, below all of the key that the index does not tell.
const SCORE_BITS: u32 = 15;
/// Keeps a stored score positive, so that it cannot be taken for an empty slot.
const OFFSET: i32 = 1 << (SCORE_BITS - 1);
/// A larger cache would push the network out of the processor's caches.
const MOST_INDEX_BITS: u32 = 18;

pub struct EvalCache {
    slots: Box<[AtomicU64]>,
    index_bits: u32,
}

impl EvalCache {
    /// Takes about so many bytes, within its limits.
    pub fn new(bytes: usize) -> Self {
        let slots = bytes / size_of::<AtomicU64>();
        let index_bits = slots.clamp(1 << SCORE_BITS, 1 << MOST_INDEX_BITS).ilog2();
        Self { slots: bytemuck::zeroed_slice_box(1 << index_bits), index_bits }
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.slots);
    }

    #[inline(always)]
    pub fn get_or(&self, state: State, evaluate: impl FnOnce() -> i32) -> i32 {
        let key = mix(state.word());
        let slot = &self.slots[(key >> (u64::BITS - self.index_bits)) as usize];
        let stored = slot.load(Relaxed) ^ key << SCORE_BITS;
        if (1..1 << SCORE_BITS).contains(&stored) {
            return stored as i32 - OFFSET;
        }
        let score = evaluate();
        slot.store(key << SCORE_BITS | (score + OFFSET) as u64, Relaxed);
        score
    }
}
