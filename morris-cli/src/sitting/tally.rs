//! Wins, draws and losses against each level.

use std::collections::BTreeMap;

use morris_engine::Level;
use serde::{Deserialize, Serialize};

use super::settings::text;

/// How a game ended for the person who played the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Win,
    Draw,
    Loss,
}

/// Results are kept by game, so that no undo, crash or copy of a game can count it twice.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    games: BTreeMap<String, Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    #[serde(with = "text")]
    level: Level,
    result: Ending,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct TallyRow {
    #[serde(with = "text")]
    pub level: Level,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Tally {
    /// The first result of a game stands.
    pub(super) fn enter(&mut self, game: &str, level: Level, result: Ending) {
        self.games.entry(game.to_owned()).or_insert(Entry { level, result });
    }

    /// How the sitting was counted, if it has been.
    pub fn result_of(&self, sitting: &super::Sitting) -> Option<Ending> {
        self.games.get(&sitting.id).map(|entry| entry.result)
    }

    /// One row for each level, weakest first.
    pub fn rows(&self) -> Vec<TallyRow> {
        let count = |level, result| {
            let entries = self.games.values();
            entries.filter(|entry| entry.level == level && entry.result == result).count()
        };
        let row = |level| TallyRow {
            level,
            wins: count(level, Ending::Win),
            draws: count(level, Ending::Draw),
            losses: count(level, Ending::Loss),
        };
        Level::all().map(row).collect()
    }
}
