//! The simple things that a move does, as players name them.

use morris_core::internal::{State, bits, movegen, spokes, state_of};
use morris_core::{Color, Move, Phase, Position, Rules};

use super::reason::HintReason;
use crate::Value;

/// A mill within so many plies of a line counts as its aim.
const PLAN_PLIES: usize = 7;
/// The lines that meet at a crossing.
const CROSSING: usize = 4;

/// What the move does at once, if that is simple.
pub(crate) fn tactic(position: &Position, mv: Move) -> Option<HintReason> {
    let winner = position.after_unchecked(mv).outcome().and_then(|outcome| outcome.winner());
    let threats = threats_made(position, mv);
    Some(if winner == Some(position.side_to_move()) {
        HintReason::WinsTheGame
    } else if mv.is_capture() {
        HintReason::ClosesMill
    } else if blocks_mill(position, mv) {
        HintReason::BlocksMill
    } else if threats > 1 {
        HintReason::DoubleThreat
    } else if threats == 0 {
        return None;
    } else if opens_mill(position, mv) {
        HintReason::OpensMill
    } else {
        HintReason::ThreatensMill
    })
}

/// What the quiet first move of `line` is good for, where the mover expects `result`.
pub(crate) fn plan(position: &Position, line: &[Move], result: Value) -> HintReason {
    let (mv, rules, mover) = (line[0], position.rules(), position.side_to_move());
    let after = position.after_unchecked(mv);
    let first_capture = line.iter().take(PLAN_PLIES).position(|mv| mv.is_capture());
    let room_gained = room(&after, mover) - room(position, mover);
    let room_taken = room(position, !mover) - room(&after, !mover);
    let is_crossing = rules.board().neighbours(mv.destination()).len() >= CROSSING;
    if has_double_threat(state_of(position).passed(), &rules)
        && !has_double_threat(state_of(&after), &rules)
    {
        HintReason::StopsDoubleThreat
    } else if first_capture.is_some_and(|ply| ply % 2 == 0) {
        HintReason::PreparesMill
    } else if is_crossing && position.phase(mover) != Phase::Flying {
        HintReason::TakesCrossing
    } else if room_taken > 0 && room_taken >= room_gained {
        HintReason::HemsIn
    } else if room_gained > 0 {
        HintReason::GainsRoom
    } else if result == Value::Loss {
        HintReason::Resists
    } else {
        HintReason::Waits
    }
}

/// The slides that the men of `side` have. Men that fly need none.
fn room(position: &Position, side: Color) -> i32 {
    if position.phase(side) == Phase::Flying {
        return 0;
    }
    let state = seen_by(position, side);
    let free = |man: u32| bits::neighbours(1 << man, spokes(&position.rules())) & state.empty();
    bits::indices(state.us()).map(|man| free(man).count_ones() as i32).sum()
}

/// Whether the mover has a quiet move that threatens mills on two points.
fn has_double_threat(state: State, rules: &Rules) -> bool {
    let mut found = false;
    movegen::for_each_quiet_move(state, rules, |mv| {
        found |= movegen::closing_points(state.after(mv).passed(), rules).count_ones() > 1;
    });
    found
}

/// The men and hands, as if `side` were to move.
fn seen_by(position: &Position, side: Color) -> State {
    let state = state_of(position);
    if side == position.side_to_move() { state } else { state.passed() }
}

/// The points, as bits, on which `side` could close a mill if it were to move.
fn threats(position: &Position, side: Color) -> u32 {
    movegen::closing_points(seen_by(position, side), &position.rules())
}

/// After the move, the opponent has fewer points to close a mill on.
fn blocks_mill(position: &Position, mv: Move) -> bool {
    let opponent = !position.side_to_move();
    let (before, after) =
        (threats(position, opponent), threats(&position.after_unchecked(mv), opponent));
    after.count_ones() < before.count_ones()
}

/// The points on which the mover threatens a mill after the move, or 0 if none of them is new.
pub(crate) fn threats_made(position: &Position, mv: Move) -> u32 {
    let mover = position.side_to_move();
    let (before, after) = (threats(position, mover), threats(&position.after_unchecked(mv), mover));
    if after & !before == 0 { 0 } else { after.count_ones() }
}

/// The man leaves a mill.
pub(crate) fn opens_mill(position: &Position, mv: Move) -> bool {
    mv.origin()
        .is_some_and(|origin| position.men_in_mills(position.side_to_move()).contains(origin))
}

/// The two moves differ at most in the men that they take.
pub(crate) fn is_same_step(one: Move, other: Move) -> bool {
    (one.origin(), one.destination()) == (other.origin(), other.destination())
}
