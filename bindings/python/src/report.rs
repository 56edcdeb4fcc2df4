//! What searches return.

use morris_core::{Move, Position};
use morris_engine::{Line, Report};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use serde::{Deserialize, Serialize};

use crate::json::json_value;
use crate::text::{MoveText, move_texts};
use crate::values::{PyScore, PyVerdict};

json_value!(PyReport, PyLine);

/// What a search has found, at its end or on the way.
#[pyclass(name = "Report", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyReport(pub Report);

#[pymethods]
impl PyReport {
    /// The move to play, or None if the game has ended other than by repetition or by the clock.
    #[getter]
    fn best_move(&self) -> Option<MoveText> {
        self.0.best_move().map(MoveText)
    }

    /// The score of the best line, for the side to move.
    #[getter]
    fn score(&self) -> PyScore {
        PyScore(self.0.score())
    }

    /// The exact value of the best move, if the engine's tables know it.
    #[getter]
    fn verdict(&self) -> Option<PyVerdict> {
        self.0.verdict().map(PyVerdict)
    }

    /// The lines asked for, the best first.
    #[getter]
    fn lines(&self) -> Vec<PyLine> {
        self.0.lines().iter().cloned().map(PyLine).collect()
    }

    /// The depth reached, in plies.
    #[getter]
    fn depth(&self) -> u32 {
        self.0.depth()
    }

    /// The positions visited.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    /// The time taken.
    #[getter]
    fn seconds(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    /// The error that a table gave. The search went on without it.
    #[getter]
    fn table_error(&self) -> Option<&str> {
        self.0.table_error()
    }

    fn __repr__(&self) -> String {
        let best = self.0.best_move().map_or("no move".into(), |mv| mv.to_string());
        format!("<Report {best} {} at depth {}>", self.0.score(), self.0.depth())
    }
}

/// A move, the play expected after it, and its score.
#[pyclass(name = "Line", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyLine(Line);

#[pymethods]
impl PyLine {
    /// The whole line, which is never empty.
    #[getter]
    fn moves(&self) -> Vec<MoveText> {
        move_texts(self.0.moves())
    }

    /// The score for the side to move.
    #[getter]
    fn score(&self) -> PyScore {
        PyScore(self.0.score())
    }

    /// The exact value of the first move, if the engine's tables know it.
    #[getter]
    fn verdict(&self) -> Option<PyVerdict> {
        self.0.verdict().map(PyVerdict)
    }

    /// The first move's result, "win", "draw" or "loss", if that is certain.
    #[getter]
    fn known_result(&self) -> Option<String> {
        Some(self.0.known()?.value()?.to_string())
    }

    /// What makes that result certain: "tables", "book" or "forced-end".
    #[getter]
    fn source(&self) -> Option<&'static str> {
        let known = self.0.known().filter(|known| known.value().is_some())?;
        Some(known.source().name())
    }

    fn __repr__(&self) -> String {
        format!("<Line {} {}>", self.0.first_move(), self.0.score())
    }
}

/// What `Engine.search_many` found, with one entry for each position.
#[pyclass(module = "morris_engine", frozen, get_all)]
pub struct SearchLabels {
    /// The scores for the side to move, as `int(score)` gives them.
    scores: Py<PyArray1<i32>>,
    /// The best moves, with None where the game is over.
    best_moves: Py<PyList>,
    /// The number of each best move's first action, or -1.
    first_actions: Py<PyArray1<i64>>,
}

#[pymethods]
impl SearchLabels {
    #[new]
    fn new(
        scores: Py<PyArray1<i32>>,
        best_moves: Py<PyList>,
        first_actions: Py<PyArray1<i64>>,
    ) -> Self {
        Self { scores, best_moves, first_actions }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.scores, &self.best_moves, &self.first_actions).into_pyobject(py)
    }
}

impl SearchLabels {
    pub fn from_searches(
        py: Python<'_>,
        positions: &[Position],
        found: &[(i32, Option<Move>)],
    ) -> PyResult<Self> {
        let first_actions = positions.iter().zip(found).map(|(position, (_, best))| {
            let action = best.and_then(|mv| mv.actions().next());
            let number = action.and_then(|action| position.rules().board().action_number(action));
            number.map_or(-1, |number| number as i64)
        });
        Ok(Self {
            scores: PyArray1::from_iter(py, found.iter().map(|(score, _)| *score)).unbind(),
            best_moves: PyList::new(py, found.iter().map(|(_, best)| best.map(MoveText)))?.unbind(),
            first_actions: PyArray1::from_iter(py, first_actions).unbind(),
        })
    }
}
