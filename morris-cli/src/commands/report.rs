//! `morris report`: sums up saved games, such as the shards of a match.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use morris_core::record::Reader;

use crate::matches::results::game::GameReader;
use crate::matches::results::summary_args::SummaryArgs;
use crate::matches::results::totals::MatchResults;
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::TablesArgs;
use crate::text_file;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files; - is stdin. A game of a match counts once, however often it appears
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    summary: SummaryArgs,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten, next_help_heading = "Rules of games that name none")]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let reader = GameReader::new(&args.tables)?;
    let (mut results, mut rounds) = (MatchResults::default(), HashSet::new());
    let (mut copies, mut failures) = (0, 0);
    for path in &args.files {
        let mut entries = Reader::new(text_file::open(path)?);
        if args.rules.any_given() {
            entries = entries.with_rules(args.rules.rules()?);
        }
        for entry in entries {
            let game = entry.map_err(anyhow::Error::from).and_then(|entry| {
                reader.summarise(entry.record()).with_context(|| format!("line {}", entry.line()))
            });
            match game {
                Ok(game) if game.round.clone().is_some_and(|round| !rounds.insert(round)) => {
                    copies += 1
                }
                Ok(game) => _ = results.add(&game),
                Err(error) => {
                    note(format_args!("error: {}: {error:#}", path.display()));
                    failures += 1;
                }
            }
        }
    }
    if copies > 0 {
        note(format_args!("warning: left out {copies} games that were counted already"));
    }
    ensure!(!results.pairings.is_empty(), "found no game to count");
    args.summary.print(&results)?;
    ensure!(failures == 0, "{failures} games could not be counted");
    Ok(())
}
