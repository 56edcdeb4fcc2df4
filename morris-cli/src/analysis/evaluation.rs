//! Scores and exact values, as they are shown.

use std::fmt;

use morris_core::Color;
use morris_engine::{Score, Value, Verdict};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// Beyond this, a score is no estimate but a proof.
const PROVEN: i32 = 10_000;
/// The lead at which the advantage is three quarters of a win.
const SCALE: f64 = 220.0;

/// A score for White. It prints in men as `+0.35`, as `#5` or `#-5` for a forced end in so many
/// moves, as `+win` or `-win` where the tables prove it, or as the result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation(Score);

impl Evaluation {
    pub const EVEN: Self = Self(Score::Estimate(0));

    pub fn new(score: Score, mover: Color) -> Self {
        Self(if mover == Color::White { score } else { -score })
    }

    /// With a man worth about 100.
    pub fn for_side(self, side: Color) -> i32 {
        Self::new(self.0, side).0.as_number()
    }

    /// From -1, where Black wins, to 1, where White does.
    pub fn advantage(self) -> f64 {
        advantage_of(self.0.as_number())
    }
}

/// A second man ahead matters less than the first.
pub fn advantage_of(score: i32) -> f64 {
    (f64::from(score) / SCALE).tanh()
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.0, self.0.as_number()) {
            (Score::Win(0), _) => "1-0".into(),
            (Score::Loss(0), _) => "0-1".into(),
            (Score::Win(plies), _) => format!("#{}", plies.div_ceil(2)),
            (Score::Loss(plies), _) => format!("#-{}", plies.div_ceil(2)),
            (_, PROVEN..) => "+win".into(),
            (_, number) if number <= -PROVEN => "-win".into(),
            (_, 0) => "0.00".into(),
            (_, number) => format!("{:+.2}", f64::from(number) / 100.0),
        })
    }
}

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Evaluation", 3)?;
        fields.serialize_field("cp", &self.0.as_number())?;
        fields.serialize_field("text", &self.to_string())?;
        fields.serialize_field("advantage", &((self.advantage() * 1000.0).round() / 1000.0))?;
        fields.end()
    }
}

/// An exact value, for the side that moves. It prints as `win 12` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Exact {
    #[serde(serialize_with = "super::as_text")]
    pub value: Value,
    /// To the next capture or the end of the game.
    pub plies: Option<u32>,
}

impl Exact {
    pub const DRAW: Self = Self { value: Value::Draw, plies: None };

    /// The value with the 50-move rule applied: a win, a draw or a loss.
    pub fn result(self) -> Value {
        match self.value {
            Value::CursedWin | Value::BlessedLoss => Value::Draw,
            plain => plain,
        }
    }
}

impl From<Verdict> for Exact {
    fn from(verdict: Verdict) -> Self {
        Self { value: verdict.value(), plies: verdict.plies() }
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies {
            Some(plies) => f.pad(&format!("{} {plies}", self.value)),
            None => self.value.fmt(f),
        }
    }
}
