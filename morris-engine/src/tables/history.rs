//! Values that count the history of a game.
