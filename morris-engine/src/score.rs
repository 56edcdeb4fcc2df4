use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use crate::ParseValueError;

/// How good a position is for the side to move. `-score` is the opponent's view.
///
/// Better scores are greater. An estimate of 35 prints as `+0.35`, and a forced end with its
/// plies, as `+M5` or `-M4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// A judgement: near 0 for a likely draw, and 200 or more for a likely win. Beyond ±10,000 the
    /// tables prove the result.
    Estimate(i32),
    /// A forced win that ends the game in this many plies.
    Win(u32),
    /// A forced loss that ends the game in this many plies.
    Loss(u32),
}

/// The deepest ply of any search, quiescence included.
pub(crate) const MAX_PLY: usize = 160;
/// The search's score for a game won at the root. Each ply to the end costs one.
pub(crate) const WIN: i32 = 30_000;
pub(crate) const INFINITE: i32 = WIN + 1;
/// Scores from here up are wins by distance.
pub(crate) const FORCED: i32 = 29_000;
/// A win that the tables prove, less its distance.
pub(crate) const TABLE_WIN: i32 = 20_000;
/// Scores from here up are certain, by search or from the tables.
pub(crate) const PROVEN: i32 = 10_000;
/// An estimate is divided by this to be printed.
const TEXT_SCALE: u32 = 100;

impl Score {
    /// One number that sorts as the scores do: an estimate, or about ±30,000 for a forced end.
    pub fn as_number(self) -> i32 {
        let by_distance = |plies: u32| WIN - plies.min((WIN - FORCED) as u32) as i32;
        match self {
            Self::Estimate(estimate) => estimate,
            Self::Win(plies) => by_distance(plies),
            Self::Loss(plies) => -by_distance(plies),
        }
    }

    pub(crate) fn from_number(number: i32) -> Self {
        match number {
            FORCED.. => Self::Win((WIN - number) as u32),
            _ if number <= -FORCED => Self::Loss((WIN + number) as u32),
            _ => Self::Estimate(number),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Estimate(estimate) => Self::Estimate(estimate.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let merit = |score: Self| match score {
            Self::Loss(plies) => (Ordering::Less, i64::from(plies)),
            Self::Estimate(estimate) => (Ordering::Equal, i64::from(estimate)),
            Self::Win(plies) => (Ordering::Greater, -i64::from(plies)),
        };
        merit(*self).cmp(&merit(*other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Estimate(0) => "0.00".into(),
            Self::Estimate(estimate) => {
                format!("{:+.2}", f64::from(estimate) / f64::from(TEXT_SCALE))
            }
            Self::Win(plies) => format!("+M{plies}"),
            Self::Loss(plies) => format!("-M{plies}"),
        })
    }
}

impl FromStr for Score {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let estimate = |printed: f64| {
            let number = (printed * f64::from(TEXT_SCALE)).round();
            let range = f64::from(i32::MIN)..=f64::from(i32::MAX);
            range.contains(&number).then_some(Self::Estimate(number as i32))
        };
        let score = match text.split_once(['M', 'm']) {
            Some(("+" | "", plies)) => plies.parse().ok().map(Self::Win),
            Some(("-", plies)) => plies.parse().ok().map(Self::Loss),
            _ => text.parse().ok().and_then(estimate),
        };
        score.ok_or_else(|| ParseValueError::new(text, "a score such as +0.35 or -M4"))
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Score);
