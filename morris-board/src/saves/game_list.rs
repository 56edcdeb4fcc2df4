//! All of a player's games: those that were put away, and those of other tabs and terminals.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{SaveId, SavedGames, Saves, Storage};
use crate::error::{Error, Result};
use crate::session::PlaySession;

/// The folder with a game for each browser tab.
pub const BROWSER_GAMES: &str = "browser";
/// The folder with a game for each terminal.
pub const TERMINAL_GAMES: &str = "terminal";
/// No tab and no terminal takes up one of these unasked.
const PUT_AWAY: &str = "games";
const FOLDERS: [&str; 3] = [PUT_AWAY, BROWSER_GAMES, TERMINAL_GAMES];

/// Where a game of the list is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameName {
    folder: String,
    id: SaveId,
    /// Which game was there when it was listed, since a tab or a terminal goes on to others.
    game: Option<String>,
}

impl GameName {
    /// The game of a tab or a terminal.
    pub fn new(folder: &str, id: &SaveId) -> Self {
        Self { folder: folder.into(), id: id.clone(), game: None }
    }
}

/// A row of the list.
#[derive(Debug)]
pub struct ListedGame {
    /// Where it is saved.
    pub name: GameName,
    /// When it was last saved, in milliseconds since 1970.
    pub saved_at: Option<u64>,
    /// The game, or why it cannot be read.
    pub session: Result<PlaySession>,
}

impl<S: Storage> Saves<S> {
    /// Every game but the blank ones and the `current` one, the latest first.
    pub fn other_games(&self, current: &GameName) -> Vec<ListedGame> {
        let mut listed = Vec::new();
        for folder in FOLDERS {
            for (id, saved_at, session) in self.games(folder).dated() {
                let name = GameName::new(folder, &id);
                if name != *current && !session.as_ref().is_ok_and(PlaySession::is_blank) {
                    let game = session.as_ref().ok().map(|session| session.id().into());
                    listed.push(ListedGame { name: GameName { game, ..name }, saved_at, session });
                }
            }
        }
        listed.sort_by_key(|game| Reverse(game.saved_at));
        listed
    }

    /// A game of the list.
    pub fn listed_game(&self, name: &GameName) -> Result<PlaySession> {
        let saved = self.folder_of(name)?.current(&name.id)?;
        saved.filter(|session| name.game.as_deref() == Some(session.id())).ok_or(Error::NotListed)
    }

    /// Puts the game away into the list under `id`, a random number, and goes on with another.
    /// On an error nothing changes.
    pub fn replace(&self, session: &mut PlaySession, next: PlaySession, id: u64) -> Result<()> {
        let (put_away, id) = (self.games(PUT_AWAY), SaveId::from(id));
        if !session.is_blank() {
            // It is saved before it is counted, since a count cannot be taken back.
            let mut left = session.clone();
            if left.leaving_loses() || left.player_result().is_some() {
                left.mark_counted();
            }
            put_away.save(&id, &left).map_err(|cause| Error::NotPutAway(cause.into()))?;
            self.leave(session).inspect_err(|_| drop(put_away.remove(&id)))?;
        }
        *session = next;
        Ok(())
    }

    /// As [`replace`](Self::replace), with a game of the list. Once the caller has saved that as
    /// its own, it calls [`hand_on`](Self::hand_on).
    pub fn reopen(&self, session: &mut PlaySession, name: &GameName, id: u64) -> Result<()> {
        let mut next = self.listed_game(name)?.with_choices(*session.choices());
        next.close_variation();
        self.replace(session, next, id)
    }

    /// Takes a game that was reopened off the list. A tab that still shows it can play on.
    pub fn hand_on(&self, name: &GameName) -> Result<()> {
        let games = self.folder_of(name)?;
        match name.folder.as_str() {
            BROWSER_GAMES => games.hand_on(&name.id, &self.listed_game(name)?),
            _ => games.remove(&name.id),
        }
    }

    /// Removes a game for good, also a damaged one. One that is still at stake counts as left.
    pub fn delete_game(&self, name: &GameName) -> Result<()> {
        match self.listed_game(name) {
            Ok(mut session) => self.leave(&mut session)?,
            Err(Error::NotListed) => return Err(Error::NotListed),
            Err(_) => {}
        }
        self.folder_of(name)?.remove(&name.id)
    }

    /// A name comes from the page, and must not lead out of the saves.
    fn folder_of(&self, name: &GameName) -> Result<SavedGames<'_, S>> {
        let folder = FOLDERS.into_iter().find(|&folder| folder == name.folder);
        Ok(self.games(folder.ok_or(Error::NotListed)?))
    }
}
