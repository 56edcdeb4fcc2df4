//! A puzzle as far as it is solved.

use morris_core::Move;
use morris_engine::puzzles::{Attempt, Puzzle, Refutation};
use serde::Serialize;

use super::line::{LineView, MoveView};
use super::wording::WORDS;
use crate::error::Result;
use crate::saves::GradeProgress;
use crate::settings::Side;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleView {
    /// What the page sends back with each try, together with `found`.
    puzzle: Puzzle,
    found: Vec<Move>,
    line: LineView,
    side: Side,
    task: String,
    basis: String,
    is_estimate: bool,
    grade: Option<u32>,
    themes: Vec<String>,
    next: Option<MoveView>,
    /// What the next move does.
    answer: Option<String>,
    solved: bool,
    refutation: Option<RefutationView>,
    pub progress: Option<Vec<GradeProgress>>,
    pub notice: Option<String>,
}

#[derive(Serialize)]
struct RefutationView {
    line: LineView,
    words: String,
}

pub fn puzzle(attempt: &Attempt) -> PuzzleView {
    let (puzzle, game, solved) = (attempt.puzzle(), attempt.game(), attempt.is_solved());
    PuzzleView {
        puzzle: puzzle.clone(),
        found: game.moves().iter().copied().step_by(2).collect(),
        line: LineView::new(game, |ply| ply == game.moves().len() && !solved),
        side: Side(puzzle.position().side_to_move()),
        task: WORDS.task(puzzle),
        basis: WORDS.puzzle_basis(puzzle),
        is_estimate: !puzzle.is_proven(),
        grade: puzzle.grade().map(|strength| strength.step()),
        themes: puzzle.themes().iter().map(ToString::to_string).collect(),
        next: attempt.next_move().map(MoveView::from),
        answer: WORDS.answer(attempt),
        solved,
        refutation: None,
        progress: None,
        notice: None,
    }
}

impl PuzzleView {
    pub fn show_refutation(&mut self, attempt: &Attempt, refutation: &Refutation) -> Result<()> {
        let mut game = attempt.game().clone();
        refutation.line().iter().try_for_each(|&mv| game.play_past_draw(mv))?;
        let line = LineView::new(&game, |_| false);
        self.refutation = Some(RefutationView { line, words: WORDS.refutation(refutation) });
        Ok(())
    }
}
