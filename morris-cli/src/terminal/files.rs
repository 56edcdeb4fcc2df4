//! Records that the player names: `save FILE` and `load FILE`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use morris_board::{Import, MAX_IMPORT_BYTES, PlaySession, Settings};

use super::options::GameOptions;
use crate::output::note;

/// Writes the record to a file that does not exist yet, whole or not at all.
pub fn export(session: &PlaySession, path: &Path) -> anyhow::Result<()> {
    let write = || {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        ensure!(!path.exists(), "it exists already");
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        // Made by `File`, so that it gets the usual permissions and not a temporary file's.
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let file = draft.as_file_mut();
        file.write_all(session.record().to_string().as_bytes()).and_then(|()| file.sync_data())?;
        Ok(draft.persist_noclobber(path).map(drop).map_err(io::Error::from)?)
    };
    write().with_context(|| format!("cannot save to {}", path.display()))
}

/// Reads a game to play on. One that was saved against the computer gets its opponent back.
pub fn import(
    path: &Path,
    options: &GameOptions,
    base: Settings,
    force_rules: bool,
) -> anyhow::Result<PlaySession> {
    let mut settings = options.settings(base)?;
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let read = if force_rules { Import::read_forced } else { Import::read };
        anyhow::Ok(read(&bytes, settings.rules, 1)?)
    };
    let mut import = read().with_context(|| format!("cannot load {}", path.display()))?;
    import.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    if !options.names_opponent() {
        settings.opponent = import.opponent.unwrap_or(settings.opponent);
    }
    import.side = options.side().unwrap_or(import.side);
    Ok(import.into_session(settings, fastrand::u64(..), options.seed()))
}
