//! The Python module `morris_engine`. It converts arguments, results and errors, and knows no rule.

mod batch;
mod engine;
mod errors;
mod game;
mod interrupt;
mod position;
mod record;
mod report;
mod review;
mod rules;
mod tables;
mod text;
mod turn;
mod values;

/// Nine Men's Morris and its variants: rules, games, records, search, review and a solver.
#[pyo3::pymodule(name = "morris_engine")]
mod module {
    #[pymodule_export]
    use crate::{
        batch::{
            action_masks, evaluate_many, from_arrays, random_games, random_positions, to_arrays,
        },
        engine::PyEngine,
        errors::{IllegalMoveError, RecordError, RecordWarning, TableError},
        game::PyGame,
        interrupt::PyControl,
        position::PyPosition,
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
