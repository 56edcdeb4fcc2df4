//! What the opening book knows of a position and of its moves.

use morris_core::internal::state_of;
use morris_core::{Move, Position};

use crate::eval::Network;
use crate::{Known, Source, Value};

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
