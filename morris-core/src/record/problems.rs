//! What the reader refuses, and what it repairs.

use std::{fmt, io};

use super::GameResult;
use crate::{Color, IllegalMove, Move, Outcome, ParsePositionError, Rules, RulesError};

/// A game that cannot be read. It prints as `line 10, ply 19: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: u64,
    ply: Option<usize>,
    kind: ReadErrorKind,
    rules_that_fit: Option<Rules>,
}

impl ReadError {
    pub(super) fn new(line: u64, kind: ReadErrorKind) -> Self {
        Self { line, ply: None, kind, rules_that_fit: None }
    }

    pub(super) fn at_ply(self, ply: usize) -> Self {
        Self { ply: Some(ply), ..self }
    }

    pub(super) fn with_rules_that_fit(self, rules_that_fit: Option<Rules>) -> Self {
        Self { rules_that_fit, ..self }
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The ply of the main line, from 1, if the fault is in a move.
    pub fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// What is wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }

    /// Other rules under which the game is legal, if any were found. To read it under them, use
    /// [`Reader::with_forced_rules`](super::Reader::with_forced_rules).
    pub fn rules_that_fit(&self) -> Option<Rules> {
        self.rules_that_fit
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ply {
            Some(ply) => write!(f, "line {}, ply {ply}: {}", self.line, self.kind),
            None => write!(f, "line {}: {}", self.line, self.kind),
        }?;
        self.rules_that_fit
            .map_or(Ok(()), |rules| write!(f, "; the game is legal under \"{rules}\""))
    }
}

impl std::error::Error for ReadError {}

/// What is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input failed, with this kind and message. Nothing more is read.
    #[error("cannot read the input: {1}")]
    Io(io::ErrorKind, String),
    /// There is neither a move nor a tag.
    #[error("no game found: a record has moves such as d6, d6-d5 or g7xb6")]
    NoGame,
    /// A move breaks a rule.
    #[error("{0} is illegal: {1}")]
    IllegalMove(Move, IllegalMove),
    /// Text stands where a move should.
    #[error("{0:?} is not a move")]
    NotAMove(String),
    /// A move number does not fit the moves before it.
    #[error("move number {0} does not fit the moves before it")]
    OutOfTurn(u32),
    /// A comment or variation that opens with this bracket never closes.
    #[error("this {0} is never closed")]
    Unclosed(char),
    /// One of the [limits](super::Reader#limits) is passed.
    #[error("{0}")]
    TooLarge(&'static str),
    /// The record is in a format version that this release does not know.
    #[error("the record has format version {0:?}, which needs a newer release of Morris")]
    NewerFormat(String),
    /// The tags give rules that do not exist.
    #[error(transparent)]
    Rules(RulesError),
    /// The set-up position cannot be read.
    #[error("bad set-up position: {0}")]
    Position(ParsePositionError),
    /// Loose text, of which this is the start, may hold moves of the game.
    #[error("{0:?} looks like moves: write moves as d6, d6-d5 or g7xb6, and remarks in {{braces}}")]
    MovesInText(String),
    /// Loose text before the moves, of which this is the start, may hold their set-up.
    #[error("{0:?} looks like a set-up: give position text whole, on a line of its own")]
    PositionInText(String),
    /// A move stands after the name of this side, whose turn it is not.
    #[error("the move is listed as {0}'s, whose turn it is not")]
    WrongSide(Color),
    /// The first move has this number, and no set-up gives the position before it.
    #[error("the moves begin at number {0}, but no set-up gives the position before it")]
    LateStart(u32),
    /// This setting asks for a rule that Morris does not have.
    #[error("the setting {0:?} asks for rules that Morris does not have")]
    UnknownSetting(String),
    /// This setting stands after moves that were read under other rules.
    #[error("the setting {0:?} comes after the moves: put it before them")]
    LateSetting(String),
}

/// A repair, or something odd, in a game that could be read. It prints as `line 3: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(super) line: u64,
    pub(super) kind: WarningKind,
}

impl Warning {
    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What was found.
    pub fn kind(&self) -> &WarningKind {
        &self.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.kind)
    }
}

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// Bytes that are not UTF-8. It is given once for an input.
    #[error("the text is not UTF-8, and is read as Windows-1252")]
    Windows1252,
    /// Loose text, of which this is the start.
    #[error("{0:?} is kept as a comment")]
    TextAsComment(String),
    /// A variation that goes wrong.
    #[error("the rest of a variation is kept as a comment: {0}")]
    BrokenVariation(ReadErrorKind),
    /// The tag with this name has bad quotes or brackets, a senseless value, or comes twice.
    #[error("the tag {0} is malformed or repeated")]
    BadTag(String),
    /// The record hints at rules that it does not spell out.
    #[error("the record does not spell out its rules, and is read as \"{0}\"")]
    AssumedRules(Rules),
    /// The first move is numbered as Black's, with no set-up.
    #[error("the first move is numbered as Black's, so Black begins")]
    BlackBegins,
    /// This move number was not the next.
    #[error("move number {0} is out of sequence, so a move may be missing")]
    MoveNumber(u32),
    /// Nobody claimed this draw.
    #[error("play goes on past a draw ({0})")]
    PastDraw(Outcome),
    /// The result that is kept, and another that the tags or the board give.
    #[error("the result is {0}, but the tags or the board give {1}")]
    ResultDiffers(GameResult, GameResult),
    /// A game with tags ends without a result, as in a file that was cut off.
    #[error("the moves do not end with a result, so the record may be cut off")]
    Unterminated,
    /// The game has more warnings than are kept.
    #[error("further warnings about this game are left out")]
    TooMany,
    /// This last move closes a mill, and the record ends before its capture.
    #[error("the record ends before {0} takes a man, so that move is left out")]
    EndsBeforeCapture(Move),
    /// The record names or implies these rules, and is read under the forced ones.
    #[error("the record's own rules, \"{0}\", are set aside")]
    RulesSetAside(Rules),
}

/// The warnings of one game.
#[derive(Debug, Default)]
pub(super) struct Warnings(pub(super) Vec<Warning>);

impl Warnings {
    const MOST: usize = 50;

    pub(super) fn add(&mut self, line: u64, kind: WarningKind) {
        match self.0.len() {
            ..Self::MOST => self.0.push(Warning { line, kind }),
            Self::MOST => self.0.push(Warning { line, kind: WarningKind::TooMany }),
            _ => {}
        }
    }
}
