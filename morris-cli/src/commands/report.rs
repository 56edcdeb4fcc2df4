//! `morris report`: sums up saved games, such as the shards of a match.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use morris_core::record::Reader;

use crate::matches::game_record;
use crate::matches::summary::SummaryArgs;
use crate::matches::tally::Tally;
use crate::output::note;
use crate::text_file;

#[derive(clap::Args)]
pub struct Args {
    /// PGN files; - is stdin. A game of a match counts once, however often it appears
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    summary: SummaryArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut tally = Tally::default();
    let mut places = HashSet::new();
    let (mut repeats, mut failures) = (0, 0);
    for path in &args.files {
        for entry in Reader::new(text_file::open(path)?) {
            let sheet = entry.map_err(anyhow::Error::from).and_then(|entry| {
                game_record::scoresheet(entry.record())
                    .with_context(|| format!("line {}", entry.line()))
            });
            match sheet {
                Ok(sheet) if sheet.place.clone().is_some_and(|place| !places.insert(place)) => {
                    repeats += 1
                }
                Ok(sheet) => _ = tally.add(&sheet),
                Err(error) => {
                    note(format_args!("error: {}: {error:#}", path.display()));
                    failures += 1;
                }
            }
        }
    }
    if repeats > 0 {
        note(format_args!("warning: left out {repeats} games that were counted already"));
    }
    ensure!(!tally.pairings.is_empty(), "found no game to count");
    args.summary.print(&tally)?;
    ensure!(failures == 0, "{failures} games could not be counted");
    Ok(())
}
