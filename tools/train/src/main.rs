//! Trains an evaluation network from the solved game. `docs/maintainers/training.md` explains how.

mod book;
mod dense;
mod files;
mod float_stage;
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

use anyhow::{Context, Result, ensure};
use clap::Parser;
use fastrand::Rng;
use morris_core::internal::cpu::{Cpu, Portable};
use morris_core::internal::{MIN_MEN, RulesKey, State, state_of};
use morris_core::{Position, Rules};
use morris_engine::internal::network::book::position_hash;
use morris_engine::internal::network::file::Contents;
use morris_engine::internal::network::inputs::StageMap;
use morris_engine::internal::network::model::{Layers, Model};
use morris_engine::tables::Tables;

use files::Source;
use learner::Learner;
use matrix::Fused;
use training::{LargeBeside, Pupil, SmallAlone, Training};

const AFTER_HELP: &str = "\
A network file holds a small network, and may also hold a large one for crowded boards.
One run trains one of the two. The engine's option EvalFile loads the file.

Examples:
  morris-train --tables DIR --rounds 100 --out small.nnue
  morris-train --tables DIR --rounds 100 --large-for small.nnue --out both.nnue";

/// Trains the neural network with which the engine judges positions
#[derive(Parser)]
#[command(after_help = AFTER_HELP)]
struct Args {
    /// The rules: a variant and any changes to it, such as "twelve" or "nine flying=off". By default
    /// they are "nine", or those of --large-for, or with --rounds 0 those of --from
    #[arg(long)]
    rules: Option<Rules>,
    /// The folder in which `morris solve` stored the whole game under those rules
    #[arg(long)]
    tables: Option<PathBuf>,
    /// The network file to write. It is rewritten every ten rounds
    #[arg(long)]
    out: PathBuf,
    /// Keep this file's test positions out of training, with their mirror images and rotations. May
    /// be repeated
    #[arg(long)]
    exclude: Vec<PathBuf>,
    /// Train the large network instead of the small one, which is copied from this file
    #[arg(long, value_name = "FILE")]
    large_for: Option<PathBuf>,
    /// Start from the network in this file instead of random weights. It may have learned other
    /// rules
    #[arg(long)]
    from: Option<PathBuf>,
    /// The file whose first layer --from or --large-for borrows, if that is not built in. With
    /// --rounds 0, the new file is --from with that layer added
    #[arg(long, value_name = "FILE")]
    lender: Option<PathBuf>,
    /// Reuse the first layer (the pattern weights) of --from unchanged, and leave it out of the new
    /// file
    #[arg(long, requires = "from", conflicts_with = "large_for")]
    share_patterns: bool,
    /// Where the small network plays alone, make the engine judge by its hand-written evaluation
    /// plus half the network's score
    #[arg(long)]
    add_handwritten: bool,
    /// Round the first layer's weights to multiples of this, so that the file compresses better
    #[arg(long, default_value_t = 1, conflicts_with = "share_patterns",
          value_parser = clap::value_parser!(i8).range(1..=4))]
    pattern_step: i8,
    /// How long to train, in rounds of a million new positions
    #[arg(long, default_value_t = 500)]
    rounds: u64,
    /// Add an opening book, with exact results until both sides together have placed this many men.
    /// 0 adds none
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=12))]
    book: u32,
    /// The percentage of training spent on positions at the end of the book. The book stores only
    /// what the network gets wrong, so this makes it smaller
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(..100))]
    book_percent: u32,
    /// The learning rates to start with, as a percentage of the usual ones
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100))]
    rate_percent: u32,
    /// The seed for the random weights and the training games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The most memory to use for caching the tables
    #[arg(long, default_value_t = 9000)]
    cache_megabytes: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    match Fused::detect() {
        Some(cpu) => run(cpu, &args),
        None => run(Portable, &args),
    }
}

