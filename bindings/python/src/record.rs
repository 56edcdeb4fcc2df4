use std::ffi::CString;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use morris_core::record::{Entry, GameResult, Line, Ply, Reader, Record};
use morris_core::{Game, Move};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::{OrRaise, RecordError, RecordWarning};
use crate::game::{GameArg, PyGame};
use crate::position::PyPosition;
use crate::rules::{PyRules, RulesArg};
use crate::text::{MoveText, Parsed};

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
    fn add_variation(&mut self, ply: usize, moves: Vec<Parsed<Move>>) -> PyResult<()> {
        let moves: Vec<Move> = moves.iter().map(|mv| mv.0).collect();
        self.0.add_variation(ply, &moves).or_raise::<RecordError>()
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
        self.0 = state.parse().or_raise::<RecordError>()?;
        Ok(())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record of {} plies, {}>", self.0.main_line().plies().len(), self.0.result())
    }
}

/// One move of a record, with its notes.
#[pyclass(name = "Ply", module = "morris_engine", frozen)]
pub struct PyPly(Ply);

fn plies_of(line: &Line) -> Vec<PyPly> {
    line.plies().iter().cloned().map(PyPly).collect()
}

#[pymethods]
impl PyPly {
    /// The move.
    #[getter]
    fn r#move(&self) -> MoveText {
        MoveText(self.0.played())
    }

    /// Its glyphs, as PGN numbers them.
    #[getter]
    fn nags(&self) -> Vec<u32> {
        // A vector of bytes would become `bytes`.
        self.0.nags().iter().copied().map(u32::from).collect()
    }

    /// The comments after it.
    #[getter]
    fn comments(&self) -> &[String] {
        self.0.comments()
    }

    /// The lines that could have been played in its place.
    #[getter]
    fn variations(&self) -> Vec<Vec<Self>> {
        self.0.variations().iter().map(plies_of).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Ply {}>", self.0.played())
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
