//! Hints and the explorer.

use std::fmt::Display;
use std::mem::MaybeUninit;

use morris_engine::Control;
use morris_engine::review::Analyst;
use serde::Serialize;

use crate::engine::{MorrisEngine, player_of};
use crate::game::{MorrisGame, game_of};
use crate::search::{GivenLimits, MorrisControl, control_of};
use crate::status::{MorrisStatus, Result, bad_argument, give, offer};
use crate::text::{MorrisString, MorrisText, to_json};

/// Lets an analyst do `work`, whose result counts only if the control was not stopped.
pub fn analyse<T>(
    engine: Option<&MorrisEngine>,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    work: impl FnOnce(&mut Analyst, &Control) -> T,
) -> Result<T> {
    let given = GivenLimits::read(limits)?;
    if given.moves.as_ref().is_some_and(|moves| !moves.is_empty()) {
        return Err(bad_argument("limits: only a search can be limited to some moves"));
    }
    let (limits, control) = (given.into_limits()?, control_of(control));
    let found = work(&mut Analyst::new(&mut player_of(engine)?.engine, limits), &control);
    if control.is_stopped() {
        return Err(MorrisStatus::Stopped.because("stopped before the end"));
    }
    Ok(found)
}

/// The JSON of a finding, after its English has gone to `text`.
pub fn json_and_text(
    found: Option<impl Serialize + Display>,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisString {
    offer(text, || MorrisString::or_null(found.as_ref()));
    MorrisString::or_null(found.map(to_json))
}

/// Finds a good move at full strength. `json` gets best_move, reasons (names such as
/// "blocks-mill") and outlook, with its result and source. `text` gets the same in English. Both
/// get NULL once the game is over.
///
/// Here and in the calls below, `limits` are those of morris_engine_search, except that `moves` is
/// refused. `limits`, `control` and `text` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_hint(
    engine: Option<&MorrisEngine>,
    game: Option<&MorrisGame>,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    json: Option<&mut MaybeUninit<MorrisString>>,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || {
        let game = game_of(game)?.clone();
        let hint = analyse(engine, limits, control, |it, control| it.hint(&game, control))?;
        Ok(json_and_text(hint, text))
    })
}

/// Lists the moves of the game's position, the best first, with what the tables or the opening book
/// know. `json` gets moves, each with move, same (its mirror images), value, replies and
/// losing_replies. `text` gets a table in English. `limits`, `control` and `text` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_explore(
    engine: Option<&MorrisEngine>,
    game: Option<&MorrisGame>,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    json: Option<&mut MaybeUninit<MorrisString>>,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || {
        let game = game_of(game)?.clone();
        let found = analyse(engine, limits, control, |it, control| it.explore(&game, control))?;
        Ok(json_and_text(found, text))
    })
}
