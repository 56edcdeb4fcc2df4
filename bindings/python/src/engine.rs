use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use morris_core::Move;
use morris_core::record::Record;
use morris_engine::internal::given_limits;
use morris_engine::review::Analyst;
use morris_engine::{Control, Level, Limits, Strength};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::batch::Positions;
use crate::drills::{PyDrill, PyDrillAnswer};
use crate::errors::{IllegalMoveError, OrRaise};
use crate::explorer::PyExploration;
use crate::game::GameArg;
use crate::interrupt::{self, PyControl, until_stopped};
use crate::player::{Player, Settings};
use crate::puzzles::PyPuzzle;
use crate::record::PyRecord;
use crate::report::{PyReport, SearchLabels};
use crate::review::{PyHint, PyReview};
use crate::tables::PyTables;
use crate::text::{Parsed, ParsedList};

/// Searches and reviews games, one at a time. Give each thread its own.
///
/// `strength` is a step from 1 to 10, and `level` is easy, normal or hard; with neither, the engine
/// plays its best. `seed` picks among equally good moves. With `tables` it plays perfectly as far
/// as they reach.
#[pyclass(name = "Engine", module = "morris_engine", frozen)]
pub struct PyEngine(Mutex<Player>);

impl PyEngine {
    fn lock(&self) -> PyResult<MutexGuard<'_, Player>> {
        match self.0.try_lock() {
            Ok(engine) => Ok(engine),
            Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(PyRuntimeError::new_err("this engine is busy: give each thread its own"))
            }
        }
    }

    /// Lets an analyst do `work`, which Ctrl-C stops.
    fn analyse<T: Send>(
        &self,
        py: Python<'_>,
        limits: Limits,
        work: impl FnOnce(&mut Analyst, &Control) -> T + Send,
    ) -> PyResult<T> {
        let mut player = self.lock()?;
        let engine = player.engine()?;
        interrupt::run(py, |control| work(&mut Analyst::new(engine, limits), control))
    }
}

fn limits(depth: Option<u32>, nodes: Option<u64>, seconds: Option<f64>) -> PyResult<Limits> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose();
    let time = time.map_err(|error| format!("seconds: {error}")).or_value_error()?;
    Ok(given_limits(depth, nodes, time))
}

/// The record of an argument that is a `Record`, a `Game` or a `Position`.
fn record_of(game: &Bound<PyAny>) -> PyResult<Record> {
    match game.cast::<PyRecord>() {
        Ok(record) => Ok(record.try_borrow()?.0.clone()),
        Err(_) => Ok(Record::from(&game.extract::<GameArg>()?.0)),
    }
}

