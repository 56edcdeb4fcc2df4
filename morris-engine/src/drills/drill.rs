use std::fmt;
use std::str::FromStr;

use morris_core::{Color, Position};

use super::material::Material;
use crate::words::Words;
use crate::{Value, Verdict};

const VERSION: &str = "1";

/// An ending with a task: to win it, or to hold the draw. It prints as one line, which parses again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drill {
    pub(super) position: Position,
    /// A win or a draw.
    pub(super) verdict: Verdict,
}

impl Drill {
    /// A name that stays the same between releases: the text of the position.
    pub fn id(&self) -> String {
        self.position.to_string()
    }

    /// The start, with the player to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The player's side.
    pub fn player(&self) -> Color {
        self.position.side_to_move()
    }

    /// The men of the two sides. The [`position`](Self::position) tells which the player has.
    pub fn material(&self) -> Material {
        let men = |side| self.position.men(side).len() as u32;
        Material::new(men(Color::White), men(Color::Black))
    }

    /// The result to reach, a win or a draw. It is the exact value of the position.
    pub fn goal(&self) -> Value {
        self.verdict.value()
    }

    /// For a win, the plies to the next capture or the end with best play on both sides.
    pub fn plies(&self) -> Option<u32> {
        self.verdict.plies()
    }

    /// For a draw, the number of the player's moves after which it counts as held.
    pub fn moves_to_hold(&self) -> Option<u32> {
        const MOVES_TO_HOLD: u32 = 20;
        (self.goal() == Value::Draw).then_some(MOVES_TO_HOLD)
    }

    /// The goal in words, as in `White to play and win, with 7 men against 4`.
    pub fn task(&self) -> String {
        Words::default().drill_task(self)
    }
}

/// Text that is not a drill.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the drill: {0}")]
pub struct ParseDrillError(String);

fn error(cause: impl fmt::Display) -> ParseDrillError {
    ParseDrillError(cause.to_string())
}

impl fmt::Display for Drill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION}|{}|{}|{}", self.position.rules(), self.position, self.verdict)
    }
}

impl FromStr for Drill {
    type Err = ParseDrillError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fields: Vec<&str> = text.trim().split('|').collect();
        let [VERSION, rules, position, verdict] = fields[..] else {
            return Err(error("it is not the four fields of version 1"));
        };
        let position = Position::parse(position, rules.parse().map_err(error)?).map_err(error)?;
        let verdict: Verdict = verdict.parse().map_err(error)?;
        if !verdict.is_proven() || !matches!(verdict.value(), Value::Win | Value::Draw) {
            return Err(error("its goal is neither `win` nor `draw`"));
        }
        if position.in_hand(Color::White) + position.in_hand(Color::Black) > 0 {
            return Err(error("a side has men in hand, so it is no ending"));
        }
        match position.outcome() {
            Some(_) => Err(error("its game is already over")),
            None => Ok(Self { position, verdict }),
        }
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Drill);
