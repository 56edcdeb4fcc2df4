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
mod error;
mod handle;
mod history;
#[cfg(not(feature = "tables"))]
mod stub;

pub use coverage::Coverage;
pub use error::TableError;
pub use handle::Tables;
#[cfg(not(feature = "tables"))]
use stub::Folder;
#[cfg(not(feature = "tables"))]
#[doc(hidden)]
pub use stub::Prober;
#[cfg(feature = "tables")]
mod cache;
#[cfg(feature = "tables")]
mod folder;
#[cfg(feature = "tables")]
mod header;
#[cfg(feature = "tables")]
mod index;
#[cfg(feature = "tables")]
mod layout;
#[cfg(feature = "tables")]
mod probe;
#[cfg(feature = "tables")]
mod reader;
#[cfg(feature = "tables")]
mod solver;
#[cfg(feature = "tables")]
mod stats;
#[cfg(feature = "tables")]
mod verify;
#[cfg(feature = "tables")]
mod writer;
#[cfg(feature = "tables")]
use folder::Folder;
#[cfg(feature = "tables")]
#[doc(hidden)]
pub use probe::Prober;
#[cfg(feature = "tables")]
pub use {
    solver::{Progress, Solver},
    stats::Counts,
    verify::{Thoroughness, Verification},
};
