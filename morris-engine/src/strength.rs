use std::fmt;
use std::str::FromStr;

use crate::level::Handicap;

/// A step of the ladder, from 1 to 10. It prints and parses as its number.
///
/// Step 1 only grabs captures, and step 10 is just below [`Level::Hard`](crate::Level::Hard). A
/// step's moves depend only on the game and the seed: not on the machine, nor on any tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Strength(u8);

/// How far a step looks as a rule, and how far on the moves on which its attention lapses.
struct LadderStep {
    usual: Handicap,
    lapse: Handicap,
    lapse_percent: u32,
}

const fn step(usual: Handicap, lapse: Handicap, lapse_percent: u32) -> LadderStep {
    LadderStep { usual, lapse, lapse_percent }
}

const ONE_PLY: Handicap = Handicap::handwritten(1, 60).without_quiescence();
const TWO_PLIES: Handicap = Handicap::handwritten(2, 40);
const FOUR_PLIES: Handicap = Handicap::handwritten(4, 24);

/// `docs/performance.md` has what each scores against the one below.
const STEPS: [LadderStep; 10] = [
    step(ONE_PLY, Handicap::GREEDY, 100),
    step(ONE_PLY, Handicap::GREEDY, 63),
    step(ONE_PLY, Handicap::GREEDY, 35),
    step(ONE_PLY, Handicap::GREEDY, 13),
    step(TWO_PLIES, ONE_PLY, 70),
    step(TWO_PLIES, ONE_PLY, 17),
    step(FOUR_PLIES, TWO_PLIES, 61),
    step(Handicap::learned(300, 12), FOUR_PLIES, 88),
    step(Handicap::learned(1000, 8), FOUR_PLIES, 45),
    step(Handicap::learned(2000, 4), FOUR_PLIES, 7),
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

    pub(crate) fn uses_network(self) -> bool {
        STEPS[usize::from(self.0) - 1].usual.learned
    }

    /// What holds it back on one move, for a `percentile` drawn evenly from 0 to 99.
    pub(crate) fn handicap(self, percentile: u32) -> Handicap {
        let step = &STEPS[usize::from(self.0) - 1];
        if percentile < step.lapse_percent { step.lapse } else { step.usual }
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

#[cfg(feature = "serde")]
impl serde::Serialize for Strength {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(self.step())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Strength {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u32::deserialize(from)?.to_string().parse().map_err(serde::de::Error::custom)
    }
}
