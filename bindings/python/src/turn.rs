use morris_core::{Action, Turn};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{IllegalMoveError, OrRaise};
use crate::text::{MoveText, Parsed, point_names};

/// A move in the making: lift a man, drop him, take one. `Game.turn` and `Position.turn` give one.
#[pyclass(name = "Turn", module = "morris_engine")]
pub struct PyTurn(pub Turn);

#[pymethods]
impl PyTurn {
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

    /// Takes back everything done in this turn.
    fn take_back(&mut self) {
        self.0.take_back();
    }

    fn __repr__(&self) -> String {
        format!("<Turn at {} in {}>", self.0.step(), self.0.position())
    }
}
