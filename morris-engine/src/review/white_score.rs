use std::fmt;
use std::str::FromStr;

use morris_core::{Color, Position};

use super::outlook::{OutlookModel, Reading};
use crate::score::{PROVEN, TABLE_WIN};
use crate::words::Words;
use crate::{Known, ParseValueError, Score};

/// The lead at which the advantage is three quarters of a win.
const ADVANTAGE_SCALE: f64 = 220.0;

/// A score from White's side, as reports and `[%eval ...]` comments give it.
///
/// An estimate of 35 prints as `+0.35`. Other scores print as `#5` or `#-5` for a forced end in so
/// many moves, as `+win` or `-win` where the tables prove the result, or as `1-0` or `0-1` for a
/// finished game. That text parses to a score that prints the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct WhiteScore(Score);

impl WhiteScore {
    pub(super) const EVEN: Self = Self(Score::Estimate(0));

    /// From a score for the side `mover`.
    pub fn new(score: Score, mover: Color) -> Self {
        Self(if mover == Color::White { score } else { -score })
    }

    /// The score as `side` sees it.
    pub fn for_side(self, side: Color) -> Score {
        Self::new(self.0, side).0
    }

    /// From -1, where Black wins, to 1, where White does. The greater a lead is, the less a further
    /// gain adds.
    pub fn advantage(self) -> f64 {
        (f64::from(self.0.as_number()) / ADVANTAGE_SCALE).tanh()
    }

    /// The score for players, as in `White is better` or `Black wins in 3 moves`.
    #[deprecated(note = "a score alone says little: see `Assessment::outlook`")]
    pub fn in_words(self) -> String {
        let (position, known) = (Position::default(), Known::from_proof(self.0.as_number()));
        let reading = Reading { position, score: self.0, known, is_handwritten: false };
        let outlook = OutlookModel::FITTED.outlook(reading);
        Words::default().standing(Color::White, self, outlook.result(), outlook.source().is_some())
    }

    /// The same score, for the position before.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self(match self.0 {
            Score::Win(plies) => Score::Win(plies + 1),
            Score::Loss(plies) => Score::Loss(plies + 1),
            estimate => estimate,
        })
    }

    /// The advantage that `side` gains from this score to `later`.
    pub(super) fn gain(self, later: Self, side: Color) -> f64 {
        let for_white = later.advantage() - self.advantage();
        if side == Color::White { for_white } else { -for_white }
    }
}

impl fmt::Display for WhiteScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Score::Win(0) => "1-0".into(),
            Score::Loss(0) => "0-1".into(),
            Score::Win(plies) => format!("#{}", plies.div_ceil(2)),
            Score::Loss(plies) => format!("#-{}", plies.div_ceil(2)),
            Score::Estimate(PROVEN..) => "+win".into(),
            Score::Estimate(estimate) if estimate <= -PROVEN => "-win".into(),
            estimate => estimate.to_string(),
        })
    }
}

impl FromStr for WhiteScore {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plies = |moves: &str| moves.parse::<u32>().ok()?.checked_mul(2);
        let score = match (text, text.strip_prefix("#-"), text.strip_prefix('#')) {
            ("1-0", ..) => Some(Score::Win(0)),
            ("0-1", ..) => Some(Score::Loss(0)),
            ("+win", ..) => Some(Score::Estimate(TABLE_WIN)),
            ("-win", ..) => Some(Score::Estimate(-TABLE_WIN)),
            (_, Some(moves), _) => plies(moves).map(Score::Loss),
            (_, _, Some(moves)) => plies(moves).map(Score::Win),
            _ => text.parse().ok(),
        };
        score.map(Self).ok_or_else(|| ParseValueError::new(text, "a score such as +0.35 or #-5"))
    }
}
