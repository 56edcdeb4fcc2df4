use std::fmt;

use serde::{Deserialize, Serialize};

use super::documents::{self, Document};
use super::storage::Storage;
use crate::error::{Error, Result};
use crate::session::{PlaySession, SavedSession};

/// How many blank games, and copies that were handed on, are kept. No other game is ever removed.
const IDLE_GAMES_KEPT: usize = 50;
const CURRENT: &str = ".json";
/// A game that goes on under another id. It stays, in case its first owner is still playing.
const HANDED_ON: &str = ".old";
/// What a host may keep beside a game, to reserve it.
const LOCK: &str = ".lock";
const ID_DIGITS: usize = 16;

/// Version 2 adds variations, redo, the loaded record and the steps of the ladder. Version 3 adds
/// the side played in each variation, and the player's choices for a new game.
impl Document for SavedSession {
    const VERSION: u64 = 3;
}

/// Names a saved game. It is always safe as a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct SaveId(String);

impl From<u64> for SaveId {
    fn from(random: u64) -> Self {
        Self(format!("{random:0ID_DIGITS$x}"))
    }
}

impl TryFrom<String> for SaveId {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        let is_id = name.len() == ID_DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_id { Ok(Self(name)) } else { Err(Error::BadSaveId) }
    }
}

impl fmt::Display for SaveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A folder with one saved game for each tab or terminal, so that none disturbs another.
#[derive(Debug)]
pub struct SavedGames<'a, S> {
    pub(super) storage: &'a S,
    pub(super) folder: &'a str,
}

impl<S: Storage> SavedGames<'_, S> {
    /// The game, also if it has been handed on.
    pub fn load(&self, id: &SaveId) -> Result<Option<PlaySession>> {
        match self.current(id)? {
            None => self.read(&self.name(id, HANDED_ON)),
            found => Ok(found),
        }
    }

    /// Saves the game. Only one writer may work on an id at a time.
    pub fn save(&self, id: &SaveId, session: &PlaySession) -> Result<()> {
        documents::write(self.storage, &self.name(id, CURRENT), &SavedSession::from(session))
    }

    /// The games to come back to: those under way first, and the latest first among equals.
    /// One that cannot be read is left alone and passed to `warn`.
    pub fn all(&self, mut warn: impl FnMut(Error)) -> Vec<(SaveId, PlaySession)> {
        let readable = (self.dated().into_iter())
            .filter_map(|(id, _, session)| Some((id, session.map_err(&mut warn).ok()?)));
        let mut games: Vec<_> = readable.collect();
        games.sort_by_key(|(_, session)| !session.is_under_way());
        games
    }

    /// Stops offering a game that was copied to another id, until it is saved here again.
    pub fn hand_on(&self, id: &SaveId, session: &PlaySession) -> Result<()> {
        documents::write(self.storage, &self.name(id, HANDED_ON), &SavedSession::from(session))?;
        self.remove(id)
    }

    pub(super) fn remove(&self, id: &SaveId) -> Result<()> {
        let name = self.name(id, CURRENT);
        self.storage
            .remove(&name)
            .map_err(|reason| documents::unwritable(self.storage, &name, reason))
    }

    /// Every game, or why it cannot be read, with the time at which it was saved.
    pub(super) fn dated(&self) -> Vec<(SaveId, Option<u64>, Result<PlaySession>)> {
        let dated = self.ids(CURRENT).into_iter().filter_map(|id| {
            let name = self.name(&id, CURRENT);
            Some((id, self.storage.written_at(&name), self.read(&name).transpose()?))
        });
        dated.collect()
    }

    /// The game, unless it has been handed on.
    pub(super) fn current(&self, id: &SaveId) -> Result<Option<PlaySession>> {
        self.read(&self.name(id, CURRENT))
    }

    /// The name under which a host can lock a game. It is removed with the game.
    pub fn lock_name(&self, id: &SaveId) -> String {
        self.name(id, LOCK)
    }

    /// Removes the oldest blank games. It does no harm if that fails.
    pub fn tidy(&self) {
        let idle = self.all(drop).into_iter().filter(|(_, session)| session.is_blank());
        for (id, _) in idle.skip(IDLE_GAMES_KEPT) {
            for kind in [CURRENT, HANDED_ON, LOCK] {
                self.storage.remove(&self.name(&id, kind)).ok();
            }
        }
        for id in self.ids(HANDED_ON).iter().skip(IDLE_GAMES_KEPT) {
            self.storage.remove(&self.name(id, HANDED_ON)).ok();
        }
    }

    /// The latest first.
    fn ids(&self, kind: &str) -> Vec<SaveId> {
        let id = |name: String| SaveId::try_from(name.strip_suffix(kind)?.to_owned()).ok();
        self.storage.list(self.folder).into_iter().filter_map(id).collect()
    }

    fn name(&self, id: &SaveId, kind: &str) -> String {
        format!("{}/{id}{kind}", self.folder)
    }

    fn read(&self, name: &str) -> Result<Option<PlaySession>> {
        let saved = documents::read::<SavedSession>(self.storage, name)?;
        let session = saved.map(PlaySession::try_from).transpose();
        session.map_err(|reason| documents::unreadable(self.storage, name, reason))
    }
}
