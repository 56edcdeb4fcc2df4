use std::fmt;
use std::str::FromStr;

use crate::level::Handicap;

/// A step of the ladder, from 1 to 10. It prints and parses as its number.
///
/// Step 1 only grabs captures, and step 10 is just below [`Level::Hard`](crate::Level::Hard). A
/// step's moves depend only on the game and the seed: not on the machine, nor on any tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Strength(u8);

const STEPS: [Handicap; 10] = [
    Handicap::handwritten(1, 600).without_quiescence(),
    Handicap::handwritten(1, 200).without_quiescence(),
    Handicap::handwritten(1, 90).without_quiescence(),
    Handicap::handwritten(1, 90),
    Handicap::handwritten(2, 60),
    Handicap::handwritten(3, 40),
    Handicap::handwritten(4, 24),
    Handicap::learned(1, 24),
    Handicap::learned(3, 12),
    Handicap::learned(5, 6),
];

impl Strength {
    /// The step with this number, if it is from 1 to 10.
    pub fn new(step: u32) -> Option<Self> {
        Self::all().find(|strength| strength.step() == step)
    }

    /// Every step, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=STEPS.len() as u8).map(Self)
    }

    /// The number, from 1 to 10.
    pub fn step(self) -> u32 {
        self.0.into()
    }

    pub(crate) fn handicap(self) -> Handicap {
        STEPS[usize::from(self.0) - 1]
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that is no step of the ladder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a strength is a number from 1 to 10, not {0:?}")]
pub struct ParseStrengthError(String);

impl FromStr for Strength {
    type Err = ParseStrengthError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let strength = text.parse().ok().and_then(Self::new);
        strength.ok_or_else(|| ParseStrengthError(text.chars().take(40).collect()))
    }
}
