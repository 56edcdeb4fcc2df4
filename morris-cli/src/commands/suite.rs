//! `morris suite`: counts the test positions in which an engine misses every good move.

pub mod cases;
mod grades;
mod subject;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use morris_engine::Engine;

use crate::matches::engines::config::EngineConfig;
use crate::matches::engines::limits::SearchLimits;
use crate::matches::engines::spec::EngineSpec;
use crate::matches::engines::supervision::SupervisionArgs;
use crate::matches::engines::time_control::MAX_MILLIS;
use crate::output::{note, spaced};
use crate::rules_args::RulesArgs;
use crate::tables_args;
use cases::Case;
use grades::Grades;
use subject::Subject;

const AFTER_HELP: &str = "\
The file needs two columns: fen, the position, and keeping_moves, the moves that count as
right. The columns phase and rules are optional.

Examples:
  morris suite test.tsv --movetime 10
  morris suite test.tsv --depth 2 --engine \"python3 bot.py\"";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A tab-separated file of test positions, such as `morris positions` writes. Use - for stdin
    file: PathBuf,

    #[command(flatten)]
    limits: PositionLimits,

    /// Threads for the built-in engine
    #[arg(long, default_value_t = 1, conflicts_with = "engine")]
    threads: usize,

    /// Let the built-in engine use the tables that `morris solve` stored in this folder [default:
    /// no tables]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// Print each position that the engine gets wrong
    #[arg(long, conflicts_with = "json")]
    list_errors: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RulesArgs,

    /// Test the engine that this command line starts, instead of the built-in one
    #[arg(long, value_name = "CMD", help_heading = "Another engine")]
    engine: Option<String>,

    /// Its protocol: uci, ugi, gbgp or sanmill [default: detected]
    #[arg(long, requires = "engine", help_heading = "Another engine")]
    dialect: Option<String>,

    /// Set one of its options. May be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "engine", help_heading = "Another engine")]
    option: Vec<String>,

    #[command(flatten, next_help_heading = "Another engine")]
    supervision: Box<SupervisionArgs>,
}

#[derive(clap::Args)]
#[group(required = true)]
struct PositionLimits {
    /// Milliseconds to search each position
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=MAX_MILLIS))]
    movetime: Option<u64>,

    /// Plies to look ahead in each position. A ply is one move by one side
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=120))]
    depth: Option<u64>,

    /// Positions that each search may visit
    #[arg(long)]
    nodes: Option<u64>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let given_rules = args.rules.any_given().then(|| args.rules.rules()).transpose()?;
    let cases = cases::read(&args.file, given_rules)?;
    let cases = cases::playable(cases).with_context(|| args.file.display().to_string())?;
    let PositionLimits { movetime, depth, nodes } = args.limits;
    let limits = SearchLimits { tc: None, movetime, depth, nodes };
    let Some(command) = &args.engine else {
        ensure!(args.supervision.log.is_none(), "--log needs --engine");
        return args.grade(Subject::built_in(args.built_in_engine()?, limits), &cases);
    };
    if args.tables.is_some() {
        note("warning: --tables is for the built-in engine: Morris takes --option TablePath=DIR");
    }
    let mut spec = EngineSpec { command: command.clone(), limits, ..EngineSpec::default() };
    args.dialect.iter().try_for_each(|dialect| spec.set("dialect", dialect))?;
    args.option.iter().try_for_each(|option| spec.set("option", option))?;
    let supervision = args.supervision.start(&[&args.file])?;
    let config = EngineConfig::new(spec, cases[0].position.rules(), &supervision)?;
    for case in &cases {
        let failure =
            || format!("line {}: {} cannot be given this position", case.line, config.name);
        config.protocol.position(&case.position.into()).with_context(failure)?;
    }
    args.grade(Subject::external(&config, &supervision), &cases)
}

impl Args {
    fn built_in_engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        if let Some(dir) = &self.tables {
            let tables = tables_args::find(Some(dir))?;
            tables.as_ref().inspect(|tables| note(tables_args::announcement(tables)));
            engine.set_tables(tables);
        }
        Ok(engine)
    }

    fn grade(&self, mut subject: Subject, cases: &[Case]) -> anyhow::Result<()> {
        let (mut out, mut grades) = (io::stdout().lock(), Grades::default());
        let progress = ProgressBar::new(cases.len() as u64);
        for case @ Case { line, position, good_moves, .. } in cases {
            let answer = subject.best_move(case.position)?;
            let is_right = answer.as_ref().is_ok_and(|mv| good_moves.contains(mv));
            grades.add(&case.phase, is_right, answer.is_err());
            match answer {
                Ok(played) if !is_right && self.list_errors => {
                    let good = spaced(good_moves);
                    progress.suspend(|| {
                        writeln!(out, "line {line}: {position}: {played}, not {good}")
                    })?;
                }
                Ok(_) => {}
                Err(failure) => {
                    progress.suspend(|| note(format_args!("line {line}: the engine {failure}")));
                }
            }
            progress.inc(1);
        }
        progress.finish_and_clear();
        subject.quit();
        if self.json {
            writeln!(out, "{}", grades.json()?)?;
        } else if self.engine.is_some() {
            writeln!(out, "{}\n{}", grades.table(), grades.error_rate())?;
        } else {
            // Scripts take the last line of this output for the total.
            writeln!(out, "{}", grades.table())?;
            note(grades.error_rate());
        }
        Ok(())
    }
}
