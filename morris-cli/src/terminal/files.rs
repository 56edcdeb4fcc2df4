//! Records that the player names: `save FILE` and `load FILE`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use morris_board::{Import, MAX_IMPORT_BYTES, PlaySession, Settings, is_link};
use morris_core::{PositionFormat, Rules};

use super::console::say;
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
    write().with_context(|| format!("cannot save to {}", path.display()))?;
    Ok(say(format_args!("Saved to {}.", path.display()))?)
}

/// Where a game is loaded from.
#[derive(Debug)]
pub enum GameSource {
    /// A file, and the number of the game in it, from 1.
    File(PathBuf, usize),
    /// A position or a link.
    Text(String),
}

impl GameSource {
    /// A position or a link may be given where a file is expected.
    pub fn named(path: PathBuf, game: usize) -> Self {
        let text = path.to_str().filter(|_| !path.exists());
        text.and_then(Self::pasted).unwrap_or(Self::File(path, game))
    }

    pub fn pasted(text: &str) -> Option<Self> {
        (is_link(text) || PositionFormat::detect(text).is_some()).then(|| Self::Text(text.into()))
    }

    fn read(&self, rules: Rules, force_rules: bool) -> anyhow::Result<Import> {
        let read = if force_rules { Import::read_forced } else { Import::read };
        let (path, game) = match self {
            Self::Text(text) => return Ok(read(text.as_bytes(), rules, 1)?),
            Self::File(path, game) => (path, *game),
        };
        let read_file = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            anyhow::Ok(read(&bytes, rules, game)?)
        };
        read_file().with_context(|| format!("cannot load {}", path.display()))
    }
}

pub struct Loaded {
    pub session: PlaySession,
    /// They have been printed.
    pub has_warnings: bool,
}

/// Reads a game to play on. One that was saved against the computer gets its opponent back.
pub fn import(
    source: &GameSource,
    options: &GameOptions,
    base: Settings,
    force_rules: bool,
) -> anyhow::Result<Loaded> {
    let choices = options.settings(base)?;
    let mut import = source.read(choices.rules, force_rules)?;
    import.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let has_warnings = !import.warnings.is_empty();
    import.opponent = import.opponent.filter(|_| !options.names_opponent());
    import.side = options.side().unwrap_or(import.side);
    let session = import.into_session(choices, fastrand::u64(..), options.seed());
    Ok(Loaded { session, has_warnings })
}