fn require_an_end(has_end: bool) -> PyResult<()> {
    let refusal =
        || PyValueError::new_err("the search would not end: give depth, nodes or seconds");
    has_end.then_some(()).ok_or_else(refusal)
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (*, strength=None, level=None, seed=0, threads=1, hash_megabytes=None, tables=None))]
    fn new(
        strength: Option<i64>,
        level: Option<Parsed<Level>>,
        seed: u64,
        threads: usize,
        hash_megabytes: Option<usize>,
        tables: Option<&PyTables>,
    ) -> PyResult<Self> {
        let strength = strength.map(|step| step.to_string().parse::<Strength>());
        let settings = Settings {
            strength: strength.transpose().or_value_error()?,
            level: level.map(|level| level.0).unwrap_or_default(),
            seed,
            threads,
            hash_megabytes,
            tables: tables.map(|tables| tables.0.clone()),
        };
        Player::new(settings).map(Mutex::new).map(Self)
    }

    /// Adds a network from the bytes of its file, as the trainer writes it. It plays under the
    /// rules that it learned, and under similar rules that have none.
    fn load_network(&self, data: &[u8]) -> PyResult<()> {
        self.lock()?.load_network(data)
    }

    /// Forgets all earlier searches.
    fn new_game(&self) -> PyResult<()> {
        self.lock()?.engine()?.new_game();
        Ok(())
    }

    /// Searches a game or a position until the first limit is reached, or `control` is stopped.
    ///
    /// `lines` asks for that many best moves, and `moves` chooses only among those. `progress` is
    /// called with a report after each depth.
    #[pyo3(signature = (game, *, depth=None, nodes=None, seconds=None, lines=1, moves=None, progress=None, control=None))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn search(
        &self,
        py: Python<'_>,
        game: GameArg,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
        lines: usize,
        moves: Option<ParsedList<Move>>,
        progress: Option<Py<PyAny>>,
        control: Option<&PyControl>,
    ) -> PyResult<PyReport> {
        let moves = moves.map(|moves| moves.0).unwrap_or_default();
        for &mv in &moves {
            game.0.position().after(mv).or_raise::<IllegalMoveError>()?;
        }
        let limits = limits(depth, nodes, seconds)?.with_lines(lines).with_root_moves(moves);
        let mut player = self.lock()?;
        require_an_end(limits.is_bounded() || control.is_some() || player.is_weakened())?;
        let engine = player.engine()?;
        let control = control.map_or_else(Control::new, |control| control.0.clone());
        interrupt::run_reporting(py, &control, progress, |tell| {
            PyReport(
                engine.search_with(&game.0, &limits, &control, |so_far| {
                    tell(PyReport(so_far.clone()))
                }),
            )
        })
    }

    /// Searches many positions, each to the limits. Later searches profit from earlier ones, so
    /// the order can change a label.
    #[pyo3(signature = (positions, *, depth=None, nodes=None, seconds=None))]
    fn search_many(
        &self,
        py: Python<'_>,
        positions: Positions,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
    ) -> PyResult<SearchLabels> {
        let (limits, mut player) = (limits(depth, nodes, seconds)?, self.lock()?);
        require_an_end(limits.is_bounded() || player.is_weakened())?;
        let engine = player.engine()?;
        let found: Vec<_> = interrupt::run(py, |control| {
            let reports = until_stopped(control, &positions.0)
                .map(|&position| engine.search_with(&position.into(), &limits, control, |_| {}));
            reports.map(|report| (report.score().as_number(), report.best_move())).collect()
        })?;
        SearchLabels::from_searches(py, &positions.0, &found)
    }

    /// How the game stands and a good move, at full strength, or None once the game is over. The
    /// limits may be left out. Without `depth` or `seconds`, a position in doubt gets up to eight
    /// searches.
    #[pyo3(signature = (game, *, depth=None, nodes=None, seconds=None))]
    fn hint(
        &self,
        py: Python<'_>,
        game: GameArg,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
    ) -> PyResult<Option<PyHint>> {
        self.analyse(py, limits(depth, nodes, seconds)?, |analyst, control| {
            analyst.hint(&game.0, control).map(PyHint)
        })
    }

    /// The moves of a position, the best first, with what the tables or the opening book know of
    /// them. The limits matter only where those leave a value open.
    #[pyo3(signature = (game, *, depth=None, nodes=None, seconds=None))]
    fn explore(
        &self,
        py: Python<'_>,
        game: GameArg,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
    ) -> PyResult<PyExploration> {
        let found = self.analyse(py, limits(depth, nodes, seconds)?, |analyst, control| {
            analyst.explore(&game.0, control)
        })?;
        Ok(PyExploration(found.expect("only a signal stops it, and that has raised")))
    }

    /// A puzzle from a move that the review of this game calls a mistake or a blunder. It is None
    /// for any other move, and where the engine is not sure of every answer.
    #[pyo3(signature = (review, game, ply, *, depth=None, nodes=None, seconds=None))]
    fn practice(
        &self,
        review: &Bound<PyReview>,
        game: &Bound<PyAny>,
        ply: usize,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
    ) -> PyResult<Option<PyPuzzle>> {
        let (py, review, game) = (game.py(), &review.get().review, record_of(game)?.to_game());
        self.analyse(py, limits(depth, nodes, seconds)?, |analyst, control| {
            analyst.practice(review, &game, ply, control).map(PyPuzzle)
        })
    }

    /// Judges the move that the player has just made in a game from the drill's position, and picks
    /// the reply. It is None for another game, or if the player is to move.
    #[pyo3(signature = (drill, game, *, depth=None, nodes=None, seconds=None))]
    fn answer_drill(
        &self,
        py: Python<'_>,
        drill: &PyDrill,
        game: GameArg,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
    ) -> PyResult<Option<PyDrillAnswer>> {
        self.analyse(py, limits(depth, nodes, seconds)?, |analyst, control| {
            analyst.answer_drill(&drill.0, &game.0, control).map(PyDrillAnswer)
        })
    }

    /// Judges every move of a game or a record, at full strength.
    ///
    /// The limits hold for each search, and may be left out. `progress` is called with the share
    /// that is done, from 0 to 1. Without `depth` or `seconds`, a position in doubt gets up to
    /// eight searches.
    #[pyo3(signature = (game, *, depth=None, nodes=None, seconds=None, progress=None))]
    fn review(
        &self,
        game: &Bound<PyAny>,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<PyReview> {
        let (record, limits) = (record_of(game)?, limits(depth, nodes, seconds)?);
        let mut player = self.lock()?;
        let (engine, control) = (player.engine()?, Control::new());
        interrupt::run_reporting(game.py(), &control, progress, |tell| {
            let mut analyst = Analyst::new(engine, limits);
            let review = analyst
                .review_record(&record, &control, |done, all| tell(done as f64 / all as f64));
            let table_error = analyst.table_error().map(String::from);
            PyReview { review, result: record.result(), table_error }
        })
    }
}
