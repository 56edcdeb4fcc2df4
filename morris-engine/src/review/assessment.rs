use morris_core::{Game, Move, Position};

use super::basis::Basis;
use super::outlook::{Outlook, OutlookModel, Reading};
use super::white_score::WhiteScore;
use crate::{Known, Line, Score, Source, Value, Verdict};

/// What is known about one position of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Assessment {
    pub(super) position: Position,
    pub(super) score: WhiteScore,
    pub(super) depth: u32,
    pub(super) lines: Vec<BestLine>,
    pub(super) verdict: Option<Verdict>,
    pub(super) known: Option<Known>,
    pub(super) ranking: Vec<(Move, Verdict)>,
    pub(super) basis: Basis,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) is_handwritten: bool,
    /// The game ends here, in a draw on the board.
    pub(super) ends_drawn: bool,
}

impl Assessment {
    pub(super) fn drawn(position: Position, verdict: Option<Verdict>) -> Self {
        Self {
            position,
            score: WhiteScore::EVEN,
            depth: 0,
            lines: Vec::new(),
            verdict,
            known: Some(Known::exactly(Value::Draw, Source::ForcedEnd)),
            ranking: Vec::new(),
            basis: Basis::default(),
            is_handwritten: false,
            ends_drawn: true,
        }
    }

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

    /// The mover's exact value, counting the game's history, if tables or book know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// What is certain about the mover's result, and from which source.
    pub fn known(&self) -> Option<Known> {
        self.known
    }

    /// The mover's known or likely result, by this position alone.
    pub fn outlook(&self) -> Outlook {
        OutlookModel::FITTED.outlook(self.reading())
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

    pub(super) fn reading(&self) -> Reading {
        let Self { position, score, known, is_handwritten, .. } = *self;
        Reading { position, score: self.mover_score(score), known, is_handwritten }
    }

    /// The mover's known or likely result if he plays one of the lines.
    pub(crate) fn outlook_after(&self, line: &BestLine) -> Outlook {
        let score = self.mover_score(line.score);
        OutlookModel::FITTED.outlook(Reading { score, known: line.known, ..self.reading() })
    }

    pub(super) fn mover_score(&self, score: WhiteScore) -> Score {
        score.for_side(self.position.side_to_move())
    }

    pub(super) fn is_certain(&self) -> bool {
        self.known.and_then(Known::value).is_some()
    }

    pub(super) fn line_from(&self, line: &Line) -> BestLine {
        BestLine {
            score: WhiteScore::new(line.score(), self.position.side_to_move()),
            moves: line.moves().to_vec(),
            verdict: self.verdict_on(line.first_move()),
            known: line.known(),
        }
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
    pub(super) known: Option<Known>,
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

    /// The first move's exact value for its player, if tables or book know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// What is certain about the first move's result for its player, and from which source.
    pub fn known(&self) -> Option<Known> {
        self.known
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
