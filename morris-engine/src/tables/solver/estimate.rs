//! What a solve takes, to check the machine first and to report progress.
//!
//! The constants are fitted to whole solves on a Zen 3.

use std::time::Duration;

use super::cube::Cubes;
use crate::tables::format::layout::{FileId, Kind, Stage};

/// What a solve is expected to take, for the files that the folder lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    time: Duration,
    memory_bytes: u64,
    disk_bytes: u64,
}

impl Estimate {
    /// The time on the threads of rayon's current pool, if each has a core like a Zen 3's.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The most memory in use at once.
    pub fn memory_bytes(&self) -> u64 {
        self.memory_bytes
    }

    /// The size of the new files, which is 0 if there is nothing to solve.
    pub fn disk_bytes(&self) -> u64 {
        self.disk_bytes
    }
}

#[derive(Clone, Copy)]
pub struct Costs<'a> {
    pub missing: &'a [FileId],
}

fn positions(id: FileId) -> f64 {
    id.slices().iter().map(|slice| 64.0 * slice.words() as f64).sum()
}

impl Costs<'_> {
    pub fn seconds(self, id: FileId) -> f64 {
        positions(id) * 1e-8
    }

    pub fn total_seconds(self) -> f64 {
        self.missing.iter().map(|&id| self.seconds(id)).sum()
    }

    fn memory(self, id: FileId) -> f64 {
        let largest = id.slices().iter().map(|slice| Cubes::bytes(slice.mover)).max();
        8.0 * largest.unwrap_or(0) as f64
    }

    fn disk(self, id: FileId) -> f64 {
        let bits = match (id.stage, id.kind) {
            (_, Kind::Wins) => 0.6,
            (Stage::Moving(_), Kind::Clocked) => 1.0,
            (Stage::Placing(_), Kind::Clocked) => 0.01,
        };
        positions(id) * bits / 8.0
    }

    pub fn estimate(self) -> Estimate {
        let files = || self.missing.iter().copied();
        Estimate {
            time: Duration::from_secs_f64(
                self.total_seconds() / rayon::current_num_threads() as f64,
            ),
            memory_bytes: files().map(|id| self.memory(id) as u64).max().unwrap_or(0),
            disk_bytes: files().map(|id| self.disk(id) as u64).sum(),
        }
    }
}
