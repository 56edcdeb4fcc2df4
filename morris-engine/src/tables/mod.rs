//! The solved game: building the tables, and exact values from them.
//!
//! [`Tables`] exists in every build, so that a caller can hold an `Option<Tables>` whatever its
//! features. Opening and solving need the feature `tables`.
//!
//! ```
//! # #[cfg(feature = "tables")] {
//! use morris_engine::tables::{Solver, Tables};
//! use morris_engine::Value;
//!
//! # let folder = tempfile::tempdir()?;
//! Solver::new(folder.path()).with_max_men(3).solve()?;
//! let tables = Tables::open(folder.path())?;
//! let position = "WW..B.../.W.....B/B....... w 0 0 0 20".parse()?;
//! assert_eq!(tables.probe(&position)?.map(|verdict| verdict.value()), Some(Value::Win));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coverage;
#[cfg(feature = "tables")]
mod ending;
mod error;
#[cfg(feature = "tables")]
mod format;
pub(crate) mod handle;
mod history;
#[cfg(feature = "tables")]
mod lookup;
#[cfg(feature = "tables")]
mod progress;
#[cfg(feature = "tables")]
mod solver;
#[cfg(feature = "tables")]
mod stats;
#[cfg(not(feature = "tables"))]
mod stub;
#[cfg(feature = "tables")]
mod verify;

pub use coverage::Coverage;
pub use error::TableError;
pub(crate) use handle::Prober;
pub use handle::Tables;
pub(crate) use history::Effort;
#[cfg(feature = "tables")]
pub use {
    ending::Ending,
    progress::Progress,
    solver::{Estimate, Solver},
    stats::Counts,
    verify::{Thoroughness, Verification},
};
