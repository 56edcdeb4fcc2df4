//! The folder of saved games, and the tally that all front ends share.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Context;

use super::{Ending, Shelf, Sitting, Tally, files};

#[derive(clap::Args)]
pub struct StoreArgs {
    /// Where games and the tally are kept [default: MORRIS_SAVES, else your data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

impl StoreArgs {
    pub fn open(&self) -> anyhow::Result<Store> {
        let from_environment = || env::var_os("MORRIS_SAVES").filter(|dir| !dir.is_empty());
        let in_data_folder = || {
            Some(directories::ProjectDirs::from("", "", "morris")?.data_local_dir().join("saves"))
        };
        let dir = self.saves.clone().or_else(|| from_environment().map(PathBuf::from));
        Store::open(dir.or_else(in_data_folder).context("no data folder: give --saves DIR")?)
    }
}

pub struct Store {
    dir: PathBuf,
}

impl Store {
    pub(super) fn open(dir: PathBuf) -> anyhow::Result<Self> {
        fs::create_dir_all(&dir).with_context(|| {
            format!("cannot keep games in {} (--saves names another folder)", dir.display())
        })?;
        let store = Self { dir };
        store.tally().context("the tally is unusable (move the file away to start a new one)")?;
        Ok(store)
    }

    /// The games of one front end.
    pub fn shelf(&self, name: &str) -> anyhow::Result<Shelf> {
        Shelf::open(self.dir.join(name))
    }

    pub fn tally(&self) -> anyhow::Result<Tally> {
        Ok(files::read(&self.dir.join("tally.json"))?.unwrap_or_default())
    }

    #[cfg(feature = "web")]
    pub fn clear_tally(&self) -> anyhow::Result<()> {
        self.change_tally(|tally| *tally = Tally::default())
    }

    /// Counts the game if it has just ended for the first time.
    pub fn settle(&self, sitting: &mut Sitting) -> anyhow::Result<()> {
        sitting.ending().map_or(Ok(()), |ending| self.count(sitting, ending))
    }

    /// Replaces the game with another. Leaving one partway through counts as a loss.
    pub fn replace(&self, sitting: &mut Sitting, next: Sitting) -> anyhow::Result<()> {
        if sitting.leaving_loses() {
            self.count(sitting, Ending::Loss)?;
        }
        *sitting = next;
        Ok(())
    }

    fn count(&self, sitting: &mut Sitting, ending: Ending) -> anyhow::Result<()> {
        if let Some(level) = sitting.settings.level.filter(|_| sitting.at_stake) {
            self.change_tally(|tally| tally.enter(&sitting.id, level, ending))?;
            sitting.at_stake = false;
        }
        Ok(())
    }

    fn change_tally(&self, change: impl FnOnce(&mut Tally)) -> anyhow::Result<()> {
        let lock = files::open_lock(&self.dir.join("tally.lock"))?;
        lock.lock().context("cannot lock the tally")?;
        let mut tally = self.tally()?;
        change(&mut tally);
        files::write(&self.dir.join("tally.json"), &tally)
    }
}
