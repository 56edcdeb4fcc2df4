//! What `morris play` and `morris serve` give `morris-board`: a folder on disk, and engines.

mod args;
mod disk;

pub use args::{ComputerArgs, SavesArgs};
pub use disk::DiskStorage;
