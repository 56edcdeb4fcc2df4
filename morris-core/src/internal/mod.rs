//! The bitboard layer, shared with `morris-engine`, which pins this crate's exact version.
//!
//! Not public API: anything here may change in any release.

pub(crate) mod barred_returns;
pub mod bits;
pub mod cpu;
pub mod movegen;
mod rules_key;
#[cfg(feature = "serde")]
pub mod serde_text;
mod state;

pub use barred_returns::BarredReturns;
pub use bits::mill_lines;
pub use movegen::MIN_MEN;
pub use rules_key::RulesKey;
pub use state::State;

use crate::{Game, Move, Position, Rules};

/// The origin of a placement in [`move_indices`].
pub const HAND: u32 = crate::moves::HAND;

/// The men and hands of `position`, seen from the side to move.
#[inline(always)]
pub fn state_of(position: &Position) -> State {
    position.state
}

/// What the rule `mill-return` bars in `position`, seen from the side to move.
#[inline(always)]
pub fn barred_returns_of(position: &Position) -> BarredReturns {
    position.barred
}

/// A position with White to move. The caller vouches that `state` fits `rules`.
pub fn position_from(state: State, rules: Rules, quiet_plies: u32) -> Position {
    Position { state, quiet_plies, ..Position::new(rules) }
}

/// The positions that draw the game if they arise again.
pub fn seen_twice(game: &Game) -> Vec<Position> {
    game.seen_twice().copied().collect()
}

/// The length of a [`move_code`].
pub const MOVE_CODE_BITS: u32 = 20;

/// The bits that encode `mv`.
#[inline(always)]
pub fn move_code(mv: Move) -> u32 {
    mv.code()
}

/// The inverse of [`move_code`].
#[inline(always)]
pub fn move_from_code(code: u32) -> Move {
    Move::from_code(code)
}

/// The bits of the point left (none for a placement), the point reached and the men taken.
#[inline(always)]
pub fn move_bits(mv: Move) -> (u32, u32, u32) {
    (mv.origin_bit(), mv.destination_bit(), mv.capture_bits())
}

/// The indices of the point left, or [`HAND`], and of the point reached.
#[inline(always)]
pub fn move_indices(mv: Move) -> (u32, u32) {
    (mv.origin_index(), mv.destination().index())
}

/// The points that have a line to the next ring.
#[inline(always)]
pub const fn spokes(rules: &Rules) -> u32 {
    rules.spokes()
}

/// The draw clock after `mv`. A placement or a capture resets it.
#[inline(always)]
pub fn quiet_plies_after(quiet_plies: u32, mv: Move) -> u32 {
    if mv.origin().is_some() && !mv.is_capture() { quiet_plies.saturating_add(1) } else { 0 }
}

/// The draw clock at which `state` is drawn. Only a capture changes it, and that resets the clock.
#[inline(always)]
pub fn draw_limit(state: State, rules: &Rules) -> Option<u32> {
    match rules.endgame_draw_limit() {
        Some(limit) if state.our_total().min(state.their_total()) <= MIN_MEN => Some(limit),
        _ => rules.draw_limit(),
    }
}
