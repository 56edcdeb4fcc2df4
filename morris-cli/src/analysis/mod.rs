//! Analysis of a game, shared by `morris analyze` and the browser.
//!
//! An [`Analysis`] grows by one position with each [`step`](Analysis::step), so a caller can show
//! progress, stop, and go on later, even after the game has changed.

#[allow(dead_code)]
mod analyst;
#[allow(dead_code)]
mod evaluation;
mod graph;
pub mod json;
#[allow(dead_code)]
mod judgement;
pub mod summary;
pub mod totals;

use std::fmt::Display;

use morris_core::{Color, Game, Move, Position};
use morris_engine::Control;
use serde::{Serialize, Serializer};

pub use analyst::{Analyst, Assessment};
pub use evaluation::{Evaluation, Exact};
pub use judgement::Judgement;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Analysis {
    /// The start, then the position after each move, as far as they have been searched.
    pub positions: Vec<Assessment>,
    /// The moves between those positions.
    pub moves: Vec<Judgement>,
}

#[allow(dead_code)]
impl Analysis {
    /// Forgets whatever is not about `game`, as after an undo.
    pub fn follow(&mut self, game: &Game) {
        let pairs = self.positions.iter().zip(game.positions());
        let shared = pairs.take_while(|(known, position)| known.position == **position).count();
        self.positions.truncate(shared);
        self.moves.truncate(shared.saturating_sub(1));
        self.mark_decisive_move(game);
    }

    pub fn is_complete(&self, game: &Game) -> bool {
        self.positions.len() == game.positions().len()
    }

    /// Searches the next position of `game`, and judges the move that led to it. It returns false,
    /// and adds nothing, if there is none left or `control` stopped the search.
    pub fn step(&mut self, analyst: &mut Analyst, game: &Game, control: &Control) -> bool {
        self.follow(game);
        if self.is_complete(game) {
            return false;
        }
        let mut so_far = game.clone();
        while so_far.moves().len() > self.positions.len() {
            so_far.undo();
        }
        // A resignation says nothing about the position.
        so_far.undo_resignation();
        let is_last = so_far.moves().len() == game.moves().len();
        let after = analyst.assess(&so_far, is_last, control);
        let judgement = so_far.undo().zip(self.positions.last()).map(|(played, before)| {
            judgement::judge(played, before, &after, |mv| analyst.try_move(&so_far, mv, control))
        });
        if control.is_stopped() {
            return false;
        }
        self.positions.push(after);
        self.moves.extend(judgement);
        self.mark_decisive_move(game);
        true
    }

    /// The last move that changed the exact result, if the tables cover every move since.
    fn mark_decisive_move(&mut self, game: &Game) {
        self.moves.iter_mut().for_each(|judgement| judgement.decisive = false);
        if self.is_complete(game) {
            let mut exact = self.moves.iter_mut().rev().take_while(|mv| mv.exact.is_some());
            if let Some(judgement) = exact.find(|mv| mv.changed_the_result) {
                judgement.decisive = true;
            }
        }
    }
}

/// Moves from `position` with their numbers: `7... d3 8. a1xg7`.
pub fn numbered(position: &Position, moves: &[Move]) -> String {
    let mut position = *position;
    let words = moves.iter().enumerate().map(|(index, &mv)| {
        let word = match position.side_to_move() {
            Color::White => format!("{}. {mv}", position.move_number()),
            Color::Black if index == 0 => format!("{}... {mv}", position.move_number()),
            Color::Black => mv.to_string(),
        };
        position = position.after_unchecked(mv);
        word
    });
    words.collect::<Vec<_>>().join(" ")
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn as_texts<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().map(Move::to_string))
}
