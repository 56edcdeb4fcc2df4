use std::fmt;
use std::str::FromStr;

use morris_engine::{Engine, Level, Strength};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Error;
use crate::text;

/// How well the computer plays. It prints and parses as `Easy`, `Normal`, `Hard` or `Step 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// One of the named levels.
    Level(Level),
    /// A step of the ladder.
    Step(Strength),
}

impl Opponent {
    /// Full strength.
    pub const HARD: Self = Self::Level(Level::Hard);

    /// The named levels and then the steps of the ladder, each weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Level::all().map(Self::Level).chain(Strength::all().map(Self::Step))
    }

    /// What follows a step of the ladder: the next step, and after the last, Hard.
    pub(crate) fn next_step(self) -> Option<Self> {
        let Self::Step(strength) = self else { return None };
        Some(Strength::new(strength.step() + 1).map_or(Self::HARD, Self::Step))
    }

    pub(crate) fn configure(self, engine: &mut Engine) {
        let (level, strength) = match self {
            Self::Level(level) => (level, None),
            Self::Step(strength) => (Level::Hard, Some(strength)),
        };
        engine.set_level(level);
        engine.set_strength(strength);
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Step(strength) => f.pad(&format!("Step {}", strength.step())),
        }
    }
}

impl FromStr for Opponent {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        const QUOTED_CHARS: usize = 40;
        Self::all()
            .find(|opponent| opponent.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::UnknownOpponent(name.chars().take(QUOTED_CHARS).collect()))
    }
}

impl Serialize for Opponent {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        text::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Opponent {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        text::deserialize(from)
    }
}
