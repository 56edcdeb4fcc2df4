use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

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

/// What the tables say of a position or a move. It prints as `win 12` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub(crate) value: Value,
    pub(crate) plies: Option<u32>,
    /// False if values-only tables answered, which know nothing of the draw limit.
    pub(crate) complete: bool,
}

impl Verdict {
    #[allow(dead_code)]
    pub(crate) fn new(value: Value, plies: Option<u32>) -> Self {
        Self { value, plies, complete: true }
    }

    #[allow(dead_code)]
    pub(crate) fn values_only(value: Value) -> Self {
        Self { value, plies: None, complete: false }
    }

    /// The exact value.
    pub fn value(self) -> Value {
        self.value
    }

    /// The plies to the next capture or the end of the game, where the tables have them. The
    /// winner hurries and the loser delays.
    pub fn plies(self) -> Option<u32> {
        self.plies
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        let merit = |verdict: &Self| {
            let plies = i64::from(verdict.plies.unwrap_or(u32::MAX));
            (verdict.value, if verdict.value > Value::Draw { -plies } else { plies })
        };
        merit(self).cmp(&merit(other))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies {
            Some(plies) => f.pad(&format!("{} {plies}", self.value)),
            None => self.value.fmt(f),
        }
    }
}
