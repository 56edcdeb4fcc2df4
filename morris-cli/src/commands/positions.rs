//! `morris positions`: writes positions labelled by the tables, in the form that `suite` reads.

mod feasibility;
mod games;
mod labels;
mod listing;
mod sampling;
mod selection;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, bail};
use fastrand::Rng;
use morris_core::Position;
use morris_core::internal::{State, state_of};

use super::suite::cases;
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};
use games::GameSource;
use labels::ExtraColumns;
use selection::Selection;

const AFTER_HELP: &str = "\
This needs the tables of `morris solve`. The output is tab-separated, and `morris suite`
reads it. Each row has a position (fen), its phase, its result with perfect play (value),
and the moves that keep that result (keeping_moves).

Examples:
  morris positions --count 1000 --critical > test.tsv
  morris positions --all --material 6v4 --value loss";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How many positions to write
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    #[arg(required_unless_present = "all")]
    count: Option<u32>,

    /// Instead of a sample, write every position of --material in which all men are placed. Mirror
    /// images and rotations are written once
    #[arg(long, conflicts_with_all = ["count", "seed"], requires = "materials")]
    all: bool,

    /// The same seed gives the same positions. A larger --count only adds to the end
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    selection: Selection,

    /// Leave out the positions in this file, with their mirror images and rotations. May be
    /// repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Add the column move_values, with the result of every legal move as MOVE:VALUE[:PLIES]. PLIES
    /// counts both sides' moves up to the next capture
    #[arg(long)]
    move_values: bool,

    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    feasibility::check(&args.selection, rules, args.all)?;
    let tables = tables_args::find(args.tables.dir.as_deref())?;
    let tables = tables.context("positions are labelled by tables: run `morris solve`")?;
    note(tables_args::announcement(&tables));
    if let Some(reason) = tables.why_unusable(rules) {
        bail!("cannot label positions: {reason}");
    }
    let mut excluded = HashSet::new();
    for path in &args.exclude {
        excluded.extend(
            cases::read(path, Some(rules))?.iter().map(|case| symmetry_class(&case.position)),
        );
    }

    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let columns = ExtraColumns::new(rules, args.move_values);
    threads.build()?.install(|| match args.count {
        Some(count) => {
            let source = GameSource::new(rules, &tables, &args.selection)?;
            sampling::write(&source, count, Rng::with_seed(args.seed), excluded, &columns)
        }
        None => listing::write(rules, &tables, &args.selection, &excluded, &columns),
    })
}

/// The same for all images of a position, with either colour to move and at any time in a game.
fn symmetry_class(position: &Position) -> State {
    state_of(&position.canonical())
}
