//! A folder with one saved game for each tab or terminal, so that none disturbs another.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::saved::Saved;
use super::{Sitting, files};

/// How many games that are over, not begun or handed on are kept. One under way is never removed.
const IDLE_GAMES_KEPT: usize = 50;
const CURRENT: &str = "json";
/// A game that goes on in another slot. It stays, in case its first owner is still playing.
const HANDED_ON: &str = "old";
const LOCK: &str = "lock";

/// Names a place on a shelf. It is always safe as a file name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Slot(String);

impl Slot {
    pub fn fresh() -> Self {
        Self(super::fresh_id())
    }
}

impl TryFrom<String> for Slot {
    type Error = anyhow::Error;

    fn try_from(name: String) -> anyhow::Result<Self> {
        let is_id = name.len() == 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(is_id, "a saved game is named by 16 hexadecimal digits");
        Ok(Self(name))
    }
}

pub struct Shelf {
    dir: PathBuf,
}

impl Shelf {
    pub(super) fn open(dir: PathBuf) -> anyhow::Result<Self> {
        fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        let shelf = Self { dir };
        shelf.tidy();
        Ok(shelf)
    }

    #[cfg(any(feature = "web", test))]
    pub fn load(&self, slot: &Slot) -> anyhow::Result<Option<Sitting>> {
        match read(&self.path(slot, CURRENT))? {
            None => read(&self.path(slot, HANDED_ON)),
            found => Ok(found),
        }
    }

    pub fn save(&self, slot: &Slot, sitting: &Sitting) -> anyhow::Result<()> {
        files::write(&self.path(slot, CURRENT), &Saved::from(sitting))
    }

    /// The games to come back to: those under way first, and the latest first among equals.
    /// A file that cannot be read is left alone and passed to `warn`.
    pub fn games(&self, mut warn: impl FnMut(anyhow::Error)) -> Vec<(Slot, Sitting)> {
        let readable = self.slots(CURRENT).into_iter().filter_map(|slot| {
            let sitting = read(&self.path(&slot, CURRENT)).map_err(&mut warn).ok()??;
            Some((slot, sitting))
        });
        let mut games: Vec<_> = readable.collect();
        games.sort_by_key(|(_, sitting)| !sitting.is_under_way());
        games
    }

    /// Stops offering a game that was copied to another slot, until it is saved here again.
    #[cfg(feature = "web")]
    pub fn hand_on(&self, slot: &Slot) -> anyhow::Result<()> {
        let path = self.path(slot, CURRENT);
        fs::rename(&path, self.path(slot, HANDED_ON))
            .with_context(|| format!("cannot rename {}", path.display()))
    }

    /// Reserves a slot for as long as the file is held, unless another process has it.
    pub fn reserve(&self, slot: &Slot) -> anyhow::Result<Option<File>> {
        let lock = files::open_lock(&self.path(slot, LOCK))?;
        Ok(lock.try_lock().is_ok().then_some(lock))
    }

    /// Removes the oldest idle games. It does no harm if that fails.
    fn tidy(&self) {
        let idle = self.games(drop).into_iter().filter(|(_, sitting)| !sitting.is_under_way());
        for (slot, _) in idle.skip(IDLE_GAMES_KEPT) {
            for extension in [CURRENT, HANDED_ON, LOCK] {
                fs::remove_file(self.path(&slot, extension)).ok();
            }
        }
        for slot in self.slots(HANDED_ON).iter().skip(IDLE_GAMES_KEPT) {
            fs::remove_file(self.path(slot, HANDED_ON)).ok();
        }
    }

    /// The slots that have a file of this kind, the latest first.
    fn slots(&self, extension: &str) -> Vec<Slot> {
        let dated = fs::read_dir(&self.dir).into_iter().flatten().flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let stem = name.strip_suffix(extension)?.strip_suffix('.')?;
            Some((entry.metadata().ok()?.modified().ok()?, Slot::try_from(stem.to_owned()).ok()?))
        });
        let mut dated: Vec<_> = dated.collect();
        dated.sort_by_key(|(modified, _)| Reverse(*modified));
        dated.into_iter().map(|(_, slot)| slot).collect()
    }

    fn path(&self, slot: &Slot, extension: &str) -> PathBuf {
        self.dir.join(&slot.0).with_extension(extension)
    }
}

fn read(path: &Path) -> anyhow::Result<Option<Sitting>> {
    let sitting = files::read::<Saved>(path)?.map(Sitting::try_from).transpose();
    sitting.with_context(|| format!("cannot read {}", path.display()))
}
