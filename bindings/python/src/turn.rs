use morris_core::{Action, Point, Turn};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::{Deserialize, Serialize};

use crate::errors::{IllegalMoveError, OrRaise};
use crate::json::json_form;
use crate::position::PyPosition;
use crate::text::{MoveText, Parsed, color_name, point_names};

/// A move in the making: lift a man, drop him, take one. `Game.turn` and `Position.turn` give one.
#[pyclass(name = "Turn", module = "morris_engine")]
#[derive(Serialize, Deserialize)]
pub struct PyTurn(pub Turn);

json_form!(PyTurn);

#[pymethods]
impl PyTurn {
    /// The position before the turn.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.0.position())
    }

    /// What comes next: start, drop, take or done.
    #[getter]
    fn step(&self) -> String {
        self.0.step().to_string()
    }

    /// The whole move, once nothing is left to do.
    #[getter]
    fn r#move(&self) -> Option<MoveText> {
        self.0.finished().map(MoveText)
    }

    /// The men that may be lifted now.
    #[getter]
    fn liftable(&self) -> Vec<String> {
        point_names(self.0.liftable())
    }

    /// Where a man may be dropped now.
    #[getter]
    fn destinations(&self) -> Vec<String> {
        point_names(self.0.destinations())
    }

    /// The men that may be taken now.
    #[getter]
    fn takeable(&self) -> Vec<String> {
        point_names(self.0.takeable())
    }

    /// Where the lifted man stood.
    #[getter]
    fn lifted(&self) -> Option<String> {
        self.0.lifted().map(|point| point.to_string())
    }

    /// Whose man to show on a point, in the middle of the turn.
    fn man_at(&self, point: Parsed<Point>) -> Option<&'static str> {
        self.0.man_at(point.0).map(color_name)
    }

    /// The mills that the man has just closed.
    #[getter]
    fn closed_mills(&self) -> Vec<Vec<String>> {
        self.0.closed_mills().map(point_names).collect()
    }

    /// The numbers of the actions that may come next.
    fn legal_actions(&self) -> Vec<usize> {
        let board = self.0.position().rules().board();
        self.0.legal_actions().filter_map(|action| board.action_number(action)).collect()
    }

    /// For each action number, whether it may come next.
    pub fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, &self.0.action_mask())
    }

    /// The array of the board as it stands in mid-turn.
    pub fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let shape = self.0.position().rules().board().array_shape();
        PyArray1::from_slice(py, &self.0.to_array()).reshape(shape)
    }

    /// Makes one step, given by its number or as text such as "drop d6".
    fn apply(&mut self, action: &Bound<PyAny>) -> PyResult<()> {
        let action = if action.is_instance_of::<PyString>() {
            action.extract::<Parsed<Action>>()?.0
        } else {
            let (board, number) = (self.0.position().rules().board(), action.extract::<i64>()?);
            let known = number.try_into().ok().and_then(|number| board.action_by_number(number));
            known.ok_or_else(|| {
                let last = board.action_count() - 1;
                PyValueError::new_err(format!("there is no action {number}: choose 0 to {last}"))
            })?
        };
        self.0.apply(action).or_raise::<IllegalMoveError>()
    }

    /// Lifts, drops or takes a man, whichever a tap on the point means, and returns the move once it
    /// is whole. A second tap on the man in motion takes the turn back.
    fn tap(&mut self, point: Parsed<Point>) -> PyResult<Option<MoveText>> {
        Ok(self.0.tap(point.0).or_raise::<IllegalMoveError>()?.map(MoveText))
    }

    /// A turn that can go on apart from this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Takes back everything done in this turn.
    fn take_back(&mut self) {
        self.0.take_back();
    }

    fn __repr__(&self) -> String {
        format!("<Turn at {} in {}>", self.0.step(), self.0.position())
    }
}
