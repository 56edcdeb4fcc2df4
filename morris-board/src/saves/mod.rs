mod documents;
mod games;
mod puzzle_progress;
mod storage;
mod tally;

use morris_engine::puzzles::{self, Puzzle};

use crate::error::Result;
use crate::session::{PlaySession, PlayerResult};
pub use games::{SaveId, SavedGames};
pub use puzzle_progress::{GradeProgress, PuzzleProgress};
pub use storage::{MemoryStorage, Storage};
pub use tally::{Tally, TallyRow};

const TALLY: &str = "tally.json";
const PUZZLES: &str = "puzzles.json";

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
        Ok(documents::read(&self.storage, TALLY)?.unwrap_or_default())
    }

    /// Forgets every result.
    pub fn clear_tally(&self) -> Result<()> {
        documents::change(&self.storage, TALLY, |tally| *tally = Tally::default())
    }

    /// Which puzzles the player has solved.
    pub fn puzzle_progress(&self) -> Result<PuzzleProgress> {
        Ok(documents::read(&self.storage, PUZZLES)?.unwrap_or_default())
    }

    /// Remembers that a puzzle was solved, if it is one of those that are shipped.
    pub fn mark_solved(&self, puzzle: &Puzzle) -> Result<()> {
        let id = puzzle.id();
        if puzzles::shipped().iter().all(|shipped| shipped.id() != id) {
            return Ok(());
        }
        let enter = |progress: &mut PuzzleProgress| progress.enter(puzzle);
        documents::change(&self.storage, PUZZLES, enter)
    }

    /// Counts the game if it has ended and is not yet counted. It can be tried again on an error.
    pub fn settle(&self, session: &mut PlaySession) -> Result<()> {
        session.player_result().map_or(Ok(()), |result| self.count(session, result))
    }

    /// Replaces the game with another. Leaving one partway through counts as a loss.
    pub fn replace(&self, session: &mut PlaySession, next: PlaySession) -> Result<()> {
        self.settle(session)?;
        if session.leaving_loses() {
            self.count(session, PlayerResult::Loss)?;
        }
        *session = next;
        Ok(())
    }

    fn count(&self, session: &mut PlaySession, result: PlayerResult) -> Result<()> {
        if let Some(opponent) = session.stake() {
            let enter = |tally: &mut Tally| tally.enter(session.id(), opponent, result);
            documents::change(&self.storage, TALLY, enter)?;
            session.mark_counted();
        }
        Ok(())
    }
}
