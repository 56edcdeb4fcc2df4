//! This terminal's saved game, which no other terminal can take while it runs.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::Context;

use super::options::GameOptions;
use crate::output::note;
use crate::sitting::{Import, MAX_IMPORT_BYTES, Settings, Shelf, Sitting, Slot, Store};

pub struct Desk {
    pub store: Store,
    shelf: Shelf,
    slot: Slot,
    _reservation: File,
}

impl Desk {
    /// Takes the latest unfinished game that no other terminal has open, if one is wanted.
    pub fn open(store: Store, resume: bool) -> anyhow::Result<(Self, Option<Sitting>)> {
        let shelf = store.shelf("terminal")?;
        let games = shelf.games(|error| note(format_args!("warning: {error:#}")));
        for (slot, sitting) in games.into_iter().filter(|(_, sitting)| sitting.is_under_way()) {
            let Some(_reservation) = shelf.reserve(&slot)? else { continue };
            if resume {
                return Ok((Self { store, shelf, slot, _reservation }, Some(sitting)));
            }
            note("Your unfinished game stays saved. A plain morris play resumes the latest.");
            break;
        }
        let slot = Slot::fresh();
        let _reservation = shelf.reserve(&slot)?.context("cannot lock the saved game")?;
        Ok((Self { store, shelf, slot, _reservation }, None))
    }

    /// Counts the game if it has ended, and saves it.
    pub fn keep(&self, sitting: &mut Sitting) -> anyhow::Result<()> {
        self.store.settle(sitting)?;
        self.shelf.save(&self.slot, sitting)
    }
}

/// Writes the record to a file that does not exist yet.
pub fn export(sitting: &Sitting, path: &Path) -> anyhow::Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(sitting.record().as_bytes()))
        .with_context(|| format!("cannot save to {}", path.display()))
}

/// Reads a game to play on. One that was saved against the computer gets its opponent back.
pub fn import(path: &Path, options: &GameOptions, base: Settings) -> anyhow::Result<Sitting> {
    let mut settings = options.settings(base)?;
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Import::read(&bytes, settings.rules, 1)
    };
    let mut import = read().with_context(|| format!("cannot load {}", path.display()))?;
    import.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    if !options.names_opponent() {
        settings.level = import.opponent.unwrap_or(settings.level);
    }
    import.side = options.side().unwrap_or(import.side);
    Ok(import.into_sitting(settings))
}
