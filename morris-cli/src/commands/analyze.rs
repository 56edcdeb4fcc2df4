//! `morris analyze`: marks the mistakes of games.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use morris_core::Game;
use morris_core::record::Record;
use morris_engine::{Control, Engine, Limits};
use serde_json::json;

use crate::analysis::annotate::annotate;
use crate::analysis::{Analysis, Analyst, summary};
use crate::output::note;
use crate::record_file::Games;
use crate::rules_args::RulesArgs;
use crate::tables_args::{Oracle, TablesArgs};

const DEFAULT_MOVETIME: u64 = 200;
const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// Game records, or position text; - is stdin
    file: PathBuf,

    /// What to write
    #[arg(long, visible_alias = "format", value_enum, default_value_t, ignore_case = true)]
    to: Target,

    /// List every move in the text, and not only the mistakes
    #[arg(long)]
    all: bool,

    /// Only the game with this number in the file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,

    /// Milliseconds for each position [default: 200, unless depth or nodes are given]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,

    /// Plies to search each position
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=120))]
    depth: Option<u32>,

    /// Nodes for each position
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Best lines to find in each position
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,

    /// Threads to search on
    #[arg(long, default_value_t = 1)]
    threads: usize,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten, next_help_heading = "Rules of input that names none")]
    rules: RulesArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Target {
    /// The mistakes and a graph
    #[default]
    Text,
    /// The records with scores, marks and better lines added
    Pgn,
    /// One JSON object to a line for each game
    Json,
}

impl Args {
    fn analyst(&self) -> anyhow::Result<Analyst> {
        let is_bounded = self.depth.is_some() || self.nodes.is_some();
        let time = self.movetime.or((!is_bounded).then_some(DEFAULT_MOVETIME));
        let limits = Limits::new().with_lines(self.lines.into());
        let limits =
            time.map(Duration::from_millis).into_iter().fold(limits, Limits::with_move_time);
        let limits = self.depth.into_iter().fold(limits, Limits::with_depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::with_nodes);
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        let oracle = Oracle::find(self.tables.dir.as_deref())?;
        if let Some(announcement) = oracle.announcement() {
            note(format_args!("{announcement}"));
        }
        Ok(Analyst::new(engine, oracle, limits))
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut games = Games::open(&args.file, &args.rules)?.only(args.game);
    let mut analyst = args.analyst()?;
    let mut out = io::stdout().lock();
    while let Some(mut record) = games.next() {
        let number = games.number();
        let analysis = analyse(&mut analyst, &record.to_game(), number)?;
        match args.to {
            Target::Text => summary::write(&mut out, number, &record, &analysis, args.all)?,
            Target::Json => writeln!(out, "{}", as_json(number, &record, &analysis))?,
            Target::Pgn => {
                annotate(&mut record, &analysis)?;
                write!(out, "{record}")?;
            }
        }
    }
    if let Some(error) = analyst.table_error() {
        note(format_args!("warning: {error}; search stood in for that table"));
    }
    if let Some(wanted) = args.game {
        let found = games.number();
        ensure!(found == wanted, "there is no game {wanted}: the file has {found}");
    }
    games.finish()
}

fn analyse(analyst: &mut Analyst, game: &Game, number: u64) -> anyhow::Result<Analysis> {
    let positions = game.positions().len();
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} positions, {eta} left")?;
    let bar = ProgressBar::new(positions as u64).with_style(style);
    bar.set_message(format!("game {number}"));
    let mut analysis = Analysis::default();
    analyst.new_game();
    while analysis.step(analyst, game, &Control::new()) {
        bar.inc(1);
        // A log shows no bar.
        let done = analysis.positions.len();
        if !io::stderr().is_terminal() && (done.is_multiple_of(25) || done == positions) {
            note(format_args!("game {number}: {done}/{positions} positions"));
        }
    }
    bar.finish_and_clear();
    Ok(analysis)
}

fn as_json(number: u64, record: &Record, analysis: &Analysis) -> serde_json::Value {
    let tags: serde_json::Map<_, _> =
        record.tags().map(|(name, value)| (name.to_owned(), value.into())).collect();
    json!({
        "version": JSON_VERSION,
        "game": number,
        "tags": tags,
        "rules": record.rules().to_string(),
        "result": record.result().to_string(),
        "positions": analysis.positions,
        "moves": analysis.moves,
    })
}
