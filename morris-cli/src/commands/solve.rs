//! `morris solve`: builds the tables.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, bail};
use indicatif::{DecimalBytes, HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use morris_core::{Position, Rules};
use morris_engine::tables::{Estimate, Progress, Solver, TableError, Tables};
use morris_engine::{Control, Value};

use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};
use crate::{memory, signals};

const AFTER_HELP: &str = "\
Once the tables exist, the engine and the analysis use them. The whole standard game takes
minutes, and gigabytes of memory and disk. If you stop a solve, the same command resumes it.
The rules mill-return=off and endgame-draw-limit cannot be solved.

Examples:
  morris solve --estimate    Show what the whole game would take
  morris solve --max-men 5   Solve only the small endings
  morris solve               Solve the whole game";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    /// Solve only the endings, in which all men are placed and each side has at most N (3 or more)
    #[arg(long, value_name = "N")]
    max_men: Option<u32>,

    /// Store only who wins, and not how long a win takes. This ignores the draw limit. A later
    /// solve can add the rest
    #[arg(long)]
    values_only: bool,

    /// Solve for a game that is drawn after this many plies (1 to 255) with no capture or
    /// placement. A ply is one move by one side [default: 100]
    #[arg(long, value_name = "PLIES", conflicts_with = "values_only")]
    draw_limit: Option<u32>,

    /// Print the time, memory and disk that the solve would take, and stop
    #[arg(long)]
    estimate: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (dir, rules) = (folder(&args.tables)?, args.rules.rules()?);
    let mut solver = Solver::new(&dir).with_rules(rules).with_values_only(args.values_only);
    if let Some(men) = args.max_men {
        solver = solver.with_max_men(men);
    }
    if let Some(plies) = args.draw_limit {
        anyhow::ensure!(
            [Rules::default().draw_limit(), Some(plies)].contains(&rules.draw_limit()),
            "--draw-limit and --rule draw-limit disagree"
        );
        solver = solver.with_draw_limit(plies);
    }
    if let Some(bytes) = memory::free_bytes()? {
        solver = solver.with_free_memory(bytes);
    }
    let needs = describe(solver.estimate()?);
    if args.estimate {
        return Ok(writeln!(io::stdout(), "{needs}")?);
    }

    let control = Control::new();
    let handle = control.clone();
    signals::on_stop_request(move || handle.stop())?;
    note(needs);
    let meter = Meter::new()?;
    match solver.solve_with(&control, |progress| meter.show(progress)) {
        Err(TableError::Stopped) => bail!("stopped; the same command resumes the solve"),
        Err(error @ TableError::TooLarge { resource: "memory", .. }) => {
            bail!("{error}; if more is free, set {} to its megabytes", memory::OVERRIDE)
        }
        result => result?,
    }
    drop(meter);
    summarise(&Tables::open(&dir)?, rules.with_draw_limit(args.draw_limit.or(rules.draw_limit()))?)
}

fn describe(estimate: Estimate) -> String {
    if estimate.disk_bytes() == 0 {
        return "no file is missing; a solve only checks them, and rebuilds any that is damaged"
            .into();
    }
    format!(
        "the solve takes about {}, {} of memory and {} of disk",
        HumanDuration(estimate.time()),
        DecimalBytes(estimate.memory_bytes()),
        DecimalBytes(estimate.disk_bytes())
    )
}

fn summarise(tables: &Tables, rules: Rules) -> anyhow::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "tables in {}: {}", tables.dir().display(), tables.extent(rules))?;
    if let Some(value) = tables.probe(&Position::new(rules))?.map(|verdict| verdict.value()) {
        let side = if value == Value::Draw { "" } else { " for White" };
        writeln!(out, "the start position is a {value}{side}")?;
    }
    let counts = tables.counts_for(rules)?;
    if let Some(cursed) = counts.iter().map(|row| row.cursed_wins).sum::<Option<u64>>() {
        let (cursed, wins) =
            (HumanCount(cursed), HumanCount(counts.iter().map(|row| row.wins).sum()));
        writeln!(out, "the draw limit spoils {cursed} of {wins} moving-phase wins")?;
    }
    Ok(())
}

pub fn folder(args: &TablesArgs) -> anyhow::Result<PathBuf> {
    tables_args::folder(args.dir.as_deref())
        .context("no folder for the tables: name one with --tables DIR")
}

/// Shows progress and the time left: as a bar on a terminal, else as a line for each file.
pub struct Meter {
    bar: ProgressBar,
    started: Instant,
}

impl Meter {
    const STEPS: f64 = 1000.0;

    pub fn new() -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:30} {msg}")?;
        Ok(Self {
            bar: ProgressBar::new(Self::STEPS as u64).with_style(style),
            started: Instant::now(),
        })
    }

    pub fn is_hidden(&self) -> bool {
        self.bar.is_hidden()
    }

    pub fn show(&self, progress: &Progress) {
        let (done, elapsed) = (progress.fraction(), self.started.elapsed());
        let mut line =
            format!("{:3.0}% {:5} s  {}", 100.0 * done, elapsed.as_secs(), progress.file());
        if done > 0.005 {
            line += &format!(
                ", about {} left",
                HumanDuration(elapsed.mul_f64((1.0 - done).max(0.0) / done))
            );
        }
        if self.is_hidden() {
            note(&line);
        }
        self.bar.set_position((done * Self::STEPS) as u64);
        self.bar.set_message(line);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
