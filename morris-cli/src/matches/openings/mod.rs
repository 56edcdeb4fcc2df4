//! The openings of a match, distinct under symmetry.

mod file;
mod filter;
mod seeded;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use fastrand::Rng;
use morris_core::{Game, Rules};
use morris_engine::tables::Tables;

use super::digest::digest;
use crate::output::{note, spaced};
use crate::text_file;
use filter::OpeningFilter;

#[derive(clap::Args)]
pub struct OpeningsArgs {
    /// Start the games from the openings in this file, instead of random ones. It holds game
    /// records, or on each line a list of moves or a position
    #[arg(long = "openings", value_name = "FILE", conflicts_with = "opening_plies")]
    pub file: Option<PathBuf>,

    /// Play the file's openings in random order
    #[arg(long, requires = "file")]
    shuffle_openings: bool,

    /// The seed for random openings, or for --shuffle-openings [default: 0]
    #[arg(long)]
    seed: Option<u64>,

    /// The length of random openings, counting both sides' moves [default: 4, and more when those
    /// run out]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    opening_plies: Option<u16>,

    /// Keep only the openings that are a draw with perfect play. This needs tables
    #[arg(long)]
    drawn_openings: bool,
}

pub struct Openings {
    /// Never empty.
    pub games: Vec<Game>,
    /// Tells this series from others, however much of it is used.
    pub origin: String,
    /// The same, for people.
    pub description: String,
}

impl OpeningsArgs {
    /// At least `wanted` openings, if that many exist. A longer series begins with a shorter one.
    pub fn openings(
        &self,
        rules: Rules,
        wanted: usize,
        tables: Option<&Tables>,
    ) -> anyhow::Result<Openings> {
        let Self { opening_plies, drawn_openings, .. } = *self;
        ensure!(
            !drawn_openings || tables.is_some(),
            "--drawn-openings needs tables: run `morris solve`"
        );
        let mut filter = OpeningFilter::new(tables.filter(|_| drawn_openings));
        let seed = self.seed.unwrap_or_default();
        let openings = match &self.file {
            Some(path) => self.read(path, rules, &mut filter)?,
            None => Openings {
                games: seeded::generate(rules, seed, opening_plies, wanted, &mut filter)?,
                origin: format!("{seed} {opening_plies:?} {drawn_openings}"),
                description: format!(
                    "seed={seed}{}{}",
                    opening_plies.map(|plies| format!(" plies={plies}")).unwrap_or_default(),
                    if drawn_openings { " drawn" } else { "" },
                ),
            },
        };
        ensure!(!openings.games.is_empty(), "there is no opening to play");
        Ok(openings)
    }

    fn read(
        &self,
        path: &Path,
        rules: Rules,
        filter: &mut OpeningFilter,
    ) -> anyhow::Result<Openings> {
        ensure!(
            self.seed.is_none() || self.shuffle_openings,
            "--seed does nothing to a file of openings without --shuffle-openings"
        );
        let all = file::parse(&text_file::read(path)?, rules);
        let all = all.with_context(|| path.display().to_string())?;
        let (total, mut games) = (all.len(), Vec::new());
        for game in all {
            if filter.admits(&game)? {
                games.push(game);
            }
        }
        if games.len() < total {
            let or_decided = if self.drawn_openings { "are not drawn, " } else { "" };
            note(format_args!(
                "warning: left out {} of {total} openings: they {or_decided}end the game or \
                 repeat another's position, counting mirror images",
                total - games.len()
            ));
        }
        if self.shuffle_openings {
            // Unlike `Rng::shuffle`, this does not depend on the width of `usize`.
            let mut random = Rng::with_seed(self.seed.unwrap_or_default());
            games.sort_by_cached_key(|_| random.u64(..));
        }
        let lines = games.iter().map(|game| format!("{} {}\n", game.start(), spaced(game.moves())));
        let origin = digest(&lines.collect::<String>());
        let description = format!("count={} digest={origin}", games.len());
        Ok(Openings { games, origin, description })
    }
}
