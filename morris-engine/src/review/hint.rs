use morris_core::{Game, Move};

use super::analyst::Analyst;
use super::assessment::Assessment;
use super::basis::Basis;
use super::outlook::Outlook;
use super::reason::HintReason;
use super::tactics::{is_same_step, plan, tactic};
use crate::{Control, Known, Value};

/// How the game stands, and a good move with its reasons. It prints as a few sentences, as in
/// `The game looks drawn. d7 blocks a mill. It seems to be the only move that holds.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "super::stored::StoredHint", try_from = "super::stored::StoredHint")
)]
pub struct Hint {
    pub(super) best_move: Move,
    pub(super) reply: Option<Move>,
    pub(super) outlook: Outlook,
    /// What the move does at once or, if nothing, what it is good for.
    pub(crate) tactic: Option<HintReason>,
    pub(crate) plan: Option<HintReason>,
    pub(crate) necessity: Option<HintReason>,
    /// False if the necessity is an estimate.
    pub(crate) is_certain: bool,
    pub(super) basis: Basis,
}

impl Hint {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.best_move
    }

    /// The opponent's best answer, if the search came to one.
    pub fn expected_reply(&self) -> Option<Move> {
        self.reply
    }

    /// The first of the [`reasons`](Self::reasons).
    pub fn reason(&self) -> Option<HintReason> {
        self.reasons().next()
    }

    /// What the move does, and why it must be played, the most pressing first.
    pub fn reasons(&self) -> impl Iterator<Item = HintReason> + Clone + use<> {
        [self.tactic, self.necessity, self.plan].into_iter().flatten()
    }

    /// The mover's known or likely result.
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// Whether the mover loses against best play, for certain or by the search's estimate.
    pub fn is_lost(&self) -> bool {
        self.outlook.result() == Value::Loss
    }

    /// What the choice of the move rests on.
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
        let assessment = self.look(game, true, captures.max()? + 1, control)?;
        let (best, outlook) = (assessment.lines.first()?, assessment.outlook());
        let alternative = best_alternative(&assessment, best.first_move());
        let necessity = if moves.len() == 1 {
            Some(HintReason::OnlyLegalMove)
        } else if alternative.is_none_or(|other| other.result() >= outlook.result()) {
            None
        } else if outlook.result() == Value::Win {
            Some(HintReason::OnlyWinningMove)
        } else {
            Some(HintReason::OnlyHoldingMove)
        };
        let tactic = tactic(&assessment.position, best.first_move());
        Some(Hint {
            best_move: best.first_move(),
            reply: best.moves.get(1).copied(),
            outlook,
            tactic,
            plan: tactic
                .is_none()
                .then(|| plan(&assessment.position, &best.moves, outlook.result())),
            necessity,
            is_certain: alternative.into_iter().chain([outlook]).all(|it| it.source().is_some()),
            basis: assessment.basis,
        })
    }
}

/// The mover's outlook with the best other step.
fn best_alternative(assessment: &Assessment, best: Move) -> Option<Outlook> {
    let mut ranked = assessment.ranking.iter().filter(|(mv, _)| !is_same_step(*mv, best));
    let mut lines = assessment.lines.iter().filter(|line| !is_same_step(line.first_move(), best));
    match ranked.next() {
        Some((_, verdict)) if !verdict.is_proven() => None,
        Some((_, verdict)) => {
            Some(Outlook::certain(verdict.result(), assessment.known.map(Known::source)?))
        }
        None => lines.next().map(|line| assessment.outlook_after(line)),
    }
}
