use morris_core::{Color, Game, Move};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{IllegalMoveError, OrRaise};
use crate::position::PyPosition;
use crate::record::unpickle;
use crate::rules::{PyRules, RulesArg};
use crate::text::{MoveText, Parsed, color_name, move_texts};
use crate::turn::PyTurn;
use crate::values::PyOutcome;

/// A position with its history: undo, the draws, and ends that the board does not show.
///
/// It begins from the empty board under `rules`, or from the position `start`. It prints as PGN.
#[pyclass(name = "Game", module = "morris_engine", eq)]
#[derive(PartialEq)]
pub struct PyGame(pub Game);

/// An argument that is a `Game` or a `Position`. It is a copy, so other threads may play on.
pub struct GameArg(pub Game);

impl FromPyObject<'_, '_> for GameArg {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(game) = object.cast::<PyGame>() {
            Ok(Self(game.try_borrow()?.0.clone()))
        } else if let Ok(position) = object.cast::<PyPosition>() {
            Ok(Self(position.get().0.into()))
        } else {
            let found = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a Game or a Position, not {found}")))
        }
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (rules=None, *, start=None))]
    fn new(rules: Option<RulesArg>, start: Option<&PyPosition>) -> PyResult<Self> {
        match (rules, start) {
            (Some(RulesArg(rules)), Some(PyPosition(start))) if rules != start.rules() => {
                let message = format!("the start has the rules {}, not {rules}", start.rules());
                Err(PyValueError::new_err(message))
            }
            (_, Some(start)) => Ok(Self(start.0.into())),
            (rules, None) => Ok(Self(Game::new(RulesArg::or_standard(rules)))),
        }
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The present position.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.0.position())
    }

    /// The start, then the position after each move.
    #[getter]
    fn positions(&self) -> Vec<PyPosition> {
        self.0.positions().iter().copied().map(PyPosition).collect()
    }

    /// The moves played.
    #[getter]
    fn moves(&self) -> Vec<MoveText> {
        move_texts(self.0.moves())
    }

    /// white or black.
    #[getter]
    fn side_to_move(&self) -> &'static str {
        color_name(self.0.position().side_to_move())
    }

    /// How the game ended, or None while it goes on.
    #[getter]
    fn outcome(&self) -> Option<PyOutcome> {
        self.0.outcome().map(PyOutcome)
    }

    /// 1-0, 0-1, 1/2-1/2 or, while the game goes on, *.
    #[getter]
    fn result(&self) -> String {
        self.0.result().to_string()
    }

    /// How often the present position has arisen, this time included.
    #[getter]
    fn occurrences(&self) -> usize {
        self.0.occurrences()
    }

    /// Every legal move, each a whole turn: none once the game has ended.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.legal_moves().iter().copied().map(MoveText))
    }

    /// Plays a move such as "d6", "d6-d5" or "g7xb6", or raises `IllegalMoveError` with the rule
    /// that it breaks. `past_draw` goes on after a draw by repetition or by the clock.
    #[pyo3(signature = (r#move, *, past_draw=false))]
    fn play(&mut self, r#move: Parsed<Move>, past_draw: bool) -> PyResult<()> {
        let play = if past_draw { Game::play_past_draw } else { Game::play };
        play(&mut self.0, r#move.0).or_raise::<IllegalMoveError>()
    }

    /// Starts to build the next move step by step. `play` takes the finished `move`.
    fn turn(&self) -> PyResult<PyTurn> {
        self.0.turn().map(PyTurn).or_raise::<IllegalMoveError>()
    }

    /// Takes back the last move and returns it, or None at the start.
    fn undo(&mut self) -> Option<MoveText> {
        self.0.undo().map(MoveText)
    }

    /// Ends the game as a loss for the side that gives up.
    fn resign(&mut self, loser: Parsed<Color>) -> PyResult<()> {
        self.0.resign(loser.0).or_raise::<IllegalMoveError>()
    }

    /// Ends the game as a loss for the side whose time has run out.
    fn lose_on_time(&mut self, loser: Parsed<Color>) -> PyResult<()> {
        self.0.lose_on_time(loser.0).or_raise::<IllegalMoveError>()
    }

    /// Ends the game as an agreed draw.
    fn agree_draw(&mut self) -> PyResult<()> {
        self.0.agree_draw().or_raise::<IllegalMoveError>()
    }

    /// Takes back a resignation, an agreement or a loss on time, and tells whether there was one.
    fn undo_ending(&mut self) -> bool {
        self.0.undo_ending()
    }

    /// A game that can go on apart from this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.copy()
    }

    fn __getstate__(&self) -> String {
        self.0.to_string()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        self.0 = unpickle(state)?.to_game();
        Ok(())
    }

    fn _repr_svg_(&self) -> String {
        self.0.position().to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} at {}>", self.0.rules(), self.0.position())
    }
}
