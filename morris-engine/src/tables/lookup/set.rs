//! The files that a folder has of one rule set.

use std::collections::HashSet;
use std::sync::Arc;

use morris_core::Rules;
use morris_core::internal::MIN_MEN;

use crate::tables::error::TableError;
use crate::tables::format::layout::{FileId, FileKind, Layout, Subspace};
use crate::tables::format::reader::TableFile;

/// A file that is there, or why it cannot be used. Sets with one moving phase share these.
pub type FoundFile = Arc<Result<TableFile, TableError>>;

pub struct TableSet {
    pub layout: Layout,
    /// The limit that the clocked files were solved for, if there are any.
    pub draw_limit: Option<u32>,
    /// By file number.
    files: Vec<Option<FoundFile>>,
}

impl TableSet {
    /// Gives `None` if `find` has no file of the layout.
    pub fn new(layout: Layout, find: impl Fn(FileId) -> Option<FoundFile>) -> Option<Self> {
        let (mut files, mut draw_limit) = (vec![None; Subspace::FILE_NUMBERS], None);
        for id in layout.files() {
            let found = find(id);
            if let (FileKind::Clocked, Some(Ok(file))) = (id.kind, found.as_deref()) {
                draw_limit = Some(file.header.draw_limit);
            }
            files[id.subspace.file_number(id.kind)] = found;
        }
        files.iter().any(Option::is_some).then_some(Self { layout, draw_limit, files })
    }

    #[inline(always)]
    pub fn file(
        &self,
        subspace: Subspace,
        kind: FileKind,
    ) -> Result<Option<&TableFile>, TableError> {
        let found = self.files[subspace.file_number(kind)].as_deref();
        found.map(|found| found.as_ref().map_err(TableError::repeated)).transpose()
    }

    pub fn is_present(&self, id: FileId) -> bool {
        self.files[id.subspace.file_number(id.kind)].is_some()
    }

    /// Whether any file is filed under this set's own key.
    pub fn owns_files(&self) -> bool {
        self.layout.files().any(|id| id.key == self.layout.key && self.is_present(id))
    }

    /// The absent files that present ones were built from.
    pub fn gaps(&self) -> Vec<FileId> {
        let (mut files, mut needed): (Vec<_>, HashSet<_>) =
            (self.layout.files().collect(), [].into());
        for &id in files.iter().rev() {
            if self.is_present(id) || needed.contains(&id) {
                needed.extend(self.layout.prerequisites(id));
            }
        }
        files.retain(|&id| needed.contains(&id) && !self.is_present(id));
        files
    }

    /// The first absent file of the smallest solves that would have written the present ones.
    pub fn next_unfinished(&self) -> Option<FileId> {
        let smallest_solve = |kind| {
            let mut present =
                self.layout.files().filter(|&id| id.kind == kind && self.is_present(id));
            let first = present.next()?;
            Some(present.fold(men_to_solve(first), |men, id| men.max(men_to_solve(id))))
        };
        let solves = [FileKind::Wins, FileKind::Clocked].map(smallest_solve);
        let is_wanted = |id: FileId| Some(men_to_solve(id)) <= solves[id.kind as usize];
        self.layout.files().find(|&id| is_wanted(id) && !self.is_present(id))
    }

    /// How far the sound files of one kind reach.
    fn reach(&self, kind: FileKind) -> Option<String> {
        let is_sound = |subspace| matches!(self.file(subspace, kind), Ok(Some(_)));
        if self.layout.subspaces().all(is_sound) {
            return Some("the whole game".into());
        }
        let whole_up_to = |&men: &u32| {
            self.layout.subspaces().filter(|subspace| subspace.fits(men)).all(is_sound)
        };
        let men = (MIN_MEN..=self.layout.men()).take_while(whole_up_to).last()?;
        Some(format!("the moving phase up to {men} men a side"))
    }

    /// Whether the set has values for games with this draw limit. Those without a limit stand in
    /// for the usual one, which spoils few wins.
    pub fn serves(&self, limit: Option<u32>) -> bool {
        [None, Rules::default().draw_limit(), self.draw_limit].contains(&limit)
    }

    /// Says how much of a game with this draw limit the set covers.
    pub fn extent(&self, limit: Option<u32>) -> String {
        if let Some(plies) = limit.filter(|_| !self.serves(limit)) {
            return format!("nothing for a draw limit of {plies} plies");
        }
        let Some(wins) = self.reach(FileKind::Wins) else { return "parts of the game".into() };
        let Some((clocked, solved)) = self.reach(FileKind::Clocked).zip(self.draw_limit) else {
            return format!("{wins}, values only");
        };
        if limit.is_some_and(|limit| limit != solved) {
            return format!(
                "{wins}, values only: the distances are for a draw limit of {solved} plies"
            );
        }
        let mut extent = wins.clone();
        if clocked != wins {
            extent = format!("values for {wins}, distances for {clocked}");
        }
        if limit.is_none() {
            extent += &format!(
                ", but values only for the wins that a draw limit of {solved} plies would spoil"
            );
        }
        extent
    }
}

/// The least bound on the men under which a solve writes this file.
fn men_to_solve(id: FileId) -> u32 {
    match id.subspace {
        Subspace::Moving(slice) => slice.mover.max(slice.opponent),
        Subspace::Placing(_) => u32::MAX,
    }
}
