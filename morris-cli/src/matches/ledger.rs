//! The PGN file of a match, which is also all that a resumed match needs.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use morris_core::record::Reader;

use super::game_record::{self, EVENT, MATCH_ID, MatchGame};
use super::plan::Plan;
use super::tally::Scoresheet;
use crate::output::note;

const FOREIGN: &str = "it holds something other than this match, and was left as it is. Choose \
    another file, or give the same engines, limits, rules and openings to resume";

pub struct Ledger {
    file: File,
    path: PathBuf,
}

impl Ledger {
    /// Opens or creates the file, and returns the games that it holds.
    pub fn open(path: &Path, plan: &Plan) -> anyhow::Result<(Self, Vec<Scoresheet>)> {
        ensure!(path != "-", "--pgn needs a file, since the result goes to stdout");
        let failure = || format!("cannot use {}", path.display());
        let mut options = File::options();
        let mut file =
            options.read(true).append(true).create(true).open(path).with_context(failure)?;
        let saved = resume(&mut file, plan).with_context(failure)?;
        if !saved.is_empty() {
            note(format_args!("resuming after the {} games in {}", saved.len(), path.display()));
        }
        Ok((Self { file, path: path.into() }, saved))
    }

    pub fn add(&mut self, game: &MatchGame) -> anyhow::Result<()> {
        // One write, so that a kill can hardly leave half a game.
        (self.file.write_all(game.record()?.to_string().as_bytes()))
            .with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

fn resume(file: &mut File, plan: &Plan) -> anyhow::Result<Vec<Scoresheet>> {
    if !file.metadata()?.is_file() {
        return Ok(Vec::new());
    }
    // Some network file systems have no locks, and a match should still run there.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another match is writing to it");
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let (whole, tail) = bytes.split_at(end_of_whole_games(&bytes));
    let saved = read_games(whole, plan)?;
    if !tail.trim_ascii().is_empty() {
        ensure!(is_torn_game(&String::from_utf8_lossy(tail.trim_ascii()), &plan.id()), FOREIGN);
        note("warning: the last game in the file was cut short, and will be played again");
        file.set_len(whole.len() as u64)?;
    }
    Ok(saved)
}

fn end_of_whole_games(bytes: &[u8]) -> usize {
    let ends_a_game = |text: &[u8]| {
        let movetext = text.strip_suffix(b"\n\n").or(text.strip_suffix(b"\r\n\r\n"));
        let results = ["1-0", "0-1", "1/2-1/2"];
        movetext.is_some_and(|text| results.iter().any(|end| text.ends_with(end.as_bytes())))
    };
    (0..=bytes.len()).rfind(|&end| ends_a_game(&bytes[..end])).unwrap_or(0)
}

/// Whether the text can only be the start of one game of this match.
fn is_torn_game(text: &str, id: &str) -> bool {
    let agree = |text: &str, start: &str| text.starts_with(start) || start.starts_with(text);
    let has_no_other = |tag: &str, value: &str| {
        let places: Vec<_> = text.match_indices(&format!("[{tag} ")).collect();
        let ours = format!("[{tag} \"{value}\"]");
        places.len() <= 1 && places.iter().all(|&(start, _)| agree(&text[start..], &ours))
    };
    let is_only_tags = text.lines().all(|line| line.starts_with('['));
    (agree(text, "[Event \"") || agree(text, "[Result \""))
        && has_no_other("Event", EVENT)
        && has_no_other(MATCH_ID, id)
        && (is_only_tags || text.contains(id))
}

fn read_games(bytes: &[u8], plan: &Plan) -> anyhow::Result<Vec<Scoresheet>> {
    let id = plan.id();
    let (mut saved, mut rounds) = (Vec::new(), HashSet::new());
    for entry in Reader::new(bytes) {
        let entry = entry?;
        ensure!(entry.record().tag(MATCH_ID) == Some(&id), FOREIGN);
        let sheet = game_record::scoresheet(entry.record())
            .with_context(|| format!("line {}", entry.line()))?;
        if rounds.insert(sheet.place.clone()) {
            saved.push(sheet);
        }
    }
    Ok(saved)
}
