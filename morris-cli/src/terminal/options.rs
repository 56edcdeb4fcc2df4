//! The choices for a new game, as flags of `morris play` and of its `new` command.

use clap::{Parser, ValueEnum};
use morris_core::Color;
use morris_engine::Level;

use crate::rules_args::RulesArgs;
use crate::sitting::{First, Settings, Sitting};

#[derive(Parser, Clone, Debug, Default)]
#[command(name = "new", no_binary_name = true, about = "Starts a game")]
pub struct NewCommand {
    /// The same as --level
    #[arg(value_name = "LEVEL", conflicts_with_all = ["level", "two_players"])]
    opponent: Option<Level>,

    #[command(flatten)]
    options: GameOptions,
}

impl NewCommand {
    pub fn options(self) -> GameOptions {
        GameOptions { level: self.opponent.or(self.options.level), ..self.options }
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct GameOptions {
    /// easy, normal (the default) or hard
    #[arg(long)]
    level: Option<Level>,

    /// Two people share the board
    #[arg(long, conflicts_with = "level")]
    two_players: bool,

    /// Your side [default: white]
    #[arg(long, ignore_case = true)]
    side: Option<Side>,

    /// Who begins [default: white]
    #[arg(long, ignore_case = true, value_name = "WHO")]
    first: Option<Beginner>,

    #[command(flatten)]
    rules: RulesArgs,

    /// Repeats the die and the computer's choices [default: a fresh one for each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Side {
    #[value(alias = "light")]
    White,
    #[value(alias = "dark")]
    Black,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Beginner {
    You,
    Computer,
    White,
    Black,
    Die,
}

impl GameOptions {
    pub fn any_given(&self) -> bool {
        let chosen = self.side.is_some() || self.first.is_some() || self.seed.is_some();
        chosen || self.names_opponent() || self.rules.any_given()
    }

    pub fn names_opponent(&self) -> bool {
        self.level.is_some() || self.two_players
    }

    pub fn side(&self) -> Option<Color> {
        self.side.map(|side| match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        })
    }

    /// `base`, with whatever was given in its place.
    pub fn settings(&self, base: Settings) -> anyhow::Result<Settings> {
        let side = self.side().unwrap_or(base.side);
        let first = self.first.map_or(base.first, |first| match first {
            Beginner::You => side.into(),
            Beginner::Computer => (!side).into(),
            Beginner::White => First::White,
            Beginner::Black => First::Black,
            Beginner::Die => First::Die,
        });
        let rules = if self.rules.any_given() { self.rules.rules()? } else { base.rules };
        let level = if self.names_opponent() { self.level } else { base.level };
        Ok(Settings { rules, level, side, first, ..base })
    }

    pub fn start(&self, base: Settings) -> anyhow::Result<Sitting> {
        Ok(Sitting::new(self.settings(base)?, self.seed))
    }
}
