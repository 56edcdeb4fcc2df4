//! Small results. Each is made from the text that it prints as.

use morris_core::Outcome;
use morris_engine::{Score, Value, Verdict};
use pyo3::prelude::*;

use crate::text::{Parsed, color_name};

/// How a game ended, as in `1-0 two-men`.
#[pyclass(name = "Outcome", module = "morris_engine", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyOutcome(pub Outcome);

#[pymethods]
impl PyOutcome {
    #[new]
    fn new(text: Parsed<Outcome>) -> Self {
        Self(text.0)
    }

    /// The side that won, or None for a draw.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(color_name)
    }

    /// 1-0, 0-1 or 1/2-1/2.
    #[getter]
    fn result(&self) -> &'static str {
        self.0.result()
    }

    /// The rule that ended the game, such as two-men or repetition.
    #[getter]
    fn reason(&self) -> String {
        self.0.reason().to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Outcome('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}

/// What a search thinks of a position: an estimate, or a forced end. Better is greater.
///
/// `int(score)` is near 0 for a likely draw, 200 or more for a likely win, and about 30,000 for a
/// forced win. An estimate of 35 prints as `+0.35`.
#[pyclass(name = "Score", module = "morris_engine", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Hash)]
pub struct PyScore(pub Score);

#[pymethods]
impl PyScore {
    #[new]
    fn new(text: Parsed<Score>) -> Self {
        Self(text.0)
    }

    /// The plies to a forced win or loss, or None for an estimate.
    #[getter]
    fn plies(&self) -> Option<u32> {
        match self.0 {
            Score::Win(plies) | Score::Loss(plies) => Some(plies),
            _ => None,
        }
    }

    fn __int__(&self) -> i32 {
        self.0.as_number()
    }

    fn __neg__(&self) -> Self {
        Self(-self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Score('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}

/// The exact value of a position or a move, for the side to move. Better is greater.
///
/// `int(verdict)` is 2 for a win, 1 for a win that the draw limit spoils, 0 for a draw, and -1 and
/// -2 for the opposites.
#[pyclass(name = "Verdict", module = "morris_engine", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Hash)]
pub struct PyVerdict(pub Verdict);

pub fn value_number(value: Value) -> i8 {
    value as i8 - Value::Draw as i8
}

#[pymethods]
impl PyVerdict {
    #[new]
    fn new(text: Parsed<Verdict>) -> Self {
        Self(text.0)
    }

    /// win, cursed-win, draw, blessed-loss or loss.
    #[getter]
    fn value(&self) -> String {
        self.0.value().to_string()
    }

    /// The value with the draw limit applied: win, draw or loss.
    #[getter]
    fn result(&self) -> String {
        self.0.result().to_string()
    }

    /// The plies to the next capture or the end of the game, where the tables have them.
    #[getter]
    fn plies(&self) -> Option<u32> {
        self.0.plies()
    }

    /// False if a game's repetitions left the value unsettled. It then claims only a draw.
    #[getter]
    fn is_proven(&self) -> bool {
        self.0.is_proven()
    }

    fn __int__(&self) -> i8 {
        value_number(self.0.value())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Verdict('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}
