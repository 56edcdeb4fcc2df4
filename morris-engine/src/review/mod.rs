//! Judging the moves of a game.
