use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Neg;
use std::str::FromStr;

use morris_core::Color;

use crate::words::Words;

/// Put before the value of a verdict that is not proven.
const UNPROVEN: &str = "unproven-";

/// The result of a position under perfect play, for the side to move. Better values are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// `loss`.
    Loss,
    /// `blessed-loss`: a loss that the 50-move rule turns into a draw.
    BlessedLoss,
    /// `draw`.
    Draw,
    /// `cursed-win`: a win that the 50-move rule turns into a draw.
    CursedWin,
    /// `win`.
    Win,
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::BlessedLoss => Self::CursedWin,
            Self::Draw => Self::Draw,
            Self::CursedWin => Self::BlessedLoss,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::BlessedLoss => "blessed-loss",
            Self::Draw => "draw",
            Self::CursedWin => "cursed-win",
            Self::Win => "win",
        })
    }
}

impl FromStr for Value {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];
        ParseValueError::find(all, text, "win, cursed-win, draw, blessed-loss or loss")
    }
}

/// The exact value of a position or a move. It prints as `win 12` or `draw`.
///
/// Better verdicts are greater: by value, then the faster win or the slower loss.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub(crate) value: Value,
    pub(crate) plies: Option<u32>,
    /// If false, a win or a loss is a value only: the tables have neither counted the draw limit
    /// nor know the way to the end. A cursed or blessed one is unproven: a repetition may spoil it.
    pub(crate) complete: bool,
}

impl Verdict {
    pub(crate) const DRAW: Self = Self::new(Value::Draw, None);

    pub(crate) const fn new(value: Value, plies: Option<u32>) -> Self {
        Self { value, plies, complete: true }
    }

    #[cfg(feature = "tables")]
    pub(crate) const fn values_only(value: Value) -> Self {
        Self { complete: false, ..Self::new(value, None) }
    }

    /// This win or loss, no longer claimed.
    pub(crate) fn into_unproven(self) -> Self {
        let value = if self.value > Value::Draw { Value::CursedWin } else { Value::BlessedLoss };
        Self { value, complete: false, ..self }
    }

    /// The exact value.
    pub fn value(self) -> Value {
        if self.is_proven() { self.value } else { Value::Draw }
    }

    /// The value with the draw limit applied: a win, a draw or a loss.
    pub fn result(self) -> Value {
        match self.value {
            Value::CursedWin | Value::BlessedLoss => Value::Draw,
            plain => plain,
        }
    }

    /// The plies to the next capture or the end of the game, where the tables have them. The
    /// winner hurries and the loser delays.
    pub fn plies(self) -> Option<u32> {
        self.plies
    }

    /// False if it was not settled whether a game's repetitions turn this win or loss into a draw.
    ///
    /// Such a verdict claims no more than a draw as its [`value`](Self::value), ranks between
    /// the draws and the wins or losses, and prints as `unproven-win 12` or `unproven-loss 12`.
    pub fn is_proven(self) -> bool {
        self.complete || !matches!(self.value, Value::CursedWin | Value::BlessedLoss)
    }

    /// The verdict for players, as in `White wins with best play`. `mover` is the
    /// side that it is for.
    pub fn in_words(self, mover: Color) -> String {
        Words::default().verdict(self, mover)
    }

    /// The order in which to choose among moves. Placements have no distances, so among equal
    /// verdicts a win whose way is known comes first, and such a loss last.
    pub(crate) fn preference(self) -> (Self, bool) {
        (self, self.complete == (self.value > Value::Draw))
    }

    /// Greater is better. An unknown distance counts as a long one.
    fn merit(self) -> (Value, i64, i64) {
        let sign = if self.value > Value::Draw { 1 } else { -1 };
        let plies = self.plies.map_or(i64::MAX, i64::from);
        (self.value, sign * i64::from(!self.is_proven()), -sign * plies)
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        self.merit() == other.merit()
    }
}

impl Eq for Verdict {}

impl Hash for Verdict {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.merit().hash(state);
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match self.value {
            value if self.is_proven() => value.to_string(),
            Value::CursedWin => format!("{UNPROVEN}{}", Value::Win),
            _ => format!("{UNPROVEN}{}", Value::Loss),
        };
        match self.plies {
            Some(plies) => f.pad(&format!("{value} {plies}")),
            None => f.pad(&value),
        }
    }
}

impl FromStr for Verdict {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (name, plies) = match text.split_once(' ') {
                Some((name, plies)) => (name, Some(plies.parse().ok()?)),
                None => (text, None),
            };
            let unproven = name.strip_prefix(UNPROVEN);
            match (unproven.unwrap_or(name).parse().ok()?, unproven) {
                (Value::Draw, _) if plies.is_some() => None,
                (value, None) => Some(Self::new(value, plies)),
                (value @ (Value::Win | Value::Loss), _) => {
                    Some(Self::new(value, plies).into_unproven())
                }
                _ => None,
            }
        };
        read().ok_or_else(|| ParseValueError::new(text, "a verdict such as `win 12` or `draw`"))
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Value, Verdict);

/// Text that is not the value, score, mark, reason or theme that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {text:?}: expected {expected}")]
pub struct ParseValueError {
    text: String,
    expected: &'static str,
}

impl ParseValueError {
    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        const LONGEST_QUOTE: usize = 40;
        Self { text: text.chars().take(LONGEST_QUOTE).collect(), expected }
    }

    /// The choice that prints as `text`, in any case.
    pub(crate) fn find<T: fmt::Display>(
        choices: impl IntoIterator<Item = T>,
        text: &str,
        expected: &'static str,
    ) -> Result<T, Self> {
        let mut choices = choices.into_iter();
        let found = choices.find(|choice| choice.to_string().eq_ignore_ascii_case(text));
        found.ok_or_else(|| Self::new(text, expected))
    }
}
