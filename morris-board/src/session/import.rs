//! A record or a position as a session.

use morris_core::record::{GameResult, Line, Reader, Record};
use morris_core::{Color, Move, Rules};

use super::PlaySession;
use super::export::{PERSON, computer_name};
use super::link;
use super::undoable::check_length;
use crate::error::{Error, Result};
use crate::opponent::Opponent;
use crate::settings::Settings;

/// The size of the largest text that can be loaded.
pub const MAX_IMPORT_BYTES: usize = 1 << 20;
/// A longer name is shown cut short, and stays whole in the record.
const NAME_CHARS: usize = 40;
const SIDES: [Color; 2] = [Color::White, Color::Black];

/// A game from outside.
#[derive(Clone, Debug)]
pub struct Import {
    record: Record,
    /// The computer, or none for two people, if the record settles that: a session wrote it, or
    /// it is a finished game between others.
    pub opponent: Option<Option<Opponent>>,
    /// The side that a person takes over: the one they had, or else the one to move.
    pub side: Color,
    /// What was repaired or looked odd.
    pub warnings: Vec<String>,
}

impl Import {
    /// Reads game `number`, from 1, or a link. Text that names no rules is read under `rules`.
    pub fn read(bytes: &[u8], rules: Rules, number: usize) -> Result<Self> {
        Self::read_with(bytes, |reader| reader.with_rules(rules), number)
    }

    /// As [`read`](Self::read), but `rules` hold even where the text names or implies others.
    pub fn read_forced(bytes: &[u8], rules: Rules, number: usize) -> Result<Self> {
        Self::read_with(bytes, |reader| reader.with_forced_rules(rules), number)
    }

    fn read_with(
        bytes: &[u8],
        configure: impl FnOnce(Reader<&[u8]>) -> Reader<&[u8]>,
        number: usize,
    ) -> Result<Self> {
        if bytes.len() > MAX_IMPORT_BYTES {
            return Err(Error::RecordTooLarge);
        }
        let linked = str::from_utf8(bytes).ok().and_then(link::read).transpose()?;
        let linked = linked.map(|game| game.to_string());
        let mut games = configure(Reader::new(linked.as_ref().map_or(bytes, String::as_bytes)));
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
        let computer = seats.find(|&(opponent, color)| {
            plays(color, &computer_name(opponent)) && plays(!color, PERSON)
        });
        let is_over = record.result() != GameResult::Unknown;
        let two_people = SIDES.iter().all(|&color| plays(color, PERSON));
        let mover = record.to_game().position().side_to_move();
        Ok(Self {
            opponent: (computer.is_some() || two_people || is_over)
                .then(|| computer.map(|seat| seat.0)),
            side: computer.map_or(mover, |(_, color)| !color),
            record,
            warnings,
        })
    }

    /// The game to play on, with `id` and `seed` as for [`PlaySession::new`]. It is not for the
    /// tally, since anyone can paste a win.
    pub fn into_session(self, choices: Settings, id: u64, seed: u64) -> PlaySession {
        let settings = Settings { opponent: self.opponent.unwrap_or(choices.opponent), ..choices };
        let session = PlaySession::from_game(self.record.to_game(), self.side, settings, id, seed);
        PlaySession { source: Some(self.record), choices, ..session }
    }
}

impl PlaySession {
    /// The name that the loaded record gives a side, unless a session wrote that name.
    pub fn player_name(&self, color: Color) -> Option<String> {
        let name = self.source.as_ref()?.tag(&color.to_string())?;
        let is_computer = self.settings.opponent.is_some_and(|it| computer_name(it) == name);
        // These set the direction of writing, and would turn round the words after the name.
        let is_shown = |c: &char| !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        (!is_computer && !["", "?", PERSON].contains(&name))
            .then(|| name.chars().filter(is_shown).take(NAME_CHARS).collect())
    }

    /// Whether the board shows a loaded game as others played it.
    pub fn is_played_by_others(&self) -> bool {
        self.source.as_ref().is_some_and(|source| {
            let is_own = |color: &Color| source.tag(&color.to_string()) == Some(PERSON);
            let moves = self.line().moves().iter().copied();
            let is_as_loaded = source.main_line().moves().eq(moves)
                && source.to_game().outcome() == self.line().outcome();
            is_as_loaded && !SIDES.iter().any(is_own)
        })
    }

    /// The loaded record's comment on the start, and on each of `moves` from there. Most are empty.
    pub fn comments(&self, moves: &[Move]) -> Vec<String> {
        let mut comments = vec![Vec::new(); moves.len() + 1];
        if let Some(source) = &self.source {
            collect_comments(source.main_line(), moves, &mut comments);
        }
        comments.iter().map(|comment| comment.join(" ")).collect()
    }
}

/// Follows `moves` through `line` and its variations. `comments` begins before the first move.
fn collect_comments(line: &Line, moves: &[Move], comments: &mut [Vec<String>]) {
    comments[0].extend_from_slice(line.introduction());
    for (index, (ply, &mv)) in line.plies().iter().zip(moves).enumerate() {
        for variation in ply.variations() {
            if variation.moves().next() == Some(mv) {
                collect_comments(variation, &moves[index..], &mut comments[index..]);
            }
        }
        if ply.played() != mv {
            return;
        }
        comments[index + 1].extend_from_slice(ply.comments());
    }
}
