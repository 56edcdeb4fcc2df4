//! Position text: six fields, and a seventh while the rule `mill-return` bars a move.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Color, Move, Position, Rules, Setup, SetupError, excerpt};

const FIELDS: usize = 6;
const RING: usize = crate::internal::bits::RING as usize;

impl Position {
    /// Reads position text under `rules`. [`FromStr`] does the same under the standard rules.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ParsePositionError> {
        let mut fields: Vec<&str> = text.split_whitespace().collect();
        let has_barred_moves = fields.len() == FIELDS + 1 && !rules.mill_return();
        let barred_moves = fields.pop_if(|_| has_barred_moves).map(parse_barred_moves);
        let [board, side, white_hand, black_hand, quiet_plies, move_number] = fields[..] else {
            return Err(ParsePositionError::FieldCount { expected: FIELDS, found: fields.len() });
        };
        let setup = parse_board(board, rules)?
            .with_side_to_move(parse_side(side)?)
            .with_hand(Color::White, parse_count("White's hand", white_hand)?)
            .with_hand(Color::Black, parse_count("Black's hand", black_hand)?)
            .with_quiet_plies(parse_count("the draw clock", quiet_plies)?)
            .with_move_number(parse_count("the move number", move_number)?);
        let barred_moves = barred_moves.transpose()?.into_iter().flatten();
        Ok(barred_moves.fold(setup, Setup::with_barred_move).build()?)
    }
}

fn parse_barred_moves(text: &str) -> Result<Vec<Move>, ParsePositionError> {
    let expected = "a slide such as d6-d7, or one for each side joined by a comma";
    let moves: Result<_, _> = text.split(',').map(str::parse).collect();
    moves.map_err(|_| ParsePositionError::field("the barred move", text, expected))
}

pub(crate) fn letter_of(man: Option<Color>) -> char {
    match man {
        Some(Color::White) => 'W',
        Some(Color::Black) => 'B',
        None => '.',
    }
}

pub(crate) fn parse_board(text: &str, rules: Rules) -> Result<Setup, ParsePositionError> {
    let refused = || {
        ParsePositionError::field("the board", text, "three groups of eight W, B or . joined by /")
    };
    if !text.split('/').map(str::len).eq([RING; 3]) {
        return Err(refused());
    }
    let letters = text.bytes().filter(|&letter| letter != b'/');
    rules.board().points().iter().zip(letters).try_fold(
        Setup::new(rules),
        |setup, (point, letter)| match letter.to_ascii_uppercase() {
            b'W' => Ok(setup.with_man(point, Some(Color::White))),
            b'B' => Ok(setup.with_man(point, Some(Color::Black))),
            b'.' => Ok(setup),
            _ => Err(refused()),
        },
    )
}

pub(crate) fn parse_side(text: &str) -> Result<Color, ParsePositionError> {
    match text {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(ParsePositionError::field("the side to move", text, "w or b")),
    }
}

pub(crate) fn parse_count(field: &'static str, text: &str) -> Result<u32, ParsePositionError> {
    let count = text.parse().ok().filter(|_| !text.starts_with('+'));
    count.ok_or_else(|| ParsePositionError::field(field, text, "a whole number below 2^32"))
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, Rules::default())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, point) in self.rules.board().points().iter().enumerate() {
            if index > 0 && index % RING == 0 {
                f.write_char('/')?;
            }
            f.write_char(letter_of(self.man_at(point)))?;
        }
        let side = if self.side_to_move == Color::White { 'w' } else { 'b' };
        let (white, black) = (self.in_hand(Color::White), self.in_hand(Color::Black));
        write!(f, " {side} {white} {black} {} {}", self.quiet_plies, self.move_number)?;
        let barred =
            [Color::White, Color::Black].into_iter().filter_map(|color| self.barred_move(color));
        [' ', ','].into_iter().zip(barred).try_for_each(|(gap, slide)| write!(f, "{gap}{slide}"))
    }
}

/// Why text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// Fields are missing, or left over.
    #[error("position text has {expected} fields, but this has {found}")]
    #[non_exhaustive]
    FieldCount {
        /// The fields of the format.
        expected: usize,
        /// The fields of the text.
        found: usize,
    },
    /// One field cannot be read.
    #[error("{field} is {text:?}, but must be {expected}")]
    #[non_exhaustive]
    Field {
        /// What the field stands for.
        field: &'static str,
        /// The start of its text.
        text: String,
        /// What it may hold.
        expected: &'static str,
    },
    /// The text stops in mid-turn, between a mill and its capture.
    #[error("a removal is pending: give the position before the mill, or after the capture")]
    PendingRemoval,
    /// The text needs rules other than those in force.
    #[error("this position text cannot be used: {0}")]
    Unsupported(&'static str),
    /// The text is well formed, but the rules forbid the set-up.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl ParsePositionError {
    pub(crate) fn field(field: &'static str, text: &str, expected: &'static str) -> Self {
        Self::Field { field, text: excerpt(text), expected }
    }
}
