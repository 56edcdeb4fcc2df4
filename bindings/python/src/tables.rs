use std::env;
use std::path::PathBuf;

use directories::ProjectDirs;
use morris_engine::tables::{Solver, Tables, Thoroughness};
use morris_engine::{Control, Verdict};
use numpy::PyArray1;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rayon::ThreadPoolBuilder;

use crate::batch::Positions;
use crate::errors::{OrRaise, TableError};
use crate::game::GameArg;
use crate::interrupt::{self, until_stopped};
use crate::position::PyPosition;
use crate::rules::RulesArg;
use crate::text::MoveText;
use crate::values::{PyVerdict, value_number};

/// The exact values in a folder that `solve` or `morris solve` has filled. Threads may share it.
///
/// Without a path it is the folder that `morris` uses: `MORRIS_TABLES`, or else the user's data folder.
#[pyclass(name = "Tables", module = "morris_engine", frozen)]
pub struct PyTables(pub Tables);

#[pymethods]
impl PyTables {
    #[new]
    #[pyo3(signature = (path=None, *, cache_megabytes=None))]
    fn new(path: Option<PathBuf>, cache_megabytes: Option<usize>) -> PyResult<Self> {
        let path = path.map_or_else(usual_folder, Ok)?;
        let no_tables = || {
            TableError::new_err(format!("{} holds no tables: solve() builds them", path.display()))
        };
        if !path.exists() {
            return Err(no_tables());
        }
        let opened = match cache_megabytes {
            Some(megabytes) => Tables::open_with_cache(&path, megabytes),
            None => Tables::open(&path),
        };
        let tables = opened.or_raise::<TableError>()?;
        if tables.is_empty() {
            return Err(no_tables());
        }
        Ok(Self(tables))
    }

    /// The folder.
    #[getter]
    fn path(&self) -> PathBuf {
        self.0.dir().into()
    }

    /// The value for the side to move, or None where the tables do not reach. A game's
    /// repetitions are counted.
    fn probe(&self, game: &Bound<PyAny>) -> PyResult<Option<PyVerdict>> {
        let verdict = if let Ok(position) = game.cast::<PyPosition>() {
            self.0.probe(&position.get().0)
        } else {
            let GameArg(copy) = game.extract()?;
            game.py().detach(|| self.0.probe_game(&copy))
        };
        Ok(verdict.or_raise::<TableError>()?.map(PyVerdict))
    }

    /// Every legal move with its value, the best first, or None where the tables do not reach.
    /// Following the first wins a won game, unless `coverage` says that there are no distances.
    fn rank_moves(
        &self,
        py: Python<'_>,
        game: GameArg,
    ) -> PyResult<Option<Vec<(MoveText, PyVerdict)>>> {
        let ranking = py.detach(|| self.0.rank_game_moves(&game.0)).or_raise::<TableError>()?;
        let convert = |(mv, verdict)| (MoveText(mv), PyVerdict(verdict));
        Ok(ranking.map(|ranking| ranking.into_iter().map(convert).collect()))
    }

    /// The values of many positions, as arrays.
    fn probe_many(&self, py: Python<'_>, positions: Positions) -> PyResult<TableLabels> {
        let verdicts: Result<Vec<_>, _> = interrupt::run(py, |control| {
            until_stopped(control, &positions.0).map(|position| self.0.probe(position)).collect()
        })?;
        Ok(TableLabels::from_verdicts(py, &verdicts.or_raise::<TableError>()?))
    }

    /// What the value of a position rests on, or why there is none.
    fn coverage(&self, position: &PyPosition) -> String {
        self.0.coverage(&position.0).to_string()
    }

    /// Checks the checksums of these rules' files, and that a sample of their values (with `full`,
    /// all) follow from those one ply later. It returns the faults, so none means that they passed.
    #[pyo3(signature = (rules=None, *, full=false))]
    fn verify(&self, py: Python<'_>, rules: Option<RulesArg>, full: bool) -> PyResult<Vec<String>> {
        let rules = RulesArg::or_standard(rules);
        let thoroughness = if full { Thoroughness::Full } else { Thoroughness::Sample };
        let found = interrupt::run(py, |control| {
            on_all_cores(|| self.0.verify_for(rules, thoroughness, control, |_| {}))
        })??;
        if found.files == 0 && found.faults.is_empty() {
            return Err(TableError::new_err(format!("there are no tables for {rules}")));
        }
        Ok(found.faults.iter().map(ToString::to_string).collect())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Tables in {}: {}>", self.0.dir().display(), self.0)
    }

