//! Ending drills.

use std::mem::MaybeUninit;

use morris_engine::drills::{self, Drill};

use crate::analysis::{analyse, json_and_text};
use crate::engine::MorrisEngine;
use crate::game::{MorrisGame, game_of};
use crate::search::MorrisControl;
use crate::status::{MorrisStatus, give, offer};
use crate::text::{MorrisString, MorrisText};

/// Gives one of the drills that come with the library, or NULL after the last. A drill is an ending
/// to win or to hold, as one line of text. A later release may bring others, so store the text and
/// not the index.
#[unsafe(no_mangle)]
pub extern "C" fn morris_drill_shipped(
    index: usize,
    drill: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(drill, || Ok(MorrisString::or_null(drills::shipped().get(index))))
}

/// Makes a new game at the start of a drill. `task` gets the goal in English, and may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_drill_start(
    drill: MorrisText,
    game: Option<&mut MaybeUninit<Box<MorrisGame>>>,
    task: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(game, || {
        let drill: Drill = drill.parse("drill")?;
        offer(task, || MorrisString::new(drill.task()));
        Ok(MorrisGame::new((*drill.position()).into()))
    })
}

/// Judges the move that the player has just made in a drill's game. `json` gets the status
/// ("playing", "passed" or "failed") and any reply for you to play, and `text` a sentence. Both get
/// NULL for another game, or if the player is to move. `limits`, `control` and `text` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_answer_drill(
    engine: Option<&MorrisEngine>,
    drill: MorrisText,
    game: Option<&MorrisGame>,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    json: Option<&mut MaybeUninit<MorrisString>>,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || {
        let (drill, game) = (drill.parse("drill")?, game_of(game)?.clone());
        analyse(engine, limits, control, |it, control| it.answer_drill(&drill, &game, control))
            .map(|answer| json_and_text(answer, text))
    })
}
