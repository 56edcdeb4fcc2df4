//! Games.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use morris_core::{Game, Position};

use crate::rules::{MorrisColor, color_from, color_number};
use crate::status::{MorrisStatus, Result, bad_argument, call, give, given, lock};
use crate::text::{MorrisString, MorrisText};

/// A position with its history: undo, the draws, and ends that the board does not show.
pub struct MorrisGame(Mutex<Game>);

impl MorrisGame {
    pub fn new(game: Game) -> Box<Self> {
        Box::new(Self(Mutex::new(game)))
    }
}

pub fn game_of(handle: Option<&MorrisGame>) -> Result<MutexGuard<'_, Game>> {
    lock(&given(handle, "game")?.0)
}

/// Starts a game from the empty board.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_new(
    rules: MorrisText,
    game: Option<&mut MaybeUninit<Box<MorrisGame>>>,
) -> MorrisStatus {
    give(game, || Ok(MorrisGame::new(Game::new(rules.parse("rules")?))))
}

/// Starts a game from position text, such as "WW.W..../BB.B..../........ w 0 0 0 30". The text
/// may also be that of GBGP, Sanmill or MFEN.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_from_position(
    rules: MorrisText,
    position: MorrisText,
    game: Option<&mut MaybeUninit<Box<MorrisGame>>>,
) -> MorrisStatus {
    give(game, || {
        let start = Position::parse_any(position.read("position")?, rules.parse("rules")?);
        Ok(MorrisGame::new(start.map_err(bad_argument)?.into()))
    })
}

/// Reads what morris_game_to_pgn wrote, or the main line of any record.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_from_pgn(
    pgn: MorrisText,
    game: Option<&mut MaybeUninit<Box<MorrisGame>>>,
) -> MorrisStatus {
    give(game, || Ok(MorrisGame::new(pgn.read("pgn")?.parse()?)))
}

/// Writes all of a game as PGN, which every later release reads.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_to_pgn(
    game: Option<&MorrisGame>,
    pgn: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(pgn, || Ok(MorrisString::new(&*game_of(game)?)))
}

/// Makes a game that can go on apart from this one.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_copy(
    game: Option<&MorrisGame>,
    copy: Option<&mut MaybeUninit<Box<MorrisGame>>>,
) -> MorrisStatus {
    give(copy, || Ok(MorrisGame::new(game_of(game)?.clone())))
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_free(game: Option<Box<MorrisGame>>) {
    drop(game);
}

/// Gives the rules in force.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_rules(
    game: Option<&MorrisGame>,
    rules: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(rules, || Ok(MorrisString::new(game_of(game)?.rules())))
}

/// Gives the text of the present position.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_position(
    game: Option<&MorrisGame>,
    position: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(position, || Ok(MorrisString::new(game_of(game)?.position())))
}

/// Draws the board as lines of text.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_diagram(
    game: Option<&MorrisGame>,
    diagram: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(diagram, || Ok(MorrisString::new(game_of(game)?.position().diagram())))
}

/// Tells whose turn it is.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_side_to_move(
    game: Option<&MorrisGame>,
    side: Option<&mut MaybeUninit<MorrisColor>>,
) -> MorrisStatus {
    give(side, || Ok(color_number(Some(game_of(game)?.position().side_to_move()))))
}

/// Tells whose man stands on a point.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_man_at(
    game: Option<&MorrisGame>,
    point: MorrisText,
    owner: Option<&mut MaybeUninit<MorrisColor>>,
) -> MorrisStatus {
    give(owner, || Ok(color_number(game_of(game)?.position().man_at(point.parse("point")?))))
}

/// Counts the men that a side has yet to place.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_in_hand(
    game: Option<&MorrisGame>,
    side: MorrisColor,
    men: Option<&mut MaybeUninit<u32>>,
) -> MorrisStatus {
    give(men, || Ok(game_of(game)?.position().in_hand(color_from(side)?)))
}

/// Tells how a side moves at present: "placing", "moving" or "flying".
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_phase(
    game: Option<&MorrisGame>,
    side: MorrisColor,
    phase: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(phase, || Ok(MorrisString::new(game_of(game)?.position().phase(color_from(side)?))))
}

/// Lists the moves played.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_moves(
    game: Option<&MorrisGame>,
    moves: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(moves, || Ok(MorrisString::list(game_of(game)?.moves())))
}

/// Lists the legal moves. The list is "" once the game has ended.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_legal_moves(
    game: Option<&MorrisGame>,
    moves: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(moves, || Ok(MorrisString::list(game_of(game)?.legal_moves())))
}

/// Tells how the game ended, as in "1-0 two-men" or "1/2-1/2 repetition". It gives NULL while the
/// game goes on.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_outcome(
    game: Option<&MorrisGame>,
    outcome: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(outcome, || Ok(MorrisString::or_null(game_of(game)?.outcome())))
}

/// Gives "1-0", "0-1", "1/2-1/2" or, while the game goes on, "*".
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_result(
    game: Option<&MorrisGame>,
    result: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(result, || Ok(MorrisString::new(game_of(game)?.result())))
}

/// Plays a move.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_play(game: Option<&MorrisGame>, r#move: MorrisText) -> MorrisStatus {
    call(|| Ok(game_of(game)?.play(r#move.parse("move")?)?))
}

/// Takes back the last move, if there is one, and with it the end of the game.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_undo(game: Option<&MorrisGame>) -> MorrisStatus {
    call(|| game_of(game).map(|mut game| _ = game.undo()))
}

/// Ends the game as a loss for the side that gives up.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_resign(
    game: Option<&MorrisGame>,
    loser: MorrisColor,
) -> MorrisStatus {
    call(|| Ok(game_of(game)?.resign(color_from(loser)?)?))
}

/// Ends the game as a loss for the side whose time has run out. You keep the clock.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_lose_on_time(
    game: Option<&MorrisGame>,
    loser: MorrisColor,
) -> MorrisStatus {
    call(|| Ok(game_of(game)?.lose_on_time(color_from(loser)?)?))
}

/// Ends the game as an agreed draw.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_agree_draw(game: Option<&MorrisGame>) -> MorrisStatus {
    call(|| Ok(game_of(game)?.agree_draw()?))
}

/// Takes back a resignation, a loss on time or an agreed draw, but no move.
#[unsafe(no_mangle)]
pub extern "C" fn morris_game_undo_ending(game: Option<&MorrisGame>) -> MorrisStatus {
    call(|| game_of(game).map(|mut game| _ = game.undo_ending()))
}
