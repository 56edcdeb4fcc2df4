//! What callers hold. It is the same in a build without tables, where none can be opened.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use morris_core::internal::state_of;
use morris_core::{Move, Position, Rules};

use super::coverage::Coverage;
use super::error::TableError;
#[cfg(feature = "tables")]
pub use super::lookup::{folder::Folder, probe::Prober};
#[cfg(not(feature = "tables"))]
pub use super::stub::{Folder, Prober};
use crate::Verdict;

const DEFAULT_CACHE_MEGABYTES: usize = 64;

/// The tables in one folder: any number of rule sets, each whole or partial.
///
/// A position's rules choose the set. Clones share the files and the cache. It prints as what the
/// folder covers.
#[derive(Clone)]
pub struct Tables(pub(super) Arc<Folder>);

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
        let cache_bytes = (megabytes as u64).saturating_mul(1 << 20);
        Folder::open(dir.as_ref(), cache_bytes).map(Arc::new).map(Self)
    }

    /// The folder.
    pub fn dir(&self) -> &Path {
        self.0.dir()
    }

    /// Whether the folder holds no table, good or bad.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The files that failed to open. Damage deeper in a file shows when it is probed or verified.
    pub fn faults(&self) -> Vec<TableError> {
        self.0.faults()
    }

    /// How much of the game the tables hold for these rules and their draw limit, such as
    /// `the whole game, values only`.
    pub fn extent(&self, rules: Rules) -> String {
        self.0.extent(rules)
    }

    /// Why no position of these rules has a value here, or `None` if some have one.
    pub fn why_unusable(&self, rules: Rules) -> Option<Coverage> {
        self.0.prober(rules).err()
    }

    /// What the value of this position rests on, or why there is none.
    pub fn coverage(&self, position: &Position) -> Coverage {
        let mut prober = match self.0.prober(position.rules()) {
            Ok(prober) => prober,
            Err(coverage) => return coverage,
        };
        match prober.verdict(state_of(position), position.quiet_plies()) {
            Ok(Some(verdict)) if verdict.complete => Coverage::Exact,
            Ok(Some(_)) => Coverage::ValuesOnly,
            Ok(None) => prober.why_unknown(state_of(position)),
            Err(error) => Coverage::Damaged(error.to_string()),
        }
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
    /// The best comes first: by value, then the fastest win or the slowest loss. Playing it at
    /// every turn wins a won position whose [`coverage`](Self::coverage) is [`Coverage::Exact`].
    /// Under [`Coverage::ValuesOnly`] the wins have no distances, and may lead round in circles.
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
        ranked.sort_by_key(|&(_, verdict)| std::cmp::Reverse(verdict.preference()));
        Ok(Some(ranked))
    }

    #[doc(hidden)]
    pub fn prober(&self, position: &Position) -> Option<Prober<'_>> {
        self.0.prober(position.rules()).ok()
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tables").field(&self.dir()).finish()
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.contents())
    }
}
