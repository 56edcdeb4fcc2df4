//! What the opening explorer finds.

#[cfg(feature = "serde")]
use morris_core::internal::serde_text::Version;
use morris_core::{Move, Position};

use super::basis::Limitation;
use crate::{Known, Value};

/// The moves of a position, the best first. It prints as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exploration {
    #[cfg(feature = "serde")]
    pub(super) version: Version<1>,
    pub(super) position: Position,
    pub(super) reach: Reach,
    pub(super) book_placements: Option<u32>,
    pub(super) limitation: Option<Limitation>,
    pub(super) moves: Vec<ExploredMove>,
}

/// How far exact knowledge reaches into the moves of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Reach {
    /// The tables give every move's value.
    Tables,
    /// The opening book gives every move's value, and counts its losing replies.
    Book,
    /// The book ends here. It knows something of the moves, but some values or counts are missing.
    BookEdge,
    /// Neither tables nor book know the moves. A search orders them, and gives only such values
    /// as it proves.
    Beyond,
    /// The game is over, so there are no moves.
    GameOver,
}

/// A move, with those that are its mirror images.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ExploredMove {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub(super) mv: Move,
    pub(super) same: Vec<Move>,
    pub(super) value: Option<Value>,
    pub(super) plies: Option<u32>,
    pub(super) known: Option<Known>,
    pub(super) replies: usize,
    pub(super) losing_replies: Option<usize>,
    pub(super) is_trap: bool,
    pub(super) punishment: Vec<Move>,
}

impl Exploration {
    /// The position whose moves these are.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Every legal move, or a mirror image of it. They are ordered by value, and draws by how hard
    /// they are to meet: traps first, then by the share of replies that lose. That order may change
    /// between releases.
    pub fn moves(&self) -> &[ExploredMove] {
        &self.moves
    }

    /// Where the values come from, and whether the book ends here.
    pub fn reach(&self) -> Reach {
        self.reach
    }

    /// The book answers in full for positions with at most this many men placed, by both sides
    /// together. It is `None` if these rules have no book.
    pub fn book_placements(&self) -> Option<u32> {
        self.book_placements
    }

    /// Why the tables do not answer, or why their answers are not exact.
    pub fn limitation(&self) -> Option<&Limitation> {
        self.limitation.as_ref()
    }
}

impl ExploredMove {
    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The other moves that lead to a mirror image of the same position, and have the same value.
    pub fn same(&self) -> &[Move] {
        &self.same
    }

    /// Its exact value for its player, counting the game's history, if that is known. The book
    /// calls a cursed win or a blessed loss a draw.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// The plies to the next capture or the end, where the tables have them.
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }

    /// What is certain about its result. At the book's edge that may be only that it does not lose.
    pub fn known(&self) -> Option<Known> {
        self.known
    }

    /// The number of the opponent's legal replies.
    pub fn replies(&self) -> usize {
        self.replies
    }

    /// How many of those lose for the opponent, with no draw limit and no earlier positions to
    /// repeat. It is `None` unless that is known of every reply.
    pub fn losing_replies(&self) -> Option<usize> {
        self.losing_replies
    }

    /// Whether the move draws and sets a [trap](super::MoveValue::trap): the reply that looks
    /// natural loses. The [`punishment`](Self::punishment) then begins with that reply.
    pub fn is_trap(&self) -> bool {
        self.is_trap
    }

    /// The most natural of the losing replies, and then the play that punishes it. It is empty if
    /// no reply is known to lose in this game.
    ///
    /// Each move of the winner is certain to keep the win. The line ends with his first capture,
    /// after eight plies, or where the book ends, which may be right after the reply.
    pub fn punishment(&self) -> &[Move] {
        &self.punishment
    }
}
