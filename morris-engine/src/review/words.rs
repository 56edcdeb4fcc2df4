//! A review in sentences, for players.

use morris_core::record::GameResult;
use morris_core::{Color, Move, Position};

use super::game_review::Review;
use super::judgement::Severity;
use crate::Value;

/// Moves from `position` with their numbers: `7... d3 8. a1xg7`. It stops before an illegal one.
pub fn numbered(position: &Position, moves: &[Move]) -> String {
    let mut position = *position;
    let words = moves.iter().enumerate().map_while(|(index, &mv)| {
        let word = match position.side_to_move() {
            Color::White => format!("{}. {mv}", position.move_number()),
            Color::Black if index == 0 => format!("{}... {mv}", position.move_number()),
            Color::Black => mv.to_string(),
        };
        position = position.after(mv).ok()?;
        Some(word)
    });
    words.collect::<Vec<_>>().join(" ")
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
        let first_choice = self.opening_plies.min(self.moves().len().checked_sub(1)?);
        let first = self.moves().get(first_choice).filter(|_| self.is_finished())?;
        if let Some(ply) = self.deciding_move(result) {
            let (harm, remedy) = self.harm_and_remedy(ply)?;
            return Some(format!(
                "{} decided the game: it {harm}. {remedy}.",
                self.marked_move(ply)
            ));
        }
        let marked = self.moves().iter().filter(|judgement| judgement.mistake().is_some()).count();
        let starter = self.mover(first_choice);
        let was_won_by =
            |winner| first.result() == if winner == starter { Value::Win } else { Value::Loss };
        let stands = if self.basis().is_exact() { "was" } else { "looked" };
        Some(match (result, marked) {
            (GameResult::Unknown, 0) => "No mistakes found so far.".into(),
            (GameResult::Unknown, 1) => "The game is not over. One move is marked.".into(),
            (GameResult::Unknown, _) => format!("The game is not over. {marked} moves are marked."),
            (GameResult::Win(winner), 0) if was_won_by(winner) => {
                let start =
                    if first_choice == 0 { "its first move" } else { "its imposed opening" };
                format!("The game {stands} won for {winner} from {start}.")
            }
            (GameResult::Win(winner), _) => {
                format!("No move was found that lost the game for {}.", !winner)
            }
            (GameResult::Draw, 0) => "No mistakes found.".into(),
            (GameResult::Draw, _) => "No single move decided the game.".into(),
        })
    }

    fn harm_and_remedy(&self, ply: usize) -> Option<(&'static str, String)> {
        let mistake = self.moves().get(ply)?.mistake()?;
        let was_won = mistake.missed() == Value::Win;
        let (harm, remedy) = match (mistake.severity(), mistake.is_certain()) {
            (Severity::Blunder, true) if was_won => ("turns a win into a loss", "wins"),
            (Severity::Blunder, false) if was_won => {
                ("seems to turn a win into a loss", "looks winning")
            }
            (Severity::Blunder, true) => ("loses", "holds the draw"),
            (Severity::Blunder, false) => ("seems to lose", "looks safe"),
            (Severity::Mistake, true) => ("gives up the win", "wins"),
            (Severity::Mistake, false) => ("seems to give up the win", "looks winning"),
            (Severity::Inaccuracy, true) => {
                ("gives ground, though the draw limit keeps the game drawn", "is stronger")
            }
            (Severity::Inaccuracy, false) => ("gives ground", "looks stronger"),
        };
        Some((harm, format!("{} {remedy}", mistake.better())))
    }
}
