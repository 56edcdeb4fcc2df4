//! Each browser tab's game. It is saved after every change, so a restart loses nothing, and it is
//! held in memory, so a failed save stops nothing. No tab ever writes to another's game.

use std::collections::VecDeque;

use crate::error::{Error, Result};
use crate::saves::{BROWSER_GAMES, SaveId, SavedGames, Saves, Storage};
use crate::session::PlaySession;

/// A game that could not be saved is held beyond this number.
const GAMES_HELD: usize = 32;

pub struct Tabs<S> {
    pub saves: Saves<S>,
    /// The latest first.
    held: VecDeque<HeldGame>,
}

struct HeldGame {
    tab: SaveId,
    session: PlaySession,
    is_saved: bool,
}

impl<S: Storage> Tabs<S> {
    pub fn new(saves: Saves<S>) -> Self {
        saves.games(BROWSER_GAMES).tidy();
        Self { saves, held: VecDeque::new() }
    }

    /// Gives a new tab a copy of the latest game that is not `taken`, or else a new game.
    pub fn adopt(
        &mut self,
        taken: &[SaveId],
        random: &mut fastrand::Rng,
        notices: &mut Vec<String>,
    ) -> (SaveId, PlaySession) {
        let games = self.games().all(|error| notices.push(error.to_string()));
        let settings = games.first().map(|(_, session)| *session.choices()).unwrap_or_default();
        let (source, mut session) = match games.into_iter().find(|(id, _)| !taken.contains(id)) {
            Some((source, saved)) => (Some(source.clone()), self.load(&source).unwrap_or(saved)),
            None => (None, PlaySession::new(settings, random.u64(..), random.u64(..))),
        };
        let tab = SaveId::from(random.u64(..));
        let mut failures = self.keep(&tab, &mut session);
        if let Some(source) = source.filter(|_| failures.is_empty()) {
            failures.extend(self.games().hand_on(&source, &session).err().map(|e| e.to_string()));
        }
        notices.append(&mut failures);
        (tab, session)
    }

    pub fn load(&self, tab: &SaveId) -> Result<PlaySession> {
        match self.held.iter().find(|held| held.tab == *tab) {
            Some(held) => Ok(held.session.clone()),
            None => self.games().load(tab)?.ok_or(Error::NoSuchTab),
        }
    }

    /// Whether the tab's game is only in memory.
    pub fn is_unsaved(&self, tab: &SaveId) -> bool {
        self.held.iter().any(|held| held.tab == *tab && !held.is_saved)
    }

    /// Counts the game if it has ended, and saves it. What failed comes back in words, and is
    /// tried again with the next change.
    pub fn keep(&mut self, tab: &SaveId, session: &mut PlaySession) -> Vec<String> {
        let uncounted = self.saves.settle(session).err();
        let unsaved = self.games().save(tab, session).err();
        let is_saved = uncounted.is_none() && unsaved.is_none();
        self.held.retain(|held| held.tab != *tab);
        self.held.push_front(HeldGame { tab: tab.clone(), session: session.clone(), is_saved });
        if self.held.len() > GAMES_HELD
            && let Some(oldest) = self.held.iter().rposition(|held| held.is_saved)
        {
            self.held.remove(oldest);
        }
        let uncounted = uncounted.map(|error| format!("the result is not counted yet: {error}"));
        let unsaved = unsaved.map(|error| format!("the game goes on, but is not saved: {error}"));
        unsaved.into_iter().chain(uncounted).collect()
    }

    fn games(&self) -> SavedGames<'_, S> {
        self.saves.games(BROWSER_GAMES)
    }
}
