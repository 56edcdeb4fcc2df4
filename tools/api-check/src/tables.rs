//! `morris_engine::tables`, behind the feature of that name.

use std::error::Error;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use morris_core::{Move, Position};
use morris_engine::tables::{
    Counts, Progress, Solver, TableError, Tables, Thoroughness, Verification,
};
use morris_engine::{Control, Engine, Verdict};

use crate::bounds::{AutoTraits, Data, ThreadSafe};

implements!(Tables: AutoTraits + Clone + Display);
implements!(TableError: ThreadSafe + Error);
implements!(Verification: ThreadSafe);
implements!(Progress, Solver: AutoTraits + Clone);
implements!(Counts, Thoroughness: Data + Copy);

numbered!(Thoroughness: Sample, Full);

const _: TableError = TableError::Stopped;

functions! {
    Engine::set_tables => fn(&mut Engine, Option<Tables>);

    Tables::dir => fn(&Tables) -> &Path;
    Tables::is_empty => fn(&Tables) -> bool;
    Tables::faults => fn(&Tables) -> Vec<TableError>;
    Tables::counts => fn(&Tables) -> Result<Vec<Counts>, TableError>;
    Tables::probe => fn(&Tables, &Position) -> Result<Option<Verdict>, TableError>;
    Tables::rank_moves => fn(&Tables, &Position) -> Result<Option<Vec<(Move, Verdict)>>, TableError>;

    Solver::with_max_men => fn(Solver, u32) -> Solver;
    Solver::with_values_only => fn(Solver, bool) -> Solver;
    Solver::with_draw_limit => fn(Solver, u32) -> Solver;
    Solver::solve => fn(&Solver) -> Result<(), TableError>;

    Progress::fraction => fn(&Progress) -> f64;
    Progress::file => fn(&Progress) -> &str;

    TableError::Busy => fn(PathBuf) -> TableError;
    TableError::BadOption => fn(&'static str) -> TableError;
}

fn generic_functions(
    dir: impl AsRef<Path>,
    mut progress: impl FnMut(&Progress),
) -> Result<Verification, TableError> {
    let solver: Solver = Solver::new(&dir);
    let () = solver.solve_with(&Control::new(), &mut progress)?;
    let _: Tables = Tables::open_with_cache(&dir, 64_usize)?;
    Ok(Tables::open(dir)?.verify(Thoroughness::Sample, progress))
}

fn fields(counts: Counts, verification: Verification, error: TableError) {
    let Counts { mover, opponent, wins, losses, draws, cursed_wins, .. } = counts;
    let _: ([u32; 2], [u64; 3], Option<u64>) =
        ([mover, opponent], [wins, losses, draws], cursed_wins);
    let Verification { files, positions, faults, .. } = verification;
    let _: (usize, u64, Vec<TableError>) = (files, positions, faults);
    match error {
        TableError::Io { path, cause, .. } => drop::<(PathBuf, io::Error)>((path, cause)),
        TableError::Damaged { path, fault, .. } => drop::<(PathBuf, String)>((path, fault)),
        TableError::Incompatible { path, reason, .. } => drop::<(PathBuf, String)>((path, reason)),
        TableError::TooLarge { resource, needed, free, .. } => {
            let _: (&'static str, u64, u64) = (resource, needed, free);
        }
        _ => {}
    }
}
