use morris_core::Move;
use morris_engine::Strength;
use morris_engine::internal::Words;
use morris_engine::puzzles::{self, Attempt, Feedback, Puzzle, Refutation};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::errors::{IllegalMoveError, OrRaise};
use crate::game::PyGame;
use crate::json::{json_form, json_value};
use crate::position::PyPosition;
use crate::record::PyRecord;
use crate::text::{MoveText, Parsed, move_texts};

json_value!(PyPuzzle, PyFeedback);
json_form!(PyAttempt);

/// A few hundred puzzles of the standard game, proved by the tables, the easiest first.
#[pyfunction]
pub fn shipped_puzzles() -> Vec<PyPuzzle> {
    puzzles::shipped().iter().cloned().map(PyPuzzle).collect()
}

/// A position with a task, and the answer to every move. It is made from the line that it prints as.
#[pyclass(name = "Puzzle", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyPuzzle(pub Puzzle);

#[pymethods]
impl PyPuzzle {
    #[new]
    fn new(text: Parsed<Puzzle>) -> Self {
        Self(text.0)
    }

    /// A name that stays the same between releases.
    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }

    /// The start, with the solver to move.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.0.position())
    }

    /// The result to reach: win or draw.
    #[getter]
    fn goal(&self) -> String {
        self.0.goal().to_string()
    }

    /// The goal in words.
    #[getter]
    fn task(&self) -> String {
        self.0.task()
    }

    /// Whether every answer is certain. If not, they are a search's estimates.
    #[getter]
    fn is_proven(&self) -> bool {
        self.0.is_proven()
    }

    /// The weakest strength that finds the first move. A puzzle from a mistake has none.
    #[getter]
    fn grade(&self) -> Option<u32> {
        self.0.grade().map(Strength::step)
    }

    /// The ideas in the solution, such as "running mill".
    #[getter]
    fn themes(&self) -> Vec<String> {
        self.0.themes().iter().map(ToString::to_string).collect()
    }

    /// The main line, with the best defence.
    #[getter]
    fn solution(&self) -> Vec<MoveText> {
        move_texts(&self.0.solution())
    }

    /// The solution as a record.
    fn to_record(&self) -> PyRecord {
        PyRecord(self.0.to_record())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Puzzle {}>", self.0.id())
    }
}

/// A puzzle being solved. It needs no engine.
#[pyclass(name = "Attempt", module = "morris_engine", eq)]
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PyAttempt(Attempt);

#[pymethods]
impl PyAttempt {
    #[new]
    fn new(puzzle: &PyPuzzle) -> Self {
        Self(Attempt::new(puzzle.0.clone()))
    }

    /// The puzzle.
    #[getter]
    fn puzzle(&self) -> PyPuzzle {
        PyPuzzle(self.0.puzzle().clone())
    }

    /// A copy of the game of the right moves so far, with the defence.
    #[getter]
    fn game(&self) -> PyGame {
        PyGame(self.0.game().clone())
    }

    /// Whether the last right move has been played.
    #[getter]
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// A right move, until the puzzle is solved.
    #[getter]
    fn next_move(&self) -> Option<MoveText> {
        self.0.next_move().map(MoveText)
    }

    /// What to look for, in words that do not give the move away.
    #[getter]
    fn clue(&self) -> Option<String> {
        Words::default().clue(&self.0)
    }

    /// Tries a legal move. A right one is played, and so is the defence.
    fn play(&mut self, r#move: Parsed<Move>) -> PyResult<PyFeedback> {
        self.0.play(r#move.0).map(PyFeedback).or_raise::<IllegalMoveError>()
    }

    fn __repr__(&self) -> String {
        format!("<Attempt at {}>", self.0.game().position())
    }
}

/// What came of a move in a puzzle.
#[pyclass(name = "Feedback", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyFeedback(Feedback);

impl PyFeedback {
    fn refutation(&self) -> Option<&Refutation> {
        if let Feedback::Wrong(refutation) = &self.0 { Some(refutation) } else { None }
    }
}

#[pymethods]
impl PyFeedback {
    /// correct, solved or wrong.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.0 {
            Feedback::Correct { .. } => "correct",
            Feedback::Solved => "solved",
            Feedback::Wrong(_) => "wrong",
        }
    }

    /// The defence to a correct move, or the answer that refutes a wrong one.
    #[getter]
    fn reply(&self) -> Option<MoveText> {
        match self.0 {
            Feedback::Correct { reply } => Some(MoveText(reply)),
            _ => self.refutation()?.line().get(1).copied().map(MoveText),
        }
    }

    /// The solver's result after a wrong move. A win is one that takes longer than the solution.
    #[getter]
    fn result(&self) -> Option<String> {
        Some(self.refutation()?.result().to_string())
    }

    /// Why a wrong move fails, in words.
    #[getter]
    fn text(&self) -> Option<String> {
        self.refutation().map(ToString::to_string)
    }

    fn __repr__(&self) -> String {
        format!("<Feedback {}>", self.kind())
    }
}
