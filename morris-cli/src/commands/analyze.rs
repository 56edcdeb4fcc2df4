//! `morris analyze`: marks the mistakes of games.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use morris_core::record::Record;
use morris_engine::internal::given_limits;
use morris_engine::review::{Analyst, Review, ValueLosses};
use morris_engine::tables::Coverage;
use morris_engine::{Control, Engine, Limits};

use crate::analysis::totals::PlayerTotals;
use crate::analysis::{json, summary};
use crate::output::note;
use crate::record_file::RecordRulesArgs;
use crate::tables_args::{self, TablesArgs};

/// Where no bar can show, progress is logged after this many positions.
const POSITIONS_PER_NOTE: usize = 25;

const AFTER_HELP: &str = "\
Examples:
  morris analyze game.pgn
  morris analyze games.pgn --game 3 --to pgn > annotated.pgn";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A file of game records, or of positions with one on each line. Use - for stdin
    file: PathBuf,

    /// The output format
    #[arg(long, visible_alias = "format", value_enum, default_value_t, ignore_case = true)]
    to: Target,

    /// List every move in the text, and not only the mistakes
    #[arg(long)]
    all: bool,

    /// Analyse only the Nth game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,

    /// Milliseconds to search each position
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,

    /// Plies to look ahead in each position. A ply is one move by one side
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=120))]
    depth: Option<u32>,

    /// Positions that each search may visit. With no other limit, an unclear position is searched
    /// up to 8 times [default: 600000, unless --movetime or --depth is given]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// How many of the best moves to find in each position
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,

    /// Threads to search on
    #[arg(long, default_value_t = 1)]
    threads: usize,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RecordRulesArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Target {
    /// The mistakes, and a graph of who was ahead
    #[default]
    Text,
    /// The game records, with scores, marks for mistakes and better moves added
    Pgn,
    /// One line of JSON for each game
    Json,
}

impl Args {
    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        given_limits(self.depth, self.nodes, move_time).with_lines(self.lines.into())
    }

    fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        let tables = tables_args::find(self.tables.dir.as_deref())?;
        if let Some(tables) = &tables {
            note(tables_args::announcement(tables));
        }
        engine.set_tables(tables);
        Ok(engine)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut games = args.rules.open(&args.file)?.only(args.game);
    let mut engine = args.engine()?;
    let mut out = io::stdout().lock();
    let mut totals = PlayerTotals::default();
    while let Some(mut record) = games.next() {
        let number = games.number();
        let review = review(&mut engine, args.limits(), &record, number)?;
        let losses = engine.tables().map(|_| ValueLosses::of_review(&review, &record.to_game()));
        if let Some(losses) = losses {
            totals.add(&record, losses);
        }
        match args.to {
            Target::Text => summary::write(&mut out, Some(number), &record, &review, args.all)?,
            Target::Json => writeln!(out, "{}", json::game(number, &record, &review, losses))?,
            Target::Pgn => {
                review.annotate(&mut record)?;
                write!(out, "{record}")?;
            }
        }
    }
    match args.to {
        _ if totals.is_empty() => {}
        Target::Text => writeln!(out, "{totals}")?,
        Target::Json | Target::Pgn => note(format_args!("{totals}")),
    }
    games.finish()
}

fn review(
    engine: &mut Engine,
    limits: Limits,
    record: &Record,
    number: u64,
) -> anyhow::Result<Review> {
    let unusable = engine.tables().and_then(|tables| tables.why_unusable(record.rules()));
    if let Some(coverage @ (Coverage::OtherRules(_) | Coverage::UncountedRule(_))) = unusable {
        note(format_args!(
            "warning: game {number}: {coverage}; --force-rules reads it under other rules"
        ));
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} positions, {eta} left")?;
    let bar = ProgressBar::new(record.main_line().plies().len() as u64 + 1).with_style(style);
    bar.set_message(format!("game {number}"));
    let mut analyst = Analyst::new(engine, limits);
    let review = analyst.review_record(record, &Control::new(), |done, positions| {
        bar.inc(1);
        let is_due = done.is_multiple_of(POSITIONS_PER_NOTE) || done == positions;
        if is_due && !io::stderr().is_terminal() {
            note(format_args!("game {number}: {done}/{positions} positions"));
        }
    });
    bar.finish_and_clear();
    if let Some(error) = analyst.table_error() {
        note(format_args!("warning: {error}; a search was used instead of that table"));
    }
    Ok(review)
}
