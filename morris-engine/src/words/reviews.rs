use morris_core::record::GameResult;

use super::{Words, numbered};
use crate::review::{Review, Severity};
use crate::{Known, Value};

impl Words {
    /// How the game stands in a reviewed position. It agrees with the marks, which weigh the later
    /// positions too.
    pub fn position(self, review: &Review, index: usize) -> String {
        let assessment = &review.positions()[index];
        let last_move = index.checked_sub(1).map(|ply| &review.moves()[ply]);
        let result = last_move.map_or(assessment.outlook().result(), |last| -last.result());
        let is_certain = assessment.known().and_then(Known::value) == Some(result);
        self.standing(review.mover(index), assessment.score(), result, is_certain)
    }

    /// As [`Review::conclusion`].
    pub fn conclusion(self, review: &Review, result: GameResult) -> Option<String> {
        let first_choice = review.opening_plies().min(review.moves().len().checked_sub(1)?);
        let first = review.moves().get(first_choice).filter(|_| review.is_finished())?;
        if let Some(ply) = review.deciding_move(result) {
            let ((harm, remedy), mv) = (review.harm_and_remedy(ply)?, review.marked_move(ply));
            return Some(format!("{mv} decided the game: it {harm}. {remedy}."));
        }
        let marked = review.moves().iter().filter(|judged| judged.mistake().is_some()).count();
        let starter = review.mover(first_choice);
        let was_won_by =
            |winner| first.result() == if winner == starter { Value::Win } else { Value::Loss };
        Some(match (result, marked) {
            (GameResult::Unknown, 0) => "No mistakes found so far.".into(),
            (GameResult::Unknown, 1) => "The game is not over. One move is marked.".into(),
            (GameResult::Unknown, _) => format!("The game is not over. {marked} moves are marked."),
            (GameResult::Win(winner), 0) if was_won_by(winner) => {
                let is_certain = review.positions()[first_choice].outlook().source().is_some();
                let stands = if is_certain { "was" } else { "looked" };
                let start =
                    if first_choice == 0 { "its first move" } else { "its imposed opening" };
                format!("The game {stands} won for {} from {start}.", self.side(winner))
            }
            (GameResult::Win(winner), _) => {
                format!("No move was found that lost the game for {}.", self.side(!winner))
            }
            (GameResult::Draw, 0) => "No mistakes found.".into(),
            (GameResult::Draw, _) => "No single move decided the game.".into(),
        })
    }
}

impl Review {
    /// A move with its number and mark, as in `3... f2??`. It is empty for a ply not yet judged.
    pub fn marked_move(&self, ply: usize) -> String {
        let Some(judgement) = self.moves().get(ply) else { return String::new() };
        let mark = judgement.mistake().map_or("", |mistake| mistake.severity().mark());
        numbered(self.positions()[ply].position(), &[judgement.played()]) + mark
    }

    /// What was wrong with a marked move and what was better, as in
    /// `3... f2?? loses. b4 holds the draw.`
    pub fn explain(&self, ply: usize) -> Option<String> {
        let (harm, remedy) = self.harm_and_remedy(ply)?;
        Some(format!("{} {harm}. {remedy}.", self.marked_move(ply)))
    }

    /// The main finding about a game that stands at `result`. There is none for a position
    /// without moves, or before the review is complete.
    pub fn conclusion(&self, result: GameResult) -> Option<String> {
        Words::default().conclusion(self, result)
    }

    fn harm_and_remedy(&self, ply: usize) -> Option<(&'static str, String)> {
        let mistake = self.moves().get(ply)?.mistake()?;
        let was_won = mistake.missed() == Value::Win;
        let harm = match (mistake.severity(), mistake.is_certain()) {
            (Severity::Blunder, true) if was_won => "turns a win into a loss",
            (Severity::Blunder, false) if was_won => "seems to turn a win into a loss",
            (Severity::Blunder, true) => "loses",
            (Severity::Blunder, false) => "seems to lose",
            (Severity::Mistake, true) => "gives up the win",
            (Severity::Mistake, false) => "seems to give up the win",
            (Severity::Inaccuracy, true) => {
                "gives ground, though any win would take more turns than the rules allow"
            }
            (Severity::Inaccuracy, false) => "gives ground",
        };
        let remedy = match (mistake.severity(), mistake.is_better_certain()) {
            (Severity::Inaccuracy, _) if mistake.is_certain() => "is stronger",
            (Severity::Inaccuracy, _) => "looks stronger",
            (_, true) if was_won => "wins",
            (_, false) if was_won => "looks winning",
            (_, true) => "holds the draw",
            (_, false) => "looks safe",
        };
        Some((harm, format!("{} {remedy}", mistake.better())))
    }
}
