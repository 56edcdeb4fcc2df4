//! Position text as other programs write it.

mod gbgp;
mod mfen;
mod sanmill;

use std::fmt;
use std::str::FromStr;

use crate::{Color, ParsePositionError, Position, Rules, excerpt};

/// A way to write a position. It prints and parses as `fen`, `gbgp`, `sanmill` or `mfen`.
///
/// ```
/// use morris_core::{Position, PositionFormat, Rules};
///
/// let position = Position::parse_any("w:wb4:bd2:2", Rules::default())?;
/// assert_eq!(position.to_string(), "......../.....B.W/........ w 8 8 0 2");
/// assert_eq!(position.to_text(PositionFormat::Gbgp)?, "w:wb4:bd2:2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionFormat {
    /// `fen`: the six fields that [`Position`] prints.
    #[default]
    Morris,
    /// `gbgp`: `b:wb4,c4:bd2:2`. It has no draw clock, and its move number implies the hands.
    Gbgp,
    /// `sanmill`: Sanmill's seventeen fields, with `O`, `@` and `*` on the board.
    Sanmill,
    /// `mfen`: `MFEN/1.0` of the Mill Interchange Format.
    Mfen,
}

impl PositionFormat {
    /// The format that `text` begins like, if any. The rest of it may still be wrong.
    pub fn detect(text: &str) -> Option<Self> {
        let first = text.split_whitespace().next()?.to_ascii_uppercase();
        let is_board_of = |letters: &str| {
            first.matches('/').count() == 2
                && first.len() > 12
                && first.chars().all(|letter| letter == '/' || letters.contains(letter))
        };
        if first.starts_with("MFEN/") {
            Some(Self::Mfen)
        } else if ["W:W", "W:B", "B:W", "B:B"].iter().any(|start| first.starts_with(start)) {
            Some(Self::Gbgp)
        } else if is_board_of("WB.") {
            Some(Self::Morris)
        } else if first.contains(['*', '@']) && first.contains('/') || is_board_of("OX") {
            first.starts_with(['*', '@', 'O', 'X']).then_some(Self::Sanmill)
        } else {
            None
        }
    }
}

impl Position {
    /// Reads position text in any [`PositionFormat`].
    pub fn parse_any(text: &str, rules: Rules) -> Result<Self, ParsePositionError> {
        match PositionFormat::detect(text).unwrap_or_default() {
            PositionFormat::Morris => Self::parse(text, rules),
            PositionFormat::Gbgp => gbgp::parse(text, rules),
            PositionFormat::Sanmill => sanmill::parse(text, rules),
            PositionFormat::Mfen => mfen::parse(text, rules),
        }
    }

    /// Writes the position in `format`, or fails if its men, hands and side to move do not fit.
    ///
    /// GBGP drops the draw clock, and gets the move number that implies the hands.
    pub fn to_text(&self, format: PositionFormat) -> Result<String, PositionFormatError> {
        match format {
            PositionFormat::Morris => Ok(self.to_string()),
            PositionFormat::Gbgp => gbgp::write(self),
            PositionFormat::Sanmill => sanmill::write(self),
            PositionFormat::Mfen => Ok(mfen::write(self)),
        }
    }
}

fn letter(color: Color) -> char {
    match color {
        Color::White => 'w',
        Color::Black => 'b',
    }
}

/// Splits off the fields that a format must have, and ignores its extensions after them.
fn leading_fields<const N: usize>(text: &str) -> Result<[&str; N], ParsePositionError> {
    let fields: Vec<&str> = text.split_whitespace().take(N).collect();
    let found = fields.len();
    fields.try_into().map_err(|_| ParsePositionError::FieldCount { expected: N, found })
}

impl fmt::Display for PositionFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Morris => "fen",
            Self::Gbgp => "gbgp",
            Self::Sanmill => "sanmill",
            Self::Mfen => "mfen",
        })
    }
}

impl FromStr for PositionFormat {
    type Err = PositionFormatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "fen" | "morris" => Ok(Self::Morris),
            "gbgp" => Ok(Self::Gbgp),
            "sanmill" => Ok(Self::Sanmill),
            "mfen" => Ok(Self::Mfen),
            _ => Err(PositionFormatError::Unknown(excerpt(text))),
        }
    }
}

/// A format that does not exist, or that cannot hold a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionFormatError {
    /// No format has this name.
    #[error("unknown position format {0:?}: choose fen, gbgp, sanmill or mfen")]
    Unknown(String),
    /// The format has no way to write the position.
    #[error("{format} text cannot hold this position: {reason}")]
    #[non_exhaustive]
    CannotHold {
        /// The format asked for.
        format: PositionFormat,
        /// What does not fit.
        reason: &'static str,
    },
}
