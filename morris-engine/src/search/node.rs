//! A position in the tree, with what its state does not say.

use morris_core::internal::{BarredReturns, State, barred_returns_of, quiet_plies_after, state_of};
use morris_core::{Move, Position, Rules};

/// Beyond the largest draw limit, all clocks are alike.
const LONGEST_CLOCK: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub struct Node {
    pub state: State,
    pub barred: BarredReturns,
    /// Plies since a capture or placement.
    pub clock: u32,
    /// At the root, any move.
    pub last_move: Move,
    pub ply: u32,
}

impl Node {
    pub fn root(position: &Position, last_move: Move) -> Self {
        let (state, barred) = (state_of(position), barred_returns_of(position));
        Self { state, barred, clock: position.quiet_plies().min(LONGEST_CLOCK), last_move, ply: 0 }
    }

    #[inline(always)]
    pub fn child(self, mv: Move, rules: &Rules) -> Self {
        Self {
            state: self.state.after(mv),
            barred: self.barred.after(self.state, mv, rules),
            clock: quiet_plies_after(self.clock, mv),
            last_move: mv,
            ply: self.ply + 1,
        }
    }

    #[inline(always)]
    pub fn identity(self) -> u64 {
        identity(self.state, self.barred)
    }
}

/// A number for all that decides a position's moves. Where no return is barred, as under the usual
/// rules, no two positions share one. Otherwise the chance is one in 2^64.
#[inline(always)]
pub fn identity(state: State, barred: BarredReturns) -> u64 {
    state.word() ^ u64::from(barred.code()).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
