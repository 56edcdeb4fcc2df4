//! The PGN file of a match, which is also all that a resumed match needs.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use morris_core::record::{Reader, Record};

use super::plan::MatchPlan;
use super::results::game::{EVENT, FORFEIT, GameReader, GameSummary, MATCH_ID};
use super::resume::{self, SavedPairing};
use crate::output::note;

const FOREIGN: &str = "it holds something other than the games of this match";
const IN_USE: &str = "another match is writing to it";
/// The most that a record may have. No more than this is read of a foreign file.
const MAX_GAME_BYTES: usize = 4 << 20;
const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
/// The tags that a match writes after the names.
const LATER_TAGS: [&str; 20] = [
    "Result",
    "MorrisFormat",
    "Variant",
    "HouseRules",
    "SetUp",
    "FEN",
    "Termination",
    "MatchFormat",
    MATCH_ID,
    "Openings",
    "Adjudication",
    "WhiteCommand",
    "WhiteOptions",
    "WhiteLimits",
    "BlackCommand",
    "BlackOptions",
    "BlackLimits",
    "OpeningPlies",
    "PlyCount",
    FORFEIT,
];

pub struct MatchPgn {
    file: File,
    path: PathBuf,
}

impl MatchPgn {
    /// Opens or creates the file, and returns the games that it holds. The plan is fitted to them.
    pub fn open(
        path: &Path,
        plan: &mut MatchPlan,
        reader: &GameReader,
    ) -> anyhow::Result<(Self, Vec<GameSummary>)> {
        ensure!(path != "-", "--pgn needs a file, since the result goes to stdout");
        let failure = || format!("cannot use {}, which was left as it is", path.display());
        let mut file = open_as_only_writer(path).with_context(failure)?;
        let saved = match file.metadata()?.is_file() {
            true => resume(&mut file, plan, reader).with_context(failure)?,
            false => Vec::new(),
        };
        if !saved.is_empty() {
            note(format_args!("resuming after the {} games in {}", saved.len(), path.display()));
        }
        Ok((Self { file, path: path.into() }, saved))
    }

    pub fn add(&mut self, game: &Record) -> anyhow::Result<()> {
        // One write, so that a kill can hardly leave half a game.
        (self.file.write_all(game.to_string().as_bytes()))
            .with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path) -> anyhow::Result<File> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some network file systems have no locks, and a match should still run there.
    if file.metadata()?.is_file()
        && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
    {
        bail!(IN_USE);
    }
    Ok(file)
}

/// On Windows a lock would keep `morris report` out too, and a handle that appends cannot truncate.
#[cfg(windows)]
fn open_as_only_writer(path: &Path) -> anyhow::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => bail!(IN_USE),
        file => Ok(file?),
    }
}

/// Reads the file game by game, and leaves it ready for the next. It is changed only once it has
/// been accepted.
fn resume(
    file: &mut File,
    plan: &mut MatchPlan,
    reader: &GameReader,
) -> anyhow::Result<Vec<GameSummary>> {
    let mut input = BufReader::new(&*file);
    let (mut games, mut rounds) = (Vec::new(), HashSet::new());
    let (mut pairings, mut known_pairings) = (Vec::new(), HashSet::new());
    let (mut length, mut line, mut missing_end) = (0, 1, "");
    let rest = loop {
        let text = next_game_text(&mut input)?;
        let record = only_record(&text).filter(|record| record.tag(MATCH_ID).is_some());
        let Some(record) = record.filter(|_| ends_with_result(&text)) else { break text };
        let game = reader.summarise(&record).with_context(|| format!("line {line}"))?;
        let round = game.round.clone().with_context(|| format!("line {line}: {FOREIGN}"))?;
        let pairing = SavedPairing::of(&record, &game, &round);
        if known_pairings.insert(pairing.clone()) {
            pairings.push(pairing);
        }
        if rounds.insert(round) {
            games.push(game);
        }
        length += text.len() as u64;
        line += text.iter().filter(|&&byte| byte == b'\n').count();
        if !is_whole_game(&text) {
            // The file ends without its blank line, as an editor may leave it.
            missing_end = if text.ends_with(b"\n") { "\n" } else { "\n\n" };
        }
    };
    resume::adopt(plan, &pairings)?;
    if !rest.trim_ascii().is_empty() {
        ensure!(is_torn_game(&rest, plan, &pairings), "line {line}: {FOREIGN}");
        note("warning: the last game in the file was cut short, and will be played again");
        file.set_len(length)?;
    }
    file.seek(SeekFrom::End(0))?;
    file.write_all(missing_end.as_bytes())?;
    Ok(games)
}

