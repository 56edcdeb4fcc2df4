//! Estimates of what a solve takes, to check the machine first and to report progress.

use std::path::Path;

use super::cube::Cubes;
use crate::tables::TableError;
use crate::tables::index::MEN;
use crate::tables::layout::{FileId, Kind, Stage};

fn positions(stage: Stage) -> u64 {
    stage.slices().iter().map(|slice| 64 * slice.words() as u64).sum()
}

fn cube_bytes(sizes: impl Iterator<Item = u32>) -> u64 {
    sizes.map(|size| Cubes::bytes(size) as u64).sum()
}

/// The time that a file takes, in no particular unit.
pub fn work(id: FileId) -> u64 {
    match id.stage {
        Stage::Moving(slice) if slice.mover + 1 < slice.opponent => {
            positions(id.stage) / 3 + 3 * cube_bytes([slice.mover].into_iter())
        }
        Stage::Moving(slice) => positions(id.stage) * 2 + 3 * cube_bytes([slice.mover].into_iter()),
        Stage::Placing(_) => 4 * cube_bytes(0..=MEN - id.stage.hands().1),
    }
}

fn memory(id: FileId) -> u64 {
    match id.stage {
        // Three kinds of cube, then the distances and the lists of lost positions.
        Stage::Moving(slice) => 4 * cube_bytes([slice.mover].into_iter()) + 4 * positions(id.stage),
        Stage::Placing(_) => 2 * cube_bytes(0..=MEN),
    }
}

fn disk(id: FileId) -> u64 {
    let sixteenths_of_a_bit = match (id.stage, id.kind) {
        (_, Kind::Wins) => 10,
        (Stage::Moving(_), Kind::Clocked) => 30,
        (Stage::Placing(_), Kind::Clocked) => 1,
    };
    positions(id.stage) * sixteenths_of_a_bit / (16 * 8)
}

/// Refuses to start on `files` if the machine could not finish them.
pub fn check(dir: &Path, files: &[FileId]) -> Result<(), TableError> {
    let free_memory = crate::memory::free_bytes();
    let needs = [
        ("memory", files.iter().map(|&id| memory(id)).max().unwrap_or(0), free_memory),
        ("disk", files.iter().map(|&id| disk(id)).sum(), fs4::available_space(dir).ok()),
    ];
    for (resource, needed, free) in needs {
        if let Some(free) = free.filter(|&free| free < needed) {
            return Err(TableError::TooLarge { resource, needed, free });
        }
    }
    Ok(())
}
