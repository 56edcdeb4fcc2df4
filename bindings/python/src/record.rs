use std::ffi::CString;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use morris_core::record::{Entry, GameResult, Line, Reader, Record};
use morris_core::{Game, Move};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple, PyType};

use crate::errors::{OrRaise, RecordError, RecordWarning};
use crate::game::{GameArg, PyGame};
use crate::position::PyPosition;
use crate::rules::{PyRules, RulesArg};
use crate::text::{MoveText, Parsed, ParsedList};

/// A game with its tags and notes. It prints as PGN. A `ply` is an index into `moves`.
#[pyclass(name = "Record", module = "morris_engine", eq)]
#[derive(PartialEq)]
pub struct PyRecord(pub Record);

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (game=None))]
    fn new(game: Option<GameArg>) -> Self {
        Self(Record::from(&game.map_or_else(Game::default, |game| game.0)))
    }

    /// Reads one game, as PGN or as a typed list of moves. The arguments are those of
    /// `parse_records`, which reads several.
    #[staticmethod]
    #[pyo3(signature = (text, rules=None, *, force_rules=false))]
    fn parse(
        py: Python<'_>,
        text: &str,
        rules: Option<RulesArg>,
        force_rules: bool,
    ) -> PyResult<Self> {
        let mut reader = parse_records(text, rules, force_rules)?;
        match (reader.__next__(py)?, reader.0.next()) {
            (Some(record), None) => Ok(record),
            (Some(_), Some(_)) => {
                Err(RecordError::new_err("the text holds more than one game: use parse_records"))
            }
            (None, _) => text.parse().map(Self).or_raise::<RecordError>(),
        }
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The position that the game began from.
    #[getter]
    fn start(&self) -> PyPosition {
        PyPosition(*self.0.start())
    }

    /// The moves of the main line.
    #[getter]
    fn moves(&self) -> Vec<MoveText> {
        self.0.main_line().moves().map(MoveText).collect()
    }

    /// The moves of the main line, with their notes.
    #[getter]
    fn plies(&self) -> Vec<PyPly> {
        plies_of(self.0.main_line())
    }

    /// The comments before the first move.
    #[getter]
    fn introduction(&self) -> &[String] {
        self.0.main_line().introduction()
    }

    /// The result as stated: 1-0, 0-1, 1/2-1/2 or *.
    #[getter]
    fn result(&self) -> String {
        self.0.result().to_string()
    }

    #[setter]
    fn set_result(&mut self, result: Parsed<GameResult>) {
        self.0.set_result(result.0);
    }

    /// A copy of the tags, but for those that give the rules, the start and the result.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().into_py_dict(py)
    }

    /// Adds or replaces a tag.
    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_tag(name, value).or_raise::<RecordError>()
    }

    /// Removes a tag, if it is there.
    fn remove_tag(&mut self, name: &str) {
        self.0.remove_tag(name);
    }

    /// Adds a comment after a move.
    fn add_comment(&mut self, ply: usize, text: &str) -> PyResult<()> {
        self.0.add_comment(ply, text).or_raise::<RecordError>()
    }

    /// Adds a glyph to a move, as PGN numbers them: 1 is !, 2 is ? and so on.
    fn add_nag(&mut self, ply: usize, nag: u8) -> PyResult<()> {
        self.0.add_nag(ply, nag).or_raise::<RecordError>()
    }

    /// Adds a line that could have been played in place of a move.
    fn add_variation(&mut self, ply: usize, moves: ParsedList<Move>) -> PyResult<()> {
        self.0.add_variation(ply, &moves.0).or_raise::<RecordError>()
    }

    /// The game of the main line.
    fn to_game(&self) -> PyGame {
        PyGame(self.0.to_game())
    }

    /// Makes a game from the same start the main line, as after playing on. Tags and notes stay,
    /// and moves that others replace become a variation.
    fn set_game(&mut self, game: &PyGame) -> PyResult<()> {
        self.0.set_game(&game.0).or_raise::<RecordError>()
    }

    fn __getstate__(&self) -> String {
        self.0.to_string()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        self.0 = unpickle(state)?;
        Ok(())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} plies, {}>", self.0.main_line().plies().len(), self.0.result())
    }
}

