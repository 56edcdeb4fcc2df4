//! The openings of a match, distinct under symmetry.

mod file;
mod seeded;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use morris_core::{Game, Position, Rules, Setup};
use morris_engine::Value;

use super::plan::digest;
use crate::output::{note, spaced};
use crate::tables_args::{Oracle, TablesArgs};
use crate::text_file;

#[derive(clap::Args)]
pub struct OpeningsArgs {
    /// A file of openings: records, or a list of moves or a position on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "opening_plies"])]
    openings: Option<PathBuf>,

    /// The seed for random openings
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// The length of random openings [default: 4, and more when those run out]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    opening_plies: Option<u16>,

    /// Keep only the openings that the tables call drawn
    #[arg(long)]
    drawn_openings: bool,

    #[command(flatten)]
    tables: TablesArgs,
}

pub struct Openings {
    /// Never empty.
    pub games: Vec<Game>,
    /// Tells this series from others, however much of it is used.
    pub origin: String,
}

impl OpeningsArgs {
    /// At least `wanted` openings, if that many exist. A longer series begins with a shorter one.
    pub fn openings(&self, rules: Rules, wanted: usize) -> anyhow::Result<Openings> {
        let mut sieve = Sieve { seen: HashSet::new(), oracle: self.oracle()? };
        let openings = match &self.openings {
            Some(path) => {
                let games = file::parse(&text_file::read(path)?, rules);
                sieve.sift_file(games.with_context(|| path.display().to_string())?)?
            }
            None => Openings {
                games: seeded::generate(rules, self.seed, self.opening_plies, wanted, &mut sieve)?,
                origin: format!("{} {:?} {}", self.seed, self.opening_plies, self.drawn_openings),
            },
        };
        let found = openings.games.len();
        ensure!(found > 0, "there is no opening to play");
        if found < wanted {
            note(format_args!(
                "warning: {found} openings for {wanted} pairs of games, so they repeat"
            ));
        }
        Ok(openings)
    }

    fn oracle(&self) -> anyhow::Result<Option<Oracle>> {
        if !self.drawn_openings {
            ensure!(
                self.tables.dir.is_none(),
                "--tables only serves --drawn-openings: an engine takes --option TablePath=DIR"
            );
            return Ok(None);
        }
        let oracle = Oracle::find(self.tables.dir.as_deref())?;
        note(oracle.announcement().context("--drawn-openings needs tables: run `morris solve`")?);
        Ok(Some(oracle))
    }
}

/// Lets each opening through once, if it is worth playing.
struct Sieve {
    seen: HashSet<Position>,
    oracle: Option<Oracle>,
}

impl Sieve {
    fn admits(&mut self, game: &Game) -> anyhow::Result<bool> {
        let position = game.position();
        let class = Setup::from(position.canonical()).with_move_number(1).with_quiet_plies(0);
        if game.outcome().is_some() || !self.seen.insert(class.build()?) {
            return Ok(false);
        }
        let Some(oracle) = &self.oracle else { return Ok(true) };
        let verdict = (oracle.probe(position)?)
            .with_context(|| format!("--drawn-openings: the tables do not know {position}"))?;
        Ok(verdict.value() == Value::Draw)
    }

    fn sift_file(&mut self, all: Vec<Game>) -> anyhow::Result<Openings> {
        let (total, mut games, mut text) = (all.len(), Vec::new(), String::new());
        for game in all {
            if self.admits(&game)? {
                text += &format!("{} {}\n", game.start(), spaced(game.moves()));
                games.push(game);
            }
        }
        if games.len() < total {
            let or_decided = if self.oracle.is_some() { "not drawn, " } else { "" };
            note(format_args!(
                "warning: left out {} of {total} openings as {or_decided}finished or equal to \
                 another under symmetry",
                total - games.len()
            ));
        }
        Ok(Openings { games, origin: digest(&text) })
    }
}
