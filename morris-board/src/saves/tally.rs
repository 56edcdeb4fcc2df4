use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::documents::{Document, Shared};
use crate::opponent::Opponent;
use crate::session::{PlaySession, PlayerResult};

/// Wins, draws and losses against each opponent.
///
/// Results are kept by game, so that no undo, crash or copy of a game can count it twice.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    games: BTreeMap<String, CountedGame>,
}

/// Version 2 adds the steps of the ladder.
impl Document for Tally {
    const VERSION: u64 = 2;
}

impl Shared for Tally {
    const NAME: &str = "tally.json";
    const WHAT: &str = "the tally";
}

#[derive(Debug, Serialize, Deserialize)]
struct CountedGame {
    #[serde(rename = "level")]
    opponent: Opponent,
    result: PlayerResult,
}

/// The person's results against one opponent.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct TallyRow {
    pub opponent: Opponent,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Tally {
    /// The first result of a game stands.
    pub(super) fn enter(&mut self, game: &str, opponent: Opponent, result: PlayerResult) {
        self.games.entry(game.to_owned()).or_insert(CountedGame { opponent, result });
    }

    /// Whether no game has been counted.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// How the game was counted, if it has been.
    pub fn result_of(&self, session: &PlaySession) -> Option<PlayerResult> {
        self.games.get(session.id()).map(|counted| counted.result)
    }

    /// A row for each named level, and then for each step of the ladder that has been played.
    pub fn rows(&self) -> Vec<TallyRow> {
        let count = |opponent, result| {
            let games = self.games.values();
            games.filter(|game| game.opponent == opponent && game.result == result).count()
        };
        let rows = Opponent::all().map(|opponent| TallyRow {
            opponent,
            wins: count(opponent, PlayerResult::Win),
            draws: count(opponent, PlayerResult::Draw),
            losses: count(opponent, PlayerResult::Loss),
        });
        let is_shown = |row: &TallyRow| {
            matches!(row.opponent, Opponent::Level(_)) || row.wins + row.draws + row.losses > 0
        };
        rows.filter(is_shown).collect()
    }
}
