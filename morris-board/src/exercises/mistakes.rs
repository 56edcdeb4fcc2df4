use morris_core::{Color, Game};
use morris_engine::Control;
use morris_engine::internal::Words;
use morris_engine::puzzles::Puzzle;
use morris_engine::review::{Analyst, Review, Severity};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The moves of a game that cost the player the win or the draw, as puzzles. There is at least one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistakes {
    /// Each with the move that was played, as in `3... f2??`.
    pub(super) puzzles: Vec<(Puzzle, String)>,
    /// The number of those that make no puzzle.
    pub(super) left_out: usize,
}

impl Mistakes {
    /// Those of one `side`, or of both, by a complete review of `game`.
    pub fn find(
        analyst: &mut Analyst,
        game: &Game,
        review: &Review,
        side: Option<Color>,
        control: &Control,
    ) -> Result<Self> {
        let plies = Self::plies(game, review, side);
        if plies.is_empty() {
            return Err(Error::NothingToPractise("no move of yours is marked ? or ??".into()));
        }
        let pose = |&ply: &usize| {
            Some((analyst.practice(review, game, ply, control)?, review.marked_move(ply)))
        };
        let puzzles: Vec<_> = plies.iter().filter_map(pose).collect();
        let left_out = plies.len() - puzzles.len();
        if puzzles.is_empty() {
            return Err(Error::NothingToPractise(Words::default().left_out(left_out)));
        }
        Ok(Self { puzzles, left_out })
    }

    /// The indices of the moves that are marked `?` or `??`.
    fn plies(game: &Game, review: &Review, side: Option<Color>) -> Vec<usize> {
        let judged = review.moves().iter().zip(game.positions()).enumerate();
        let marked = judged.filter(|(_, (judgement, before))| {
            side.is_none_or(|side| side == before.side_to_move())
                && judgement.mistake().is_some_and(|it| it.severity() >= Severity::Mistake)
        });
        marked.map(|(ply, _)| ply).collect()
    }
}
