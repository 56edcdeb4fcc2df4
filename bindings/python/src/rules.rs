use morris_core::{Move, Point, Rules};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::OrRaise;
use crate::text::{Parsed, point_names};

/// A variant with any house rules: `Rules("twelve", flying=False, draw_limit=None)`.
///
/// The variants are nine, twelve, morabaraba and lasker. The first argument may also be the text
/// that rules print as, and such text serves wherever rules are asked for.
#[pyclass(name = "Rules", module = "morris_engine", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

/// An argument that is `Rules` or their text.
pub struct RulesArg(pub Rules);

impl RulesArg {
    pub fn or_standard(given: Option<Self>) -> Rules {
        given.map(|rules| rules.0).unwrap_or_default()
    }
}

impl FromPyObject<'_, '_> for RulesArg {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rules) = object.cast::<PyRules>() {
            Ok(Self(rules.get().0))
        } else if object.is_instance_of::<PyString>() {
            object.extract().map(|Parsed(rules)| Self(rules))
        } else {
            let found = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected Rules or their text, not {found}")))
        }
    }
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (variant=None, **house_rules))]
    fn new(variant: Option<RulesArg>, house_rules: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut rules = RulesArg::or_standard(variant);
        for (name, value) in house_rules.into_iter().flatten() {
            // Python's True, False and None print as words that house rules take.
            let name = name.to_string().replace('_', "-");
            rules = rules.with_house_rule(&name, value.str()?.to_str()?).or_value_error()?;
        }
        Ok(Self(rules))
    }

    /// The variant under the house rules.
    #[getter]
    fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// The men that each side starts with.
    #[getter]
    fn men(&self) -> u32 {
        self.0.men()
    }

    /// Whether the four corner diagonals are lines and mills.
    #[getter]
    fn diagonals(&self) -> bool {
        self.0.diagonals()
    }

    /// Whether a side with three men may move to any empty point.
    #[getter]
    fn flying(&self) -> bool {
        self.0.flying()
    }

    /// When a man in a mill is safe: standard, always or never.
    #[getter]
    fn mill_protection(&self) -> String {
        self.0.mill_protection().to_string()
    }

    /// Whether closing two mills at once takes two men.
    #[getter]
    fn double_capture(&self) -> bool {
        self.0.double_capture()
    }

    /// Whether a man who left one mill to close another may go straight back and close the first.
    #[getter]
    fn mill_return(&self) -> bool {
        self.0.mill_return()
    }

    /// Whether the same position a third time is a draw.
    #[getter]
    fn repetition(&self) -> bool {
        self.0.repetition()
    }

    /// The plies without a capture or placement that draw.
    #[getter]
    fn draw_limit(&self) -> Option<u32> {
        self.0.draw_limit()
    }

    /// The draw limit that takes over once a side has three men.
    #[getter]
    fn endgame_draw_limit(&self) -> Option<u32> {
        self.0.endgame_draw_limit()
    }

    /// The points, by their numbers in arrays.
    #[getter]
    fn points(&self) -> Vec<String> {
        point_names(self.0.board().points())
    }

    /// Every line of three points.
    #[getter]
    fn mills(&self) -> Vec<Vec<String>> {
        self.0.board().mills().map(point_names).collect()
    }

    /// The steps of a turn, such as "drop d6", by their numbers in masks.
    #[getter]
    fn actions(&self) -> Vec<String> {
        let actions = (0..).map_while(|number| self.0.board().action_by_number(number));
        actions.map(|action| action.to_string()).collect()
    }

    /// The points one step along a line from `point`.
    fn neighbours(&self, point: Parsed<Point>) -> Vec<String> {
        point_names(self.0.board().neighbours(point.0))
    }

    /// The numbers of the actions that make a move.
    fn actions_of(&self, r#move: Parsed<Move>) -> Vec<usize> {
        r#move.0.actions().filter_map(|action| self.0.board().action_number(action)).collect()
    }

    /// A row of point numbers for each symmetry, such that `array[..., row]` is the array of the
    /// image. The rows are in the order of `Position.symmetric_images`.
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<usize>>> {
        let board = self.0.board();
        let sources = board.symmetries().flat_map(|symmetry| {
            let source = move |point| board.point_number(symmetry.inverse().map_point(point));
            board.points().iter().filter_map(source)
        });
        PyArray1::from_iter(py, sources).reshape([board.symmetries().count(), board.points().len()])
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}
