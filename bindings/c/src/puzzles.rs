//! Puzzles, and attempts at them.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use morris_engine::internal::Words;
use morris_engine::puzzles::{self, Attempt, Feedback};

use crate::analysis::analyse;
use crate::engine::MorrisEngine;
use crate::game::{MorrisGame, game_of};
use crate::review::{MorrisReview, review_of};
use crate::search::MorrisControl;
use crate::status::{MorrisStatus, Result, give, given, lock, offer};
use crate::text::{MorrisString, MorrisText};

/// Gives one of the few hundred puzzles that come with the library, or NULL after the last. Index 0
/// is the easiest. A puzzle is one line of text, which holds all its answers. A later release may
/// bring others, so store the text and not the index.
#[unsafe(no_mangle)]
pub extern "C" fn morris_puzzle_shipped(
    index: usize,
    puzzle: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(puzzle, || Ok(MorrisString::or_null(puzzles::shipped().get(index))))
}

/// Makes a puzzle of a move that the review of this game calls a mistake or a blunder. It gives NULL
/// for any other move, and where the engine is not sure of every answer. `limits` and `control`
/// may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_practice(
    engine: Option<&MorrisEngine>,
    review: Option<&MorrisReview>,
    game: Option<&MorrisGame>,
    ply: usize,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    puzzle: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(puzzle, || {
        let (review, game) = (review_of(review)?, game_of(game)?.clone());
        analyse(engine, limits, control, |it, control| it.practice(review, &game, ply, control))
            .map(MorrisString::or_null)
    })
}

/// A puzzle being solved. It needs no engine.
pub struct MorrisAttempt(Mutex<Attempt>);

impl MorrisAttempt {
    pub fn new(attempt: Attempt) -> Box<Self> {
        Box::new(Self(Mutex::new(attempt)))
    }
}

pub fn attempt_of(handle: Option<&MorrisAttempt>) -> Result<MutexGuard<'_, Attempt>> {
    lock(&given(handle, "attempt")?.0)
}

/// Starts to solve a puzzle.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_new(
    puzzle: MorrisText,
    attempt: Option<&mut MaybeUninit<Box<MorrisAttempt>>>,
) -> MorrisStatus {
    give(attempt, || Ok(MorrisAttempt::new(Attempt::new(puzzle.parse("puzzle")?))))
}

/// Reads what morris_attempt_to_json wrote.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_from_json(
    json: MorrisText,
    attempt: Option<&mut MaybeUninit<Box<MorrisAttempt>>>,
) -> MorrisStatus {
    give(attempt, || Ok(MorrisAttempt::new(json.parse_json("json")?)))
}

/// Writes the puzzle, and the moves so far.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_to_json(
    attempt: Option<&MorrisAttempt>,
    json: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || Ok(MorrisString::json(&*attempt_of(attempt)?)))
}

/// Frees an attempt.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_free(attempt: Option<Box<MorrisAttempt>>) {
    drop(attempt);
}

/// Gives the goal in English, as in "White to play and win".
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_task(
    attempt: Option<&MorrisAttempt>,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(text, || Ok(MorrisString::new(attempt_of(attempt)?.puzzle().task())))
}

/// Makes a new game of the right moves so far and the defence, to draw and to take a turn from.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_game(
    attempt: Option<&MorrisAttempt>,
    game: Option<&mut MaybeUninit<Box<MorrisGame>>>,
) -> MorrisStatus {
    give(game, || Ok(MorrisGame::new(attempt_of(attempt)?.game().clone())))
}

/// Gives a right move, and a clue in English that does not give it away. Both are NULL once the
/// puzzle is solved. `clue` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_next_move(
    attempt: Option<&MorrisAttempt>,
    r#move: Option<&mut MaybeUninit<MorrisString>>,
    clue: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(r#move, || {
        let attempt = attempt_of(attempt)?;
        offer(clue, || MorrisString::or_null(Words::default().clue(&attempt)));
        Ok(MorrisString::or_null(attempt.next_move()))
    })
}

/// Tries a legal move. `json` gets the kind of answer: "solved", "correct" with the reply that has
/// been played too, or "wrong". A wrong move is not played. `refutation` gets the reason in English,
/// or NULL for a right move. It may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_attempt_play(
    attempt: Option<&MorrisAttempt>,
    r#move: MorrisText,
    json: Option<&mut MaybeUninit<MorrisString>>,
    refutation: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || {
        let feedback = attempt_of(attempt)?.play(r#move.parse("move")?)?;
        let reason = if let Feedback::Wrong(reason) = &feedback { Some(reason) } else { None };
        offer(refutation, || MorrisString::or_null(reason));
        Ok(MorrisString::json(feedback))
    })
}
