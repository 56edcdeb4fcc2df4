use std::fmt;
use std::str::FromStr;

/// How well the engine plays. It prints as `Easy`, `Normal` or `Hard`, and parses in any case.
///
/// Easy and Normal are bound by depth, so a faster machine does not make them stronger. Their
/// moves depend only on the game and the seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Looks one move ahead, and makes mistakes.
    Easy,
    /// Plans a few moves ahead.
    Normal,
    /// Full strength.
    #[default]
    Hard,
}

/// What holds a level back.
#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    pub depth: u32,
    /// With a budget of nodes the search prunes as Hard does. Otherwise it tries every move.
    pub nodes: Option<u64>,
    /// The most that chance adds to a root move's score.
    pub noise: i32,
    /// What a capture at the root gains on top of its score.
    pub greed: i32,
    pub quiescence: bool,
    /// Whether it judges by the network, where the rules have one.
    pub learned: bool,
}

impl Handicap {
    /// Takes a man if it can, and sees nothing else: its noise drowns the evaluation.
    pub const GREEDY: Self =
        Self { greed: 4400, ..Self::handwritten(1, 3800).without_quiescence() };

    pub const fn handwritten(depth: u32, noise: i32) -> Self {
        Self { depth, nodes: None, noise, greed: 0, quiescence: true, learned: false }
    }

    pub const fn learned(nodes: u64, noise: i32) -> Self {
        Self { nodes: Some(nodes), learned: true, ..Self::handwritten(u32::MAX, noise) }
    }

    pub const fn without_quiescence(self) -> Self {
        Self { quiescence: false, ..self }
    }
}

impl Level {
    /// Every level of this release, weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Easy, Self::Normal, Self::Hard].into_iter()
    }

    pub(crate) fn handicap(self) -> Option<Handicap> {
        match self {
            Self::Easy => Some(Handicap::handwritten(1, 90).without_quiescence()),
            Self::Normal => Some(Handicap::handwritten(4, 24)),
            Self::Hard => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        })
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown level {0:?}: choose Easy, Normal or Hard")]
pub struct ParseLevelError(String);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::all()
            .find(|level| level.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| ParseLevelError(text.chars().take(40).collect()))
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Level);
