//! The one place that turns a score into a likely win, draw or loss. The numbers that depend on
//! the network are in `fitted.rs`.
//!
//! One score is a poor guide, but no move can improve its player's result, and few worsen it. So
//! the results of a game form a hidden Markov chain, and Viterbi's algorithm finds the likeliest. A
//! win that the search sees late is thereby traced back to the move that allowed it.

use morris_core::{Color, Move, Phase, Position};

use super::assessment::Assessment;
use crate::{Known, Score, Source, Value};

/// The results, in the order of the arrays below.
const RESULTS: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];
/// The cost of what cannot be. It is finite, since a game may go on past a draw.
const IMPOSSIBLE: f64 = 1e6;
/// The log-odds beyond which a score says no more.
const MOST_LOG_ODDS: f64 = 20.0;

/// The hand-written evaluation counts men, and serves too many rules to be fitted. So it takes a
/// lead of two and a half to suggest a win.
const HANDWRITTEN: WinCurve =
    WinCurve { even_lead: 250.0, lead_per_man: 0.0, spread: 45.0, spread_per_man: 0.0 };

/// The lead from which a side is called better in a drawn game.
pub const BETTER: u32 = 50;
/// The advantage, on its scale from -1 to 1, that a move in a drawn game must give away to be
/// called inaccurate.
pub const INACCURACY: f64 = 0.25;
/// A change of advantage across a move, beyond which the earlier position gets a second look.
pub const SURPRISE: f64 = 0.2;

/// A known or likely result for the side to move: a win, a draw or a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outlook {
    result: Value,
    percent: u8,
    source: Option<Source>,
}

impl Outlook {
    pub(crate) fn certain(result: Value, source: Source) -> Self {
        Self { result, percent: 100, source: Some(source) }
    }

    pub(crate) fn for_opponent(self) -> Self {
        Self { result: -self.result, ..self }
    }

    /// For a stored hint that gives no confidence.
    #[cfg(feature = "serde")]
    pub(super) fn guessed(result: Value) -> Self {
        Self { result, percent: 0, source: None }
    }

    /// The result with best play on both sides.
    pub fn result(self) -> Value {
        self.result
    }

    /// The chance that this is the true result. It is 1 only if there is a [`source`](Self::source).
    /// It is 0 in a hint that was stored by a release which gave no such chance.
    pub fn confidence(self) -> f64 {
        f64::from(self.percent) / 100.0
    }

    /// What makes the result certain. There is none for an estimate.
    pub fn source(self) -> Option<Source> {
        self.source
    }
}

/// What a search says of a position, for the side to move.
#[derive(Clone, Copy)]
pub struct Reading {
    pub position: Position,
    pub score: Score,
    pub known: Option<Known>,
    /// The score is not on the scale of the networks.
    pub is_handwritten: bool,
}

/// The chances of a loss, a draw and a win.
#[derive(Clone, Copy)]
pub struct Chances([f64; 3]);

impl Chances {
    pub fn for_opponent(self) -> Self {
        let Self([loss, draw, win]) = self;
        Self([win, draw, loss])
    }

    pub fn likeliest(self) -> Value {
        RESULTS[cheapest(self.0.map(|chance| -chance)).0]
    }

    fn sum(self, counts: impl Fn(Value) -> bool) -> f64 {
        RESULTS
            .into_iter()
            .zip(self.0)
            .filter(|&(result, _)| counts(result))
            .map(|(_, it)| it)
            .sum()
    }
}

/// How the log-odds of a side's win against a draw follow from its lead. Not public API.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinCurve {
    /// The lead at which a win is as likely as a draw, while the opponent has all his men.
    pub even_lead: f64,
    /// Added to that for each man that he has lost, since the network scores such wins higher.
    pub lead_per_man: f64,
    /// The further lead that adds one to the log-odds.
    pub spread: f64,
    /// Added to that for each man that he has lost.
    pub spread_per_man: f64,
}

/// The numbers that depend on the network. Costs are negative log-odds. Not public API.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct OutlookModel {
    pub placing: WinCurve,
    pub moving: WinCurve,
    /// Where either side flies.
    pub flying: WinCurve,
    /// In a game, the most that one position's estimate counts for.
    pub most_evidence: f64,
    /// The costs of a move that loses, and of one that only gives up a win.
    pub blunder: f64,
    pub missed_win: f64,
    /// Taken off those for each unit of advantage that the move gives away.
    pub drop_credit: f64,
    /// Added to them if the search chose that very move.
    pub agreed_error: f64,
    /// With a greater chance of being wrong, a position is searched again. Practice allows half.
    pub doubt: f64,
}

impl OutlookModel {
    /// The numbers in use.
    pub const FITTED: Self = super::fitted::FITTED;

