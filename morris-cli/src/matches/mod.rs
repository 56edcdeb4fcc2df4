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
mod warden;
