//! The likeliest result of each position of a game, from all its scores together.
//!
//! One score is a poor guide, but no move can improve its player's result, and few worsen it. So
//! the results form a hidden Markov chain, and Viterbi's algorithm finds the likeliest. A win that
//! the search sees late is thereby traced back to the move that allowed it.

use morris_core::{Color, Move, Phase};

use super::assessment::Assessment;
use crate::score::PROVEN;
use crate::{Score, Value};

/// The results for White, in the order of the arrays below.
const RESULTS: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];
/// The cost of what cannot be. It is finite, since a game may go on past a draw.
const IMPOSSIBLE: f64 = 1e6;

/// The costs, as negative log-odds, that `benches/src/bin/marks.rs` can fit. Not public API.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct OutlookModel {
    /// The leads at which a win is as likely as a draw.
    pub placing_lead: f64,
    pub moving_lead: f64,
    /// The further lead that adds one to the log-odds of a win.
    pub spread: f64,
    /// The most that one estimate counts for.
    pub most_evidence: f64,
    /// The costs of a move that loses, and of one that only gives up a win.
    pub blunder: f64,
    pub missed_win: f64,
    /// Taken off those for each unit of advantage that the move gives away.
    pub drop_credit: f64,
    /// Added to them if the search chose that very move.
    pub agreed_error: f64,
}

impl OutlookModel {
    /// The costs in use.
    pub const FITTED: Self = Self {
        placing_lead: 110.5,
        moving_lead: 218.4,
        spread: 14.9,
        most_evidence: 8.0,
        blunder: 2.9,
        missed_win: 4.0,
        drop_credit: 5.0,
        agreed_error: 3.0,
    };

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

    /// The cost of each result, by one position alone.
    fn evidence(&self, assessment: &Assessment) -> [f64; 3] {
        if let Some(known) = known_result(assessment) {
            return RESULTS.map(|result| if result == known { 0.0 } else { IMPOSSIBLE });
        }
        let position = &assessment.position;
        let is_placing = position.phase(position.side_to_move()) == Phase::Placing;
        let even_odds = if is_placing { self.placing_lead } else { self.moving_lead };
        let cost_of_win = |side| {
            let lead = f64::from(assessment.score.for_side(side).as_number());
            ((even_odds - lead) / self.spread).clamp(-self.most_evidence, self.most_evidence)
        };
        [cost_of_win(Color::Black), 0.0, cost_of_win(Color::White)]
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

/// White's result, where the rules, the tables or a forced end leave no doubt.
pub(super) fn known_result(assessment: &Assessment) -> Option<Value> {
    let score = assessment.score.for_side(Color::White);
    match assessment.proven_verdict() {
        _ if assessment.ends_drawn => Some(Value::Draw),
        Some(verdict) => Some(for_side(verdict.result(), assessment.position.side_to_move())),
        None => (score.as_number().unsigned_abs() >= PROVEN as u32).then(|| likely_result(score)),
    }
}

/// The result that one score suggests, for the side that it is for.
pub(crate) fn likely_result(score: Score) -> Value {
    match f64::from(score.as_number()) / OutlookModel::FITTED.moving_lead {
        1.0.. => Value::Win,
        ..=-1.0 => Value::Loss,
        _ => Value::Draw,
    }
}

/// Turns White's value into that of `side`, and back.
pub(super) fn for_side(value: Value, side: Color) -> Value {
    if side == Color::White { value } else { -value }
}

/// The index and the cost. A tie goes to the draw.
fn cheapest(costs: [f64; 3]) -> (usize, f64) {
    let index = [0, 2].into_iter().fold(1, |best, i| if costs[i] < costs[best] { i } else { best });
    (index, costs[index])
}
