use morris_core::{Game, Move, Position};

use super::basis::Basis;
use super::white_score::WhiteScore;
use crate::Verdict;

/// What is known about one position of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Assessment {
    pub(super) position: Position,
    pub(super) score: WhiteScore,
    pub(super) depth: u32,
    pub(super) lines: Vec<BestLine>,
    pub(super) verdict: Option<Verdict>,
    pub(super) ranking: Vec<(Move, Verdict)>,
    pub(super) basis: Basis,
    /// The game ends here, in a draw on the board.
    pub(super) ends_drawn: bool,
}

impl Assessment {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The score with the best move.
    pub fn score(&self) -> WhiteScore {
        self.score
    }

    /// The depth of the search, in plies.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The best lines, the best first. There are none once the game has ended on the board.
    pub fn lines(&self) -> &[BestLine] {
        &self.lines
    }

    /// The mover's exact value, counting the game's history, if the tables know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Every legal move with its exact value, the best first, or none unless all are known.
    pub fn ranking(&self) -> &[(Move, Verdict)] {
        &self.ranking
    }

    /// What all this rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    pub(crate) fn verdict_on(&self, wanted: Move) -> Option<Verdict> {
        self.ranking.iter().find(|(mv, _)| *mv == wanted).map(|&(_, verdict)| verdict)
    }

    pub(super) fn proven_verdict(&self) -> Option<Verdict> {
        self.verdict.filter(|verdict| verdict.is_proven())
    }
}

/// A move, the play expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BestLine {
    pub(super) score: WhiteScore,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "at_least_one"))]
    pub(super) moves: Vec<Move>,
    pub(super) verdict: Option<Verdict>,
}

impl BestLine {
    /// The score if the line is played.
    pub fn score(&self) -> WhiteScore {
        self.score
    }

    /// The move that the line begins with.
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }

    /// The whole line, which is never empty.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The first move's exact value for its player, if the tables know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}

#[cfg(feature = "serde")]
fn at_least_one<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Move>, D::Error> {
    let moves: Vec<Move> = serde::Deserialize::deserialize(from)?;
    if moves.is_empty() { Err(serde::de::Error::custom("a line has no move")) } else { Ok(moves) }
}

pub(super) fn is_drawn(game: &Game) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner().is_none())
}
