use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::Context;
use morris_board::{Computer, Error, Saves};
use morris_engine::Engine;

use super::disk::DiskStorage;
use crate::output::note;
use crate::tables_args::{self, TablesArgs};

#[derive(clap::Args)]
pub struct SavesArgs {
    /// The folder for your games and results [default: $MORRIS_SAVES, or else in your data folder]
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

impl SavesArgs {
    pub fn open(&self) -> anyhow::Result<Saves<DiskStorage>> {
        let from_environment = || env::var_os("MORRIS_SAVES").filter(|dir| !dir.is_empty());
        let in_data_folder = || {
            Some(directories::ProjectDirs::from("", "", "morris")?.data_local_dir().join("saves"))
        };
        let dir = self.saves.clone().or_else(|| from_environment().map(PathBuf::from));
        let dir = dir.or_else(in_data_folder).context("no data folder: give --saves DIR")?;
        fs::create_dir_all(&dir).with_context(|| {
            format!("cannot keep games in {} (--saves names another folder)", dir.display())
        })?;
        let saves = Saves::new(DiskStorage::new(dir));
        match saves.tally() {
            Err(error @ Error::NeedsClearing { .. }) => note(format_args!("warning: {error}")),
            read => drop(read.context("the tally is unusable")?),
        }
        Ok(saves)
    }
}

#[derive(clap::Args)]
pub struct ComputerArgs {
    /// Milliseconds that the computer thinks at level hard and for a hint, at most 60000
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=60_000))]
    movetime: u64,

    #[command(flatten)]
    tables: TablesArgs,
}

impl ComputerArgs {
    /// Finds the tables, and says on stderr what it found.
    pub fn computer(&self) -> anyhow::Result<Computer> {
        let tables = tables_args::find(self.tables.dir.as_deref())?;
        if let Some(tables) = &tables {
            note(tables_args::announcement(tables));
        }
        Ok(Computer::new(Duration::from_millis(self.movetime), move || {
            let mut engine = Engine::new();
            engine.set_tables(tables.clone());
            engine
        }))
    }
}
