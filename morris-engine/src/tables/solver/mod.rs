//! Solves a rule set. `docs/maintainers/solver.md` explains the method.
//!
//! Throughout, *we* are the side whose men are reduced by symmetry and whose wins are sought. A set
//! bit always means that we win: in *wins* with us to move, and in *losses* with them to move.

mod attack;
mod bits256;
mod buffer;
mod class_lists;
mod cube;
mod cube_moves;
mod cube_rules;
#[cfg(test)]
mod cube_tests;
mod cursed;
mod defence;
mod estimate;
mod frontier;
mod layer;
mod moving;
mod new_wins;
mod permute;
mod pext;
mod placing;
mod replies;
mod retrograde;
mod run;
mod spare_memory;
mod store;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use morris_core::Rules;
use morris_core::internal::{MIN_MEN, RulesKey};

pub use estimate::Estimate;

use super::error::TableError;
use super::format::layout::{FileId, FileKind, Hands, Layout};
use super::format::reader::TableFile;
use super::progress::Progress;
use crate::{Control, memory};
use cube_rules::CubeRules;
use estimate::Costs;
use pext::InstructionSet;
use run::SolveRun;
use store::Store;

/// Builds the tables that a folder lacks, on rayon's current thread pool.
///
/// Files appear whole or not at all, so a solve that was cut short resumes where it was.
#[derive(Clone, Debug)]
pub struct Solver {
    dir: PathBuf,
    rules: Rules,
    max_men: Option<u32>,
    values_only: bool,
    draw_limit: Option<u32>,
    free_memory: Option<u64>,
    cpu: InstructionSet,
    /// A field so that tests can take either way to the cursed wins.
    sparse_share: f64,
}

impl Solver {
    /// Solves all of the standard game into `dir`, which is created if need be.
    pub fn new(dir: impl AsRef<Path>) -> Self {
        Self {
            dir: dir.as_ref().to_owned(),
            rules: Rules::default(),
            max_men: None,
            values_only: false,
            draw_limit: None,
            free_memory: None,
            cpu: pext::fastest_instruction_set(),
            sparse_share: cursed::SPARSE_SHARE,
        }
    }

    /// Solves these rules, with their draw limit, or values only if they have none. The sets that
    /// the folder already holds stay, and lend their moving phase where it is the same.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Solves only the moving phase, with at most this many men a side: from 3 to the rules' men.
    #[must_use]
    pub fn with_max_men(self, men: u32) -> Self {
        Self { max_men: Some(men), ..self }
    }

    /// Leaves out the draw limit and the distances. A later solve can add them.
    #[must_use]
    pub fn with_values_only(self, values_only: bool) -> Self {
        Self { values_only, ..self }
    }

    /// Solves for another draw limit than the rules': 1 to 255 plies. In one folder, the sets that
    /// share a moving phase have one limit.
    #[must_use]
    pub fn with_draw_limit(self, plies: u32) -> Self {
        Self { draw_limit: Some(plies), ..self }
    }

    /// Takes this many bytes to be free, in place of [what the system says](memory::free_bytes).
    #[must_use]
    pub fn with_free_memory(self, bytes: u64) -> Self {
        Self { free_memory: Some(bytes), ..self }
    }

    /// What a solve would take now. It reads only headers, and so misses damage deeper in a file.
    pub fn estimate(&self) -> Result<Estimate, TableError> {
        self.check_options()?;
        Ok(Costs { missing: &self.missing_files(|_| true)? }.estimate())
    }

    /// Solves to the end.
    pub fn solve(&self) -> Result<(), TableError> {
        self.solve_with(&Control::new(), |_| {})
    }

    /// Solves until `control` is stopped, and calls `progress` before each file.
    pub fn solve_with(
        &self,
        control: &Control,
        mut progress: impl FnMut(&Progress),
    ) -> Result<(), TableError> {
        self.check_options()?;
        let (_lock, _release) = (self.lock()?, spare_memory::Release);
        let missing = self.missing_files(|file| file.check_blocks().is_ok())?;
        let costs = Costs { missing: &missing };
        self.check_room(costs.estimate())?;

        let layout = self.layout();
        let rules = layout.key.rules();
        let rules = self.max_men.and_then(|men| rules.with_men(men).ok()).unwrap_or(rules);
        let rules = &CubeRules::new(rules, self.cpu);
        // A values-only solve lacks no clocked file, so any limit serves it.
        let store = Store { dir: &self.dir, layout, rules, limit: self.limit().or(Some(1)) };
        let run = &mut SolveRun::new(&self.dir, costs, control, &mut progress);
        let moving_phase = &mut cursed::MovingPhase::new(self.sparse_share);
        for hands in if self.max_men.is_some() { vec![Hands::EMPTY] } else { layout.all_hands() } {
            if rules.may_move(hands.mover) {
                moving::solve(run, store, hands)?;
            } else {
                placing::solve(run, store, hands, moving_phase)?;
            }
        }
        Ok(())
    }

