#![doc = include_str!("../README.md")]

mod action;
mod array;
mod board;
mod color;
mod diagram;
mod game;
mod game_text;
#[doc(hidden)]
pub mod internal;
mod legality;
mod moves;
mod names;
mod outcome;
mod perft;
mod point;
mod position;
mod position_format;
mod position_text;
pub mod record;
mod rules;
mod rules_text;
#[cfg(feature = "serde")]
mod serde_impls;
mod setup;
mod svg;
mod turn;

pub use action::Action;
pub use array::ArrayError;
pub use board::{Board, Symmetry};
pub use color::Color;
pub use game::Game;
pub use legality::IllegalMove;
pub use moves::{Move, Moves, MovesIter, ParseMoveError};
pub use names::ParseNameError;
pub use outcome::{Outcome, Reason};
pub use point::{ParsePointError, Point, Points, PointsIter};
pub use position::{Phase, Position};
pub use position_format::{PositionFormat, PositionFormatError};
pub use position_text::ParsePositionError;
pub use rules::{MillProtection, Rules, RulesError, Variant};
pub use setup::{Setup, SetupError};
pub use turn::{Step, Turn};

/// The start of a user's token, short enough to quote in an error.
fn excerpt(token: &str) -> String {
    const LONGEST: usize = 40;
    match token.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &token[..end]),
        None => token.to_owned(),
    }
}
