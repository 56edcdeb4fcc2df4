//! The bitboard layer, shared with `morris-engine`, which pins this crate's exact version.
//!
//! Not public API: anything here may change in any release.

pub mod bits;
pub mod cpu;
pub mod movegen;
mod rules_key;
mod state;

pub use rules_key::RulesKey;
pub use state::State;

use crate::{Move, Position, Rules};

/// The men and hands of `position`, seen from the side to move.
#[inline(always)]
pub fn state_of(position: &Position) -> State {
    position.state
}

/// A position with White to move. The caller vouches that `state` fits `rules`.
pub fn position_from(state: State, rules: Rules, quiet_plies: u32) -> Position {
    Position { state, quiet_plies, ..Position::new(rules) }
}

/// The 20 bits that encode `mv`.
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