    pub(crate) fn chances(&self, reading: Reading) -> Chances {
        let Reading { position, score, known, is_handwritten } = reading;
        let mover = position.side_to_move();
        let curve = if is_handwritten {
            HANDWRITTEN
        } else if position.phase(mover) == Phase::Placing {
            self.placing
        } else if [mover, !mover].map(|side| position.phase(side)).contains(&Phase::Flying) {
            self.flying
        } else {
            self.moving
        };
        let odds_of_win = |lead: i32, loser: Color| {
            let men = position.men(loser).len() as u32 + position.in_hand(loser);
            let lost = f64::from(position.rules().men() - men);
            let log_odds = (f64::from(lead) - curve.even_lead - curve.lead_per_man * lost)
                / (curve.spread + curve.spread_per_man * lost);
            log_odds.clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS).exp()
        };
        let mut odds =
            [odds_of_win((-score).as_number(), mover), 1.0, odds_of_win(score.as_number(), !mover)];
        for (odds, result) in odds.iter_mut().zip(RESULTS) {
            if known.is_some_and(|known| result < known.at_least() || result > known.at_most()) {
                *odds = 0.0;
            }
        }
        let total: f64 = odds.iter().sum();
        Chances(odds.map(|odds| odds / total))
    }

    pub(crate) fn outlook(&self, reading: Reading) -> Outlook {
        if let Some(known) = reading.known
            && let Some(result) = known.value()
        {
            return Outlook::certain(result, known.source());
        }
        let chances = self.chances(reading);
        let result = chances.likeliest();
        let percent = (100.0 * chances.sum(|it| it == result)).round().min(99.0) as u8;
        Outlook { result, percent, source: None }
    }

    /// Whether the result is too uncertain to leave it at that.
    pub(crate) fn is_in_doubt(&self, reading: Reading) -> bool {
        self.outlook(reading).confidence() < 1.0 - self.doubt
    }

    /// Whether it is clear enough that a move reaches `goal`, or that it does not.
    pub(crate) fn is_sure_whether(&self, chances: Chances, goal: Value) -> bool {
        let reaches = chances.sum(|result| result >= goal);
        // Stricter than for a mark, since one misjudged position spoils many answers at once.
        reaches.min(1.0 - reaches) <= self.doubt / 2.0
    }

    /// The chance that the mover's result is this one.
    pub fn chance_of(&self, assessment: &Assessment, result: Value) -> f64 {
        self.chances(assessment.reading()).sum(|it| it == result)
    }

    /// White's result in each position. `played` holds the moves between them.
    pub(super) fn results(&self, positions: &[Assessment], played: &[Move]) -> Vec<Value> {
        let Some(first) = positions.first() else { return Vec::new() };
        let mut costs = self.evidence(first);
        let mut origins = Vec::new();
        for (pair, &mv) in positions.windows(2).zip(played) {
            let evidence = self.evidence(&pair[1]);
            let arrivals = RESULTS.map(|to| {
                let step = |from: usize| self.transition(&pair[0], mv, &pair[1], RESULTS[from], to);
                cheapest(std::array::from_fn(|from| costs[from] + step(from)))
            });
            costs = std::array::from_fn(|to| arrivals[to].1 + evidence[to]);
            origins.push(arrivals.map(|(from, _)| from));
        }
        let mut path = vec![cheapest(costs).0];
        for origin in origins.iter().rev() {
            path.push(origin[path[path.len() - 1]]);
        }
        path.into_iter().rev().map(|index| RESULTS[index]).collect()
    }

    /// The cost of each result for White, by one position alone.
    fn evidence(&self, assessment: &Assessment) -> [f64; 3] {
        let chances = self.chances(assessment.reading());
        let is_white = assessment.position.side_to_move() == Color::White;
        let Chances(for_white) = if is_white { chances } else { chances.for_opponent() };
        for_white.map(|chance| {
            if chance > 0.0 { (-chance.ln()).min(self.most_evidence) } else { IMPOSSIBLE }
        })
    }

    fn transition(
        &self,
        before: &Assessment,
        played: Move,
        after: &Assessment,
        from: Value,
        to: Value,
    ) -> f64 {
        let mover = before.position.side_to_move();
        if from == to {
            return 0.0;
        }
        if for_side(to, mover) > for_side(from, mover) {
            return IMPOSSIBLE;
        }
        let is_agreed = before.lines.first().is_some_and(|best| best.first_move() == played);
        let credit = -self.drop_credit * before.score.gain(after.score, mover);
        let error = if to == Value::Draw { self.missed_win } else { self.blunder };
        (error - credit).max(0.0) + if is_agreed { self.agreed_error } else { 0.0 }
    }
}

/// Turns White's value into that of `side`, and back.
pub(super) fn for_side(value: Value, side: Color) -> Value {
    if side == Color::White { value } else { -value }
}

/// The index and the cost. A tie goes to the draw.
fn cheapest(costs: [f64; 3]) -> (usize, f64) {
    let mut best = 1;
    for index in [0, 2] {
        if costs[index] < costs[best] {
            best = index;
        }
    }
    (best, costs[best])
}
