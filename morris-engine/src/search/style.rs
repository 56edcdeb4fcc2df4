//! How one search plays: at full strength, or held back.

use fastrand::Rng;
use morris_core::Position;
use morris_core::internal::state_of;

use super::transposition::mix;
use crate::level::Handicap;

/// The seed sways the choice by up to `OPENING_NOISE` while fewer men than this are placed.
const OPENING_MEN: u32 = 4;
const OPENING_NOISE: i32 = 6;

#[derive(Clone, Copy)]
pub struct Style {
    pub depth: u32,
    pub nodes: u64,
    /// The most that chance adds to a root move's score.
    pub noise: i32,
    /// What a capture at the root gains on top of its score.
    pub greed: i32,
    pub quiescence: bool,
    /// Reductions, pruning and hash cutoffs. Without them the score is that of plain minimax.
    pub selective: bool,
}

impl Style {
    /// Several lines are for analysis, which chance must not reorder.
    pub fn full_strength(position: &Position, lines: usize) -> Self {
        let state = state_of(position);
        let placed = 2 * position.rules().men() - state.our_hand() - state.their_hand();
        let noise = if placed < OPENING_MEN && lines <= 1 { OPENING_NOISE } else { 0 };
        Self {
            depth: u32::MAX,
            nodes: u64::MAX,
            noise,
            greed: 0,
            quiescence: true,
            selective: true,
        }
    }

    pub fn handicapped(Handicap { depth, nodes, noise, greed, quiescence, .. }: Handicap) -> Self {
        let selective = nodes.is_some();
        Self { depth, nodes: nodes.unwrap_or(u64::MAX), noise, greed, quiescence, selective }
    }
}

/// The chance of one move, which depends only on the seed and the position.
pub fn random_for(seed: u64, position: &Position) -> Rng {
    let occasion = state_of(position).word().wrapping_add(position.quiet_plies().into());
    Rng::with_seed(mix(mix(seed) ^ occasion))
}
