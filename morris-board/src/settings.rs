use morris_core::{Color, Rules};
use morris_engine::Level;
use serde::{Deserialize, Serialize};

use crate::opponent::Opponent;
use crate::text;

/// What the player chooses before a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The player's own rules. A loaded game may have others, and leaves these alone.
    #[serde(with = "text")]
    pub rules: Rules,
    /// None between two people.
    #[serde(rename = "level")]
    pub opponent: Option<Opponent>,
    /// The side of the person who plays the computer, or who sits nearest.
    #[serde(with = "SideName")]
    pub side: Color,
    /// Who begins.
    pub first: First,
    /// The colour of the player's men.
    pub tint: Tint,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            opponent: Some(Opponent::Level(Level::Normal)),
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
    /// White does.
    White,
    /// Black does.
    Black,
    /// The higher throw of a die does.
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
#[allow(missing_docs, reason = "they are colours")]
pub enum Tint {
    Classic,
    Amber,
    Blue,
    Violet,
    Rose,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
enum SideName {
    White,
    Black,
}

/// A colour as saves and the page spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side(#[serde(with = "SideName")] pub Color);
