//! Prints the engine's reviews.

mod graph;
pub mod json;
pub mod summary;
pub mod totals;
