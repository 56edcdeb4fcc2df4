//! The moves at the root, and the scores that are reported for them.

use std::cmp::Reverse;

use morris_core::Move;

use crate::score::{FORCED, INFINITE, PROVEN, TABLE_WIN};
use crate::{Known, Line, Score, Value, Verdict};

/// A win by tables that do not count the draw limit. It is no proof, so it stays below `PROVEN`.
pub const UNPROVEN_WIN: i32 = PROVEN / 2;
/// The distance that is reported for a proven win which has none, as in the placing phase.
const UNKNOWN_PLIES: u32 = 1000;

/// What is known of a move before the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    Nothing,
    Tables(Verdict),
    Book(Known),
}

#[derive(Clone)]
pub struct RootMove {
    /// The move, then the play expected after it.
    pub line: Vec<Move>,
    /// Added to its estimate when moves are compared.
    pub bias: i32,
    /// With the bias.
    pub score: i32,
    /// The score came from a search that failed high.
    pub is_lower_bound: bool,
    pub depth: u32,
    /// What has been proved of its score. Pruning may hide that from a deeper search.
    pub at_least: i32,
    pub at_most: i32,
    pub knowledge: Knowledge,
    /// The order of merit by that knowledge, best first. The search only compares moves of one tier.
    pub tier: usize,
}

impl RootMove {
    pub fn new(mv: Move, bias: i32) -> Self {
        let knowledge = Knowledge::Nothing;
        Self {
            line: vec![mv],
            bias,
            score: bias,
            is_lower_bound: false,
            depth: 0,
            at_least: -INFINITE,
            at_most: INFINITE,
            knowledge,
            tier: 0,
        }
    }

    pub fn mv(&self) -> Move {
        self.line[0]
    }

    pub fn is_proof(score: i32) -> bool {
        score.abs() >= PROVEN
    }

    pub fn is_lost(&self) -> bool {
        self.at_most <= -PROVEN
    }

    /// Notes what a search within this window has proved, and corrects its score by all proofs.
    pub fn with_proofs(&mut self, score: i32, alpha: i32, beta: i32) -> i32 {
        if score >= PROVEN && score > alpha {
            self.at_least = self.at_least.max(score);
        }
        if score <= -PROVEN && score < beta {
            self.at_most = self.at_most.min(score);
        }
        score.max(self.at_least).min(self.at_most)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.knowledge {
            Knowledge::Tables(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// What is certain of the move: from before the search, or by a proof that it found.
    pub fn known(&self) -> Option<Known> {
        let before = match self.knowledge {
            Knowledge::Nothing => None,
            Knowledge::Tables(verdict) => Some(Known::from_tables(verdict)),
            Knowledge::Book(known) => Some(known),
        };
        // A lower bound on a loss proves nothing.
        let proof =
            Known::from_proof(self.score).filter(|_| self.score > 0 || !self.is_lower_bound);
        Known::firmest([before, proof])
    }

    /// Whether the tables know the move to win, and the way from there.
    pub fn is_sure_to_win(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict.value() == Value::Win && verdict.complete)
    }

    /// The search's score, brought into line with what is known. `shows_ends` lets a forced end
    /// that the search found stand in for the tables' distance to the next capture.
    fn reported_score(&self, searched: i32, shows_ends: bool) -> i32 {
        let verdict = match self.knowledge {
            Knowledge::Tables(verdict) => verdict,
            Knowledge::Nothing => return searched,
            Knowledge::Book(known) => return known.bound(searched),
        };
        let sign = match verdict.value() {
            Value::Win => 1,
            Value::Loss => -1,
            _ => return 0,
        };
        if shows_ends && sign * searched >= FORCED {
            searched
        } else if verdict.complete {
            sign * (TABLE_WIN - verdict.plies().unwrap_or(UNKNOWN_PLIES) as i32)
        } else {
            sign * UNPROVEN_WIN
        }
    }
}

/// Leaves certain scores alone, so that no bias outweighs a shorter win.
pub fn biased(score: i32, bias: i32) -> i32 {
    if score.abs() >= PROVEN { score } else { score + bias }
}

/// Every move with its exact value, the best first, or none unless tables or book know them all.
pub fn ranking_of(moves: &[RootMove]) -> Vec<(Move, Verdict)> {
    let exact = |root: &RootMove| match root.knowledge {
        Knowledge::Nothing => None,
        Knowledge::Tables(verdict) => Some((root.mv(), verdict)),
        Knowledge::Book(known) => Some((root.mv(), Verdict::new(known.value()?, None))),
    };
    let mut ranking: Vec<_> = moves.iter().map(exact).collect::<Option<_>>().unwrap_or_default();
    ranking.sort_by_key(|&(_, verdict)| Reverse(verdict.preference()));
    ranking
}

/// The lines of moves that are in order. Their scores are in order too.
pub fn lines_of(moves: &[RootMove]) -> Vec<Line> {
    let scores = |shows_ends| {
        moves
            .iter()
            .map(move |root| root.reported_score(biased(root.score, -root.bias), shows_ends))
    };
    let shows_ends = scores(true).is_sorted_by(|better, worse| better >= worse);
    // A weak level may rank a better move lower. It then does not see how good that move is.
    let scores = scores(shows_ends).scan(INFINITE, |ceiling, score| {
        *ceiling = score.min(*ceiling);
        Some(*ceiling)
    });
    let line = |(root, score): (&RootMove, i32)| Line {
        score: Score::from_number(score),
        is_lower_bound: root.is_lower_bound && root.verdict().is_none(),
        verdict: root.verdict(),
        known: root.known(),
        moves: root.line.clone(),
    };
    moves.iter().zip(scores).map(line).collect()
}
