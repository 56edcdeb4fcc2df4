//! A game as text is its record.

use std::fmt;
use std::str::FromStr;

use crate::Game;
use crate::record::{ReadError, Record};

impl fmt::Display for Game {
    /// Writes PGN, with the rules, the start and the outcome.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Record::from(self).fmt(f)
    }
}

impl FromStr for Game {
    type Err = ReadError;

    /// Reads the main line of whatever a [`Record`] parses from.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        text.parse().map(|record: Record| record.to_game())
    }
}
