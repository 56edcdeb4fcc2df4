//! A game as it stood after some of its moves. That leaves out a resignation or other declared
//! end, which says nothing about the position.

use morris_core::{Game, Move};

/// Walks to and fro in a game, at the cost of only the moves between.
pub(super) struct Replay<'a> {
    moves: &'a [Move],
    game: Game,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { moves: game.moves(), game: Game::from(*game.start()) }
    }

    pub fn move_at(&self, ply: usize) -> Move {
        self.moves[ply]
    }

    pub fn after(&mut self, plies: usize) -> &Game {
        while self.game.moves().len() > plies {
            self.game.undo();
        }
        for &mv in &self.moves[self.game.moves().len()..plies] {
            self.game.play_past_draw(mv).expect("these moves have been played before");
        }
        &self.game
    }
}

pub(crate) fn game_until(game: &Game, plies: usize) -> Game {
    let mut earlier = game.clone();
    earlier.undo_ending();
    while earlier.moves().len() > plies {
        earlier.undo();
    }
    earlier
}
