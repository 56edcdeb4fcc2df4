mod documents;
mod game_list;
mod games;
mod puzzle_progress;
mod storage;
mod tally;

use morris_engine::puzzles::{self, Puzzle};

use crate::error::Result;
use crate::session::{PlaySession, PlayerResult};
use documents::Shared;
pub use game_list::{BROWSER_GAMES, GameName, ListedGame, TERMINAL_GAMES};
pub use games::{SaveId, SavedGames};
pub use puzzle_progress::{GradeProgress, PuzzleProgress};
pub use storage::{MemoryStorage, Storage};
pub use tally::{Tally, TallyRow};

/// Saved games, and the tally and the puzzle progress that all front ends share.
#[derive(Debug)]
pub struct Saves<S> {
    storage: S,
}

impl<S: Storage> Saves<S> {
    /// The saves in this storage.
    pub fn new(storage: S) -> Self {
        Self { storage }
    }

    /// The storage that they are in.
    pub fn storage(&self) -> &S {
        &self.storage
    }

    /// The games of one front end.
    pub fn games<'a>(&'a self, folder: &'a str) -> SavedGames<'a, S> {
        SavedGames { storage: &self.storage, folder }
    }

    /// The tally as it stands.
    pub fn tally(&self) -> Result<Tally> {
        Tally::load(&self.storage)
    }

    /// Forgets every result.
    pub fn clear_tally(&self) -> Result<()> {
        Tally::clear(&self.storage)
    }

    /// Which puzzles the player has solved.
    pub fn puzzle_progress(&self) -> Result<PuzzleProgress> {
        PuzzleProgress::load(&self.storage)
    }

    /// Forgets which puzzles were solved.
    pub fn clear_puzzle_progress(&self) -> Result<()> {
        PuzzleProgress::clear(&self.storage)
    }

    /// Remembers that a puzzle was solved, if it is one of those that are shipped.
    pub fn mark_solved(&self, puzzle: &Puzzle) -> Result<()> {
        let id = puzzle.id();
        if puzzles::shipped().iter().all(|shipped| shipped.id() != id) {
            return Ok(());
        }
        PuzzleProgress::change(&self.storage, |progress| progress.enter(puzzle))
    }

    /// Counts the game if it has ended and is not yet counted. It can be tried again on an error.
    pub fn settle(&self, session: &mut PlaySession) -> Result<()> {
        session.player_result().map_or(Ok(()), |result| self.count(session, result))
    }

    /// Counts the game as it is left. Leaving one partway through is a loss.
    pub fn leave(&self, session: &mut PlaySession) -> Result<()> {
        self.settle(session)?;
        if session.leaving_loses() { self.count(session, PlayerResult::Loss) } else { Ok(()) }
    }

    fn count(&self, session: &mut PlaySession, result: PlayerResult) -> Result<()> {
        if let Some(opponent) = session.stake() {
            Tally::change(&self.storage, |tally| tally.enter(session.id(), opponent, result))?;
            session.mark_counted();
        }
        Ok(())
    }
}
