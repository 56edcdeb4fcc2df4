//! Engine against engine: the processes, the referee, the saved games and the statistics.

pub mod adjudication;
pub mod admission;
mod digest;
pub mod engines;
mod game_record;
mod legacy;
pub mod length;
pub mod match_pgn;
pub mod openings;
pub mod plan;
pub mod progress;
mod referee;
pub mod results;
pub mod resume;
pub mod runner;
pub mod schedule;
mod settings;
pub mod to_go;
