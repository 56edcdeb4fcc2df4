//! `morris report`: sums up saved games, such as the shards of a match.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use morris_core::record::Reader;

use crate::matches::results::game::GameReader;
use crate::matches::results::page_games::PageGames;
use crate::matches::results::summary_args::SummaryArgs;
use crate::matches::results::totals::MatchResults;
use crate::output::note;
use crate::rules_args::RulesArgs;
use crate::tables_args::TablesArgs;
use crate::text_file;

const PAGE_START: &str = "<!doctype html>";

const AFTER_HELP: &str = "\
With the tables of `morris solve`, the results also count each engine's mistakes.

Example:
  morris report games.pgn --html results.html";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Files of games, such as `morris match --pgn` saves. Use - for stdin. A game of a match
    /// counts once, even if it appears twice
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also write one self-contained web page, with the results and every game on a board
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,

    #[command(flatten)]
    summary: SummaryArgs,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten, next_help_heading = "Rules, for games that do not state their own")]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.html.iter().try_for_each(|path| check_page_path(path))?;
    let mut page_games = PageGames::default();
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
                let game = reader.summarise(entry.record());
                Ok((game.with_context(|| format!("line {}", entry.line()))?, entry))
            });
            match game {
                Ok((game, _)) if game.round.clone().is_some_and(|round| !rounds.insert(round)) => {
                    copies += 1
                }
                Ok((game, entry)) => {
                    results.add(&game);
                    if args.html.is_some() {
                        page_games.add(entry.record(), &game, reader.tables())?;
                    }
                }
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
    if let Some(path) = &args.html {
        fs::write(path, args.summary.page(&results, &page_games)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    args.summary.print(&results)?;
    ensure!(failures == 0, "{failures} games could not be counted");
    Ok(())
}

/// The page must not take the place of games, as it would after `--html *.pgn`.
fn check_page_path(path: &Path) -> anyhow::Result<()> {
    ensure!(path != "-", "--html needs a file, since the summary goes to stdout");
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(PAGE_START.len() as u64).read_to_end(&mut start))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            start == PAGE_START.as_bytes(),
            "--html would overwrite {}, which is not an earlier page",
            path.display()
        );
    }
    Ok(())
}