    fn layout(&self) -> Layout {
        Layout::new(RulesKey::of(&self.rules))
    }

    /// The limit of the clocked files, if they are wanted.
    fn limit(&self) -> Option<u32> {
        self.draw_limit.or(self.rules.draw_limit()).filter(|_| !self.values_only)
    }

    fn check_options(&self) -> Result<(), TableError> {
        let men = self.rules.men();
        let is_storable = |plies| (1..=u8::MAX.into()).contains(&plies);
        Err(TableError::BadOption(match self.max_men {
            _ if !RulesKey::covers(&self.rules) => {
                "mill-return=off and endgame-draw-limit cannot be solved: leave them out"
            }
            Some(most) if !(MIN_MEN..=men).contains(&most) && men == Rules::default().men() => {
                "the limit on each side's men must be from 3 to 9"
            }
            Some(most) if !(MIN_MEN..=men).contains(&most) => {
                "the limit on each side's men must be from 3 to the number that it starts with"
            }
            _ if !self.draw_limit.or(self.limit()).is_none_or(is_storable) => {
                "the draw limit must be from 1 to 255 plies"
            }
            _ => return Ok(()),
        }))
    }

    /// Refuses to start if the machine could not finish.
    fn check_room(&self, estimate: Estimate) -> Result<(), TableError> {
        let needs = [
            ("memory", estimate.memory_bytes(), self.free_memory.or_else(memory::free_bytes)),
            ("disk", estimate.disk_bytes(), fs4::available_space(&self.dir).ok()),
        ];
        for (resource, needed, free) in needs {
            if let Some(free) = free.filter(|&free| free < needed) {
                return Err(TableError::TooLarge { resource, needed, free });
            }
        }
        Ok(())
    }

    /// The system drops the lock with the process, so a kill leaves none behind.
    fn lock(&self) -> Result<File, TableError> {
        fs::create_dir_all(&self.dir).map_err(TableError::io(&self.dir))?;
        let path = self.dir.join("solve.lock");
        let file = File::create(&path).map_err(TableError::io(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(TableError::Busy(self.dir.clone())),
            Err(TryLockError::Error(cause)) => Err(TableError::io(&path)(cause)),
        }
    }

    /// The wanted files that are absent or damaged.
    fn missing_files(
        &self,
        is_sound: impl Fn(&TableFile) -> bool,
    ) -> Result<Vec<FileId>, TableError> {
        let is_wanted = |id: &FileId| {
            self.max_men.is_none_or(|men| id.subspace.fits(men))
                && (id.kind == FileKind::Wins || self.limit().is_some())
        };
        let mut missing = Vec::new();
        for id in self.layout().files().filter(is_wanted) {
            match TableFile::find(&self.dir, id) {
                Ok(Some(file))
                    if id.kind == FileKind::Clocked
                        && Some(file.header.draw_limit) != self.limit() =>
                {
                    let reason = format!(
                        "it was solved for a draw limit of {} plies",
                        file.header.draw_limit
                    );
                    return Err(TableError::Incompatible { path: file.path, reason });
                }
                Ok(Some(file)) if is_sound(&file) => {}
                Ok(_) | Err(TableError::Damaged { .. }) => missing.push(id),
                Err(error) => return Err(error),
            }
        }
        Ok(missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_same_files(rules: &str, one: fn(Solver) -> Solver, other: fn(Solver) -> Solver) {
        let dirs = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let solver = |dir| Solver::new(dir).with_rules(rules.parse().unwrap());
        one(solver(&dirs[0])).solve().unwrap();
        other(solver(&dirs[1])).solve().unwrap();
        for path in solver(&dirs[0]).layout().files().map(FileId::path) {
            let [one, other] = dirs.each_ref().map(|dir| fs::read(dir.path().join(&path)).unwrap());
            assert!(one == other, "{rules}: {path:?}");
        }
    }

    #[test]
    fn the_portable_path_writes_the_same_files() {
        assert_same_files("nine men=4", |usual| usual, |usual| Solver { cpu: None, ..usual });
    }

    #[test]
    fn cursed_wins_are_the_same_one_by_one_as_by_cubes() {
        for rules in [
            "nine men=3 draw-limit=1",
            "nine men=4 draw-limit=7",
            "twelve men=3 flying=off mill-protection=always draw-limit=2",
        ] {
            assert_same_files(
                rules,
                |usual| Solver { sparse_share: 1.0, ..usual },
                |usual| Solver { sparse_share: -1.0, ..usual },
            );
        }
    }
}
