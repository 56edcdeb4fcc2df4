//! Engine against engine: the processes, the referee, the saved games and the statistics.

pub mod engine_args;
pub mod entrant;
pub mod fault;
pub mod game_record;
pub mod ledger;
pub mod openings;
pub mod pace;
pub mod plan;
mod player;
mod process;
mod referee;
pub mod runner;
mod sanmill;
pub mod schedule;
pub mod scoreboard;
mod speech;
mod statistics;
pub mod summary;
pub mod tally;
pub mod text_file;
mod warden;

use std::io::{self, Write};

/// A line on stderr, which is not worth failing for.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}
