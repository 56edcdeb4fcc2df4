//! Trains an evaluation network from the solved game. `docs/training.md` explains how.

mod book;
mod dense;
mod games;
mod labels;
mod learner;
mod matrix;
mod patterns;
mod ribbon;
mod sample;
mod training;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use morris_core::internal::{RulesKey, state_of};
use morris_core::{Position, Rules};
use morris_engine::internal::network::book::position_hash;
use morris_engine::internal::network::file::{self, NetworkFile};
use morris_engine::internal::network::inputs::StageMap;
use morris_engine::internal::network::model::Model;
use morris_engine::tables::Tables;

use learner::{Learner, Weights};
use training::Training;

/// Trains an evaluation network.
#[derive(Parser)]
struct Args {
    /// The rules, such as "nine flying=off"
    #[arg(long, default_value_t)]
    rules: Rules,
    /// The tables of the whole game under those rules
    #[arg(long)]
    tables: PathBuf,
    /// Where the network goes. It is rewritten every ten rounds
    #[arg(long)]
    out: PathBuf,
    /// A file of test positions, which are kept out of training with all their images
    #[arg(long)]
    exclude: Vec<PathBuf>,
    /// A network to start from, which may have learned other rules
    #[arg(long)]
    from: Option<PathBuf>,
    /// Keep the pattern rows of that network, and leave them out of the new file
    #[arg(long, requires = "from")]
    share_patterns: bool,
    /// Round the pattern weights to multiples of this, so that the file compresses better
    #[arg(long, default_value_t = 1, conflicts_with = "share_patterns",
          value_parser = clap::value_parser!(i8).range(1..=4))]
    pattern_step: i8,
    /// Rounds of a million fresh positions
    #[arg(long, default_value_t = 500)]
    rounds: u64,
    /// Add an opening book up to this many men placed, by both sides together
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=12))]
    book: u32,
    /// The share of the games that go to the book's last plies, which makes it smaller
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(..100))]
    book_percent: u32,
    /// The share of the full learning rates to start with
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100))]
    rate_percent: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The most memory for unpacked tables
    #[arg(long, default_value_t = 9000)]
    cache_megabytes: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    match Avx2::detect() {
        Some(cpu) => run(cpu, &args),
        None => run(Portable, &args),
    }
}

fn run<C: Cpu>(cpu: C, args: &Args) -> Result<()> {
    let key = RulesKey::of(&args.rules);
    let rules = key.rules().with_draw_limit(None)?;
    let tables = Tables::open_with_cache(&args.tables, args.cache_megabytes)?;
    let mut random = Rng::with_seed(args.seed);
    let mut learner = match &args.from {
        Some(path) => continued(path, &rules).with_context(|| path.display().to_string())?,
        None => Learner::random(&rules, &mut random),
    };
    learner.trains_patterns = !args.share_patterns;
    learner.pattern_step = args.pattern_step;
    let save = |weights: &Weights, book: &[u8]| {
        let bytes = file::write(key, &weights.rows, args.share_patterns, &weights.stages, book);
        fs::write(&args.out, bytes).with_context(|| args.out.display().to_string())
    };

    let mut excluded = HashSet::new();
    for path in &args.exclude {
        excluded.extend(read_hashes(path, rules).with_context(|| path.display().to_string())?);
    }
    let training = Training {
        cpu,
        tables: &tables,
        rules,
        excluded,
        book: args.book,
        book_share: args.book_percent as f32 / 100.0,
        rate: args.rate_percent as f32 / 100.0,
        rounds: args.rounds,
    };
    training.run(&mut learner, &mut random, |weights| save(weights, &[]))?;
    let weights = learner.quantised();
    save(&weights, &[])?;
    if args.book > 0 && !rules.moves_while_placing() {
        save(&weights, &book::build(cpu, weights.model(), &tables, rules, args.book)?)?;
    }
    Ok(())
}

fn continued(path: &Path, rules: &Rules) -> Result<Learner> {
    let file = NetworkFile::read(&fs::read(path)?)?;
    let rows =
        file.rows().context("it shares its patterns: start from the network that has them")?;
    Ok(Learner::from_model(
        rules,
        Model { rows, stages: file.stages(), map: StageMap::new(&file.key.rules()) },
    ))
}

/// The positions in the first column of a tab-separated file with a heading.
fn read_hashes(path: &Path, rules: Rules) -> Result<Vec<u64>> {
    let text = fs::read_to_string(path)?;
    let fields = text.lines().skip(1).filter_map(|line| line.split('\t').next());
    let hash = |field: &str| {
        let position = Position::parse(field, rules).with_context(|| field.to_owned())?;
        Ok(position_hash(state_of(&position)))
    };
    fields.filter(|field| !field.is_empty()).map(hash).collect()
}
