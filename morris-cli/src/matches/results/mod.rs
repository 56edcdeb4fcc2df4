//! Counts games and reports on them, for a running match and for `morris report` alike.

pub mod game;
mod grids;
mod likelihood;
mod page;
pub mod page_games;
pub mod pairing;
mod ratings;
pub mod sprt;
pub mod statistics;
mod summary;
pub mod summary_args;
pub mod text;
pub mod totals;
