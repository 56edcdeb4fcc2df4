//! Compares what the engine says with the solved game. `.ci/audit` builds and runs it.

mod audit;
mod claims;
mod findings;
mod players;
mod positions;
mod statements;
mod teaching;
mod truth;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use morris_core::{Position, Rules};
use morris_engine::tables::{Solver, Tables};

use audit::Audit;
use claims::Claim;

/// Checks this build's moves, scores and advice against the exact results of the solved game, and
/// fails if it errs more often than allowed.
///
/// The exact results come from the tables that `morris solve` stored in the folder $MORRIS_TABLES.
/// Without that variable, the audit first solves the game into the target folder.
#[derive(Parser)]
#[command(bin_name = ".ci/audit")]
struct Args {
    /// The claims to audit [default: all]
    claims: Vec<Claim>,
    /// The rules: a variant and any changes to it, such as "twelve" or "nine flying=off"
    #[arg(long, value_name = "TEXT", default_value = "nine")]
    rules: Rules,
    /// How many positions to check, as a percentage of the usual number
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    scale: u16,
    /// Another seed gives other positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Instead of auditing, refit the numbers by which a review turns scores into likely results,
    /// and write them to morris-engine/src/review/fitted.rs
    #[arg(long, conflicts_with = "claims")]
    fit_marks: bool,
    /// The `morris` binary of this build
    #[arg(long, hide = true)]
    morris: PathBuf,
    /// Tables that are only read
    #[arg(long, hide = true, conflicts_with = "solve_into")]
    tables: Option<PathBuf>,
    /// Gets a subfolder for each set of rules
    #[arg(long, hide = true)]
    solve_into: Option<PathBuf>,
}

fn main() -> Result<ExitCode> {
    let Args { claims, rules, scale, seed, fit_marks, morris, tables, solve_into } = Args::parse();
    let dir = match tables {
        Some(dir) => dir,
        None => solve(&solve_into.context("give --tables or --solve-into")?, rules)?,
    };
    let audit =
        Audit { rules, tables: open_whole(&dir, rules)?, morris, seed, percent: scale.into() };
    if fit_marks {
        // The audit's own games must stay unseen.
        teaching::fit(&Audit { seed: !seed, ..audit })?;
        return Ok(ExitCode::SUCCESS);
    }
    let is_chosen = |claim: &&Claim| claims.is_empty() || claims.contains(claim);
    let mut findings = Vec::new();
    for claim in Claim::value_variants().iter().filter(is_chosen) {
        let started = Instant::now();
        let found = claim.check(&audit)?;
        if found.is_empty() {
            eprintln!("{claim}: does not apply to `{rules}`");
            continue;
        }
        ensure!(found.iter().any(|row| row.cases > 0), "{claim}: no case arose; raise --scale");
        eprintln!("{claim}: {} s", started.elapsed().as_secs());
        findings.extend(found);
    }
    println!("Rules `{rules}`, seed {seed}, scale {scale}%, Hash {}\n", players::HASH_MEGABYTES);
    print!("{}{}", findings::table(&findings), findings::worst_cases(&findings));
    let failed = findings.iter().filter(|finding| finding.fails()).count();
    println!("\n{failed} of {} figures are over their bounds.", findings.len());
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Keeps what an earlier run solved, and returns the folder.
fn solve(parent: &Path, rules: Rules) -> Result<PathBuf> {
    let dir = parent.join(rules.to_string().replace(' ', "_"));
    let solver = Solver::new(&dir).with_rules(rules);
    let seconds = solver.estimate()?.time().as_secs();
    eprintln!("solving `{rules}` into {}: about {seconds} s", dir.display());
    solver.solve()?;
    Ok(dir)
}

fn open_whole(dir: &Path, rules: Rules) -> Result<Tables> {
    const CACHE_MEGABYTES: usize = 512;
    let tables = Tables::open_with_cache(dir, CACHE_MEGABYTES)?;
    let coverage = tables.coverage(&Position::new(rules));
    ensure!(coverage.has_value(), "{} lacks the whole game: {coverage}", dir.display());
    Ok(tables)
}
