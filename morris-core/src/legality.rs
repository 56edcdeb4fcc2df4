//! Judges one move and names the rule it breaks. It shares no loop with the generator, so each
//! tests the other.

use crate::internal::movegen;
use crate::{Move, Outcome, Point, Points, Position};

/// The rule that a move, or a step of a [`Turn`](crate::Turn), breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over ({0})")]
    GameOver(Outcome),
    /// A placement with an empty hand.
    #[error("there is no man left to place")]
    EmptyHand,
    /// A slide while men are still in hand.
    #[error("all men must be placed before one moves")]
    MustPlace,
    /// The origin holds no man of the mover.
    #[error("{0} holds no man of the side to move")]
    NotOwnMan(Point),
    /// The man picked up has nowhere to go.
    #[error("the man on {0} is blocked")]
    ManBlocked(Point),
    /// The destination holds a man.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// No line joins the origin to the destination, and the side does not fly.
    #[error("{0} is not next to {1}")]
    NotAdjacent(Point, Point),
    /// The move closes a mill but names too few men to take.
    #[error("{0} closes a mill, so a man must be taken")]
    MustCapture(Point),
    /// The move closes two mills but names one man, under rules that take two.
    #[error("{0} closes two mills, so a second man must be taken")]
    MustCaptureTwo(Point),
    /// A capture with no mill closed.
    #[error("{0} closes no mill, so nothing may be taken")]
    NoMill(Point),
    /// A second capture where only one is due.
    #[error("only one man may be taken")]
    OnlyOneCapture,
    /// The point to clear holds no man of the opponent.
    #[error("{0} holds no man of the opponent")]
    NotOpponentMan(Point),
    /// The man to take is safe in a mill.
    #[error("{0} is in a mill")]
    InMill(Point),
    /// A step of a turn that does not follow from the one before.
    #[error("that step does not come next in this turn")]
    OutOfOrder,
    /// The man goes straight back to the mill that he left for another, under rules that bar it.
    #[error(
        "the man on {0} has just left a mill to close another, and may not return to {1} at once"
    )]
    MillReturn(Point, Point),
}

pub(crate) fn check(position: &Position, mv: Move) -> Result<(), IllegalMove> {
    check_path(position, mv.origin(), mv.destination())?;
    let mut so_far = mv.without_captures();
    for victim in mv.captures_in_order() {
        check_capture(position, so_far, victim)?;
        so_far = so_far.also_taking(victim);
    }
    match (next_victims(position, mv).is_empty(), mv.is_capture()) {
        (true, _) => Ok(()),
        (false, false) => Err(IllegalMove::MustCapture(mv.destination())),
        (false, true) => Err(IllegalMove::MustCaptureTwo(mv.destination())),
    }
}

pub(crate) fn check_origin(position: &Position, origin: Option<Point>) -> Result<(), IllegalMove> {
    if let Some(outcome) = position.outcome() {
        return Err(IllegalMove::GameOver(outcome));
    }
    match origin {
        None if position.state.our_hand() == 0 => Err(IllegalMove::EmptyHand),
        Some(_) if !movegen::may_move(position.state, &position.rules) => {
            Err(IllegalMove::MustPlace)
        }
        Some(origin) if !Points(position.state.us()).contains(origin) => {
            Err(IllegalMove::NotOwnMan(origin))
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_path(
    position: &Position,
    origin: Option<Point>,
    destination: Point,
) -> Result<(), IllegalMove> {
    check_origin(position, origin)?;
    if !position.empty_points().contains(destination) {
        return Err(IllegalMove::Occupied(destination));
    }
    match origin {
        Some(origin) if barred_destination(position, origin).contains(destination) => {
            Err(IllegalMove::MillReturn(origin, destination))
        }
        Some(origin) if !reach(position, origin).contains(destination) => {
            Err(IllegalMove::NotAdjacent(origin, destination))
        }
        _ => Ok(()),
    }
}

/// Judges taking `victim` after the part of a move made so far.
pub(crate) fn check_capture(
    position: &Position,
    so_far: Move,
    victim: Point,
) -> Result<(), IllegalMove> {
    match captures_earned(position, so_far) {
        0 => Err(IllegalMove::NoMill(so_far.destination())),
        earned if earned <= so_far.captures().len() => Err(IllegalMove::OnlyOneCapture),
        _ if !(Points(position.state.them()) - so_far.captures()).contains(victim) => {
            Err(IllegalMove::NotOpponentMan(victim))
        }
        _ if !next_victims(position, so_far).contains(victim) => Err(IllegalMove::InMill(victim)),
        _ => Ok(()),
    }
}

/// The empty points that the mover's man on `origin` can reach.
pub(crate) fn reach(position: &Position, origin: Point) -> Points {
    let open = position.empty_points() - barred_destination(position, origin);
    if movegen::flies(position.state, &position.rules) {
        open
    } else {
        open & position.rules.board().neighbours(origin)
    }
}

/// The point, if any, to which the mover's man on `origin` may not return.
pub(crate) fn barred_destination(position: &Position, origin: Point) -> Points {
    let barred = position.barred.barred_move().filter(|mv| mv.origin() == Some(origin));
    barred.map(|mv| mv.destination().into()).unwrap_or_default()
}

/// The men that may be taken next. None means that the move is complete.
pub(crate) fn next_victims(position: &Position, so_far: Move) -> Points {
    if captures_earned(position, so_far) <= so_far.captures().len() {
        return Points::default();
    }
    Points(movegen::takeable(position.state.them() & !so_far.capture_bits(), &position.rules))
}

pub(crate) fn captures_earned(position: &Position, mv: Move) -> usize {
    let most = if position.rules.double_capture() { 2 } else { 1 };
    position.mills_closed_by(mv).take(most).count()
}
