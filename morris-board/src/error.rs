use std::io;

use morris_core::record::ReadError;
use morris_core::{Color, IllegalMove, SetupError};

/// The result of anything here that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was not done. Each prints whole, in words that are fit for a player.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    #[error("it is the computer's turn")]
    ComputersTurn,
    #[error("it is not the computer's turn")]
    PersonsTurn,
    #[error("there is no move to play")]
    NoMove,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("there is no move to play again")]
    NothingToRedo,
    #[error("the computer plays on: only two people can agree a draw")]
    ComputerPlaysOn,
    #[error("go back to the game first")]
    InVariation,
    #[error("the game does not have that many moves")]
    NoSuchPly,
    #[error("there is no such variation")]
    NoSuchVariation,
    #[error("a game can have at most {0} variations: delete one first")]
    TooManyVariations(usize),
    #[error("a game can be at most {0} turns long")]
    GameTooLong(usize),
    #[error("a record can be at most 1 MiB")]
    RecordTooLarge,
    #[error("the text holds no game and no position")]
    NoGame,
    #[error("there is no game {0}")]
    NoSuchGame(usize),
    #[error("the record is cut off before its first move")]
    CutOff,
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("unknown opponent {0:?}: choose Easy, Normal, Hard, or Step 1 to Step 10")]
    UnknownOpponent(String),
    #[error("a saved game is named by 16 hexadecimal digits")]
    BadSaveId,
    #[error("this tab's game is no longer saved: reload the page")]
    NoSuchTab,
    #[error("the page and the program do not understand each other: reload the page")]
    BadRequest,
    #[error("there is no such puzzle")]
    NoPuzzle,
    #[error("this puzzle is over")]
    PuzzleIsOver,
    #[error("this ending is over: take a move back, or go on to the next")]
    DrillIsOver,
    #[error("there are no drills of that ending: choose among {0}")]
    NoDrill(String),
    #[error("the drills of that ending are numbered from 1 to {0}")]
    NoSuchDrill(usize),
    #[error("that move closes no mill: put a third man in line with two of yours")]
    NoMill,
    #[error("there is nothing to practise: {0}")]
    NothingToPractise(String),
    #[error("the search was stopped")]
    Stopped,
    #[error("that game is no longer in the list")]
    NotListed,
    #[error("{} has fewer than three men, so the game would be over at once", .0)]
    TooFewMen(Color),
    #[error("the game would be over at once: the side to move has no move")]
    NoMoveAtStart,
    #[error("the link cannot be read: {0}")]
    BadLink(String),
    #[error("the game cannot be put away ({0}): delete it or other games from the list")]
    NotPutAway(Box<Error>),
    #[error("{cause}. Clear {what} to start afresh")]
    NeedsClearing { cause: Box<Error>, what: &'static str },
    #[error(
        "cannot read {place}: it has format version {version}, and this morris reads up to {known}: upgrade morris"
    )]
    TooNew { place: String, version: u64, known: u64 },
    #[error("cannot read {place}: {reason}")]
    Unreadable { place: String, reason: String },
    #[error("cannot write {place}: {reason}")]
    Unwritable { place: String, reason: io::Error },
}
