//! The lesson, a puzzle or a drill, in one shape.

use morris_core::{Color, Game};
use morris_engine::drills::DrillStatus;
use morris_engine::puzzles::{Attempt, Refutation};
use morris_engine::review::numbered;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::line::{LineView, MoveView};
use super::wording::WORDS;
use crate::error::Result;
use crate::exercises::{Drilling, Lesson, Solving};
use crate::saves::PuzzleProgress;
use crate::settings::Side;

/// What the page holds, and sends back with each deed.
#[derive(Serialize, Deserialize)]
pub enum Exercise {
    Lesson(Lesson),
    Puzzle(Solving),
    Drill(Drilling),
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    /// The player is to move.
    Open,
    /// The computer is.
    Waiting,
    Failed,
    Done,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExerciseView {
    exercise: Exercise,
    kind: &'static str,
    line: LineView,
    side: Side,
    stage: Stage,
    /// Its place in a series, as in `Mistake 2 of 5`.
    title: String,
    headline: String,
    detail: String,
    /// More about it, for the panel.
    about: String,
    is_estimate: bool,
    is_last: bool,
    pointer: Option<MoveView>,
    progress: Option<Value>,
    pub notice: Option<String>,
}

impl ExerciseView {
    fn new(exercise: Exercise, kind: &'static str, game: &Game, stage: Stage) -> Self {
        Self {
            exercise,
            kind,
            line: LineView::new(game, |ply| ply == game.moves().len() && stage == Stage::Open),
            side: Side(game.start().side_to_move()),
            stage,
            title: String::new(),
            headline: String::new(),
            detail: String::new(),
            about: String::new(),
            is_estimate: false,
            is_last: false,
            pointer: None,
            progress: None,
            notice: None,
        }
    }

    pub fn show_refutation(&mut self, attempt: &Attempt, refutation: &Refutation) -> Result<()> {
        let mut game = attempt.game().clone();
        refutation.line().iter().try_for_each(|&mv| game.play_past_draw(mv))?;
        (self.line, self.stage) = (LineView::new(&game, |_| false), Stage::Failed);
        (self.headline, self.detail) = ("Not that move".into(), WORDS.refutation(refutation));
        Ok(())
    }

    pub fn with_clue(self, clue: String) -> Self {
        Self { headline: "Hint".into(), detail: clue, ..self }
    }

    /// Words a finished puzzle as the solution that goes on from `attempt`.
    pub fn revealed_from(self, attempt: &Attempt) -> Self {
        let Exercise::Puzzle(solving) = &self.exercise else { return self };
        let line = solving.attempt().map(|it| numbered(it.game().start(), it.game().moves()));
        let idea = WORDS.answer(attempt);
        let sentences = [line.ok().map(|line| line + "."), solving.closing().or(idea)];
        Self { headline: "The solution".into(), detail: paragraph(sentences), ..self }
    }

    pub fn with_progress(self, progress: Result<PuzzleProgress>) -> Self {
        let Exercise::Puzzle(solving) = &self.exercise else { return self };
        let damage = progress.as_ref().err().map(ToString::to_string);
        let grades = progress.unwrap_or_default().by_grade();
        let progress =
            json!({ "grades": grades, "chosen": solving.chosen_grade(), "damage": damage });
        Self { progress: Some(progress), ..self }
    }
}

pub fn lesson(lesson: Lesson) -> Result<ExerciseView> {
    let stage = if lesson.is_done() { Stage::Done } else { Stage::Open };
    Ok(ExerciseView {
        title: "Lesson".into(),
        headline: lesson.title(),
        detail: lesson.text().into(),
        about: "The rules in five moves. Your game waits meanwhile.".into(),
        is_last: lesson.following().is_none(),
        pointer: (!lesson.is_done()).then(|| lesson.example().into()),
        ..ExerciseView::new(Exercise::Lesson(lesson), "lesson", &lesson.game()?, stage)
    })
}

pub fn puzzle(solving: Solving) -> Result<ExerciseView> {
    let attempt = solving.attempt()?;
    let (puzzle, game, mistake) = (attempt.puzzle(), attempt.game(), solving.mistake());
    let played =
        mistake.as_ref().map(|(place, played)| format!("{place}: here the game went {played}"));
    let (headline, detail) = match (attempt.is_solved(), game.moves().last()) {
        (true, _) if solving.is_helped() => {
            let later = "It will come again, and counts when you solve it alone.".into();
            let note = if mistake.is_some() { solving.closing() } else { Some(later) };
            ("Solved, with help".into(), note)
        }
        (true, _) => ("Solved!".into(), solving.closing().or(Some(solving.ideas()))),
        (false, Some(reply)) => {
            ("Right. Keep going".into(), Some(format!("The best defence is {reply}.")))
        }
        (false, None) => (WORDS.task(puzzle), played),
    };
    let about = match (&mistake, puzzle.grade()) {
        (Some(_), _) => format!("Your game had a better move here. {}", solving.basis(WORDS)),
        (None, Some(grade)) => format!("Step {} of the ladder solves this puzzle.", grade.step()),
        (None, None) => "No step of the ladder solves this puzzle.".into(),
    };
    let stage = if attempt.is_solved() { Stage::Done } else { Stage::Open };
    let kind = if mistake.is_some() { "mistake" } else { "puzzle" };
    Ok(ExerciseView {
        title: mistake.map_or("Puzzle".into(), |(place, _)| place),
        headline,
        detail: paragraph([detail]),
        about,
        is_estimate: !puzzle.is_proven(),
        is_last: solving.closing().is_some(),
        ..ExerciseView::new(Exercise::Puzzle(solving.clone()), kind, game, stage)
    })
}

pub fn drill(drilling: Drilling) -> Result<ExerciseView> {
    let (drill, game) = (drilling.drill()?, drilling.game()?);
    let answer = drilling.answer().filter(|_| !drilling.awaits_reply());
    let (stage, headline) = match answer.map(|answer| answer.status()) {
        _ if drilling.awaits_reply() => (Stage::Waiting, "The computer is thinking…"),
        Some(DrillStatus::Passed) => (Stage::Done, "Well played!"),
        Some(DrillStatus::Failed) => (Stage::Failed, "Not that move"),
        _ if drill.moves_to_hold().is_some() => (Stage::Open, "Hold the draw"),
        _ => (Stage::Open, "Win the ending"),
    };
    let task = format!("{}.", WORDS.drill_task(&drill));
    let detail = match answer {
        Some(answer) => {
            let reply = answer.reply().map(|reply| format!("The computer plays {reply}."));
            let left = drilling.moves_left().map(|left| format!("Moves to go: {left}."));
            paragraph([reply, Some(WORDS.drill_answer(answer).into()), left])
        }
        None => task.clone(),
    };
    let men = |side: Color| drill.position().men(side).len();
    let (own, other) = (men(drill.player()), men(!drill.player()));
    Ok(ExerciseView {
        title: format!("{} · {own} against {other}", drilling.title()),
        headline: headline.into(),
        detail,
        about: format!("{task} The solved game proves that it can be done."),
        is_estimate: answer.is_some_and(|answer| answer.outlook().source().is_none()),
        ..ExerciseView::new(Exercise::Drill(drilling), "drill", &game, stage)
    })
}

fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().into()
}
