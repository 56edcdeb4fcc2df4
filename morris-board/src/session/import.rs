//! A record or a position as a session.

use morris_core::record::{Reader, Record};
use morris_core::{Color, Rules};

use super::PlaySession;
use super::export::{PERSON, computer_name};
use super::undoable::check_length;
use crate::error::{Error, Result};
use crate::opponent::Opponent;
use crate::settings::Settings;

/// The size of the largest text that can be loaded.
pub const MAX_IMPORT_BYTES: usize = 1 << 20;
const SIDES: [Color; 2] = [Color::White, Color::Black];

/// A game from outside.
#[derive(Clone, Debug)]
pub struct Import {
    record: Record,
    /// Who played, if a session wrote the record: the computer, or none for two people.
    pub opponent: Option<Option<Opponent>>,
    /// The side that a person takes over: the one they had, or else the one to move.
    pub side: Color,
    /// What was repaired or looked odd.
    pub warnings: Vec<String>,
}

impl Import {
    /// Reads game `number`, from 1. Text that names no rules is read under `rules`.
    pub fn read(bytes: &[u8], rules: Rules, number: usize) -> Result<Self> {
        Self::read_with(bytes, |reader| reader.with_rules(rules), number)
    }

    /// As [`read`](Self::read), but `rules` hold even where the text names or implies others.
    pub fn read_forced(bytes: &[u8], rules: Rules, number: usize) -> Result<Self> {
        Self::read_with(bytes, |reader| reader.with_forced_rules(rules), number)
    }

    fn read_with<'a>(
        bytes: &'a [u8],
        configure: impl FnOnce(Reader<&'a [u8]>) -> Reader<&'a [u8]>,
        number: usize,
    ) -> Result<Self> {
        if bytes.len() > MAX_IMPORT_BYTES {
            return Err(Error::RecordTooLarge);
        }
        let mut games = configure(Reader::new(bytes));
        let missing = if number == 1 { Error::NoGame } else { Error::NoSuchGame(number) };
        let entry = number.checked_sub(1).and_then(|index| games.nth(index)).ok_or(missing)??;
        if entry.is_empty() && entry.is_cut_off() {
            return Err(Error::CutOff);
        }
        let mut warnings: Vec<_> = entry.warnings().iter().map(ToString::to_string).collect();
        if number == 1 && games.next().is_some() {
            warnings.push("there are several games, and this is the first".into());
        }
        let record = entry.into_record();
        check_length(record.main_line().plies().len())?;

        let plays = |color: Color, name: &str| record.tag(&color.to_string()) == Some(name);
        let mut seats = Opponent::all().flat_map(|opponent| SIDES.map(|color| (opponent, color)));
        let computer = seats.find(|&(opponent, color)| plays(color, &computer_name(opponent)));
        let two_people = SIDES.iter().all(|&color| plays(color, PERSON));
        let mover = record.to_game().position().side_to_move();
        Ok(Self {
            opponent: (computer.is_some() || two_people).then(|| computer.map(|seat| seat.0)),
            side: computer.map_or(mover, |(_, color)| !color),
            record,
            warnings,
        })
    }

    /// The game to play on, with `id` and `seed` as for [`PlaySession::new`]. It is not for the
    /// tally, since anyone can paste a win.
    pub fn into_session(self, settings: Settings, id: u64, seed: u64) -> PlaySession {
        let session = PlaySession::from_game(self.record.to_game(), self.side, settings, id, seed);
        PlaySession { source: Some(self.record), ..session }
    }
}
