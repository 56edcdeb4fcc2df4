//! One module for each command: its `Args`, and `run`.

pub mod analyze;
pub mod bench;
pub mod convert;
#[cfg(feature = "tables")]
pub mod drills;
pub mod engine_match;
pub mod explore;
pub mod perft;
pub mod play;
#[cfg(feature = "tables")]
pub mod positions;
#[cfg(feature = "tables")]
pub mod puzzles;
pub mod report;
#[cfg(feature = "web")]
pub mod serve;
#[cfg(feature = "tables")]
pub mod solve;
pub mod suite;
#[cfg(feature = "tables")]
pub mod tables;
