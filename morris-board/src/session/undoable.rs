use morris_core::{Color, Game, Move, Outcome, Reason};

use crate::error::{Error, Result};

/// Bounds a saved game and what the page has to draw. Only rules with no draws get near it.
pub const MAX_PLIES: usize = 5_000;

/// A game that remembers the moves taken back, so that they can be played again.
#[derive(Clone, Debug, PartialEq)]
pub struct UndoableGame {
    pub game: Game,
    /// The next to play again comes last.
    pub undone: Vec<Move>,
}

impl UndoableGame {
    pub fn play(&mut self, mv: Move) -> Result<()> {
        check_length(self.game.moves().len() + 1)?;
        self.game.play(mv)?;
        if self.undone.pop() != Some(mv) {
            self.undone.clear();
        }
        Ok(())
    }

    /// Ends the game in a way that its moves do not give.
    pub fn declare(&mut self, end: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        end(&mut self.game)?;
        self.undone.clear();
        Ok(())
    }

    /// The moves as they were before any was taken back.
    pub fn with_undone(&self) -> Vec<Move> {
        self.game.moves().iter().chain(self.undone.iter().rev()).copied().collect()
    }

    /// The index of the last move that the `computer` did not make.
    pub fn last_own_move(&self, computer: Option<Color>) -> Option<usize> {
        let played_from = &self.game.positions()[..self.game.moves().len()];
        played_from.iter().rposition(|before| Some(before.side_to_move()) != computer)
    }

    pub fn undo_to(&mut self, plies: usize) {
        while self.game.moves().len() > plies {
            self.undone.extend(self.game.undo());
        }
    }

    /// Plays a person's move again, and the reply to it.
    pub fn redo(&mut self, computer: Option<Color>) -> Result<()> {
        self.redo_one()?;
        if Some(self.game.position().side_to_move()) == computer && !self.undone.is_empty() {
            self.redo_one()?;
        }
        Ok(())
    }

    fn redo_one(&mut self) -> Result<()> {
        self.game.play_past_draw(*self.undone.last().ok_or(Error::NothingToRedo)?)?;
        self.undone.pop();
        Ok(())
    }
}

impl From<Game> for UndoableGame {
    fn from(game: Game) -> Self {
        Self { game, undone: Vec::new() }
    }
}

pub fn check_length(plies: usize) -> Result<()> {
    if plies > MAX_PLIES { Err(Error::GameTooLong(MAX_PLIES)) } else { Ok(()) }
}

/// Plays `moves` from the start of `game`. A loaded game may go on past a draw that nobody claimed.
pub fn replay(game: &Game, moves: &[Move]) -> Result<Game> {
    check_length(moves.len())?;
    let mut replayed = Game::from(*game.start());
    moves.iter().try_for_each(|&mv| replayed.play_past_draw(mv))?;
    Ok(replayed)
}

/// Ends a game in a way that its moves do not give.
pub fn declare(game: &mut Game, outcome: Outcome) -> Result<()> {
    Ok(match (outcome.winner(), outcome.reason()) {
        (Some(winner), Reason::Time) => game.lose_on_time(!winner),
        (Some(winner), _) => game.resign(!winner),
        (None, _) => game.agree_draw(),
    }?)
}

/// How many moves two lines from one start have in common.
pub fn shared_plies(one: &[Move], other: &[Move]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

pub fn spaced(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
