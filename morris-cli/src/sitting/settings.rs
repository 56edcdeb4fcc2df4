//! What the player chooses before a game.

use morris_core::{Color, Rules};
use morris_engine::Level;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(with = "text")]
    pub rules: Rules,
    /// The computer's level, or none between two people.
    #[serde(with = "optional_text")]
    pub level: Option<Level>,
    /// The side of the person who plays the computer, or who sits nearest.
    #[serde(with = "Side")]
    pub side: Color,
    pub first: First,
    pub tint: Tint,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            level: Some(Level::Normal),
            side: Color::White,
            first: First::White,
            tint: Tint::Classic,
        }
    }
}

/// Who begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum First {
    White,
    Black,
    Die,
}

impl From<Color> for First {
    fn from(color: Color) -> Self {
        match color {
            Color::White => Self::White,
            Color::Black => Self::Black,
        }
    }
}

/// The colour of the player's men. Each has a light and a dark shade, one for either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tint {
    Classic,
    Amber,
    Blue,
    Violet,
    Rose,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
enum Side {
    White,
    Black,
}

/// Stores a value as the text that it prints and parses.
pub mod text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

mod optional_text {
    use morris_engine::Level;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<S: Serializer>(level: &Option<Level>, to: S) -> Result<S::Ok, S::Error> {
        level.map(|level| level.to_string()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Level>, D::Error> {
        let name = Option::<String>::deserialize(from)?;
        name.map(|name| name.parse().map_err(de::Error::custom)).transpose()
    }
}
