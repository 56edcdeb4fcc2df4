//! What the opening book knows of a position and of its moves.

use morris_core::internal::state_of;
use morris_core::{Move, Position, Rules};

use crate::eval::Network;
use crate::eval::network::scoring::WON;
use crate::{Known, Score, Source, Value};

/// So high that a review takes it for a win, though it proves none.
const LIKELY_WIN: i32 = 2 * WON;

/// The mover's result. At its last ply the book tells only whether he wins.
pub fn book_value(network: &Network, position: &Position) -> Option<Known> {
    let state = state_of(position);
    let (at_least, at_most) = if network.book_wins(state)? {
        (Value::Win, Value::Win)
    } else {
        match network.book_loses(state) {
            Some(true) => (Value::Loss, Value::Loss),
            Some(false) => (Value::Draw, Value::Draw),
            None => (Value::Loss, Value::Draw),
        }
    };
    Some(if network.book_counts_draw_limits() {
        Known::between(at_least, at_most, Source::Book)
    } else {
        Known::between(at_least.min(Value::Draw), at_most.max(Value::Draw), Source::Book)
    })
}

/// Each legal move with the mover's result, if the book knows something of them all.
pub fn book_moves(network: &Network, position: &Position) -> Option<Vec<(Move, Known)>> {
    let best = book_value(network, position)?.at_most();
    let value = |mv| {
        let known = -book_value(network, &position.after_unchecked(mv))?;
        Some((mv, Known::between(known.at_least(), known.at_most().min(best), Source::Book)))
    };
    position.legal_moves().into_iter().map(value).collect()
}

/// `score`, moved to a win or loss of the book that is not certain only for the draw limit. The
/// usual limit seldom spoils one, but a shorter one may.
pub fn likely_score(network: &Network, position: &Position, score: Score) -> Score {
    let (rules, state) = (position.rules(), state_of(position));
    let is_short = |limit| Some(limit) < Rules::default().draw_limit();
    let has_short_limit =
        rules.draw_limit().into_iter().chain(rules.endgame_draw_limit()).any(is_short);
    match score {
        _ if network.book_counts_draw_limits() || has_short_limit => score,
        Score::Estimate(lead) if network.book_wins(state) == Some(true) => {
            Score::Estimate(lead.max(LIKELY_WIN))
        }
        Score::Estimate(lead) if network.book_loses(state) == Some(true) => {
            Score::Estimate(lead.min(-LIKELY_WIN))
        }
        _ => score,
    }
}
