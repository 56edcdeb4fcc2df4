//! Position text as other programs write it.

mod gbgp;
mod malom;
mod mfen;
mod sanmill;

use std::fmt;
use std::str::FromStr;

use crate::position_text::parse_count;
use crate::{Color, Move, ParsePositionError, Point, Position, Rules, Setup, excerpt};

/// Text that begins with less than half a board is something else.
const SHORTEST_BOARD: usize = 13;

/// A way to write a position. It prints and parses as `fen`, `gbgp`, `sanmill`, `mfen` or
/// `malom`.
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
    /// `sanmill`: Sanmill's fields, with `O`, `@` and `*` on the board.
    Sanmill,
    /// `mfen`: `MFEN/1.0` of the Mill Interchange Format.
    Mfen,
    /// `malom`: the numbers that Malom copies to the clipboard. It is read, but not written.
    Malom,
}

impl PositionFormat {
    /// The format that `text` begins like, if any. The rest of it may still be wrong.
    pub fn detect(text: &str) -> Option<Self> {
        let first = text.split_whitespace().next()?.to_ascii_uppercase();
        let is_board_of = |letters: &str| {
            first.matches('/').count() == 2
                && first.len() >= SHORTEST_BOARD
                && first.chars().all(|letter| letter == '/' || letters.contains(letter))
        };
        if first.starts_with("MFEN/") {
            Some(Self::Mfen)
        } else if ["W:W", "W:B", "B:W", "B:B"].iter().any(|start| first.starts_with(start)) {
            Some(Self::Gbgp)
        } else if malom::is_like(text) {
            Some(Self::Malom)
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
            PositionFormat::Malom => malom::parse(text, rules),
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
            PositionFormat::Malom => Err(PositionFormatError::CannotHold {
                format,
                reason: "Morris reads this format, but does not write it",
            }),
        }
    }
}

fn letter(color: Color) -> char {
    match color {
        Color::White => 'w',
        Color::Black => 'b',
    }
}

fn check_men_on_board(stated: &str, shown: usize) -> Result<(), ParsePositionError> {
    const FIELD: &str = "a count of men on the board";
    match parse_count(FIELD, stated)? as usize == shown {
        true => Ok(()),
        false => Err(ParsePositionError::field(FIELD, stated, "what the board shows")),
    }
}

/// Bars the way back of a slide that closed a mill, if the rules do.
fn with_last_mill(setup: Setup, from: Point, to: Point) -> Setup {
    let barred = setup.clone().with_barred_move(Move::shift(to, from));
    if barred.build().is_ok() { barred } else { setup }
}

/// For each side, the origin and destination of the slide whose way back is barred.
fn last_mills(position: &Position) -> [Option<(Point, Point)>; 2] {
    [Color::White, Color::Black].map(|color| {
        let way_back = position.barred_move(color)?;
        Some((way_back.destination(), way_back.origin()?))
    })
}

/// Splits off the fields that a format must have.
fn leading_fields<const N: usize>(text: &str) -> Result<[&str; N], ParsePositionError> {
    let fields: Vec<&str> = text.split_whitespace().take(N).collect();
    let found = fields.len();
    fields.try_into().map_err(|_| ParsePositionError::FieldCount { expected: N, found })
}

#[cfg(feature = "serde")]
crate::serde_as_text!(PositionFormat);

impl fmt::Display for PositionFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Morris => "fen",
            Self::Gbgp => "gbgp",
            Self::Sanmill => "sanmill",
            Self::Mfen => "mfen",
            Self::Malom => "malom",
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
            "malom" => Ok(Self::Malom),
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
