//! All the games, by pairing and by engine.

use std::collections::BTreeMap;

use morris_core::Color;
use morris_engine::review::ValueLosses;

use super::game::GameSummary;
use super::pairing::{PairingResults, WinDrawLoss};

#[derive(Default)]
pub struct MatchResults {
    /// By the two names in alphabetical order.
    pub pairings: BTreeMap<[String; 2], PairingResults>,
    pub engines: BTreeMap<String, EngineResults>,
}

#[derive(Default)]
pub struct EngineResults {
    pub results: WinDrawLoss,
    /// The losses by a fault, such as a crash.
    pub forfeits: u64,
    /// Its moves after the openings.
    pub moves: u64,
    pub value_losses: Option<ValueLosses>,
}

impl MatchResults {
    /// Counts a game, and returns its pairing.
    pub fn add(&mut self, game: &GameSummary) -> &PairingResults {
        for side in [Color::White, Color::Black] {
            let engine = self.engines.entry(game.names[side as usize].clone()).or_default();
            engine.results.add(game.half_points(side));
            engine.forfeits += u64::from(game.is_forfeit() && game.winner == Some(!side));
            engine.moves += game.moves[side as usize];
            if let Some(losses) = game.value_losses {
                *engine.value_losses.get_or_insert_default() += losses[side as usize];
            }
        }
        let pairing = self.pairings.entry(sorted(game.names.clone())).or_insert_with(|| {
            let mut names = game.names.clone();
            // The engine that was named first has White in the odd rounds.
            if game.round.as_ref().is_some_and(|round| round.number % 2 == 0) {
                names.reverse();
            }
            PairingResults::new(names)
        });
        pairing.add(game);
        pairing
    }

    pub fn pairing(&self, names: [&str; 2]) -> Option<&PairingResults> {
        self.pairings.get(&sorted(names.map(String::from)))
    }
}

fn sorted(mut names: [String; 2]) -> [String; 2] {
    names.sort();
    names
}
