//! The module `morris_engine._native`. It converts arguments, results and errors, and knows no rule.

mod batch;
mod drills;
mod engine;
mod errors;
mod explorer;
mod game;
mod interrupt;
mod json;
mod player;
mod position;
mod puzzles;
mod record;
mod report;
mod review;
mod rules;
mod tables;
mod text;
mod turn;
mod values;

/// The compiled part of the package. It keeps the GIL on, since `from_arrays` relies on that.
#[pyo3::pymodule(name = "_native", gil_used = true)]
mod module {
    #[pymodule_export]
    use crate::{
        batch::{
            action_masks, evaluate_many, from_arrays, random_games, random_positions, to_arrays,
        },
        drills::{PyDrill, PyDrillAnswer, shipped_drills},
        engine::PyEngine,
        errors::{IllegalMoveError, RecordError, RecordWarning, TableError},
        explorer::{PyExploration, PyExploredMove},
        game::PyGame,
        interrupt::PyControl,
        position::PyPosition,
        puzzles::{PyAttempt, PyFeedback, PyPuzzle, shipped_puzzles},
        record::{PyPly, PyRecord, RecordReader, parse_records, read_records},
        report::{PyLine, PyReport, SearchLabels},
        review::{PyHint, PyReview, ReviewedMove},
        rules::PyRules,
        tables::{PyTables, TableLabels, solve},
        turn::PyTurn,
        values::{PyOutcome, PyScore, PyVerdict},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
