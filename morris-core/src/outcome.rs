use std::fmt;
use std::str::FromStr;

use crate::{Color, ParseNameError, names};

/// How a game ended. It prints and parses as `1-0 two-men` or `1/2-1/2 repetition`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Color>,
    reason: Reason,
}

impl Outcome {
    /// `None` for a win by a reason that draws, or a draw by one that wins.
    pub(crate) fn new(winner: Option<Color>, reason: Reason) -> Option<Self> {
        use Reason::{Agreement, FullBoard, NoCapture, Repetition};
        let draws = matches!(reason, Repetition | NoCapture | FullBoard | Agreement);
        (draws == winner.is_none()).then_some(Self { winner, reason })
    }

    pub(crate) const fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub(crate) const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        self.winner
    }

    /// The rule that ended the game.
    pub fn reason(self) -> Reason {
        self.reason
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result(), self.reason)
    }
}

impl FromStr for Outcome {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let expected = "a result and its reason, such as 1-0 two-men";
        let refused = || ParseNameError::new(text, "an outcome", expected);
        let reason = text.split_once(' ').ok_or_else(refused)?.1.parse()?;
        let winners = [Some(Color::White), Some(Color::Black), None].into_iter();
        let mut outcomes = winners.filter_map(|winner| Self::new(winner, reason));
        outcomes.find(|outcome| outcome.to_string().eq_ignore_ascii_case(text)).ok_or_else(refused)
    }
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// `two-men`: the loser has two men left, board plus hand.
    TwoMen,
    /// `blocked`: the loser has no legal move.
    Blocked,
    /// `repetition`: the same position arose a third time.
    Repetition,
    /// `no-capture`: the draw limit passed with no capture or placement.
    NoCapture,
    /// `full-board`: the board filled up, under rules that make that a draw.
    FullBoard,
    /// `resignation`: the loser gave up.
    Resignation,
    /// `agreement`: the players agreed a draw.
    Agreement,
    /// `time`: the loser's time ran out.
    Time,
}

impl Reason {
    /// Every reason of this release.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [
            Self::TwoMen,
            Self::Blocked,
            Self::Repetition,
            Self::NoCapture,
            Self::FullBoard,
            Self::Resignation,
            Self::Agreement,
            Self::Time,
        ]
        .into_iter()
    }

    /// Whether a player or a referee declares this end, so that the moves do not show it.
    pub fn is_declared(self) -> bool {
        matches!(self, Self::Resignation | Self::Agreement | Self::Time)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TwoMen => "two-men",
            Self::Blocked => "blocked",
            Self::Repetition => "repetition",
            Self::NoCapture => "no-capture",
            Self::FullBoard => "full-board",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Time => "time",
        })
    }
}

impl FromStr for Reason {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse(text, "the reason for an outcome", Self::all())
    }
}
