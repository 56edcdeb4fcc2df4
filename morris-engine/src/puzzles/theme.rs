use std::fmt;
use std::str::FromStr;

use morris_core::{Move, Phase, Position, Reason};

use crate::ParseValueError;
use crate::review::tactics;

/// An idea in a puzzle's solution. It prints in words, as `double threat`, and parses with a
/// hyphen too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Theme {
    /// A move threatens mills on two points.
    DoubleThreat,
    /// A man slides out of one mill and into another.
    RunningMill,
    /// The defender is left with one move, or with none.
    Blockade,
    /// A move lets the defender close a mill.
    Sacrifice,
    /// A mill is opened, and then closed again.
    OpenMill,
}

impl Theme {
    /// Every theme of this release.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::DoubleThreat, Self::RunningMill, Self::Blockade, Self::Sacrifice, Self::OpenMill]
            .into_iter()
    }

    /// The themes of a line that begins with the solver's move.
    pub(super) fn of_line(start: &Position, line: &[Move]) -> Vec<Self> {
        let (mut position, mut solver_moves) = (*start, Vec::new());
        for (ply, &mv) in line.iter().enumerate() {
            if ply % 2 == 0 {
                solver_moves.push((position, mv));
            }
            position = position.after_unchecked(mv);
        }
        let last = line.last().copied();
        let is_shown = |theme: &Self| {
            solver_moves.iter().any(|(position, mv)| theme.is_shown_by(position, *mv, last))
        };
        Self::all().filter(is_shown).collect()
    }

    fn is_shown_by(self, position: &Position, mv: Move, last: Option<Move>) -> bool {
        let after = position.after_unchecked(mv);
        let replies = after.legal_moves();
        match self {
            Self::DoubleThreat => !mv.is_capture() && tactics::threats_made(position, mv) >= 2,
            Self::RunningMill => {
                let slides = position.phase(position.side_to_move()) == Phase::Moving;
                slides && mv.is_capture() && tactics::opens_mill(position, mv)
            }
            Self::Blockade => {
                replies.len() == 1
                    || after.outcome().is_some_and(|end| end.reason() == Reason::Blocked)
            }
            Self::Sacrifice => !mv.is_capture() && replies.iter().any(|reply| reply.is_capture()),
            Self::OpenMill => {
                let closing_point = last.filter(|last| last.is_capture()).map(Move::destination);
                tactics::opens_mill(position, mv) && mv.origin() == closing_point
            }
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::DoubleThreat => "double threat",
            Self::RunningMill => "running mill",
            Self::Blockade => "blockade",
            Self::Sacrifice => "sacrifice",
            Self::OpenMill => "open mill",
        })
    }
}

impl FromStr for Theme {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let expected = "double-threat, running-mill, blockade, sacrifice or open-mill";
        ParseValueError::find(Self::all(), &text.replace('-', " "), expected)
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Theme);
