//! Searches, their limits, and stopping them.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::time::Duration;

use morris_core::Move;
use morris_engine::internal::given_limits;
use morris_engine::{Clock, Control, Limits};
use serde::Deserialize;

use crate::engine::{MorrisEngine, player_of};
use crate::game::{MorrisGame, game_of};
use crate::status::{MorrisStatus, Result, bad_argument, call, give, given, offer};
use crate::text::{MorrisString, MorrisText, to_json};

/// Stops long work from another thread, or from a callback. Make a new one for each call.
pub struct MorrisControl(Control);

pub fn control_of(handle: Option<&MorrisControl>) -> Control {
    handle.map(|control| control.0.clone()).unwrap_or_default()
}

/// Makes a control that has not been stopped.
#[unsafe(no_mangle)]
pub extern "C" fn morris_control_new(
    control: Option<&mut MaybeUninit<Box<MorrisControl>>>,
) -> MorrisStatus {
    give(control, || Ok(Box::new(MorrisControl(Control::new()))))
}

/// Makes the call that has this control return soon. That call need not have begun yet.
#[unsafe(no_mangle)]
pub extern "C" fn morris_control_stop(control: Option<&MorrisControl>) -> MorrisStatus {
    call(|| given(control, "control").map(|control| control.0.stop()))
}

/// Frees a control.
#[unsafe(no_mangle)]
pub extern "C" fn morris_control_free(control: Option<Box<MorrisControl>>) {
    drop(control);
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct GivenLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    milliseconds: Option<f64>,
    clock_milliseconds: Option<f64>,
    increment_milliseconds: Option<f64>,
    lines: Option<usize>,
    pub moves: Option<Vec<Move>>,
}

fn duration(milliseconds: Option<f64>) -> Result<Option<Duration>> {
    let convert = |time: f64| {
        Duration::try_from_secs_f64(time / 1000.0)
            .map_err(|_| bad_argument(format_args!("limits: {time} milliseconds is out of range")))
    };
    milliseconds.map(convert).transpose()
}

impl GivenLimits {
    pub fn read(json: MorrisText) -> Result<Self> {
        match json.optional("limits")? {
            Some(_) => json.parse_json("limits"),
            None => Ok(Self::default()),
        }
    }

    pub fn into_limits(self) -> Result<Limits> {
        let mut limits = given_limits(self.depth, self.nodes, duration(self.milliseconds)?);
        if let Some(left) = duration(self.clock_milliseconds)? {
            let increment = duration(self.increment_milliseconds)?.unwrap_or_default();
            limits = limits.with_clock(Clock::new(left).with_increment(increment));
        }
        let lines = self.lines.unwrap_or_default().max(1);
        Ok(limits.with_lines(lines).with_root_moves(self.moves.unwrap_or_default()))
    }
}

/// Is told what a search has found so far, as JSON.
pub type MorrisOnReport = Option<extern "C" fn(user_data: *mut c_void, report: MorrisText)>;

/// Searches the game's present position, and gives the best move. That is NULL if the game has
/// ended, unless it was by repetition or by the draw limit. A search that is stopped succeeds, with
/// the best move so far.
///
/// `limits` is a JSON object such as {"milliseconds": 500}. The first limit reached ends the search.
///   depth, nodes, milliseconds   the most that this search may take
///   clock_milliseconds           the mover's time left, from which the engine takes a share
///   increment_milliseconds       what that clock gains with each move
///   lines                        how many of the best moves to report
///   moves                        an array of the only moves to choose from
/// Times may have fractions, and a field that is null counts as left out.
/// `limits` may be NULL if there is a control, or if a strength or a weak level is set.
///
/// `control`, `progress`, `user_data` and `report` may be NULL. `progress` is called after each
/// depth. `report` gets JSON with best_move, score, lines, depth, nodes and nanoseconds. The score
/// is text for the side to move, such as "+0.35" or "+M5".
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_search(
    engine: Option<&MorrisEngine>,
    game: Option<&MorrisGame>,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    progress: MorrisOnReport,
    user_data: *mut c_void,
    best_move: Option<&mut MaybeUninit<MorrisString>>,
    report: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(best_move, || {
        let (game, given) = (game_of(game)?.clone(), GivenLimits::read(limits)?);
        for &mv in given.moves.iter().flatten() {
            game.position().after(mv)?;
        }
        let (limits, mut player) = (given.into_limits()?, player_of(engine)?);
        if !(limits.is_bounded() || control.is_some() || player.is_weakened()) {
            return Err(bad_argument("the search would not end: give a limit or a control"));
        }
        let found = player.engine.search_with(&game, &limits, &control_of(control), |so_far| {
            if let Some(progress) = progress {
                MorrisText::lend(to_json(so_far), |json| progress(user_data, json));
            }
        });
        offer(report, || MorrisString::json(&found));
        Ok(MorrisString::or_null(found.best_move()))
    })
}
