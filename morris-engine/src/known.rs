use std::ops::Neg;

use crate::eval::network::scoring::WON;
use crate::score::{FORCED, INFINITE, PROVEN};
use crate::{Value, Verdict};

/// Where a value that is certain comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Source {
    /// The engine's [tables](crate::tables).
    Tables,
    /// The opening book in the engine's network.
    Book,
    /// The game has ended, or a search has seen to its end against every defence.
    ForcedEnd,
}

impl Source {
    /// `tables`, `book` or `forced-end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Book => "book",
            Self::ForcedEnd => "forced-end",
        }
    }
}

/// What is certain about a result. It may be only a bound, such as that a move does not lose.
///
/// `-known` is the opponent's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Known {
    at_least: Value,
    at_most: Value,
    source: Source,
}

impl Known {
    pub(crate) fn between(at_least: Value, at_most: Value, source: Source) -> Self {
        Self { at_least, at_most, source }
    }

    pub(crate) fn exactly(value: Value, source: Source) -> Self {
        Self::between(value, value, source)
    }

    pub(crate) fn from_tables(verdict: Verdict) -> Self {
        let exact = Self::exactly(verdict.result(), Source::Tables);
        if verdict.is_proven() {
            exact
        } else if verdict.value > Value::Draw {
            Self { at_most: Value::Win, ..exact }
        } else {
            Self { at_least: Value::Loss, ..exact }
        }
    }

    /// What a search has proved, if it arrived at such a score.
    pub(crate) fn from_proof(score: i32) -> Option<Self> {
        let value = if score > 0 { Value::Win } else { Value::Loss };
        let source =
            if score.saturating_abs() >= FORCED { Source::ForcedEnd } else { Source::Tables };
        (score.saturating_abs() >= PROVEN).then_some(Self::exactly(value, source))
    }

    /// The result, unless two are still possible.
    pub fn value(self) -> Option<Value> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// The worst result that is possible with best play.
    pub fn at_least(self) -> Value {
        self.at_least
    }

    /// The best result that is possible against best play.
    pub fn at_most(self) -> Value {
        self.at_most
    }

    /// Where this comes from.
    pub fn source(self) -> Source {
        self.source
    }

    /// The first of these that gives the result, or else the first that says anything.
    pub(crate) fn firmest(all: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        all.into_iter().flatten().min_by_key(|known| known.value().is_none())
    }

    /// The score nearest to `score` that does not suggest an impossible result.
    pub(crate) fn bound(self, score: i32) -> i32 {
        let lowest = match self.at_least {
            Value::Win => WON,
            Value::Loss => -INFINITE,
            _ => 1 - WON,
        };
        let highest = match self.at_most {
            Value::Win => INFINITE,
            Value::Loss => -WON,
            _ => WON - 1,
        };
        score.max(lowest).min(highest)
    }
}

impl Neg for Known {
    type Output = Self;

    fn neg(self) -> Self {
        Self::between(-self.at_most, -self.at_least, self.source)
    }
}
