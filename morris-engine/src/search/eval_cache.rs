//! Recent evaluations, shared by all threads without a lock: a slot is one word.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use morris_core::internal::State;

use super::transposition::mix;
use crate::eval::StaticEval;

/// Keeps a stored score positive, so that it cannot be taken for an empty slot.
const OFFSET: i32 = StaticEval::MOST_SCORE + 1;
const CERTAINTIES: i32 = StaticEval::MOST_CERTAINTY + 1;
/// A slot holds the evaluation in these low bits, below all of the key that the index does not tell.
const EVAL_BITS: u32 = (2 * OFFSET * CERTAINTIES).ilog2();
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
        let index_bits = slots.clamp(1 << EVAL_BITS, 1 << MOST_INDEX_BITS).ilog2();
        Self { slots: bytemuck::zeroed_slice_box(1 << index_bits), index_bits }
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.slots);
    }

    #[inline(always)]
    pub fn get_or(&self, state: State, judge: impl FnOnce() -> StaticEval) -> StaticEval {
        let key = mix(state.word());
        let slot = &self.slots[(key >> (u64::BITS - self.index_bits)) as usize];
        let stored = slot.load(Relaxed) ^ key << EVAL_BITS;
        if (1..1 << EVAL_BITS).contains(&stored) {
            let (score, certainty) = (stored as i32 / CERTAINTIES, stored as i32 % CERTAINTIES);
            return StaticEval { score: score - OFFSET, certainty };
        }
        let eval = judge();
        let packed = (eval.score + OFFSET) * CERTAINTIES + eval.certainty;
        slot.store(key << EVAL_BITS | packed as u64, Relaxed);
        eval
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extreme_judgements_come_back_whole() {
        let state = State::new(0b111, 0b111_000, 0, 0);
        for score in [-StaticEval::MOST_SCORE, 0, StaticEval::MOST_SCORE] {
            for certainty in [0, StaticEval::MOST_CERTAINTY] {
                let (cache, eval) = (EvalCache::new(0), StaticEval { score, certainty });
                cache.get_or(state, || eval);
                assert_eq!(cache.get_or(state, || panic!("it was not kept")), eval);
            }
        }
    }
}
