//! The files of one folder.

use std::path::{Path, PathBuf};

use morris_core::Rules;
use morris_core::internal::RulesKey;
use morris_core::internal::cpu::Avx2;

use super::cache::BlockCache;
use super::layout::{FileId, Kind};
use super::reader::TableFile;
use super::{Coverage, Prober, TableError, index};

enum Slot {
    Absent,
    /// It is there, but failed to open.
    Unusable,
    Open(Box<TableFile>),
}

pub struct Folder {
    dir: PathBuf,
    slots: Vec<Slot>,
    /// The limit that the clocked files were solved for, if there are any.
    pub draw_limit: Option<u32>,
    pub cache: BlockCache,
    pub cpu: Option<Avx2>,
}

impl Folder {
    #[inline(always)]
    pub fn file(&self, id: FileId) -> Result<Option<&TableFile>, TableError> {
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

    pub fn open_files(&self) -> impl Iterator<Item = &TableFile> {
        FileId::all().filter_map(|id| self.file(id).ok().flatten())
    }

    pub fn open(dir: &Path, cache_bytes: u64) -> Result<Self, TableError> {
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
        let cache = BlockCache::new(cache_bytes);
        Ok(Self { dir: dir.to_owned(), slots, draw_limit, cache, cpu: Avx2::detect() })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(|slot| matches!(slot, Slot::Absent))
    }

    pub fn faults(&self) -> Vec<TableError> {
        FileId::all().filter_map(|id| self.file(id).err()).collect()
    }

    pub fn extent(&self, rules: Rules) -> String {
        if RulesKey::of(&rules) == RulesKey::STANDARD { self.contents() } else { "nothing".into() }
    }

    pub fn prober(&self, rules: Rules) -> Result<Prober<'_>, Coverage> {
        if !RulesKey::covers(&rules) {
            let rule = if rules.mill_return() { "endgame-draw-limit" } else { "mill-return=off" };
            return Err(Coverage::UncountedRule(rule));
        }
        let key = RulesKey::of(&rules);
        if key != RulesKey::STANDARD {
            return Err(Coverage::OtherRules(key.rules()));
        }
        let known = [key.rules().draw_limit(), self.draw_limit];
        match rules.draw_limit() {
            Some(wanted) if !known.contains(&Some(wanted)) => {
                Err(Coverage::OtherDrawLimit { solved: self.draw_limit, wanted })
            }
            limit => Ok(Prober::new(self, limit)),
        }
    }
}
