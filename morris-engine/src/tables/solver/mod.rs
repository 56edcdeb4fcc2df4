//! Solves the standard game. `docs/tables.md` explains the method.
//!
//! Throughout, *we* are the side whose men are reduced by symmetry and whose wins are sought.

mod budget;
mod cube;
mod defence;
mod gather;
mod import;
mod lanes;
mod layer;
mod moving;
mod placing;
mod run;
mod steps;
mod store;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use morris_core::internal::cpu::{Cpu, Portable};

use crate::Control;
use crate::tables::TableError;
use crate::tables::index::MEN;
use crate::tables::layout::{FEWEST_MEN, FileId, Kind};
use crate::tables::reader::TableFile;
use run::Run;
use store::Store;

/// Builds the tables that a folder lacks, on rayon's current thread pool.
///
/// Files appear whole or not at all, so a solve that was cut short resumes where it was.
#[derive(Clone, Debug)]
pub struct Solver {
    dir: PathBuf,
    max_men: Option<u32>,
    values_only: bool,
    draw_limit: u32,
}

/// How far a solve or a verification has come.
#[derive(Clone, Debug)]
pub struct Progress {
    fraction: f64,
    file: String,
}

impl Progress {
    pub(crate) fn new(fraction: f64, file: String) -> Self {
        Self { fraction, file }
    }

    /// An estimate of the share of the time that has passed, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The name of the file that work now turns to.
    pub fn file(&self) -> &str {
        &self.file
    }
}

impl Solver {
    /// Solves everything into `dir`, which is created if need be.
    pub fn new(dir: impl AsRef<Path>) -> Self {
        Self { dir: dir.as_ref().to_owned(), max_men: None, values_only: false, draw_limit: 100 }
    }

    /// Solves only the moving phase, with at most this many men a side: 3 to 9.
    #[must_use]
    pub fn with_max_men(self, men: u32) -> Self {
        Self { max_men: Some(men), ..self }
    }

    /// Leaves out the draw limit and the distances. A later solve can add them.
    #[must_use]
    pub fn with_values_only(self, values_only: bool) -> Self {
        Self { values_only, ..self }
    }

    /// Solves for another draw limit than 100 plies: 1 to 255. A folder holds one limit.
    #[must_use]
    pub fn with_draw_limit(self, plies: u32) -> Self {
        Self { draw_limit: plies, ..self }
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
        if self.max_men.is_some_and(|men| !(FEWEST_MEN..=MEN).contains(&men)) {
            return Err(TableError::BadOption("the most men a side must be from 3 to 9"));
        }
        if !(1..=255).contains(&self.draw_limit) {
            return Err(TableError::BadOption("the draw limit must be from 1 to 255 plies"));
        }
        let _lock = self.lock()?;
        let missing = self.missing_files()?;
        budget::check(&self.dir, &missing)?;
        let run = Run::new(&missing, control, &mut progress);
        match gather::fast_cpu() {
            Some(cpu) => self.solve_on(cpu, run),
            None => self.solve_on(Portable, run),
        }
    }

    fn solve_on<C: Cpu>(&self, cpu: C, mut run: Run) -> Result<(), TableError> {
        [None, Some(self.draw_limit)].into_iter().try_for_each(|limit| {
            run.solve(Store { cpu, dir: &self.dir, limit }, self.max_men.unwrap_or(MEN))
        })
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
    fn missing_files(&self) -> Result<Vec<FileId>, TableError> {
        let wanted = |id: &FileId| {
            self.max_men.is_none_or(|men| id.stage.fits(men))
                && !(self.values_only && id.kind == Kind::Clocked)
        };
        let mut missing = Vec::new();
        for id in FileId::all().filter(wanted) {
            match TableFile::open(&self.dir, id) {
                Ok(Some(file))
                    if id.kind == Kind::Clocked && file.header.draw_limit != self.draw_limit =>
                {
                    let reason = format!(
                        "it was solved for a draw limit of {} plies",
                        file.header.draw_limit
                    );
                    return Err(TableError::Incompatible { path: file.path, reason });
                }
                Ok(Some(file)) if file.check_blocks().is_ok() => {}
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

    #[test]
    fn the_portable_path_writes_the_same_files() {
        let (usual, portable) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        Solver::new(usual.path()).with_max_men(4).solve().unwrap();
        let solver = Solver::new(portable.path()).with_max_men(4);
        let files = solver.missing_files().unwrap();
        solver.solve_on(Portable, Run::new(&files, &Control::new(), &mut |_| {})).unwrap();
        for name in files.iter().map(|id| id.name()) {
            let read = |dir: &Path| fs::read(dir.join(&name)).unwrap();
            assert!(read(usual.path()) == read(portable.path()), "{name}");
        }
    }
}