    fn __getnewargs__(&self) -> (PathBuf,) {
        (self.path(),)
    }
}

/// What `Tables.probe_many` found, with one entry for each position.
#[pyclass(module = "morris_engine", frozen, get_all)]
pub struct TableLabels {
    /// Whether the tables reach the position.
    known: Py<PyArray1<bool>>,
    /// The values as `int(verdict)` gives them, from -2 to 2, with -128 where not known.
    values: Py<PyArray1<i8>>,
    /// The plies to the next capture or the end, with -1 where there are none.
    plies: Py<PyArray1<i32>>,
}

#[pymethods]
impl TableLabels {
    #[new]
    fn new(known: Py<PyArray1<bool>>, values: Py<PyArray1<i8>>, plies: Py<PyArray1<i32>>) -> Self {
        Self { known, values, plies }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.known, &self.values, &self.plies).into_pyobject(py)
    }
}

impl TableLabels {
    fn from_verdicts(py: Python<'_>, verdicts: &[Option<Verdict>]) -> Self {
        let value = |found: &Option<Verdict>| found.map_or(i8::MIN, |it| value_number(it.value()));
        let plies =
            |found: &Option<Verdict>| found.and_then(Verdict::plies).map_or(-1, u32::cast_signed);
        Self {
            known: PyArray1::from_iter(py, verdicts.iter().map(Option::is_some)).unbind(),
            values: PyArray1::from_iter(py, verdicts.iter().map(value)).unbind(),
            plies: PyArray1::from_iter(py, verdicts.iter().map(plies)).unbind(),
        }
    }
}

/// Solves the game under `rules` into a folder, on all cores, and opens it. An interrupted solve resumes.
///
/// The folder is by default that of `Tables()`.
/// `max_men` solves only the moving phase with at most that many men a side. `values_only` leaves
/// out the draw limit and the distances. `progress` is called with the share that is done.
#[pyfunction]
#[pyo3(signature = (path=None, rules=None, *, max_men=None, values_only=false, progress=None))]
pub fn solve(
    py: Python<'_>,
    path: Option<PathBuf>,
    rules: Option<RulesArg>,
    max_men: Option<u32>,
    values_only: bool,
    progress: Option<Py<PyAny>>,
) -> PyResult<PyTables> {
    let path = path.map_or_else(usual_folder, Ok)?;
    let mut solver =
        Solver::new(&path).with_rules(RulesArg::or_standard(rules)).with_values_only(values_only);
    if let Some(men) = max_men {
        solver = solver.with_max_men(men);
    }
    let control = Control::new();
    let solved = interrupt::run_reporting(py, &control, progress, |tell| {
        on_all_cores(|| solver.solve_with(&control, |progress| tell(progress.fraction())))
    })??;
    solved.or_raise::<TableError>()?;
    PyTables::new(Some(path), None)
}

/// Runs `work` on threads of its own. A forked child would wait for good on rayon's global ones,
/// since it inherits their pool without them.
fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = ThreadPoolBuilder::new().stack_size(interrupt::STACK_BYTES);
    pool.build_scoped(|thread| thread.run(), |pool| pool.install(work)).or_raise::<PyOSError>()
}

/// Where the program `morris` keeps its tables.
fn usual_folder() -> PyResult<PathBuf> {
    let in_data_folder =
        || Some(ProjectDirs::from("", "", "morris")?.data_local_dir().join("tables"));
    let folder = env::var_os("MORRIS_TABLES").map(PathBuf::from).or_else(in_data_folder);
    folder.filter(|folder| !folder.as_os_str().is_empty()).ok_or_else(|| {
        TableError::new_err(
            "there is no usual folder for tables: give a path, or set MORRIS_TABLES",
        )
    })
}
