//! `morris tables`: counts and checks what `morris solve` built.

use std::io::{self, Write};

use indicatif::HumanCount;
use morris_engine::tables::{Tables, Thoroughness};

use super::solve::{self, Meter};
use crate::tables_args::TablesArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the wins, losses and draws of the moving phase
    Stats {
        #[command(flatten)]
        tables: TablesArgs,

        /// Add a column of the wins that the draw limit spoils
        #[arg(long)]
        cursed: bool,
    },
    /// Check every checksum, and a sample of values and distances one ply deep
    Verify {
        #[command(flatten)]
        tables: TablesArgs,

        /// Check every position, which is slow beyond five men a side
        #[arg(long)]
        full: bool,
    },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        Action::Stats { tables, cursed } => stats(&open(&tables)?, cursed),
        Action::Verify { tables, full } => verify(&open(&tables)?, full),
    }
}

fn open(args: &TablesArgs) -> anyhow::Result<Tables> {
    let tables = Tables::open(solve::folder(args)?)?;
    anyhow::ensure!(
        !tables.is_empty(),
        "{} holds no tables: `morris solve` builds them",
        tables.dir().display()
    );
    Ok(tables)
}

fn stats(tables: &Tables, with_cursed: bool) -> anyhow::Result<()> {
    let (rows, mut out) = (tables.counts()?, io::stdout().lock());
    writeln!(
        out,
        "mover\topponent\twins\tlosses\tdraws{}",
        if with_cursed { "\tcursed_wins" } else { "" }
    )?;
    for row in rows {
        write!(
            out,
            "{}\t{}\t{}\t{}\t{}",
            row.mover, row.opponent, row.wins, row.losses, row.draws
        )?;
        if with_cursed {
            write!(
                out,
                "\t{}",
                row.cursed_wins.map_or("unknown".into(), |count| count.to_string())
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn verify(tables: &Tables, full: bool) -> anyhow::Result<()> {
    let meter = Meter::new()?;
    let result =
        tables.verify(if full { Thoroughness::Full } else { Thoroughness::Sample }, |progress| {
            // In a log, sound files' names would bury those of the damaged.
            if full || !meter.is_hidden() {
                meter.show(progress);
            }
        });
    drop(meter);
    for fault in &result.faults {
        writeln!(io::stderr(), "error: {fault}")?;
    }
    anyhow::ensure!(result.faults.is_empty(), "{} of the files failed", result.faults.len());
    let positions = HumanCount(result.positions);
    Ok(writeln!(
        io::stdout(),
        "ok: every checksum of {} files, and {positions} positions",
        result.files
    )?)
}
