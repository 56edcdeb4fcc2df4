use std::fmt;

use crate::Color;

/// How a game ended. It prints as `1-0 two-men` or `1/2-1/2 repetition`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Color>,
    reason: Reason,
}

impl Outcome {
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
        })
    }
}
