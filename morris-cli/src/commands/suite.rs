//! `morris suite`: counts the test positions in which the engine misses every good move.

pub mod cases;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use morris_engine::{Engine, Limits};

use crate::output::{note, spaced};
use crate::rules_args::RulesArgs;
use crate::tables_args::Oracle;

#[derive(clap::Args)]
pub struct Args {
    /// A table with the columns fen and keeping_moves, and perhaps phase; - is stdin
    file: PathBuf,

    #[command(flatten)]
    budget: Budget,

    /// Threads to search on
    #[arg(long, default_value_t = 1)]
    threads: usize,

    /// Use the tables in this folder. Without the flag, none are used
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// Print each position that the engine gets wrong
    #[arg(long)]
    list_errors: bool,

    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(clap::Args)]
#[group(required = true)]
struct Budget {
    /// Milliseconds for each position
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,

    /// Plies to search each position
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=120))]
    depth: Option<u32>,

    /// Nodes for each position
    #[arg(long)]
    nodes: Option<u64>,
}

impl Budget {
    fn limits(&self) -> Limits {
        let time = self.movetime.map(Duration::from_millis);
        let limits = time.into_iter().fold(Limits::new(), Limits::with_move_time);
        let limits = self.depth.into_iter().fold(limits, Limits::with_depth);
        self.nodes.into_iter().fold(limits, Limits::with_nodes)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let cases =
        cases::read(&args.file, args.rules.any_given().then(|| args.rules.rules()).transpose()?)?;
    let mut engine = Engine::new();
    engine.set_threads(args.threads)?;
    if let Some(dir) = &args.tables {
        let oracle = Oracle::find(Some(dir))?;
        oracle.announcement().inspect(|found| note(found));
        oracle.equip(&mut engine);
    }
    let limits = args.budget.limits();
    let mut out = io::stdout().lock();
    let progress = ProgressBar::new(cases.len() as u64);
    let mut results = Vec::new();
    for case in &cases {
        engine.new_game();
        let report = engine.search(&case.position.into(), &limits);
        report.table_error().inspect(|damage| note(format_args!("warning: {damage}")));
        let mistake = report.best_move().filter(|mv| !case.good_moves.contains(mv));
        if let Some(played) = mistake.filter(|_| args.list_errors) {
            let (line, position, good) = (case.line, case.position, spaced(&case.good_moves));
            progress.suspend(|| writeln!(out, "line {line}: {position}: {played}, not {good}"))?;
        }
        results.push((case.phase.as_str(), mistake.is_some()));
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(write_table(&mut out, &results)?)
}

/// `results` holds each position's phase, and whether the engine went wrong.
fn write_table(out: &mut impl Write, results: &[(&str, bool)]) -> io::Result<()> {
    let mut phases: Vec<&str> = results.iter().map(|&(phase, _)| phase).collect();
    let order = |phase| ["placing", "moving", "flying"].iter().position(|&known| known == phase);
    phases.sort_by_key(|&phase| (order(phase), phase));
    phases.dedup();
    writeln!(out, "phase    positions  errors")?;
    for phase in phases.into_iter().map(Some).chain([None]) {
        let rows = results.iter().filter(|row| phase.is_none_or(|phase| row.0 == phase));
        let (positions, errors) = (rows.clone().count(), rows.filter(|row| row.1).count());
        writeln!(out, "{:8} {positions:9} {errors:7}", phase.unwrap_or("total"))?;
    }
    Ok(())
}
