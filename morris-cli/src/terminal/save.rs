//! This terminal's saved game, which no other terminal can take while it runs.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use morris_board::{GameName, PlaySession, SaveId, Saves, TERMINAL_GAMES};

use crate::output::note;
use crate::saves::DiskStorage;

pub const SAVED: &str = "The game is saved: morris play resumes it.";

pub struct TerminalSave {
    pub saves: Saves<DiskStorage>,
    id: SaveId,
    _reservation: File,
    /// Whether the last save failed, for the thread that hears Ctrl-C.
    is_behind: Arc<AtomicBool>,
}

impl TerminalSave {
    /// If `resume`, takes the latest game that no other terminal has open, and that is to be resumed.
    pub fn open(
        saves: Saves<DiskStorage>,
        resume: bool,
    ) -> anyhow::Result<(Self, Option<PlaySession>)> {
        let games = saves.games(TERMINAL_GAMES);
        games.tidy();
        let reserve = |id: &SaveId| saves.storage().reserve(&games.lock_name(id));
        let mut resumed = None;
        for (id, session) in games.all(|error| note(format_args!("warning: {error}"))) {
            if !is_to_resume(&session) {
                continue;
            }
            let Some(reservation) = reserve(&id)? else { continue };
            if resume {
                resumed = Some((id, reservation, Some(session)));
            } else if session.is_under_way() {
                note("Your unfinished game stays saved. A plain morris play resumes the latest.");
            }
            break;
        }
        let (id, _reservation, session) = match resumed {
            Some(resumed) => resumed,
            None => {
                let id = SaveId::from(fastrand::u64(..));
                let reservation = reserve(&id)?.context("cannot lock the saved game")?;
                (id, reservation, None)
            }
        };
        Ok((Self { saves, id, _reservation, is_behind: Arc::default() }, session))
    }

    pub fn name(&self) -> GameName {
        GameName::new(TERMINAL_GAMES, &self.id)
    }

    /// Counts the game if it has ended, and saves it. Whatever fails is tried again next time.
    pub fn keep(&self, session: &mut PlaySession) -> anyhow::Result<()> {
        let counted = self.saves.settle(session).context("the result is not in the tally");
        let saved = self.saves.games(TERMINAL_GAMES).save(&self.id, session);
        self.is_behind.store(saved.is_err(), Relaxed);
        saved.context("the game is not saved").and(counted)
    }

    /// Tells, from any thread, how the saved game stands.
    pub fn status(&self) -> impl Fn() -> &'static str + Send + use<> {
        let is_behind = Arc::clone(&self.is_behind);
        move || if is_behind.load(Relaxed) { "The latest moves are not saved." } else { SAVED }
    }
}

/// Whether the game is unfinished, or has the player's variations.
pub fn is_to_resume(session: &PlaySession) -> bool {
    session.is_under_way() || session.variations().iter().any(|variation| variation.is_own)
}
