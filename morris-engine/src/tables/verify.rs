//! Checks the files against their checksums, and their contents against the rules.

use morris_core::internal::{State, bits, movegen, position_from, state_of};
use morris_core::{Position, Rules};
use rayon::prelude::*;

use super::error::TableError;
use super::format::index::{self, Slice};
use super::format::layout::{FileKind, Hands};
use super::format::reader::TableFile;
use super::handle::Tables;
use super::progress::Progress;
use crate::{Control, Value, Verdict};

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
    /// The first fault of each bad file, and each gap in the set. None means that it passed.
    pub faults: Vec<TableError>,
    /// The next file of a solve that seems to have been cut short. What is there can be used.
    pub unfinished: Option<String>,
}

impl Tables {
    /// As [`verify_for`](Self::verify_for) the standard game.
    pub fn verify(
        &self,
        thoroughness: Thoroughness,
        progress: impl FnMut(&Progress),
    ) -> Verification {
        self.verify_for(Rules::default(), thoroughness, &Control::new(), progress)
    }

    /// Checks that the set for these rules has no gap, and every checksum. If all hold, checks
    /// that values and distances follow from those one ply later, move by move. A set that has no
    /// values for the rules' draw limit fails.
    ///
    /// If `control` is stopped, the last fault is [`TableError::Stopped`].
    pub fn verify_for(
        &self,
        rules: Rules,
        thoroughness: Thoroughness,
        control: &Control,
        mut progress: impl FnMut(&Progress),
    ) -> Verification {
        let mut result =
            Verification { files: 0, positions: 0, faults: Vec::new(), unfinished: None };
        let Some(set) = self.0.set(rules) else { return result };
        if let Some(coverage) = self.why_unusable(rules) {
            let (path, reason) = (self.dir().to_owned(), coverage.to_string());
            result.faults.push(TableError::Incompatible { path, reason });
            return result;
        }
        let rules = set.layout.key.rules();
        let rules = rules.with_draw_limit(set.draw_limit).unwrap_or(rules);
        let mut files = Vec::new();
        for id in set.layout.files() {
            match set.file(id.subspace, id.kind) {
                Ok(file) => files.extend(file),
                Err(fault) => result.faults.push(fault),
            }
        }
        let gaps = set.gaps().into_iter().map(|id| self.dir().join(id.path()));
        result.faults.extend(gaps.map(TableError::Missing));
        (result.files, result.unfinished) =
            (files.len(), set.next_unfinished().map(|id| id.name()));

        let total_blocks: usize = files.iter().map(|file| file.id.blocks()).sum();
        let mut done = 0.0;
        let mut begin = |file: &TableFile, share: f64| {
            progress(&Progress::new(done, file.id.name()));
            done += share * file.id.blocks() as f64 / total_blocks as f64;
        };
        let checksum_share = if thoroughness == Thoroughness::Full { 0.001 } else { 0.5 };
        for file in &files {
            begin(file, checksum_share);
            if control.is_stopped() {
                result.faults.push(TableError::Stopped);
                break;
            }
            result.faults.extend(file.check_blocks().err());
        }
        if !result.faults.is_empty() {
            return result;
        }
        for file in &files {
            begin(file, 1.0 - checksum_share);
            if file.id.kind == FileKind::Wins {
                match self.check_file(file, rules, thoroughness, control) {
                    Ok(positions) => result.positions += positions,
                    Err(fault) => result.faults.push(fault),
                }
            }
            if matches!(result.faults.last(), Some(TableError::Stopped)) {
                break;
            }
        }
        result
    }

    fn check_file(
        &self,
        file: &TableFile,
        rules: Rules,
        thoroughness: Thoroughness,
        control: &Control,
    ) -> Result<u64, TableError> {
        let slices = file.id.slices();
        let mut checked = 0;
        for &slice in &slices {
            let size = index::classes(slice.mover).len() as u64 * slice.subsets();
            let count = match thoroughness {
                Thoroughness::Sample => size.min(SAMPLES_PER_FILE / slices.len() as u64),
                Thoroughness::Full => size,
            };
            let check = |nth: u64| {
                if control.is_stopped() {
                    return Err(TableError::Stopped);
                }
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
        let may_move = movegen::may_move(state_of(position), &position.rules());
        if agree(stored, best, complete, may_move) {
            return Ok(true);
        }
        let fault = format!("it gives {position} as {stored}, but the best move, {mv}, as {best}");
        Err(TableError::damaged(&file.path, fault))
    }
}

fn nth_position(file: &TableFile, slice: Slice, number: u64, rules: Rules) -> Position {
    let us = index::classes(slice.mover)[(number / slice.subsets()) as usize];
    let them = index::unrank(bits::ALL ^ us, slice.opponent, number % slice.subsets());
    let Hands { mover, opponent } = file.id.subspace.hands();
    position_from(State::new(us, them, mover, opponent), rules, 0)
}

fn agree(stored: Verdict, best: Verdict, complete: bool, may_move: bool) -> bool {
    if !complete {
        return stored.value.cmp(&Value::Draw) == best.value.cmp(&Value::Draw);
    }
    let has_distance = may_move && matches!(stored.value, Value::Win | Value::Loss);
    stored.value == best.value && (!has_distance || stored.plies == best.plies)
}
