use std::fmt;

use morris_core::{Game, Move};

use super::analyst::Analyst;
use super::assessment::{Assessment, BestLine};
use super::basis::Basis;
use super::outlook::{known_result, likely_result};
use super::tactics::{HintReason, is_same_step, tactic};
use crate::{Control, Value};

/// A good move, with its reason. It prints as a sentence or two, as in
/// `d7 blocks a mill. It is the only move that holds.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hint {
    best_move: Move,
    tactic: Option<HintReason>,
    necessity: Option<HintReason>,
    is_lost: bool,
    /// False if the result, and so the necessity, is an estimate.
    is_certain: bool,
    basis: Basis,
}

impl Hint {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.best_move
    }

    /// What the move does or, failing that, why it must be played.
    pub fn reason(&self) -> Option<HintReason> {
        self.tactic.or(self.necessity)
    }

    /// Whether the mover loses against best play, for certain or by the search's estimate.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// What the hint rests on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }
}

impl Analyst<'_> {
    /// A hint for the side to move. There is none once the game is over, or if `control` was
    /// stopped.
    pub fn hint(&mut self, game: &Game, control: &Control) -> Option<Hint> {
        let moves = game.legal_moves();
        // Enough lines that one is another step, whatever men the best step can take.
        let captures =
            moves.iter().map(|&mv| moves.iter().filter(|&&m| is_same_step(m, mv)).count());
        let assessment = self.assess(game, true, captures.max()? + 1, control);
        let best = assessment.lines.first().filter(|_| !control.is_stopped())?;
        let result = result_of(&assessment, best);
        let necessity = match (best_alternative(&assessment, best.first_move()), result) {
            _ if moves.len() == 1 => Some(HintReason::OnlyLegalMove),
            (Some(other), Value::Win) if other < result => Some(HintReason::OnlyWinningMove),
            (Some(other), _) if other < result => Some(HintReason::OnlyHoldingMove),
            _ => None,
        };
        let is_lost = result == Value::Loss;
        Some(Hint {
            best_move: best.first_move(),
            tactic: tactic(&assessment.position, best.first_move()),
            necessity,
            is_lost,
            is_certain: assessment.proven_verdict().is_some()
                || is_lost && known_result(&assessment).is_some(),
            basis: assessment.basis,
        })
    }
}

/// The mover's result with a line, known or likely.
pub(crate) fn result_of(assessment: &Assessment, line: &BestLine) -> Value {
    let score = line.score.for_side(assessment.position.side_to_move());
    line.verdict.map_or(likely_result(score), |verdict| verdict.result())
}

/// The mover's best result with any other step.
fn best_alternative(assessment: &Assessment, best: Move) -> Option<Value> {
    let mut ranked = assessment.ranking.iter().filter(|(mv, _)| !is_same_step(*mv, best));
    let mut lines = assessment.lines.iter().filter(|line| !is_same_step(line.first_move(), best));
    match ranked.next() {
        Some((_, verdict)) => verdict.is_proven().then(|| verdict.result()),
        None => lines.next().map(|line| result_of(assessment, line)),
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let necessity = self.necessity.map(|reason| {
            let is_certain = self.is_certain || reason == HintReason::OnlyLegalMove;
            let phrase = reason.to_string();
            if is_certain { phrase } else { phrase.replacen("is", "seems to be", 1) }
        });
        let mv = self.best_move;
        let advice = match (self.tactic, necessity) {
            (Some(tactic), Some(necessity)) if tactic != HintReason::WinsTheGame => {
                format!("{mv} {tactic}. It {necessity}.")
            }
            (Some(tactic), _) => format!("{mv} {tactic}."),
            (None, Some(necessity)) => format!("{mv} {necessity}."),
            (None, None) if self.is_lost => format!("{mv} is the best try."),
            (None, None) => format!("{mv} is a good move."),
        };
        let warning = match (self.is_lost, self.is_certain) {
            (true, true) => "The game is already lost against best play. ",
            (true, false) => "The game already looks lost. ",
            (false, _) => "",
        };
        f.pad(&format!("{warning}{advice}"))
    }
}
