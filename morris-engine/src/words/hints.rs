use std::fmt;

use super::values::SEEN_TO_THE_END;
use super::{Words, paragraph};
use crate::review::{Hint, HintReason, Limitation};
use crate::{Source, Value};

impl Words {
    /// What a hint rests on. A forced end leaves no doubt, wherever the position is.
    pub fn hint_basis(self, hint: &Hint) -> String {
        match hint.outlook().source() {
            Some(Source::ForcedEnd) => SEEN_TO_THE_END.into(),
            Some(_) if !is_move_certain(hint) => {
                "The result is exact, from the solved game. The move is the computer's choice."
                    .into()
            }
            // The card of a small phone has no room for more.
            None if hint.basis().limitations() == [Limitation::NoTables] => {
                "This is the computer's estimate.".into()
            }
            _ => hint.basis().to_string(),
        }
    }
}

/// The result may be known, while a search chose the move.
fn is_move_certain(hint: &Hint) -> bool {
    let is_solved = hint.basis().positions_from_search() == 0;
    hint.outlook().source().is_some_and(|source| source == Source::ForcedEnd || is_solved)
}

/// What a move does for a player with this `result`.
pub(super) fn deed_in_words(reason: HintReason, result: Value, is_certain: bool) -> String {
    if reason != HintReason::Waits {
        return reason.to_string();
    }
    let keeps = if is_certain { "keeps" } else { "seems to keep" };
    format!("{keeps} the {}", if result == Value::Win { "win" } else { "draw" })
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outlook = self.outlook();
        let standing = match (outlook.result(), outlook.source().is_some()) {
            (Value::Loss, true) => "The game is already lost against best play.",
            (Value::Loss, false) => "The game already looks lost.",
            (Value::Win, true) => "You have a won game.",
            (Value::Win, false) => "You seem to have a won game.",
            (_, true) => "The game is drawn with best play.",
            (_, false) if outlook.confidence() == 0.0 => "",
            (_, false) => "The game looks drawn.",
        };
        let (mv, deed) = (self.best_move(), self.tactic.or(self.plan));
        let is_idle = matches!(deed, Some(HintReason::Waits | HintReason::Resists));
        let necessity = self.necessity.map(|reason| match reason {
            HintReason::OnlyWinningMove if !self.is_certain => {
                "seems to be the only move that wins".into()
            }
            HintReason::OnlyHoldingMove if !self.is_certain => {
                "seems to be the only move that holds".into()
            }
            reason => reason.to_string(),
        });
        if deed == Some(HintReason::WinsTheGame) {
            return f.pad(&format!("{mv} {}.", HintReason::WinsTheGame));
        }
        let deed = deed.map(|deed| deed_in_words(deed, outlook.result(), is_move_certain(self)));
        let advice = match (deed, necessity) {
            (Some(deed), Some(necessity)) if !is_idle => format!("{mv} {deed}. It {necessity}."),
            (_, Some(necessity)) => format!("{mv} {necessity}."),
            (Some(deed), None) => format!("{mv} {deed}."),
            (None, None) => format!("Play {mv}."),
        };
        let reply = self.expected_reply().filter(|_| is_idle);
        let sequel = reply.map(|reply| format!("Expect {reply} in reply."));
        f.pad(&paragraph([standing.into(), advice, sequel.unwrap_or_default()]))
    }
}

impl fmt::Display for HintReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WinsTheGame => "wins the game",
            Self::ClosesMill => "closes a mill",
            Self::BlocksMill => "blocks a mill",
            Self::DoubleThreat => "threatens two mills at once",
            Self::OpensMill => "opens a mill, to close it again",
            Self::ThreatensMill => "threatens a mill",
            Self::OnlyLegalMove => "is the only legal move",
            Self::OnlyWinningMove => "is the only move that wins",
            Self::OnlyHoldingMove => "is the only move that holds",
            Self::StopsDoubleThreat => "prevents a threat of two mills",
            Self::PreparesMill => "prepares a later mill",
            Self::TakesCrossing => "takes a point with four ways out",
            Self::HemsIn => "leaves the opponent less room",
            Self::GainsRoom => "gives your men more room",
            Self::Waits => "keeps the result",
            Self::Resists => "puts up the most resistance",
        })
    }
}
