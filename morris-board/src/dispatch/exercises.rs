//! The lesson, puzzles and drills. The page holds each one, so that the tab's game is untouched.

use morris_core::{Game, Move};
use morris_engine::puzzles::Feedback;
use serde::Deserialize;
use serde_json::{Value, json};

use super::job::Task;
use super::{Reply, job};
use crate::error::{Error, Result};
use crate::exercises::{Drilling, Ending, Lesson, Solving};
use crate::saves::{PuzzleProgress, Saves, Storage};
use crate::session::advance;
use crate::views::{self, Exercise, ExerciseView, WORDS};

/// Which exercise to begin.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Lesson,
    /// The shipped puzzles, of one grade if that is given.
    Puzzles(Option<u32>),
    Ending(Ending),
}

/// What the player does in an exercise.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    /// A move, which may still lack its captures.
    Try(Move),
    /// Lets the computer move in a drill.
    Reply,
    Hint,
    Solution,
    Undo,
    Next,
    /// Only shows it again.
    Look,
}

pub fn begin(saves: &Saves<impl Storage>, topic: Topic) -> Result<Value> {
    Ok(json!(match topic {
        Topic::Lesson => views::lesson(Lesson::default())?,
        Topic::Puzzles(grade) => puzzle(saves, Solving::shipped(&progress(saves), grade)?)?,
        Topic::Ending(ending) => views::drill(Drilling::new(ending, 1)?)?,
    }))
}

pub fn act(
    saves: &Saves<impl Storage>,
    exercise: Exercise,
    mut deed: Deed,
) -> Result<Reply<Value>> {
    let game = game_of(&exercise)?;
    if let Deed::Try(mv) = &mut deed {
        let turn = advance(game.turn()?, *mv)?;
        match turn.finished() {
            Some(whole) => *mv = whole,
            None => return Ok(Reply::Ready(json!({ "half": views::half_move(&turn, *mv) }))),
        }
    }
    let view = match exercise {
        Exercise::Lesson(lesson) => in_lesson(lesson, deed)?,
        Exercise::Puzzle(solving) => return in_puzzle(saves, solving, deed).map(Reply::Ready),
        Exercise::Drill(mut drilling) => {
            match deed {
                Deed::Reply => return Ok(job(game, Task::DrillReply(drilling))),
                Deed::Hint => return Ok(job(game, Task::Hint)),
                Deed::Try(mv) => drilling.play(mv)?,
                Deed::Undo => drilling.undo()?,
                Deed::Next => drilling = drilling.following()?,
                Deed::Solution | Deed::Look => {}
            }
            views::drill(drilling)?
        }
    };
    Ok(Reply::Ready(json!(view)))
}

fn game_of(exercise: &Exercise) -> Result<Game> {
    match exercise {
        Exercise::Lesson(lesson) => lesson.game(),
        Exercise::Puzzle(solving) => Ok(solving.attempt()?.game().clone()),
        Exercise::Drill(drilling) => drilling.game(),
    }
}

fn in_lesson(mut lesson: Lesson, deed: Deed) -> Result<ExerciseView> {
    match deed {
        Deed::Try(mv) => lesson.play(mv)?,
        Deed::Next => lesson = lesson.following().unwrap_or(lesson),
        _ => {}
    }
    views::lesson(lesson)
}

fn in_puzzle(saves: &Saves<impl Storage>, mut solving: Solving, deed: Deed) -> Result<Value> {
    Ok(match deed {
        Deed::Try(mv) => {
            let (feedback, saved) = solving.play(mv, saves)?;
            let attempt = solving.attempt()?;
            let mut view = puzzle(saves, solving)?;
            if let Feedback::Wrong(refutation) = &feedback {
                view.show_refutation(&attempt, refutation)?;
            }
            if let Err(error) = saved {
                view.notice = Some(format!("your progress is not saved: {error}"));
            }
            json!(view)
        }
        Deed::Hint => {
            let clue = solving.hint(WORDS)?;
            json!(puzzle(saves, solving)?.with_clue(clue))
        }
        Deed::Solution => {
            let attempt = solving.attempt()?;
            json!(puzzle(saves, solving.solution()?)?.revealed_from(&attempt))
        }
        Deed::Next => {
            json!(puzzle(saves, solving.following(&progress(saves)).ok_or(Error::NoPuzzle)?)?)
        }
        Deed::Reply | Deed::Undo | Deed::Look => json!(puzzle(saves, solving)?),
    })
}

/// Puzzles are posed even if the progress cannot be read. Their view says so.
fn progress(saves: &Saves<impl Storage>) -> PuzzleProgress {
    saves.puzzle_progress().unwrap_or_default()
}

fn puzzle(saves: &Saves<impl Storage>, solving: Solving) -> Result<ExerciseView> {
    let is_shipped = solving.mistake().is_none();
    let view = views::puzzle(solving)?;
    Ok(if is_shipped { view.with_progress(saves.puzzle_progress()) } else { view })
}
