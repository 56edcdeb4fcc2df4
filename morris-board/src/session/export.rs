//! A session as a game record.

use morris_core::record::Record;
use morris_core::{Color, Game};
use morris_engine::review::opening_plies;

use super::PlaySession;
use super::undoable::{shared_plies, spaced};
use crate::opponent::Opponent;

pub const PERSON: &str = "Player";

impl PlaySession {
    /// The game with its variations, and with the names, notes and result of a loaded record.
    pub fn record(&self) -> Record {
        let mut record = self.source.clone().unwrap_or_else(|| self.fresh_record());
        record.set_game(self.game()).expect("a session has the start of its record");
        // A move that was taken back has left the record together with its variations.
        let loaded = self.source_variations();
        for moves in loaded.iter().chain(self.variations.iter().map(|own| &own.moves)) {
            // PGN has no place for a variation in a game with no move, or nested too deep.
            if record.add_line(moves).is_err() {
                record.add_introduction(&format!("Variation: {}", spaced(moves)));
            }
        }
        record
    }

    /// `game`, which is the session's or a variation of it, as a record to review. Its moves count
    /// as an imposed opening as far as they follow that of a loaded record.
    pub fn record_to_review(&self, game: &Game) -> Record {
        let mut record = Record::from(game);
        if let Some(source) = &self.source {
            let shared = shared_plies(source.to_game().moves(), game.moves());
            let imposed = opening_plies(source).min(shared).to_string();
            record.set_tag("OpeningPlies", &imposed).expect("that is a free tag");
        }
        record
    }

    fn fresh_record(&self) -> Record {
        let mut record = Record::from(self.game());
        for color in [Color::White, Color::Black] {
            let opponent = self.settings.opponent.filter(|_| color != self.settings.side);
            let player = opponent.map_or(PERSON.into(), computer_name);
            record.set_tag(&color.to_string(), &player).expect("White and Black are free tags");
        }
        record
    }
}

pub fn computer_name(opponent: Opponent) -> String {
    format!("Morris ({opponent})")
}
