//! The serde forms of an attempt and of a refutation. Their moves are checked when they are read.

use morris_core::internal::serde_text::Version;
use morris_core::{Move, Position};
use serde::{Deserialize, Serialize};

use super::{Attempt, Puzzle, Refutation};
use crate::Value;

#[derive(Serialize, Deserialize)]
pub struct StoredAttempt {
    version: Version<1>,
    puzzle: Puzzle,
    /// The right moves so far, with the defence.
    moves: Vec<Move>,
}

impl From<Attempt> for StoredAttempt {
    fn from(Attempt { puzzle, game, .. }: Attempt) -> Self {
        Self { version: Version, puzzle, moves: game.moves().to_vec() }
    }
}

impl TryFrom<StoredAttempt> for Attempt {
    type Error = &'static str;

    fn try_from(StoredAttempt { puzzle, moves, .. }: StoredAttempt) -> Result<Self, Self::Error> {
        let mut attempt = Self::new(puzzle);
        let are_legal = moves.iter().step_by(2).all(|&mv| attempt.play(mv).is_ok());
        let are_right = are_legal && attempt.game.moves() == moves;
        are_right.then_some(attempt).ok_or("the moves of the attempt do not solve its puzzle")
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredRefutation {
    version: Version<1>,
    position: Position,
    line: Vec<Move>,
    result: Value,
    is_proven: bool,
}

impl From<Refutation> for StoredRefutation {
    fn from(Refutation { position, line, result, is_proven }: Refutation) -> Self {
        Self { version: Version, position, line, result, is_proven }
    }
}

impl TryFrom<StoredRefutation> for Refutation {
    type Error = &'static str;

    fn try_from(stored: StoredRefutation) -> Result<Self, Self::Error> {
        let StoredRefutation { position, line, result, is_proven, .. } = stored;
        let is_legal = line.iter().try_fold(position, |position, &mv| position.after(mv)).is_ok();
        (is_legal && (1..=2).contains(&line.len()))
            .then_some(Self { position, line, result, is_proven })
            .ok_or("the line of a refutation is a legal move, and perhaps its reply")
    }
}