fn run<C: Cpu>(cpu: C, args: &Args) -> Result<()> {
    let lenders = files::lenders(args.lender.as_deref())?;
    let read = |path: &PathBuf| Source::read(path, &lenders);
    let from = args.from.as_ref().map(read).transpose()?;
    let small = args.large_for.as_ref().map(read).transpose()?;
    // A file that training only starts from may have learned any rules.
    let rewritten = from.as_ref().filter(|_| args.rounds == 0);
    let learned = small.as_ref().or(rewritten).map_or(RulesKey::STANDARD, Source::key);
    let key = args.rules.as_ref().map_or(learned, RulesKey::of);
    ensure!(
        args.book == 0 || !key.rules().moves_while_placing(),
        "--book needs rules under which a side places all its men before it moves"
    );
    match (&small, &from) {
        (None, Some(from)) if args.rounds == 0 && learned == key => {
            ensure!(args.pattern_step == 1, "--pattern-step needs at least one round of training");
            let shares_rows = args.share_patterns;
            finish(cpu, args, Contents { shares_rows, ..from.contents() })
        }
        (None, from) => {
            let start = from.as_ref().map(Source::contents).map(|from| from.model);
            let start = start.map(|model| (model.small, model.map));
            train(cpu, args, key, &SmallAlone, start, |model| Contents {
                shares_rows: args.share_patterns,
                ..Contents::new(key, model)
            })
        }
        (Some(small), from) => {
            ensure!(learned == key, "--large-for learned {learned}, but --rules is {key}");
            let from = from.as_ref().map(|from| from.contents().model);
            let large = from.map(|model| model.large.context("--from has no large network"));
            let start = large.transpose()?.zip(from.map(|model| model.map.crowded()));
            let Contents { model, adds_handwritten, .. } = small.contents();
            let shares_rows = small.borrows_rows() && args.lender.is_none();
            train(cpu, args, key, &LargeBeside(model.small), start, |model| Contents {
                shares_rows,
                adds_handwritten,
                ..Contents::new(key, model)
            })
        }
    }
}

/// `start` is a trained network with its stages, and `contents` makes a file of the new one.
fn train<C: Cpu, const BLOCKS: usize>(
    cpu: C,
    args: &Args,
    key: RulesKey,
    pupil: &impl Pupil<BLOCKS>,
    start: Option<(Layers<BLOCKS>, StageMap)>,
    contents: impl Fn(Model) -> Contents,
) -> Result<()> {
    let (rules, map) = (key.rules().with_draw_limit(None)?, StageMap::new(&key.rules()));
    let mut random = Rng::with_seed(args.seed);
    let mut learner = match start {
        Some((layers, learned)) => {
            let stages = nearest_stages(rules.men(), pupil.stages(map), learned);
            Learner::continued(layers.rows, stages.into_iter().map(|stage| &layers.stages[stage]))
        }
        None => Learner::random(pupil.stages(map).stages(), &mut random),
    };
    learner.trains_patterns = !args.share_patterns;
    learner.pattern_step = args.pattern_step;

    let mut excluded = HashSet::new();
    for path in &args.exclude {
        excluded.extend(read_hashes(path, rules).with_context(|| path.display().to_string())?);
    }
    Training {
        cpu,
        tables: &args.open_tables(key)?,
        rules,
        excluded,
        book: args.book,
        book_share: args.book_percent as f32 / 100.0,
        rate: args.rate_percent as f32 / 100.0,
        rounds: args.rounds,
    }
    .run(pupil, &mut learner, &mut random, |model| args.save(contents(model)))?;
    finish(cpu, args, contents(pupil.model(&learner.quantised(), map)))
}

/// Saves before the book is built too, since that takes long.
fn finish<C: Cpu>(cpu: C, args: &Args, contents: Contents) -> Result<()> {
    args.save(contents)?;
    if args.book > 0 {
        let (tables, rules) = (args.open_tables(contents.key)?, contents.key.rules());
        let book =
            book::build(cpu, contents.model, &tables, args.rules.unwrap_or(rules), args.book)?;
        args.save(Contents { book: &book, ..contents })?;
    }
    Ok(())
}

impl Args {
    fn open_tables(&self, key: RulesKey) -> Result<Tables> {
        let folder = self.tables.as_ref().context("training and --book need --tables")?;
        let tables = Tables::open_with_cache(folder, self.cache_megabytes)?;
        let start = Position::new(key.rules().with_draw_limit(None)?);
        let coverage = tables.coverage(&start);
        ensure!(tables.probe(&start)?.is_some(), "{}: {coverage}", folder.display());
        Ok(tables)
    }

    fn save(&self, contents: Contents) -> Result<()> {
        let adds_handwritten = contents.adds_handwritten || self.add_handwritten;
        let bytes = Contents { adds_handwritten, ..contents }.to_bytes();
        fs::write(&self.out, bytes).with_context(|| self.out.display().to_string())
    }
}

/// For each stage of `map`, the stage of `learned` that judges the same men and hands.
fn nearest_stages(men: u32, map: StageMap, learned: StageMap) -> Vec<usize> {
    let pairs =
        |least| (least..=men).flat_map(move |ours| (least..=men).map(move |theirs| (ours, theirs)));
    let moving = pairs(MIN_MEN).map(|(us, them)| State::new((1 << us) - 1, (1 << them) - 1, 0, 0));
    let placing = pairs(0).skip(1).map(|(ours, theirs)| State::new(0, 0, ours, theirs));
    let mut sources = vec![0; map.stages()];
    for state in moving.chain(placing).filter(|&state| map.covers(state)) {
        if let (Some(stage), Some(source)) = (map.stage(state), learned.stage(state)) {
            sources[stage] = source;
        }
    }
    sources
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
