//! Reviews of games.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use morris_engine::review::{Judgement, Mistake, Review};

use crate::analysis::analyse;
use crate::engine::MorrisEngine;
use crate::record::{MorrisRecord, record_of};
use crate::search::MorrisControl;
use crate::status::{MorrisStatus, Result, bad_argument, call, give, given, offer};
use crate::text::{MorrisString, MorrisText};

/// The judgement of each move of a game.
pub struct MorrisReview(Review);

pub fn review_of(handle: Option<&MorrisReview>) -> Result<&Review> {
    Ok(&given(handle, "review")?.0)
}

fn judgement(review: &Review, ply: usize) -> Result<&Judgement> {
    let missing = || bad_argument(format_args!("the review has no move with index {ply}"));
    review.moves().get(ply).ok_or_else(missing)
}

/// Is told the share of long work that is done, from 0 to 1.
pub type MorrisOnProgress = Option<extern "C" fn(user_data: *mut c_void, share: f64)>;

/// Judges every move of a record at full strength. `limits` hold for each search. Unless they
/// have a depth or a time, a position in doubt gets up to eight searches. `limits`, `control`,
/// `progress` and `user_data` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_engine_review(
    engine: Option<&MorrisEngine>,
    record: Option<&MorrisRecord>,
    limits: MorrisText,
    control: Option<&MorrisControl>,
    progress: MorrisOnProgress,
    user_data: *mut c_void,
    review: Option<&mut MaybeUninit<Box<MorrisReview>>>,
) -> MorrisStatus {
    give(review, || {
        let record = record_of(record)?.clone();
        let review = analyse(engine, limits, control, |analyst, control| {
            analyst.review_record(&record, control, |done, all| {
                if let Some(progress) = progress {
                    progress(user_data, done as f64 / all as f64);
                }
            })
        })?;
        Ok(Box::new(MorrisReview(review)))
    })
}

/// Reads what morris_review_to_json wrote.
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_from_json(
    json: MorrisText,
    review: Option<&mut MaybeUninit<Box<MorrisReview>>>,
) -> MorrisStatus {
    give(review, || Ok(Box::new(MorrisReview(json.parse_json("json")?))))
}

/// Writes all of a review. Each of its `positions` has a `score` and its best `lines`. Each of its
/// `moves` has the move that was `played`, and its `mistake`, which may be null.
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_to_json(
    review: Option<&MorrisReview>,
    json: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || Ok(MorrisString::json(review_of(review)?)))
}

/// Frees a review.
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_free(review: Option<Box<MorrisReview>>) {
    drop(review);
}

/// Counts the moves that were judged.
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_plies(
    review: Option<&MorrisReview>,
    plies: Option<&mut MaybeUninit<usize>>,
) -> MorrisStatus {
    give(plies, || Ok(review_of(review)?.moves().len()))
}

/// Tells what was wrong with a move. `severity` gets "inaccuracy", "mistake" or "blunder", and
/// `text` an explanation in English. Both get NULL for a sound move. `text` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_mistake(
    review: Option<&MorrisReview>,
    ply: usize,
    severity: Option<&mut MaybeUninit<MorrisString>>,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(severity, || {
        let review = review_of(review)?;
        let mistake = judgement(review, ply)?.mistake();
        offer(text, || MorrisString::or_null(review.explain(ply)));
        Ok(MorrisString::or_null(mistake.map(Mistake::severity)))
    })
}

/// Gives the main finding as a sentence, or NULL for a game without moves. `result` is the game's,
/// such as "1-0".
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_conclusion(
    review: Option<&MorrisReview>,
    result: MorrisText,
    text: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(text, || Ok(MorrisString::or_null(review_of(review)?.conclusion(result.parse("result")?))))
}

/// Writes the marks, scores and better moves into a record of the same game.
#[unsafe(no_mangle)]
pub extern "C" fn morris_review_annotate(
    review: Option<&MorrisReview>,
    record: Option<&MorrisRecord>,
) -> MorrisStatus {
    call(|| Ok(review_of(review)?.annotate(&mut *record_of(record)?)?))
}
