//! The simple things that a move does, as players name them.

use std::fmt;
use std::str::FromStr;

use morris_core::internal::{movegen, state_of};
use morris_core::{Color, Move, Position};

use crate::ParseValueError;

/// A simple reason for a move. It prints as a phrase, such as `closes a mill`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HintReason {
    /// It ends the game as a win.
    WinsTheGame,
    /// It closes a mill.
    ClosesMill,
    /// It stops a mill that the opponent could close.
    BlocksMill,
    /// It threatens mills on two points.
    DoubleThreat,
    /// It opens a mill that can be closed again.
    OpensMill,
    /// It threatens a mill.
    ThreatensMill,
    /// There is no other move.
    OnlyLegalMove,
    /// No other move wins, the man taken aside.
    OnlyWinningMove,
    /// Every other move loses, the man taken aside.
    OnlyHoldingMove,
}

/// What the move does, if that is simple.
pub(crate) fn tactic(position: &Position, mv: Move) -> Option<HintReason> {
    let winner = position.after_unchecked(mv).outcome().and_then(|outcome| outcome.winner());
    Some(match threats_made(position, mv) {
        _ if winner == Some(position.side_to_move()) => HintReason::WinsTheGame,
        _ if mv.is_capture() => HintReason::ClosesMill,
        _ if blocks_mill(position, mv) => HintReason::BlocksMill,
        0 => return None,
        1 if opens_mill(position, mv) => HintReason::OpensMill,
        1 => HintReason::ThreatensMill,
        _ => HintReason::DoubleThreat,
    })
}

impl fmt::Display for HintReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WinsTheGame => "wins the game",
            Self::ClosesMill => "closes a mill",
            Self::BlocksMill => "blocks a mill",
            Self::DoubleThreat => "threatens two mills at once",
            Self::OpensMill => "opens a mill, to close it again",
            Self::ThreatensMill => "threatens a mill",
            Self::OnlyLegalMove => "is the only legal move",
            Self::OnlyWinningMove => "is the only move that wins",
            Self::OnlyHoldingMove => "is the only move that holds",
        })
    }
}

impl FromStr for HintReason {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [
            Self::WinsTheGame,
            Self::ClosesMill,
            Self::BlocksMill,
            Self::DoubleThreat,
            Self::OpensMill,
            Self::ThreatensMill,
            Self::OnlyLegalMove,
            Self::OnlyWinningMove,
            Self::OnlyHoldingMove,
        ];
        ParseValueError::find(all, text, "a reason such as `closes a mill`")
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(HintReason);

/// The points, as bits, on which `side` could close a mill if it were to move.
fn threats(position: &Position, side: Color) -> u32 {
    let state = state_of(position);
    let state = if side == position.side_to_move() { state } else { state.passed() };
    movegen::closing_points(state, &position.rules())
}

/// After the move, the opponent has fewer points to close a mill on.
fn blocks_mill(position: &Position, mv: Move) -> bool {
    let opponent = !position.side_to_move();
    let (before, after) =
        (threats(position, opponent), threats(&position.after_unchecked(mv), opponent));
    after.count_ones() < before.count_ones()
}

/// The points on which the mover threatens a mill after the move, or 0 if none of them is new.
pub(crate) fn threats_made(position: &Position, mv: Move) -> u32 {
    let mover = position.side_to_move();
    let (before, after) = (threats(position, mover), threats(&position.after_unchecked(mv), mover));
    if after & !before == 0 { 0 } else { after.count_ones() }
}

/// The man leaves a mill.
pub(crate) fn opens_mill(position: &Position, mv: Move) -> bool {
    mv.origin()
        .is_some_and(|origin| position.men_in_mills(position.side_to_move()).contains(origin))
}

/// The two moves differ at most in the men that they take.
pub(crate) fn is_same_step(one: Move, other: Move) -> bool {
    (one.origin(), one.destination()) == (other.origin(), other.destination())
}
