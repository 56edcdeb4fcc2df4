//! Finds the mistakes of a game.
