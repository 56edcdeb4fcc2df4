//! Moves made tap by tap.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use morris_core::Turn;

use crate::game::{MorrisGame, game_of};
use crate::rules::{MorrisColor, color_number};
use crate::status::{MorrisStatus, Result, call, give, given, lock};
use crate::text::{MorrisString, MorrisText};

/// A move in the making. It says what may be tapped next, so that a board needs to know no rule.
pub struct MorrisTurn(Mutex<Turn>);

impl MorrisTurn {
    pub fn new(turn: Turn) -> Box<Self> {
        Box::new(Self(Mutex::new(turn)))
    }
}

pub fn turn_of(handle: Option<&MorrisTurn>) -> Result<MutexGuard<'_, Turn>> {
    lock(&given(handle, "turn")?.0)
}

/// Starts to build the next move of a game that has not ended.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_new(
    game: Option<&MorrisGame>,
    turn: Option<&mut MaybeUninit<Box<MorrisTurn>>>,
) -> MorrisStatus {
    give(turn, || Ok(MorrisTurn::new(game_of(game)?.turn()?)))
}

/// Reads what morris_turn_to_json wrote.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_from_json(
    json: MorrisText,
    turn: Option<&mut MaybeUninit<Box<MorrisTurn>>>,
) -> MorrisStatus {
    give(turn, || Ok(MorrisTurn::new(json.parse_json("json")?)))
}

/// Writes the position, and the steps made so far.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_to_json(
    turn: Option<&MorrisTurn>,
    json: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || Ok(MorrisString::json(&*turn_of(turn)?)))
}

/// Frees a turn.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_free(turn: Option<Box<MorrisTurn>>) {
    drop(turn);
}

/// Does what a tap on a point means: it lifts a man, drops one or takes one. A second tap on the
/// man in motion takes the turn back. It gives NULL until the move is whole, and then the move for
/// morris_game_play.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_tap(
    turn: Option<&MorrisTurn>,
    point: MorrisText,
    r#move: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(r#move, || Ok(MorrisString::or_null(turn_of(turn)?.tap(point.parse("point")?)?)))
}

/// Takes back everything done in this turn.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_take_back(turn: Option<&MorrisTurn>) -> MorrisStatus {
    call(|| turn_of(turn).map(|mut turn| turn.take_back()))
}

/// Tells what comes next: "start", "drop", "take" or "done".
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_step(
    turn: Option<&MorrisTurn>,
    step: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(step, || Ok(MorrisString::new(turn_of(turn)?.step())))
}

/// Lists the men that may be lifted now.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_liftable(
    turn: Option<&MorrisTurn>,
    points: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(points, || Ok(MorrisString::list(turn_of(turn)?.liftable())))
}

/// Lists the points on which a man may be dropped now.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_destinations(
    turn: Option<&MorrisTurn>,
    points: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(points, || Ok(MorrisString::list(turn_of(turn)?.destinations())))
}

/// Lists the men that may be taken now.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_takeable(
    turn: Option<&MorrisTurn>,
    points: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(points, || Ok(MorrisString::list(turn_of(turn)?.takeable())))
}

/// Gives the point that a man was lifted from, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_lifted(
    turn: Option<&MorrisTurn>,
    point: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(point, || Ok(MorrisString::or_null(turn_of(turn)?.lifted())))
}

/// Gives the mills that the dropped man has closed, as a JSON array of arrays.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_closed_mills(
    turn: Option<&MorrisTurn>,
    json: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || Ok(MorrisString::json(Vec::from_iter(turn_of(turn)?.closed_mills()))))
}

/// Tells whose man to draw on a point in the middle of the turn.
#[unsafe(no_mangle)]
pub extern "C" fn morris_turn_man_at(
    turn: Option<&MorrisTurn>,
    point: MorrisText,
    owner: Option<&mut MaybeUninit<MorrisColor>>,
) -> MorrisStatus {
    give(owner, || Ok(color_number(turn_of(turn)?.man_at(point.parse("point")?))))
}
