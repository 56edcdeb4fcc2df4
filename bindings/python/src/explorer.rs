use morris_engine::review::{Exploration, ExploredMove};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::json::{json_value, name_of};
use crate::position::PyPosition;
use crate::text::{MoveText, move_texts};

json_value!(PyExploration, PyExploredMove);

/// What `Engine.explore` found. It prints as a table.
#[pyclass(name = "Exploration", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyExploration(pub Exploration);

#[pymethods]
impl PyExploration {
    /// The position whose moves these are.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.0.position())
    }

    /// Every legal move or a mirror image of it, the best first.
    #[getter]
    fn moves(&self) -> Vec<PyExploredMove> {
        self.0.moves().iter().cloned().map(PyExploredMove).collect()
    }

    /// Where the values come from: tables, book, book-edge, beyond or game-over.
    #[getter]
    fn reach(&self) -> String {
        name_of(self.0.reach())
    }

    /// Why the tables do not answer, by name, such as no-tables.
    #[getter]
    fn limitation(&self) -> Option<String> {
        self.0.limitation().map(name_of)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Exploration of {}>", self.0.position())
    }
}

/// A move, with those that are its mirror images.
#[pyclass(name = "ExploredMove", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyExploredMove(pub ExploredMove);

#[pymethods]
impl PyExploredMove {
    /// The move.
    #[getter]
    fn r#move(&self) -> MoveText {
        MoveText(self.0.mv())
    }

    /// The other moves that lead to a mirror image of the same position.
    #[getter]
    fn same(&self) -> Vec<MoveText> {
        move_texts(self.0.same())
    }

    /// Its exact value for its player, if that is known.
    #[getter]
    fn value(&self) -> Option<String> {
        self.0.value().map(|value| value.to_string())
    }

    /// The plies to the next capture or the end, where the tables have them.
    #[getter]
    fn plies(&self) -> Option<u32> {
        self.0.plies()
    }

    /// The number of the opponent's legal replies.
    #[getter]
    fn replies(&self) -> usize {
        self.0.replies()
    }

    /// How many of those lose, with no draw limit, if that is known.
    #[getter]
    fn losing_replies(&self) -> Option<usize> {
        self.0.losing_replies()
    }

    /// Whether the move draws, and the reply that looks natural loses.
    #[getter]
    fn is_trap(&self) -> bool {
        self.0.is_trap()
    }

    /// The most natural of the losing replies, and the play that punishes it.
    #[getter]
    fn punishment(&self) -> Vec<MoveText> {
        move_texts(self.0.punishment())
    }

    fn __repr__(&self) -> String {
        format!("<ExploredMove {}>", self.0.mv())
    }
}
