//! The choices for a new game, as flags of `morris play` and of its `new` command.

use clap::{Parser, ValueEnum};
use morris_board::{First, Opponent, PlaySession, Settings};
use morris_core::Color;
use morris_engine::{Level, Strength};

use crate::rules_args::RulesArgs;

#[derive(Parser, Clone, Debug, Default)]
#[command(name = "new", no_binary_name = true, about = "Starts a game")]
pub struct NewCommand {
    /// The opponent: easy, normal, hard, or a strength from 1 to 10
    #[arg(value_name = "LEVEL", value_parser = parse_opponent)]
    #[arg(conflicts_with_all = ["level", "strength", "two_players"])]
    opponent: Option<Opponent>,

    #[command(flatten)]
    options: GameOptions,
}

impl NewCommand {
    pub fn options(self) -> GameOptions {
        match self.opponent {
            Some(Opponent::Level(level)) => GameOptions { level: Some(level), ..self.options },
            Some(Opponent::Step(step)) => {
                GameOptions { strength: Some(step.step()), ..self.options }
            }
            None => self.options,
        }
    }
}

fn parse_opponent(text: &str) -> anyhow::Result<Opponent> {
    Ok(match text.starts_with(|first: char| first.is_ascii_digit()) {
        true => Opponent::Step(text.parse()?),
        false => Opponent::Level(text.parse()?),
    })
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct GameOptions {
    /// How well the computer plays: easy, normal or hard [default: normal]
    #[arg(long)]
    level: Option<Level>,

    /// A finer choice than --level, from 1 (the weakest) to 10. It overrides --level, unless it is 0
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=Strength::all().count() as i64))]
    strength: Option<u32>,

    /// Play against another person at this terminal
    #[arg(long, conflicts_with_all = ["level", "strength"])]
    two_players: bool,

    /// Your side [default: white]
    #[arg(long, ignore_case = true)]
    side: Option<SideChoice>,

    /// Who moves first. With `die`, a throw of a die decides [default: white]
    #[arg(long, ignore_case = true, value_name = "WHO")]
    first: Option<Beginner>,

    #[command(flatten)]
    rules: RulesArgs,

    /// Make the die and the computer's random choices repeatable [default: a new seed for each
    /// game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SideChoice {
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
        self.computer().is_some() || self.two_players
    }

    fn computer(&self) -> Option<Opponent> {
        let step = self.strength.and_then(Strength::new);
        step.map(Opponent::Step).or(self.level.map(Opponent::Level))
    }

    pub fn side(&self) -> Option<Color> {
        self.side.map(|side| match side {
            SideChoice::White => Color::White,
            SideChoice::Black => Color::Black,
        })
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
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
        let opponent = if self.names_opponent() { self.computer() } else { base.opponent };
        Ok(Settings { rules, opponent, side, first, ..base })
    }

    pub fn start(&self, base: Settings) -> anyhow::Result<PlaySession> {
        Ok(PlaySession::new(self.settings(base)?, fastrand::u64(..), self.seed()))
    }
}
