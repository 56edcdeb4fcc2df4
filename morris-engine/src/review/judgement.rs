//! Whether a move was a mistake.

use std::fmt;
use std::str::FromStr;

use morris_core::Move;

use super::assessment::{Assessment, BestLine};
use super::outlook::{INACCURACY, for_side};
use super::white_score::WhiteScore;
use crate::{ParseValueError, Value, Verdict};

/// What a review says of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Judgement {
    played: Move,
    verdict: Option<Verdict>,
    result: Value,
    pub(super) mistake: Option<Mistake>,
}

impl Judgement {
    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The move's exact value for its player, counting the game's history, if tables or book know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// What was wrong with the move, if anything.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_ref()
    }

    /// The player's result after the move, known or likely.
    pub fn result(&self) -> Value {
        self.result
    }
}

/// How bad a move was, and what was better.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mistake {
    severity: Severity,
    pub(super) better: BestLine,
    missed: Value,
    is_certain: bool,
}

impl Mistake {
    /// How bad the move was.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The move to play instead.
    pub fn better(&self) -> Move {
        self.better.first_move()
    }

    /// The better move, and the play expected after it.
    pub fn line(&self) -> &[Move] {
        self.better.moves()
    }

    /// The score with the better move.
    pub fn score(&self) -> WhiteScore {
        self.better.score()
    }

    /// The better move's exact value for its player, if tables or book know it.
    pub fn verdict(&self) -> Option<Verdict> {
        self.better.verdict()
    }

    /// Whether tables, book or forced ends prove the mark. If not, it is an estimate.
    pub fn is_certain(&self) -> bool {
        self.is_certain
    }

    /// Whether the better move is proved to keep the [missed](Self::missed) result. The book may
    /// know that a position is won, and not by which move.
    pub fn is_better_certain(&self) -> bool {
        self.better.known().is_some_and(|known| known.at_least() >= self.missed)
    }

    /// The player's result with the better move, known or likely.
    pub fn missed(&self) -> Value {
        self.missed
    }
}

/// How bad a move was. It prints as `inaccuracy`, `mistake` or `blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// `?!`: the move gives ground, but does not change the result.
    Inaccuracy,
    /// `?`: the move gives up a win, but does not lose.
    Mistake,
    /// `??`: the move turns the position into a loss.
    Blunder,
}

impl Severity {
    /// Every severity, the mildest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        [Self::Inaccuracy, Self::Mistake, Self::Blunder].into_iter()
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The mark as PGN numbers it.
    pub(super) fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    fn of_change(offered: Value, got: Value) -> Option<Self> {
        if got >= offered {
            None
        } else if got == Value::Loss {
            Some(Self::Blunder)
        } else if offered == Value::Win {
            Some(Self::Mistake)
        } else {
            Some(Self::Inaccuracy)
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

impl FromStr for Severity {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        ParseValueError::find(Self::all(), text, "inaccuracy, mistake or blunder")
    }
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Severity);

/// `results` holds White's known or likely result before and after the move.
pub(super) fn judge(
    played: Move,
    before: &Assessment,
    after: &Assessment,
    results: [Value; 2],
) -> Judgement {
    let mover = before.position.side_to_move();
    let [offered, got] = results.map(|result| for_side(result, mover));
    // Values-only tables know no draw limit, but the game did.
    let is_cut_short = |verdict: &Verdict| after.ends_drawn && verdict.result() != Value::Draw;
    let verdict = (before.verdict_on(played))
        .map(|verdict| if is_cut_short(&verdict) { Verdict::DRAW } else { verdict });
    let better = before.lines.first().filter(|line| line.first_move() != played);
    let mistake = better.and_then(|better| {
        let mistake = |severity, missed, is_certain| Mistake {
            severity,
            better: better.clone(),
            missed,
            is_certain,
        };
        if let (Some(best), Some(actual)) = (better.verdict, verdict) {
            let severity = Severity::of_change(best.value(), actual.value())?;
            let is_proven = best.is_proven() && actual.is_proven();
            return is_proven.then(|| mistake(severity, best.result(), true));
        }
        if let Some(severity) = Severity::of_change(offered, got) {
            let is_certain = before.is_certain() && after.is_certain();
            return Some(mistake(severity, offered, is_certain));
        }
        let gives_ground =
            got == Value::Draw && after.score.gain(before.score, mover) >= INACCURACY;
        gives_ground.then(|| mistake(Severity::Inaccuracy, offered, false))
    });
    let result = verdict.filter(|verdict| verdict.is_proven()).map_or(got, Verdict::result);
    Judgement { played, verdict, result, mistake }
}
