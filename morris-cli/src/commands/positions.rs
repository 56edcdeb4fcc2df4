//! `morris positions`: writes positions labelled by the tables, in the form that `suite` reads.

mod games;
mod labels;
mod selection;

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use fastrand::Rng;
use indicatif::ProgressBar;
use morris_core::Position;
use morris_core::internal::{State, state_of};
use rayon::prelude::*;

use super::suite::cases;
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};
use games::GameSource;
use labels::ExtraColumns;
use selection::Selection;

/// Games played side by side. The output does not depend on it.
const BATCH: usize = 16;
/// After this many games in a row with nothing new, the positions asked for count as used up.
const MAX_FRUITLESS_GAMES: u32 = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// How many positions to write
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    count: u32,

    /// The same seed gives the same positions, and a larger count begins with a smaller one
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    selection: Selection,

    /// Leave out the positions of this suite, and their symmetric twins. May be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Add the column move_values, with MOVE:VALUE or MOVE:VALUE:PLIES for every legal move
    #[arg(long)]
    move_values: bool,

    /// Threads to work on [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let tables = tables_args::find(args.tables.dir.as_deref())?;
    let tables = tables.context("positions are labelled by tables: run `morris solve`")?;
    note(tables_args::announcement(&tables));
    if let Some(reason) = tables.why_unusable(rules) {
        bail!("cannot label positions: {reason}");
    }
    let source = GameSource::new(rules, &tables, &args.selection)?;
    let mut seen = HashSet::new();
    for path in &args.exclude {
        seen.extend(
            cases::read(path, Some(rules))?.iter().map(|case| symmetry_class(&case.position)),
        );
    }

    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let (threads, mut random) = (threads.build()?, Rng::with_seed(args.seed));
    let sample = |mut random: Rng| {
        let game = source.play(&mut random)?;
        args.selection.sample(&game, &tables, &mut random)
    };
    let columns = ExtraColumns::new(rules, args.move_values);
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", columns.header())?;
    let progress = ProgressBar::new(args.count.into());
    let (mut written, mut fruitless_games) = (0, 0);
    while written < args.count && fruitless_games < MAX_FRUITLESS_GAMES {
        let seeds: Vec<Rng> = (0..BATCH).map(|_| random.fork()).collect();
        let samples: Vec<_> = threads.install(|| seeds.into_par_iter().map(sample).collect());
        for sample in samples {
            fruitless_games += 1;
            for labelled in sample? {
                if written < args.count && seen.insert(symmetry_class(&labelled.position)) {
                    writeln!(out, "{}", columns.row(&labelled))?;
                    (written, fruitless_games) = (written + 1, 0);
                }
            }
        }
        progress.set_position(written.into());
    }
    progress.finish_and_clear();
    out.flush()?;
    ensure!(
        written == args.count,
        "found only {written} of {} such positions: {MAX_FRUITLESS_GAMES} more games gave no new one",
        args.count
    );
    Ok(())
}

/// The same for all images of a position, with either colour to move and at any time in a game.
fn symmetry_class(position: &Position) -> State {
    state_of(&position.canonical())
}
