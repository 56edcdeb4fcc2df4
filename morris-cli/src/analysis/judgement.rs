//! Whether a move was a mistake.

use morris_core::Move;
use morris_engine::Value;
use serde::Serialize;

use super::evaluation::advantage_of;
use super::{Assessment, Evaluation, Exact};

/// How much advantage, on its scale from -1 to 1, a move must give away to earn each mark.
const THRESHOLDS: [(f64, Severity); 3] =
    [(0.58, Severity::Blunder), (0.4, Severity::Mistake), (0.25, Severity::Inaccuracy)];
/// A lead that usually wins.
const WINNING: i32 = 150;

#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    #[serde(rename = "move", serialize_with = "super::as_text")]
    pub played: Move,
    /// The move's exact value for its player.
    pub exact: Option<Exact>,
    pub fault: Option<Fault>,
    /// It is the last move that changed the exact result.
    pub decisive: bool,
    #[serde(skip)]
    pub(super) changed_the_result: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub severity: Severity,
    #[serde(serialize_with = "super::as_text")]
    pub better: Move,
    /// The better move, and the play expected after it.
    #[serde(serialize_with = "super::as_texts")]
    pub line: Vec<Move>,
    /// The score with the better move.
    pub score: Evaluation,
    /// The better move's exact value.
    pub exact: Option<Exact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The mark as PGN numbers it.
    pub fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// `try_move` scores another move in place of `played`.
pub(super) fn judge(
    played: Move,
    before: &Assessment,
    after: &Assessment,
    try_move: impl FnOnce(Move) -> Evaluation,
) -> Judgement {
    let value_of = |wanted| before.ranking.iter().find(|(mv, _)| *mv == wanted).map(|&(_, v)| v);
    // The tables ignore repetition, but the game did not.
    let exact = value_of(played).map(|exact| if after.is_drawn { Exact::DRAW } else { exact });
    let mut judgement =
        Judgement { played, exact, fault: None, decisive: false, changed_the_result: false };
    let Some(best) = before.lines.first().filter(|line| line.moves[0] != played) else {
        return judgement;
    };
    let better = best.moves[0];
    let mut score = best.score;
    let severity = if let (Some(got), Some(offered)) = (exact, value_of(better)) {
        judgement.changed_the_result = got.result() < offered.result();
        exact_severity(offered, got)
    } else {
        let mover = before.position.side_to_move();
        let severity_from = |score: Evaluation| {
            estimated_severity(score.for_side(mover), after.score.for_side(mover))
        };
        // The later search sees a ply further, so what it found may befall the better move too.
        severity_from(score).and_then(|_| {
            score = try_move(better);
            severity_from(score)
        })
    };
    judgement.fault = severity.map(|severity| Fault {
        severity,
        better,
        line: best.moves.clone(),
        score,
        exact: value_of(better),
    });
    judgement
}

fn exact_severity(offered: Exact, got: Exact) -> Option<Severity> {
    match (offered.value, got.value) {
        (offered, got) if got >= offered => None,
        (_, Value::Loss) => Some(Severity::Blunder),
        (Value::Win, _) => Some(Severity::Mistake),
        _ => Some(Severity::Inaccuracy),
    }
}

/// From the mover's scores with the best move and with the one played.
fn estimated_severity(offered: i32, got: i32) -> Option<Severity> {
    let loss = advantage_of(offered) - advantage_of(got);
    let (_, severity) = THRESHOLDS.into_iter().find(|&(threshold, _)| loss >= threshold)?;
    let decided_either_way = got >= WINNING || offered <= -WINNING;
    Some(if decided_either_way { Severity::Inaccuracy } else { severity })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_follow_what_a_move_gives_away() {
        for (offered, got, expected) in [
            (20, -20, None),
            (0, 40, None),
            (0, -70, Some(Severity::Inaccuracy)),
            (0, -110, Some(Severity::Mistake)),
            (0, -160, Some(Severity::Blunder)),
            (400, 10, Some(Severity::Blunder)),
            (29_990, 160, Some(Severity::Inaccuracy)),
            (29_990, 500, None),
            (-400, -29_990, None),
        ] {
            assert_eq!(estimated_severity(offered, got), expected, "{offered} to {got}");
        }
    }
}
