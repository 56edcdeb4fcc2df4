#[cfg(feature = "serde")]
mod stored;

use std::time::Duration;

use morris_core::Move;

use crate::{Known, Score, Verdict};

/// What a search has found, at its end or on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::StoredReport", from = "stored::StoredReport")
)]
pub struct Report {
    pub(crate) lines: Vec<Line>,
    /// Every move with its exact value, the best first, or none unless all are known.
    pub(crate) ranking: Vec<(Move, Verdict)>,
    pub(crate) score: Score,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) hash_permille: u32,
    pub(crate) table_error: Option<String>,
}

impl Report {
    pub(crate) fn without_moves(score: Score) -> Self {
        let (lines, elapsed) = (Vec::new(), Duration::ZERO);
        Self {
            lines,
            ranking: Vec::new(),
            score,
            depth: 0,
            selective_depth: 0,
            nodes: 0,
            elapsed,
            hash_permille: 0,
            table_error: None,
        }
    }

    /// The move to play. There is none after two men, a block, a full board or a resignation, but
    /// there is one in a draw by repetition or by the clock, in case nobody claims it.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(Line::first_move)
    }

    /// The reply that the engine expects.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The score of the best line, or of the finished game, for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The exact value of the best move, if the tables know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.lines.first()?.verdict
    }

    /// The error that a table gave. The search went on without it.
    pub fn table_error(&self) -> Option<&str> {
        self.table_error.as_deref()
    }

    /// The lines asked for with [`Limits::with_lines`](crate::Limits::with_lines), the chosen one first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The depth that the best line was searched to.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The deepest ply reached.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }

    /// The positions visited by all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How much of the transposition table this search has filled, in thousandths.
    pub fn hash_permille(&self) -> u32 {
        self.hash_permille
    }
}

/// A move, the play expected after it, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Line {
    pub(crate) score: Score,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "stored::at_least_one"))]
    pub(crate) moves: Vec<Move>,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) known: Option<Known>,
    pub(crate) is_lower_bound: bool,
}

impl Line {
    /// The score for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the true score may be higher, because the search ended just as this move took the
    /// lead. That happens only where a single line was asked for.
    pub fn is_lower_bound(&self) -> bool {
        self.is_lower_bound
    }

    /// The exact value of the first move, if the tables know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// What is certain about the first move's result, and from which source.
    pub fn known(&self) -> Option<Known> {
        self.known
    }

    /// The move that the line begins with.
    pub fn first_move(&self) -> Move {
        self.moves[0]
    }

    /// The whole line, which is never empty.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}
