//! Posing puzzles. The page holds the attempt, so that the tab's game is untouched.

use morris_core::Move;
use morris_engine::puzzles::{Attempt, Feedback, Puzzle};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::saves::{Saves, Storage};
use crate::session::advance;
use crate::views;

pub fn next(
    saves: &Saves<impl Storage>,
    after: Option<&Puzzle>,
    grade: Option<u32>,
) -> Result<Value> {
    let progress = saves.puzzle_progress()?;
    let puzzle = progress.next_of_grade(after, grade).ok_or(Error::NoPuzzle)?;
    let mut view = views::puzzle(&Attempt::new(puzzle.clone()));
    view.progress = Some(progress.by_grade());
    Ok(json!(view))
}

pub fn try_move(
    saves: &Saves<impl Storage>,
    puzzle: &Puzzle,
    found: &[Move],
    mv: Move,
) -> Result<Value> {
    let mut attempt = Attempt::new(puzzle.clone());
    found.iter().try_for_each(|&mv| attempt.play(mv).map(drop))?;
    let turn = advance(attempt.game().turn()?, mv)?;
    let Some(whole) = turn.finished() else {
        return Ok(json!({ "half": views::half_move(&turn, mv) }));
    };
    let feedback = attempt.play(whole)?;
    let mut view = views::puzzle(&attempt);
    if let Feedback::Wrong(refutation) = &feedback {
        view.show_refutation(&attempt, refutation)?;
    } else if attempt.is_solved() {
        match saves.mark_solved(puzzle).and_then(|()| saves.puzzle_progress()) {
            Ok(progress) => view.progress = Some(progress.by_grade()),
            Err(error) => view.notice = Some(format!("your progress is not saved: {error}")),
        }
    }
    Ok(json!(view))
}
