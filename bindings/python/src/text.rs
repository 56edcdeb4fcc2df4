//! Moves, points and colours, which are strings in Python.

use std::convert::Infallible;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use morris_core::{Board, Color, Move, Points, Rules};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::errors::OrRaise;

/// An argument that is given as its text.
pub struct Parsed<T>(pub T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Parsed<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.cast::<PyString>()?.to_str()?.parse().map(Self).or_value_error()
    }
}

/// An argument that is any iterable of such texts.
pub struct ParsedList<T>(pub Vec<T>);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for ParsedList<T> {
    type Error = PyErr;

    /// PyO3's own conversion reserves room for the length that the object claims, however absurd.
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        const MOST_ITEMS: usize = 1_000_000;
        if object.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected a list of strings, not one string"));
        }
        let mut items = Vec::new();
        for item in object.try_iter()? {
            if items.len() == MOST_ITEMS {
                return Err(PyValueError::new_err("a list may have at most a million items"));
            }
            items.push(item?.extract::<Parsed<T>>()?.0);
        }
        Ok(Self(items))
    }
}

/// A move on its way to Python. Its string is made once, since playouts ask for millions.
#[derive(Clone, Copy)]
pub struct MoveText(pub Move);

const BOARD: Board = Rules::new(morris_core::Variant::Nine).board();

/// By origin, destination and capture, each a point's number or none.
static MOVE_STRINGS: LazyLock<Vec<PyOnceLock<Py<PyString>>>> =
    LazyLock::new(|| (0..(BOARD.points().len() + 1).pow(3)).map(|_| PyOnceLock::new()).collect());

impl<'py> IntoPyObject<'py> for MoveText {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        let (mv, none) = (self.0, BOARD.points().len());
        let new = || PyString::new(py, &mv.to_string());
        if mv.captures().len() > 1 {
            return Ok(new());
        }
        let parts = [mv.origin(), Some(mv.destination()), mv.captures().iter().next()];
        let numbers = parts.map(|point| point.and_then(|point| BOARD.point_number(point)));
        let index =
            numbers.iter().fold(0, |index, number| index * (none + 1) + number.unwrap_or(none));
        Ok(MOVE_STRINGS[index].get_or_init(py, || new().unbind()).bind(py).clone())
    }
}

pub fn move_texts(moves: &[Move]) -> Vec<MoveText> {
    moves.iter().copied().map(MoveText).collect()
}

pub fn point_names(points: Points) -> Vec<String> {
    points.iter().map(|point| point.to_string()).collect()
}

pub fn color_name(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}