/// The text up to the blank line after a result, or up to the end of the input.
fn next_game_text(input: &mut impl BufRead) -> anyhow::Result<Vec<u8>> {
    let (mut input, mut text) = (input.take(MAX_GAME_BYTES as u64), Vec::new());
    while input.read_until(b'\n', &mut text)? > 0 && !is_whole_game(&text) {}
    ensure!(text.len() < MAX_GAME_BYTES, FOREIGN);
    Ok(text)
}

fn is_whole_game(text: &[u8]) -> bool {
    let movetext = text.strip_suffix(b"\n\n").or(text.strip_suffix(b"\r\n\r\n"));
    movetext.is_some_and(|text| RESULTS.iter().any(|end| text.ends_with(end.as_bytes())))
}

fn ends_with_result(text: &[u8]) -> bool {
    let last_word = text.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next();
    RESULTS.iter().any(|result| last_word == Some(result.as_bytes()))
}

fn only_record(text: &[u8]) -> Option<Record> {
    let mut entries = Reader::new(text);
    let first = entries.next()?.ok()?;
    entries.next().is_none().then(|| first.into_record())
}

/// Whether the text can only be the start of a game as this match writes it, and nothing more.
fn is_torn_game(text: &[u8], plan: &MatchPlan, saved: &[SavedPairing]) -> bool {
    let text = String::from_utf8_lossy(text);
    // The cut may have fallen inside a character.
    let text = text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&text).trim();
    let lines: Vec<&str> = text.lines().collect();
    let (tags, movetext) = lines.split_at(lines.iter().take_while(|line| !line.is_empty()).count());
    let begins = |line: &str, start: &str| line.starts_with(start) || start.starts_with(line);
    let tag = |name, value: &str| {
        format!("[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
    };
    let saved_names = saved.iter().flat_map(|pairing| &pairing.engines).map(|(name, _)| name);
    let names = plan.engines.iter().map(|engine| &engine.name).chain(saved_names);
    let is_engine = |side, line| names.clone().any(|name| tag(side, name).starts_with(line));
    let saved_ids = saved.iter().map(|pairing| &pairing.match_id);
    let ids = plan.schedule.pairings.iter().map(|pairing| &pairing.match_id).chain(saved_ids);
    let ids: Vec<_> = ids.map(|id| tag(MATCH_ID, id)).collect();
    let is_ours = |(index, line): (usize, _)| match index {
        0 => tag("Event", EVENT).starts_with(line),
        1 => tag("Site", "?").starts_with(line),
        2 => begins(line, "[Date \""),
        3 => begins(line, "[Round \""),
        4 => is_engine("White", line),
        5 => is_engine("Black", line),
        _ if line.starts_with(&format!("[{MATCH_ID} ")) => {
            ids.iter().any(|id| id.starts_with(line))
        }
        _ => LATER_TAGS.iter().any(|name| begins(line, &format!("[{name} \""))),
    };
    let mut words = movetext.iter().flat_map(|line| line.split(' '));
    !tags.is_empty()
        && tags.iter().copied().enumerate().all(is_ours)
        && (movetext.is_empty() || ids.iter().any(|id| tags.contains(&id.as_str())))
        && !movetext.iter().skip(1).any(|line| line.is_empty())
        && !words.any(|word| RESULTS.contains(&word))
}
