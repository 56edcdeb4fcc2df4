//! Records, and reading them from files.

use std::io::Cursor;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use morris_core::record::{Entry, Reader, Record};

use crate::game::{MorrisGame, game_of};
use crate::status::{MorrisStatus, Result, call, give, given, lock, offer};
use crate::text::{MorrisBytes, MorrisString, MorrisText};

/// A game with its tags and notes. A ply is an index into its moves, from 0.
pub struct MorrisRecord(Mutex<Record>);

impl MorrisRecord {
    pub fn new(record: Record) -> Box<Self> {
        Box::new(Self(Mutex::new(record)))
    }
}

pub fn record_of(handle: Option<&MorrisRecord>) -> Result<MutexGuard<'_, Record>> {
    lock(&given(handle, "record")?.0)
}

/// Makes the record of a game, with no notes.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_new(
    game: Option<&MorrisGame>,
    record: Option<&mut MaybeUninit<Box<MorrisRecord>>>,
) -> MorrisStatus {
    give(record, || Ok(MorrisRecord::new(Record::from(&*game_of(game)?))))
}

/// Writes a record as PGN.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_to_pgn(
    record: Option<&MorrisRecord>,
    pgn: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(pgn, || Ok(MorrisString::new(&*record_of(record)?)))
}

/// Frees a record.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_free(record: Option<Box<MorrisRecord>>) {
    drop(record);
}

/// Makes a new game of the main line.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_to_game(
    record: Option<&MorrisRecord>,
    game: Option<&mut MaybeUninit<Box<MorrisGame>>>,
) -> MorrisStatus {
    give(game, || Ok(MorrisGame::new(record_of(record)?.to_game())))
}

/// Makes a game from the same start the main line, as after playing on. Tags and notes stay, and
/// moves that others replace become a variation.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_set_game(
    record: Option<&MorrisRecord>,
    game: Option<&MorrisGame>,
) -> MorrisStatus {
    call(|| Ok(record_of(record)?.set_game(&*game_of(game)?)?))
}

/// Gives the result that the record states: "1-0", "0-1", "1/2-1/2" or "*".
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_result(
    record: Option<&MorrisRecord>,
    result: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(result, || Ok(MorrisString::new(record_of(record)?.result())))
}

/// Gives the value of a tag, or NULL if the record lacks it.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_tag(
    record: Option<&MorrisRecord>,
    name: MorrisText,
    value: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(value, || Ok(MorrisString::or_null(record_of(record)?.tag(name.read("name")?))))
}

/// Adds or replaces a tag.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_set_tag(
    record: Option<&MorrisRecord>,
    name: MorrisText,
    value: MorrisText,
) -> MorrisStatus {
    call(|| Ok(record_of(record)?.set_tag(name.read("name")?, value.read("value")?)?))
}

/// Adds a comment after a move.
#[unsafe(no_mangle)]
pub extern "C" fn morris_record_add_comment(
    record: Option<&MorrisRecord>,
    ply: usize,
    comment: MorrisText,
) -> MorrisStatus {
    call(|| Ok(record_of(record)?.add_comment(ply, comment.read("comment")?)?))
}

/// Reads the games of a file one at a time, as PGN or as typed lists of moves.
pub struct MorrisReader(Mutex<Reader<Cursor<Vec<u8>>>>);

/// Starts to read the content of a file, which may be UTF-8, UTF-16 or Windows-1252. `rules` hold
/// for games that name none, and may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn morris_reader_new(
    bytes: MorrisBytes,
    length: usize,
    rules: MorrisText,
    reader: Option<&mut MaybeUninit<Box<MorrisReader>>>,
) -> MorrisStatus {
    give(reader, || {
        // SAFETY: C gave this length with these bytes.
        let mut reader = Reader::new(Cursor::new(unsafe { bytes.read(length) }?.to_vec()));
        if let Some(rules) = rules.parse_optional("rules")? {
            reader = reader.with_rules(rules);
        }
        Ok(Box::new(MorrisReader(Mutex::new(reader))))
    })
}

/// Gives the next game, or NULL after the last. A game that cannot be read is MORRIS_BAD_RECORD,
/// and the next call goes on with the game after it. `warnings` may be NULL. It gets a line for
/// each thing that was repaired.
#[unsafe(no_mangle)]
pub extern "C" fn morris_reader_next(
    reader: Option<&MorrisReader>,
    record: Option<&mut MaybeUninit<Option<Box<MorrisRecord>>>>,
    warnings: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(record, || {
        let entry = lock(&given(reader, "reader")?.0)?.next().transpose()?;
        let lines = entry.iter().flat_map(Entry::warnings).map(|warning| format!("{warning}\n"));
        offer(warnings, || MorrisString::new(String::from_iter(lines)));
        Ok(entry.map(|entry| MorrisRecord::new(entry.into_record())))
    })
}

/// Frees a reader.
#[unsafe(no_mangle)]
pub extern "C" fn morris_reader_free(reader: Option<Box<MorrisReader>>) {
    drop(reader);
}
