use morris_engine::Source;
use morris_engine::drills::{self, Drill, DrillAnswer};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::json::{json_value, name_of};
use crate::position::PyPosition;
use crate::text::{MoveText, Parsed};

json_value!(PyDrill, PyDrillAnswer);

/// Drills of the standard game. Those of one material and goal stand together.
#[pyfunction]
pub fn shipped_drills() -> Vec<PyDrill> {
    drills::shipped().iter().copied().map(PyDrill).collect()
}

/// An ending to win or to hold. It is made from the line that it prints as.
#[pyclass(name = "Drill", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyDrill(pub Drill);

#[pymethods]
impl PyDrill {
    #[new]
    fn new(text: Parsed<Drill>) -> Self {
        Self(text.0)
    }

    /// A name that stays the same between releases.
    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }

    /// The start, with the player to move.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.0.position())
    }

    /// The men of the two sides, such as 7v4.
    #[getter]
    fn material(&self) -> String {
        self.0.material().to_string()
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

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Drill('{}')", self.0)
    }
}

/// What `Engine.answer_drill` makes of a move. It prints as a sentence.
#[pyclass(name = "DrillAnswer", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyDrillAnswer(pub DrillAnswer);

#[pymethods]
impl PyDrillAnswer {
    /// playing, passed or failed, once the reply is played. An estimate never fails a drill.
    #[getter]
    fn status(&self) -> String {
        name_of(self.0.status())
    }

    /// The computer's move, for you to play.
    #[getter]
    fn reply(&self) -> Option<MoveText> {
        self.0.reply().map(MoveText)
    }

    /// The player's known or likely result: win, draw or loss.
    #[getter]
    fn result(&self) -> String {
        self.0.outlook().result().to_string()
    }

    /// What makes that result certain, or None for an estimate.
    #[getter]
    fn source(&self) -> Option<&'static str> {
        self.0.outlook().source().map(Source::name)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<DrillAnswer {}>", self.status())
    }
}
