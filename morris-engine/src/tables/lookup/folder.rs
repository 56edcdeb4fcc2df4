//! Finds the files of every rule set in a folder.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use morris_core::Rules;
use morris_core::internal::RulesKey;
use morris_core::internal::cpu::Avx2;

use super::cache::BlockCache;
use super::probe::Prober;
use super::set::{FoundFile, TableSet};
use crate::tables::coverage::Coverage;
use crate::tables::error::TableError;
use crate::tables::format::index;
use crate::tables::format::layout::{FileId, FileKind, Layout, key_of_folder};
use crate::tables::format::reader::TableFile;

const NO_TABLES: &str = "nothing";

pub struct Folder {
    dir: PathBuf,
    files: Vec<FoundFile>,
    /// Every set that has a file here, be it only of a shared moving phase, by its key's code.
    sets: BTreeMap<u32, TableSet>,
    cache: BlockCache,
    cpu: Option<Avx2>,
}

// Only the errors of unusable files stand in the way, and those are never changed.
impl std::panic::RefUnwindSafe for Folder {}

impl Folder {
    pub fn open(dir: &Path, cache_bytes: u64) -> Result<Self, TableError> {
        let entries = dir.read_dir().map_err(TableError::io(dir))?.flatten();
        let named = entries.filter_map(|entry| key_of_folder(entry.file_name().to_str()?));
        let keys: HashSet<RulesKey> = named.chain([RulesKey::STANDARD]).collect();
        let moving_keys = keys.iter().map(|&key| Layout::new(key).moving_key);
        let moving_keys: BTreeMap<_, _> = moving_keys.map(|key| (key.code(), key)).collect();
        // Files are opened anew for each read, perhaps from another working directory.
        let absolute = path::absolute(dir).map_err(TableError::io(dir))?;

        let (mut files, mut sets) = (Vec::new(), BTreeMap::new());
        for &moving_key in moving_keys.values() {
            let (layouts, mut seen) =
                (Layout::new(moving_key).with_same_moving_phase(), HashSet::new());
            let ids = layouts.iter().flat_map(|layout| layout.files());
            let found =
                find_files(&absolute, ids.filter(|&id| keys.contains(&id.key) && seen.insert(id)));
            files.extend(found.iter().map(|(_, file)| file.clone()));
            let found: HashMap<FileId, FoundFile> = found.into_iter().collect();
            for layout in layouts {
                let set = TableSet::new(layout, |id| found.get(&id).cloned());
                sets.extend(set.map(|set| (layout.key.code(), set)));
            }
        }
        for file in files.iter().filter_map(|file| file.as_ref().as_ref().ok()) {
            // Listed now, so that no search waits for it.
            file.id.slices().iter().for_each(|slice| _ = index::classes(slice.mover));
        }
        let cache = BlockCache::new(cache_bytes);
        Ok(Self { dir: dir.to_owned(), files, sets, cache, cpu: Avx2::detect() })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn faults(&self) -> Vec<TableError> {
        let faults = self.files.iter().filter_map(|file| file.as_ref().as_ref().err());
        faults.map(TableError::repeated).collect()
    }

    pub fn set(&self, rules: Rules) -> Option<&TableSet> {
        self.sets.get(&RulesKey::of(&rules).code()).filter(|_| RulesKey::covers(&rules))
    }

    pub fn extent(&self, rules: Rules) -> String {
        self.set(rules).map_or(NO_TABLES.into(), |set| set.extent(rules.draw_limit()))
    }

    /// The extent of each set that was solved here. The standard game's comes first, unnamed.
    pub fn contents(&self) -> String {
        let mut extents = Vec::new();
        for set in self.sets.values().filter(|set| set.owns_files()) {
            let mut extent = set.extent(set.draw_limit);
            if let Some(plies) = set.draw_limit.filter(|&plies| !is_usual_limit(plies)) {
                extent += &format!(", with a draw limit of {plies} plies");
            }
            match set.layout.key {
                RulesKey::STANDARD => extents.insert(0, extent),
                key => extents.push(format!("for `{key}`, {extent}")),
            }
        }
        if extents.is_empty() { NO_TABLES.into() } else { extents.join("; ") }
    }

    pub fn prober(&self, rules: Rules) -> Result<Prober<'_>, Coverage> {
        let Some(set) = self.set(rules) else {
            return Err(match RulesKey::covers(&rules) {
                true => Coverage::OtherRules(RulesKey::of(&rules).rules()),
                false if rules.mill_return() => Coverage::UncountedRule("endgame-draw-limit"),
                false => Coverage::UncountedRule("mill-return=off"),
            });
        };
        match rules.draw_limit() {
            Some(wanted) if !set.serves(Some(wanted)) => {
                Err(Coverage::OtherDrawLimit { solved: set.draw_limit, wanted })
            }
            _ => Ok(Prober::new(set, &self.cache, self.cpu, rules)),
        }
    }
}

fn is_usual_limit(plies: u32) -> bool {
    Some(plies) == Rules::default().draw_limit()
}

/// Those of `ids` that are there. They share a moving phase, and so need one draw limit: a file
/// that differs from most of the others is the one at fault.
fn find_files(dir: &Path, ids: impl Iterator<Item = FileId>) -> Vec<(FileId, FoundFile)> {
    let found: Vec<_> =
        ids.filter_map(|id| Some((id, TableFile::find(dir, id).transpose()?))).collect();
    let mut votes: BTreeMap<u32, usize> = BTreeMap::new();
    for (id, file) in &found {
        if let (FileKind::Clocked, Ok(file)) = (id.kind, file) {
            *votes.entry(file.header.draw_limit).or_default() += 1;
        }
    }
    let majority = votes.into_iter().max_by_key(|&(limit, files)| (files, is_usual_limit(limit)));
    let check_limit = |file: TableFile| match (majority, file.header.draw_limit) {
        (Some((limit, _)), own) if file.id.kind == FileKind::Clocked && own != limit => {
            let reason = format!(
                "it was solved for a draw limit of {own} plies, and the others for {limit}"
            );
            Err(TableError::Incompatible { path: file.path, reason })
        }
        _ => Ok(file),
    };
    found.into_iter().map(|(id, file)| (id, Arc::new(file.and_then(check_limit)))).collect()
}
