use morris_core::Color;
use morris_core::record::GameResult;
use morris_engine::Source;
use morris_engine::review::{Basis, Hint, HintReason, Judgement, Review};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::errors::{OrRaise, RecordError};
use crate::json::json_value;
use crate::record::PyRecord;
use crate::text::{MoveText, move_texts};
use crate::values::{PyScore, PyVerdict};

json_value!(PyReview, PyHint);

/// What `Engine.review` found in a game. A ply is an index into `moves`.
#[pyclass(name = "Review", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyReview {
    #[serde(flatten)]
    pub review: Review,
    #[serde(default)]
    pub result: GameResult,
    /// The error that a table gave. Searches stood in for it.
    #[pyo3(get)]
    pub table_error: Option<String>,
}

#[pymethods]
impl PyReview {
    /// The judgement of each move.
    #[getter]
    fn moves(this: &Bound<Self>) -> Vec<ReviewedMove> {
        let plies = 0..this.get().review.moves().len();
        plies.map(|ply| ReviewedMove { review: this.clone().unbind(), ply }).collect()
    }

    /// White's score at the start and after each move.
    #[getter]
    fn scores(&self) -> Vec<PyScore> {
        let positions = self.review.positions().iter();
        positions.map(|position| PyScore(position.score().for_side(Color::White))).collect()
    }

    /// The same scores as a curve, from -1 where Black wins to 1 where White does.
    #[getter]
    fn advantage(&self) -> Vec<f64> {
        self.review.advantage().collect()
    }

    /// The ply that decided a finished game, if the board bears its result out.
    #[getter]
    fn deciding_ply(&self) -> Option<usize> {
        self.review.deciding_move(self.result)
    }

    /// The main finding, as a sentence. There is none for a game without moves.
    #[getter]
    fn conclusion(&self) -> Option<String> {
        self.review.conclusion(self.result)
    }

    /// What the review rests on, as a sentence or two.
    #[getter]
    fn basis(&self) -> String {
        self.review.basis().to_string()
    }

    /// Whether every value is certain.
    #[getter]
    fn is_exact(&self) -> bool {
        self.review.basis().is_exact()
    }

    /// Why not, by name, such as no-tables.
    #[getter]
    fn limitations(&self) -> Vec<String> {
        limitations(&self.review.basis())
    }

    /// Writes the marks, scores and better moves into a record of the same game.
    fn annotate(&self, record: &mut PyRecord) -> PyResult<()> {
        self.review.annotate(&mut record.0).or_raise::<RecordError>()
    }

    fn __repr__(&self) -> String {
        format!("<Review of {} plies>", self.review.moves().len())
    }
}

/// What a review says of one move.
#[pyclass(module = "morris_engine", frozen)]
pub struct ReviewedMove {
    review: Py<PyReview>,
    /// The move's index in the game.
    #[pyo3(get)]
    ply: usize,
}

impl ReviewedMove {
    fn review(&self) -> &Review {
        &self.review.get().review
    }

    fn judgement(&self) -> &Judgement {
        &self.review().moves()[self.ply]
    }
}

#[pymethods]
impl ReviewedMove {
    #[new]
    fn new(review: Py<PyReview>, ply: usize) -> PyResult<Self> {
        if ply >= review.get().review.moves().len() {
            return Err(PyIndexError::new_err(format!("the review has no move with index {ply}")));
        }
        Ok(Self { review, ply })
    }

    fn __getnewargs__(&self) -> (&Py<PyReview>, usize) {
        (&self.review, self.ply)
    }

    /// The move played.
    #[getter]
    fn r#move(&self) -> MoveText {
        MoveText(self.judgement().played())
    }

    /// Its exact value for its player, if the engine's tables or its opening book know it.
    #[getter]
    fn verdict(&self) -> Option<PyVerdict> {
        self.judgement().verdict().map(PyVerdict)
    }

    /// inaccuracy, mistake or blunder, or None for a sound move.
    #[getter]
    fn severity(&self) -> Option<String> {
        self.judgement().mistake().map(|mistake| mistake.severity().to_string())
    }

    /// The better move and the play expected after it. It is empty for a sound move.
    #[getter]
    fn better_line(&self) -> Vec<MoveText> {
        self.judgement().mistake().map(|mistake| move_texts(mistake.line())).unwrap_or_default()
    }

    /// What was wrong and what was better, in words.
    #[getter]
    fn explanation(&self) -> Option<String> {
        self.review().explain(self.ply)
    }

    fn __repr__(&self) -> String {
        format!("<ReviewedMove {}>", self.review().marked_move(self.ply))
    }
}

/// What `Engine.hint` advises.
#[pyclass(name = "Hint", module = "morris_engine", frozen)]
#[derive(Serialize, Deserialize)]
pub struct PyHint(pub Hint);

#[pymethods]
impl PyHint {
    /// The move to play.
    #[getter]
    fn best_move(&self) -> MoveText {
        MoveText(self.0.best_move())
    }

    /// What the move does, and why it must be played, by name, such as blocks-mill.
    #[getter]
    fn reasons(&self) -> Vec<&'static str> {
        self.0.reasons().map(HintReason::name).collect()
    }

    /// The mover's known or likely result: win, draw or loss.
    #[getter]
    fn result(&self) -> String {
        self.0.outlook().result().to_string()
    }

    /// What makes that result certain: tables, book or forced-end. It is None for an estimate.
    #[getter]
    fn source(&self) -> Option<&'static str> {
        self.0.outlook().source().map(Source::name)
    }

    /// Why the move's value is not exact, by name, such as no-tables.
    #[getter]
    fn limitations(&self) -> Vec<String> {
        limitations(self.0.basis())
    }

    /// How the game stands, the move and its reasons, in words.
    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.text()
    }

    fn __repr__(&self) -> String {
        format!("<Hint {}>", self.0.best_move())
    }
}

fn limitations(basis: &Basis) -> Vec<String> {
    basis.limitations().iter().map(|limitation| limitation.name().into()).collect()
}