/// Reads a pickle's text. A record can outgrow the limits that hold for a file.
pub fn unpickle(state: &str) -> PyResult<Record> {
    let entry = Reader::new(state.as_bytes()).without_size_limits().next();
    let entry = entry.ok_or_else(|| RecordError::new_err("the pickle holds no game"))?;
    entry.map(Entry::into_record).or_raise::<RecordError>()
}

/// One move of a record, with its notes.
#[pyclass(name = "Ply", module = "morris_engine", frozen, get_all, from_py_object)]
#[derive(Clone)]
pub struct PyPly {
    /// The move.
    r#move: MoveText,
    /// Its glyphs, as PGN numbers them.
    nags: Vec<u32>,
    /// The comments after it.
    comments: Vec<String>,
    /// The lines that could have been played in its place.
    variations: Vec<Vec<PyPly>>,
}

fn plies_of(line: &Line) -> Vec<PyPly> {
    let plies = line.plies().iter().map(|ply| PyPly {
        r#move: MoveText(ply.played()),
        // A vector of bytes would become `bytes`.
        nags: ply.nags().iter().copied().map(u32::from).collect(),
        comments: ply.comments().to_vec(),
        variations: ply.variations().iter().map(plies_of).collect(),
    });
    plies.collect()
}

#[pymethods]
impl PyPly {
    /// For `pickle`.
    #[classmethod]
    fn _restore(
        _class: &Bound<PyType>,
        r#move: Parsed<Move>,
        nags: Vec<u32>,
        comments: Vec<String>,
        variations: Vec<Vec<Self>>,
    ) -> Self {
        Self { r#move: MoveText(r#move.0), nags, comments, variations }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let Self { r#move, nags, comments, variations } = self.clone();
        let fields = (r#move, nags, comments, variations).into_pyobject(py)?;
        Ok((py.get_type::<Self>().getattr("_restore")?, fields))
    }

    fn __repr__(&self) -> String {
        format!("<Ply {}>", self.r#move.0)
    }
}

/// Yields records one at a time. A game that cannot be read raises `RecordError`, and the next
/// call goes on with the game after it. What was repaired is issued as a `RecordWarning`.
#[pyclass(module = "morris_engine")]
pub struct RecordReader(Reader<Box<dyn Read + Send + Sync>>);

impl RecordReader {
    fn new(
        input: impl Read + Send + Sync + 'static,
        rules: Option<RulesArg>,
        force_rules: bool,
    ) -> PyResult<Self> {
        let reader = Reader::new(Box::new(input) as Box<_>);
        Ok(Self(match (rules, force_rules) {
            (Some(rules), true) => reader.with_forced_rules(rules.0),
            (Some(rules), false) => reader.with_rules(rules.0),
            (None, true) => return Err(PyValueError::new_err("force_rules needs rules")),
            (None, false) => reader,
        }))
    }
}

#[pymethods]
impl RecordReader {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PyRecord>> {
        py.check_signals()?;
        let entry = py.detach(|| self.0.next()).transpose().or_raise::<RecordError>()?;
        for warning in entry.iter().flat_map(Entry::warnings) {
            let message = CString::new(warning.to_string().replace('\0', " "))?;
            PyErr::warn(py, &py.get_type::<RecordWarning>(), &message, 1)?;
        }
        Ok(entry.map(|entry| PyRecord(entry.into_record())))
    }
}

/// The games of a file of PGN or typed move lists.
///
/// `rules` hold for games that name none or, with `force_rules`, for all.
#[pyfunction]
#[pyo3(signature = (path, rules=None, *, force_rules=false))]
pub fn read_records(
    path: PathBuf,
    rules: Option<RulesArg>,
    force_rules: bool,
) -> PyResult<RecordReader> {
    let file = File::open(&path).map_err(|error| {
        std::io::Error::new(error.kind(), format!("cannot open {}: {error}", path.display()))
    })?;
    RecordReader::new(file, rules, force_rules)
}

/// As `read_records`, from text.
#[pyfunction]
#[pyo3(signature = (text, rules=None, *, force_rules=false))]
pub fn parse_records(
    text: &str,
    rules: Option<RulesArg>,
    force_rules: bool,
) -> PyResult<RecordReader> {
    RecordReader::new(Cursor::new(text.to_owned()), rules, force_rules)
}
