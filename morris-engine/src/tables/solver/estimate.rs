//! What a solve takes, to check the machine first and to report progress.
//!
//! Memory follows from the solver's buffers. Disk and time are fitted to whole solves of each
//! variant, and of the standard game with no flying and with double captures.

use std::cmp::Ordering;
use std::time::Duration;

use morris_core::MillProtection;

use super::cube::Cubes;
use crate::tables::format::header::HEADER_BYTES;
use crate::tables::format::index::Slice;
use crate::tables::format::layout::{FileId, FileKind, Subspace};

/// What a solve is expected to take, for the files that the folder lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    time: Duration,
    memory_bytes: u64,
    disk_bytes: u64,
}

impl Estimate {
    /// The time on the threads of rayon's current pool, if each has a core like a Zen 4's.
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

/// Seconds of one core for a gigabyte of cubes: in each layer where men move, and in each ply of
/// placements.
const SECONDS_PER_LAYER_GB: f64 = 7.0;
const SECONDS_PER_PLACING_GB: f64 = 15.0;
/// Seconds of one core for a billion positions of a layer, on top of that.
const SECONDS_PER_BILLION: f64 = 11.0;
/// The share of its time that a file of wins takes when it goes on from the distances.
const CONTINUED_SHARE: f64 = 0.3;
/// What it adds to a ply of placements to find its cursed wins one by one.
const SPARSE_CURSED_SHARE: f64 = 0.2;
const DOUBLE_CAPTURE_TIME: f64 = 1.2;
/// With diagonals there are more moves and longer lists, and the files compress better.
const DIAGONALS_TIME: f64 = 1.05;
const DIAGONALS_MEMORY: f64 = 1.1;
const DIAGONALS_DISK: f64 = 0.72;
const LASKER_TIME: f64 = 0.8;
const LASKER_DISK: f64 = 0.8;
/// The program, its threads and their scratch space.
const BASE_MEMORY: f64 = 40e6;
/// Up to this many men win so little that their files are tiny.
const FEW_MEN: u32 = 5;

#[derive(Clone, Copy)]
pub struct Costs<'a> {
    pub missing: &'a [FileId],
}

fn positions(slice: Slice) -> f64 {
    64.0 * slice.words() as f64
}

fn cube_bytes(size: u32) -> f64 {
    Cubes::bytes(size) as f64
}

fn factor_if(applies: bool, factor: f64) -> f64 {
    if applies { factor } else { 1.0 }
}

impl Costs<'_> {
    fn lacks(self, id: FileId, kind: FileKind) -> bool {
        self.missing.contains(&FileId { kind, ..id })
    }

    /// The time of one core.
    pub fn seconds(self, id: FileId) -> f64 {
        let (rules, is_placing) = (id.key.rules(), matches!(id.subspace, Subspace::Placing(_)));
        let mut seconds = 0.0;
        for slice in id.slices() {
            if is_placing && slice.opponent == 0 {
                seconds += SECONDS_PER_PLACING_GB * cube_bytes(slice.mover) / 1e9;
            }
            if id.has_distances() {
                let whole = SECONDS_PER_LAYER_GB * cube_bytes(slice.mover)
                    + SECONDS_PER_BILLION * positions(slice);
                let is_continued = id.kind == FileKind::Wins && self.lacks(id, FileKind::Clocked);
                seconds += whole / 1e9 * factor_if(is_continued, CONTINUED_SHARE);
            }
        }
        let finds_both = !id.has_distances()
            && !rules.double_capture()
            && self.lacks(id, FileKind::Wins)
            && self.lacks(id, FileKind::Clocked);
        // The cursed wins are then found while the file of wins is written.
        let share = if id.kind == FileKind::Wins { 1.0 + SPARSE_CURSED_SHARE } else { 0.0 };
        seconds
            * factor_if(finds_both, share)
            * factor_if(rules.diagonals(), DIAGONALS_TIME)
            * factor_if(rules.double_capture(), DOUBLE_CAPTURE_TIME)
            * factor_if(rules.moves_while_placing(), LASKER_TIME)
    }

    pub fn total_seconds(self) -> f64 {
        self.missing.iter().fold(0.0, |sum, &id| sum + self.seconds(id))
    }

    fn memory(self, id: FileId, slice: Slice) -> f64 {
        let cubes = cube_bytes(slice.mover);
        let captures = if id.key.rules().double_capture() { 2.0 } else { 1.0 };
        // Their losses, our wins a ply later and with fewer men, and packed bits.
        let one_ply = cubes * (2.0 + 2.0 * captures);
        if !id.has_distances() {
            return one_ply;
        }
        let has_limit = self.lacks(id, FileKind::Clocked);
        let series = if has_limit && self.lacks(id, FileKind::Wins) { 2.0 } else { 1.0 };
        // Wins, losses and forced losses. With men in hand, the wins of three other hands stay too,
        // and more pass through while those are read.
        let other_hands = if matches!(id.subspace, Subspace::Placing(_)) { 4.5 } else { 0.0 };
        let kept = series * cubes * (2.0 + captures + other_hands * captures);
        // Four bytes for each loss of a pass, which is a half of the positions at worst. Cubes take
        // less, but are not used where a mill can be a quiet move.
        let lists_only = id.key.rules().mill_protection() == MillProtection::Always;
        let frontier = match slice.mover.cmp(&slice.opponent) {
            _ if slice.mover <= FEW_MEN => 0.0,
            Ordering::Greater if lists_only => 2.0,
            Ordering::Greater => 1.2,
            _ => 0.7,
        };
        let per_position = frontier + if has_limit { 1.25 } else { 0.125 };
        kept + (0.6 * cubes + per_position * positions(slice)).max(captures * cubes)
    }

    fn disk(id: FileId, slice: Slice) -> f64 {
        let bits_per_position = match id.kind {
            _ if id.subspace.fits(FEW_MEN) => 0.08,
            FileKind::Wins => 0.38,
            FileKind::Clocked if id.has_distances() => 0.52,
            FileKind::Clocked => 0.007,
        };
        let rules = id.key.rules();
        let bits = bits_per_position
            * factor_if(rules.diagonals(), DIAGONALS_DISK)
            * factor_if(rules.moves_while_placing(), LASKER_DISK);
        HEADER_BYTES as f64 + positions(slice) * bits / 8.0
    }

    pub fn estimate(self) -> Estimate {
        let slices = || {
            self.missing
                .iter()
                .flat_map(|&id| id.slices().into_iter().map(move |slice| (id, slice)))
        };
        let memory = slices().map(|(id, slice)| {
            let factor = factor_if(id.key.rules().diagonals(), DIAGONALS_MEMORY);
            (BASE_MEMORY + factor * self.memory(id, slice)) as u64
        });
        Estimate {
            time: Duration::from_secs_f64(
                self.total_seconds() / rayon::current_num_threads() as f64,
            ),
            memory_bytes: memory.max().unwrap_or(0),
            disk_bytes: slices().map(|(id, slice)| Self::disk(id, slice) as u64).sum(),
        }
    }
}
