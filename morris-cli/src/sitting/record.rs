//! A sitting as a game record, and a record or a position as a sitting.

use anyhow::{Context, ensure};
use morris_core::record::{Reader, Record};
use morris_core::{Color, Game, Rules};
use morris_engine::Level;

use super::{MAX_PLIES, Settings, Sitting};

pub const MAX_IMPORT_BYTES: usize = 1 << 20;
const PERSON: &str = "Player";
const SIDES: [Color; 2] = [Color::White, Color::Black];

impl Sitting {
    /// The game as PGN.
    pub fn record(&self) -> String {
        let mut record = Record::from(&self.game);
        for color in SIDES {
            let level = self.settings.level.filter(|_| self.is_computer(color));
            let player = level.map_or(PERSON.into(), computer_name);
            record.set_tag(&color.to_string(), &player).expect("White and Black are free tags");
        }
        record.to_string()
    }
}

fn computer_name(level: Level) -> String {
    format!("Morris ({level})")
}

/// A game from outside.
pub struct Import {
    game: Game,
    /// Who played, if a sitting wrote the record: a level, or none for two people.
    pub opponent: Option<Option<Level>>,
    /// The side that a person takes over: the one they had, or else the one to move.
    pub side: Color,
    pub warnings: Vec<String>,
}

impl Import {
    /// Reads game `number`, from 1. Text that names no rules is read under `rules`.
    pub fn read(bytes: &[u8], rules: Rules, number: usize) -> anyhow::Result<Self> {
        ensure!(bytes.len() <= MAX_IMPORT_BYTES, "a record can be at most 1 MiB");
        ensure!(number > 0, "games are numbered from 1");
        let mut games = Reader::new(bytes).with_rules(rules);
        let entry = games.nth(number - 1).with_context(|| match number {
            1 => "the text holds no game and no position".into(),
            _ => format!("there is no game {number}"),
        })??;
        let mut warnings: Vec<_> = entry.warnings().iter().map(ToString::to_string).collect();
        if number == 1 && games.next().is_some() {
            warnings.push("there are several games, and this is the first".into());
        }
        let (record, game) = (entry.record(), entry.record().to_game());
        ensure!(game.moves().len() <= MAX_PLIES, "the game is longer than {MAX_PLIES} plies");

        let plays = |color: Color, name: &str| record.tag(&color.to_string()) == Some(name);
        let mut seats = Level::all().flat_map(|level| SIDES.map(|color| (level, color)));
        let computer = seats.find(|&(level, color)| plays(color, &computer_name(level)));
        let two_people = SIDES.iter().all(|&color| plays(color, PERSON));
        Ok(Self {
            opponent: (computer.is_some() || two_people).then(|| computer.map(|(level, _)| level)),
            side: computer.map_or(game.position().side_to_move(), |(_, color)| !color),
            game,
            warnings,
        })
    }

    /// The game to play on. It is not for the tally, since anyone can paste a win.
    pub fn into_sitting(self, settings: Settings) -> Sitting {
        let side = if settings.level.is_some() { self.side } else { settings.side };
        let fresh = Sitting::new(Settings { rules: self.game.rules(), side, ..settings }, None);
        Sitting { game: self.game, dice: None, at_stake: false, ..fresh }
    }
}
