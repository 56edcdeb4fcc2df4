use std::fmt;
use std::str::FromStr;

use crate::{Color, Outcome, ParseNameError};

/// Who won, as a record states it. It prints as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither side won.
    Draw,
    /// The game goes on, or the record does not say.
    #[default]
    Unknown,
}

impl GameResult {
    /// Reads a result whose dashes are plain.
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text {
            "1-0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ => None,
        }
    }
}

impl FromStr for GameResult {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        Self::parse(text)
            .ok_or_else(|| ParseNameError::new(text, "a result", "1-0, 0-1, 1/2-1/2 or *"))
    }
}

#[cfg(feature = "serde")]
crate::serde_as_text!(GameResult);

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        })
    }
}
