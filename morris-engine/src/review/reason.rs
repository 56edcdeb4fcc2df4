use std::str::FromStr;

use crate::ParseValueError;

/// A simple reason for a move. It prints as a phrase, such as `closes a mill`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HintReason {
    /// It ends the game as a win.
    WinsTheGame,
    /// It closes a mill.
    ClosesMill,
    /// It stops a mill that the opponent could close.
    BlocksMill,
    /// It threatens mills on two points.
    DoubleThreat,
    /// It opens a mill that can be closed again.
    OpensMill,
    /// It threatens a mill.
    ThreatensMill,
    /// There is no other move.
    OnlyLegalMove,
    /// No other move wins, the man taken aside.
    OnlyWinningMove,
    /// Every other move loses, the man taken aside.
    OnlyHoldingMove,
    /// The opponent could have threatened mills on two points, and no longer can.
    StopsDoubleThreat,
    /// In the play that is expected, the mover soon closes the next mill.
    PreparesMill,
    /// It takes a point from which four lines lead away.
    TakesCrossing,
    /// It leaves the opponent's men fewer slides.
    HemsIn,
    /// It gives the mover's men more slides.
    GainsRoom,
    /// No other reason fits, but the move keeps the win or the draw.
    Waits,
    /// No other reason fits, and the game is lost.
    Resists,
}

const NAMED_REASONS: [(HintReason, &str); 16] = [
    (HintReason::WinsTheGame, "wins-the-game"),
    (HintReason::ClosesMill, "closes-mill"),
    (HintReason::BlocksMill, "blocks-mill"),
    (HintReason::DoubleThreat, "double-threat"),
    (HintReason::OpensMill, "opens-mill"),
    (HintReason::ThreatensMill, "threatens-mill"),
    (HintReason::OnlyLegalMove, "only-legal-move"),
    (HintReason::OnlyWinningMove, "only-winning-move"),
    (HintReason::OnlyHoldingMove, "only-holding-move"),
    (HintReason::StopsDoubleThreat, "stops-double-threat"),
    (HintReason::PreparesMill, "prepares-mill"),
    (HintReason::TakesCrossing, "takes-crossing"),
    (HintReason::HemsIn, "hems-in"),
    (HintReason::GainsRoom, "gains-room"),
    (HintReason::Waits, "waits"),
    (HintReason::Resists, "resists"),
];

impl HintReason {
    /// Its name in lower case with hyphens, such as `closes-mill`. It parses, as the phrase does.
    pub fn name(self) -> &'static str {
        NAMED_REASONS[self as usize].1
    }
}

impl FromStr for HintReason {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let reasons = NAMED_REASONS.iter().map(|&(reason, _)| reason);
        match reasons.clone().find(|reason| reason.name() == text) {
            Some(reason) => Ok(reason),
            None => ParseValueError::find(reasons, text, "a reason such as `closes-mill`"),
        }
    }
}
