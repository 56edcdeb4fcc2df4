//! The solved game: building the tables, and exact values from them.
//!
//! ```
//! use morris_engine::tables::{Solver, Tables};
//! use morris_engine::Value;
//!
//! # let folder = tempfile::tempdir()?;
//! Solver::new(folder.path()).with_max_men(3).solve()?;
//! let tables = Tables::open(folder.path())?;
//! let position = "WW..B.../.W.....B/B....... w 0 0 0 20".parse()?;
//! assert_eq!(tables.probe(&position)?.map(|verdict| verdict.value()), Some(Value::Win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod error;
pub(crate) mod header;
pub(crate) mod index;
pub(crate) mod layout;
pub(crate) mod probe;
pub(crate) mod reader;
mod solver;
mod stats;
mod verify;
pub(crate) mod writer;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use morris_core::internal::cpu::Avx2;
use morris_core::internal::state_of;
use morris_core::{Move, Position};

pub use error::TableError;
pub use solver::{Progress, Solver};
pub use stats::Counts;
pub use verify::{Thoroughness, Verification};

use crate::{Value, Verdict};
use cache::BlockCache;
use layout::{FileId, Kind};
use probe::Prober;
use reader::TableFile;

const DEFAULT_CACHE_MEGABYTES: usize = 64;

/// The tables in one folder, whole or partial. Clones share the files and the cache.
///
/// They cover the standard rules, with the 50-move rule or with no draw limit.
#[derive(Clone)]
pub struct Tables(Arc<Shelf>);

enum Slot {
    Absent,
    /// It is there, but failed to open.
    Unusable,
    Open(Box<TableFile>),
}

pub(crate) struct Shelf {
    dir: PathBuf,
    slots: Vec<Slot>,
    /// The limit that the clocked files were solved for, if there are any.
    draw_limit: Option<u32>,
    cache: BlockCache,
    cpu: Option<Avx2>,
}

impl Shelf {
    #[inline(always)]
    fn file(&self, id: FileId) -> Result<Option<&TableFile>, TableError> {
        match &self.slots[id.number()] {
            Slot::Absent => Ok(None),
            Slot::Unusable => Err(self.fault(id)),
            Slot::Open(file) => Ok(Some(file)),
        }
    }

    /// Finds again why a file is unusable, as errors cannot be cloned.
    #[cold]
    fn fault(&self, id: FileId) -> TableError {
        TableFile::open(&self.dir, id).err().unwrap_or_else(|| TableError::Incompatible {
            path: self.dir.join(id.name()),
            reason: "it does not match the other files as they were opened".into(),
        })
    }

    fn open_files(&self) -> impl Iterator<Item = &TableFile> {
        FileId::all().filter_map(|id| self.file(id).ok().flatten())
    }
}

impl Tables {
    /// Opens what is in the folder, with a cache of 64 MB.
    ///
    /// A bad file does not fail this: [`faults`](Self::faults) names it, as does any probe that
    /// needs it, and the other files still answer.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, TableError> {
        Self::open_with_cache(dir, DEFAULT_CACHE_MEGABYTES)
    }

    /// As [`open`](Self::open), with a cache that grows to at most this size.
    pub fn open_with_cache(dir: impl AsRef<Path>, megabytes: usize) -> Result<Self, TableError> {
        let dir = dir.as_ref();
        dir.read_dir().map_err(TableError::io(dir))?;
        let mut draw_limit = None;
        let open = |id: FileId| match TableFile::open(dir, id) {
            Ok(None) => Slot::Absent,
            Ok(Some(file))
                if id.kind == Kind::Wins
                    || *draw_limit.get_or_insert(file.header.draw_limit)
                        == file.header.draw_limit =>
            {
                // Listed now, so that no search waits for it.
                id.stage.slices().iter().for_each(|slice| _ = index::classes(slice.mover));
                Slot::Open(Box::new(file))
            }
            _ => Slot::Unusable,
        };
        let slots = FileId::all().map(open).collect();
        let cache = BlockCache::new((megabytes as u64).saturating_mul(1 << 20));
        Ok(Self(Arc::new(Shelf {
            dir: dir.to_owned(),
            slots,
            draw_limit,
            cache,
            cpu: Avx2::detect(),
        })))
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        &self.0.dir
    }

    /// Whether the folder holds no table, good or bad.
    pub fn is_empty(&self) -> bool {
        self.0.slots.iter().all(|slot| matches!(slot, Slot::Absent))
    }

    /// The files that failed to open. Damage deeper in a file shows when it is probed or verified.
    pub fn faults(&self) -> Vec<TableError> {
        FileId::all().filter_map(|id| self.0.file(id).err()).collect()
    }

    /// The mover's exact value, or `None` where the tables do not reach.
    ///
    /// It counts the position's draw clock and ignores repetition. Values-only tables answer as
    /// if there were no draw limit, and without plies.
    pub fn probe(&self, position: &Position) -> Result<Option<Verdict>, TableError> {
        let Some(mut prober) = self.prober(position) else { return Ok(None) };
        prober.verdict(state_of(position), position.quiet_plies())
    }

    /// Every legal move with its verdict for the mover, or `None` unless all are known.
    ///
    /// The best comes first: by value, then the fastest win or the slowest loss.
    pub fn rank_moves(
        &self,
        position: &Position,
    ) -> Result<Option<Vec<(Move, Verdict)>>, TableError> {
        let Some(mut prober) = self.prober(position) else { return Ok(None) };
        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            match prober.verdict_on(state_of(position), position.quiet_plies(), mv)? {
                Some(verdict) => ranked.push((mv, verdict)),
                None => return Ok(None),
            }
        }
        ranked.sort_by_key(|&(_, verdict)| std::cmp::Reverse(merit(verdict)));
        Ok(Some(ranked))
    }

    pub(crate) fn prober(&self, position: &Position) -> Option<Prober<'_>> {
        Prober::new(&self.0, position.rules())
    }
}

/// Greater is better. An unknown distance counts as a long one.
pub(crate) fn merit(verdict: Verdict) -> (Value, i64) {
    let plies = i64::from(verdict.plies.unwrap_or(u32::MAX));
    (verdict.value, if verdict.value > Value::Draw { -plies } else { plies })
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tables").field(&self.0.dir).finish()
    }
}
