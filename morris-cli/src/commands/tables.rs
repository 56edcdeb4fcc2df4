//! `morris tables`: counts and checks what `morris solve` built.

mod stats;

use std::io::{self, Write};

use indicatif::HumanCount;
use morris_core::Rules;
use morris_engine::Control;
use morris_engine::tables::{Coverage, Tables, Thoroughness};

use super::solve::{self, Meter};
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::TablesArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: TablesCommand,
}

#[derive(clap::Args)]
struct SetArgs {
    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(clap::Subcommand)]
enum TablesCommand {
    /// Count the won, lost and drawn positions in which all men are placed
    Stats {
        #[command(flatten)]
        set: SetArgs,

        #[command(flatten)]
        columns: stats::ExtraColumns,
    },
    /// Check the files' checksums, and that a sample of results follow from those one move later
    Verify {
        #[command(flatten)]
        set: SetArgs,

        /// Check every position instead of a sample. This is slow beyond five men a side
        #[arg(long)]
        full: bool,
    },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.action {
        TablesCommand::Stats { set, columns } => {
            let (tables, rules) = set.open()?;
            stats::print(&tables, rules, &columns)
        }
        TablesCommand::Verify { set, full } => verify(&set, full),
    }
}

impl SetArgs {
    fn open(&self) -> anyhow::Result<(Tables, Rules)> {
        let rules = self.rules.rules()?;
        let tables = Tables::open(solve::folder(&self.tables)?)?;
        let dir = tables.dir().display();
        anyhow::ensure!(!tables.is_empty(), "{dir} holds no tables: `morris solve` builds them");
        match tables.why_unusable(rules) {
            Some(Coverage::OtherRules(rules)) => anyhow::bail!(
                "{dir} holds no tables for `{rules}`: choose a set with --variant and --rule. \
                 It holds: {tables}"
            ),
            Some(reason) => anyhow::bail!("{reason}"),
            None => Ok((tables, rules)),
        }
    }
}

fn verify(set: &SetArgs, full: bool) -> anyhow::Result<()> {
    let ((tables, rules), meter) = (set.open()?, Meter::new()?);
    let thoroughness = if full { Thoroughness::Full } else { Thoroughness::Sample };
    let result = tables.verify_for(rules, thoroughness, &Control::new(), |progress| {
        // In a log, sound files' names would bury those of the damaged.
        if full || !meter.is_hidden() {
            meter.show(progress);
        }
    });
    drop(meter);
    result.faults.iter().for_each(|fault| note(format_args!("error: {fault}")));
    anyhow::ensure!(result.faults.is_empty(), "{} of the files failed", result.faults.len());

    let mut out = io::stdout();
    let (files, positions) = (result.files, HumanCount(result.positions));
    let checked = format!("every checksum of {files} files, and {positions} positions");
    match result.unfinished {
        Some(file) => {
            writeln!(out, "unfinished: {file} is missing. What is there passed: {checked}")?
        }
        None => writeln!(out, "ok: {checked}")?,
    }
    Ok(writeln!(out, "the tables for `{rules}` hold {}", tables.extent(rules))?)
}
