//! One thread's recent evaluations. Unlike the hash table, it fits the processor's near caches.

use bytemuck::Zeroable;
use morris_core::internal::State;

use super::transposition::mix;

const INDEX_BITS: u32 = 15;
/// A slot holds the score in these low bits, below all of the key that the index does not tell.
const SCORE_BITS: u32 = INDEX_BITS;
/// Keeps a stored score positive, so that it cannot be taken for an empty slot.
const OFFSET: i32 = 1 << (SCORE_BITS - 1);

#[derive(Zeroable)]
pub struct EvalCache([u64; 1 << INDEX_BITS]);

impl EvalCache {
    #[inline(always)]
    pub fn get_or(&mut self, state: State, evaluate: impl FnOnce() -> i32) -> i32 {
        let key = mix(state.word());
        let slot = &mut self.0[(key >> (64 - INDEX_BITS)) as usize];
        let stored = *slot ^ key << SCORE_BITS;
        if (1..1 << SCORE_BITS).contains(&stored) {
            return stored as i32 - OFFSET;
        }
        let score = evaluate();
        *slot = key << SCORE_BITS | (score + OFFSET) as u64;
        score
    }
}
