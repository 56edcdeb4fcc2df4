//! `morris solve`: builds the tables.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use morris_core::{Position, Rules};
use morris_engine::Control;
use morris_engine::tables::{Progress, Solver, TableError, Tables};

use crate::output::note;
use crate::tables_args::{self, TablesArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    tables: TablesArgs,

    /// Solve only the moving phase, with at most this many men a side (3 to 9)
    #[arg(long, value_name = "N")]
    max_men: Option<u32>,

    /// Leave out the 50-move rule and the distances; a later solve can add them
    #[arg(long)]
    values_only: bool,

    /// Solve for another draw limit (1 to 255 plies)
    #[arg(long, value_name = "PLIES", default_value_t = 100, conflicts_with = "values_only")]
    draw_limit: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let dir = folder(&args.tables)?;
    let mut solver =
        Solver::new(&dir).with_values_only(args.values_only).with_draw_limit(args.draw_limit);
    if let Some(men) = args.max_men {
        solver = solver.with_max_men(men);
    }
    let control = Control::new();
    let handle = control.clone();
    ctrlc::set_handler(move || handle.stop())?;

    let meter = Meter::new()?;
    match solver.solve_with(&control, |progress| meter.show(progress)) {
        Err(TableError::Stopped) => anyhow::bail!("stopped; the same command resumes the solve"),
        result => result?,
    }
    drop(meter);
    summarise(&Tables::open(&dir)?, Rules::default().with_draw_limit(Some(args.draw_limit))?)
}

fn summarise(tables: &Tables, rules: Rules) -> anyhow::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "tables in {}: {tables}", tables.dir().display())?;
    if let Some(verdict) = tables.probe(&Position::new(rules))? {
        writeln!(out, "the start position is a {verdict}")?;
    }
    let counts = tables.counts()?;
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
