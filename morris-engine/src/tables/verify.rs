//! Checks the files against their checksums, and their contents against the rules.

use morris_core::internal::{State, bits, position_from};
use morris_core::{Position, Rules};
use rayon::prelude::*;

use super::index::{self, Slice};
use super::layout::Kind;
use super::probe::STANDARD;
use super::reader::TableFile;
use super::{Progress, TableError, Tables};
use crate::{Value, Verdict};

const SAMPLES_PER_FILE: u64 = 4000;

/// How many positions [`Tables::verify`] checks. It always checks every checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thoroughness {
    /// A few thousand from each file.
    Sample,
    /// All of them, which is slow beyond five men a side.
    Full,
}

/// The result of [`Tables::verify`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Verification {
    /// The files whose checksums were read.
    pub files: usize,
    /// The positions whose value was compared with that of their best move.
    pub positions: u64,
    /// The first fault of each bad file. None means that the tables passed.
    pub faults: Vec<TableError>,
}

impl Tables {
    /// Checks every checksum. If all hold, checks that values and distances follow from those
    /// one ply later, with the move generator of `morris-core` and not the solver's.
    pub fn verify(
        &self,
        thoroughness: Thoroughness,
        mut progress: impl FnMut(&Progress),
    ) -> Verification {
        let files: Vec<&TableFile> = self.0.open_files().collect();
        let mut result = Verification { files: files.len(), positions: 0, faults: self.faults() };
        let total_blocks: usize = files.iter().map(|file| file.id.blocks()).sum();
        let mut done = 0.0;
        let mut begin = |file: &TableFile, share: f64| {
            progress(&Progress::new(done, file.id.name()));
            done += share * file.id.blocks() as f64 / total_blocks as f64;
        };
        let checksum_share = if thoroughness == Thoroughness::Full { 0.001 } else { 0.5 };
        for file in &files {
            begin(file, checksum_share);
            result.faults.extend(file.check_blocks().err());
        }
        if !result.faults.is_empty() {
            return result;
        }
        for file in &files {
            begin(file, 1.0 - checksum_share);
            if file.id.kind == Kind::Wins {
                match self.check_file(file, thoroughness) {
                    Ok(positions) => result.positions += positions,
                    Err(fault) => result.faults.push(fault),
                }
            }
        }
        result
    }

    fn check_file(&self, file: &TableFile, thoroughness: Thoroughness) -> Result<u64, TableError> {
        let rules = STANDARD.with_draw_limit(self.0.draw_limit).unwrap_or(STANDARD);
        let slices = file.id.stage.slices();
        let mut checked = 0;
        for &slice in &slices {
            let size = index::classes(slice.mover).len() as u64 * slice.subsets();
            let count = match thoroughness {
                Thoroughness::Sample => size.min(SAMPLES_PER_FILE / slices.len() as u64),
                Thoroughness::Full => size,
            };
            let check = |nth: u64| {
                let number =
                    if count == size { nth } else { fastrand::Rng::with_seed(nth).u64(..size) };
                self.check_position(file, &nth_position(file, slice, number, rules)).map(u64::from)
            };
            checked += (0..count).into_par_iter().map(check).try_reduce(|| 0, |a, b| Ok(a + b))?;
        }
        Ok(checked)
    }

    /// False if there is nothing to compare: the game is over, or a partial set ends here.
    fn check_position(&self, file: &TableFile, position: &Position) -> Result<bool, TableError> {
        let (Some(stored), Some(moves)) = (self.probe(position)?, self.rank_moves(position)?)
        else {
            return Ok(false);
        };
        let Some(&(mv, best)) = moves.first() else { return Ok(false) };
        let complete = stored.complete && moves.iter().all(|(_, verdict)| verdict.complete);
        if agree(stored, best, complete, position.in_hand(position.side_to_move()) > 0) {
            return Ok(true);
        }
        let fault = format!("it gives {position} as {stored}, but the best move, {mv}, as {best}");
        Err(TableError::damaged(&file.path, fault))
    }
}

fn nth_position(file: &TableFile, slice: Slice, number: u64, rules: Rules) -> Position {
    let us = index::classes(slice.mover)[(number / slice.subsets()) as usize];
    let them = index::unrank(bits::ALL ^ us, slice.opponent, number % slice.subsets());
    let (our_hand, their_hand) = file.id.stage.hands();
    position_from(State::new(us, them, our_hand, their_hand), rules, 0)
}

fn agree(stored: Verdict, best: Verdict, complete: bool, placing: bool) -> bool {
    if !complete {
        return stored.value.cmp(&Value::Draw) == best.value.cmp(&Value::Draw);
    }
    let has_distance = !placing && matches!(stored.value, Value::Win | Value::Loss);
    stored.value == best.value && (!has_distance || stored.plies == best.plies)
}
