//! Calls on many positions at once.

use fastrand::Rng;
use morris_core::{Board, Game, Position, Rules, Turn};
use morris_engine::{Control, evaluate};
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray3};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::game::PyGame;
use crate::interrupt::{self, until_stopped};
use crate::position::PyPosition;
use crate::rules::RulesArg;

/// Random play need not end where the rules call no draws.
const LONGEST_RANDOM_GAME: usize = 10_000;

/// An argument that is any iterable of `Position`s.
pub struct Positions(pub Vec<Position>);

impl FromPyObject<'_, '_> for Positions {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let positions = object.try_iter()?.enumerate().map(|(index, item)| {
            object.py().check_signals()?;
            let item = item?;
            let Ok(position) = item.cast::<PyPosition>() else {
                let found = item.get_type().name()?;
                return Err(PyTypeError::new_err(format!("item {index} is {found}, not Position")));
            };
            Ok(position.get().0)
        });
        positions.collect::<PyResult<_>>().map(Self)
    }
}

impl Positions {
    fn board(&self) -> Board {
        self.0.first().map(Position::rules).unwrap_or_default().board()
    }

    /// The cells that `row` gives for each position, one row after the other.
    fn rows<T: Send, Row: IntoIterator<Item = T>>(
        &self,
        py: Python<'_>,
        row: impl Fn(&Position) -> Row + Send,
    ) -> PyResult<Vec<T>> {
        interrupt::run(py, |control| until_stopped(control, &self.0).flat_map(row).collect())
    }
}

/// The arrays of many positions, stacked.
#[pyfunction]
pub fn to_arrays(py: Python<'_>, positions: Positions) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let (planes, points) = positions.board().array_shape();
    let cells = positions.rows(py, Position::to_array)?;
    PyArray1::from_vec(py, cells).reshape([positions.0.len(), planes, points])
}

/// The action masks of many positions, stacked.
#[pyfunction]
pub fn action_masks(py: Python<'_>, positions: Positions) -> PyResult<Bound<'_, PyArray2<bool>>> {
    let cells = positions.rows(py, |&position| Turn::new(position).action_mask())?;
    PyArray1::from_vec(py, cells).reshape([positions.0.len(), positions.board().action_count()])
}

/// `Position.evaluate` for many positions.
#[pyfunction]
pub fn evaluate_many(py: Python<'_>, positions: Positions) -> PyResult<Bound<'_, PyArray1<i32>>> {
    Ok(PyArray1::from_vec(py, positions.rows(py, |position| [evaluate(position)])?))
}

/// The positions of stacked arrays. An array holds no colours, so White is to move in each.
#[pyfunction]
#[pyo3(signature = (arrays, rules=None))]
pub fn from_arrays(arrays: &Bound<PyAny>, rules: Option<RulesArg>) -> PyResult<Vec<PyPosition>> {
    let (py, rules) = (arrays.py(), RulesArg::or_standard(rules));
    let (planes, points) = rules.board().array_shape();
    let expected = format!("expected an array of uint8 with the shape (n, {planes}, {points})");
    let arrays: PyReadonlyArray3<u8> =
        arrays.extract().map_err(|_| PyTypeError::new_err(expected.clone()))?;
    let arrays = arrays.as_array();
    if arrays.shape()[1..] != [planes, points] {
        return Err(PyValueError::new_err(expected));
    }
    // The GIL is kept, or another thread could write to the array.
    let positions = arrays.outer_iter().enumerate().map(|(index, array)| {
        py.check_signals()?;
        let cells = array.as_standard_layout();
        let position = Position::from_array(cells.as_slice().unwrap_or_default(), rules);
        position.map(PyPosition).map_err(|error| format!("array {index}: {error}")).or_value_error()
    });
    positions.collect()
}

/// Games of uniformly random moves, each to its end or to 10,000 plies.
#[pyfunction]
#[pyo3(signature = (count, rules=None, *, seed=0))]
pub fn random_games(
    py: Python<'_>,
    count: usize,
    rules: Option<RulesArg>,
    seed: u64,
) -> PyResult<Vec<PyGame>> {
    let rules = RulesArg::or_standard(rules);
    collect(py, count, |control, games| {
        games.extend(playouts(rules, seed, control).take(count).map(PyGame));
    })
}

/// The positions before each move of `random_games`, in their order, repeats included.
#[pyfunction]
#[pyo3(signature = (count, rules=None, *, seed=0))]
pub fn random_positions(
    py: Python<'_>,
    count: usize,
    rules: Option<RulesArg>,
    seed: u64,
) -> PyResult<Vec<PyPosition>> {
    let rules = RulesArg::or_standard(rules);
    let unfinished = |game: Game| game.positions()[..game.moves().len()].to_vec();
    collect(py, count, |control, positions| {
        let all = playouts(rules, seed, control).flat_map(unfinished);
        positions.extend(all.take(count).map(PyPosition));
    })
}

/// Reserves room first, so that an absurd count raises `MemoryError` at once.
fn collect<T: Send>(
    py: Python<'_>,
    count: usize,
    fill: impl FnOnce(&Control, &mut Vec<T>) + Send,
) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).or_raise::<PyMemoryError>()?;
    interrupt::run(py, |control| fill(control, &mut items))?;
    Ok(items)
}

fn playouts(rules: Rules, seed: u64, control: &Control) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(seed);
    until_stopped(control, std::iter::repeat(Game::new(rules))).map(move |mut game| {
        for _ in 0..LONGEST_RANDOM_GAME {
            let Some(mv) = random.choice(game.legal_moves()) else { break };
            game.play(mv).expect("the move is one of the game's legal moves");
        }
        game
    })
}
