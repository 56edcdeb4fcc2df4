//! Counts results as they come, for a running match and for `morris report` alike.

use std::collections::{BTreeMap, HashMap};

use morris_core::Color;
use morris_core::record::GameResult;
use serde::Serialize;

/// What the statistics need to know of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoresheet {
    /// White, then Black.
    pub names: [String; 2],
    pub winner: Option<Color>,
    pub ending: String,
    /// The match's identifier and the round, for a game that `morris match` played.
    pub place: Option<(String, u64)>,
}

impl Scoresheet {
    pub fn result(&self) -> GameResult {
        self.winner.map_or(GameResult::Draw, GameResult::Win)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Score {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1.
    pub fn share(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
    }

    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

/// The games of two engines, seen from the first.
#[derive(Default)]
pub struct Pairing {
    pub names: [String; 2],
    pub score: Score,
    /// Pairs of games by the half points that they brought, from 0 to 4.
    pub pentanomial: [u64; 5],
    pub endings: BTreeMap<String, Score>,
    /// The half points of each game whose twin is still to come.
    unpaired: HashMap<(String, u64), usize>,
    has_foreign_games: bool,
}

impl Pairing {
    /// The independent samples: pairs, or single games where the pairs are not known.
    pub fn samples(&self) -> Vec<u64> {
        match self.has_foreign_games {
            true => vec![self.score.losses, self.score.draws, self.score.wins],
            false => self.pentanomial.into(),
        }
    }

    fn add(&mut self, game: &Scoresheet) {
        let side = if game.names[0] == self.names[0] { Color::White } else { Color::Black };
        let half_points = half_points(game, side);
        self.score.add(half_points);
        self.endings.entry(game.ending.clone()).or_default().add(half_points);
        let Some((id, round)) = game.place.clone() else {
            self.has_foreign_games = true;
            return;
        };
        let pair = (id, round.div_ceil(2));
        match self.unpaired.remove(&pair) {
            Some(twin) => self.pentanomial[twin + half_points] += 1,
            None => _ = self.unpaired.insert(pair, half_points),
        }
    }
}

#[derive(Default)]
pub struct Tally {
    /// By the two names in alphabetical order.
    pub pairings: BTreeMap<[String; 2], Pairing>,
    pub totals: BTreeMap<String, Score>,
}

impl Tally {
    /// Counts a game, and returns its pairing.
    pub fn add(&mut self, game: &Scoresheet) -> &Pairing {
        for (name, side) in game.names.iter().zip([Color::White, Color::Black]) {
            self.totals.entry(name.clone()).or_default().add(half_points(game, side));
        }
        let (mut key, mut names) = (game.names.clone(), game.names.clone());
        key.sort();
        // The engine that was named first has White in the odd rounds.
        if game.place.as_ref().is_some_and(|(_, round)| round % 2 == 0) {
            names.reverse();
        }
        let pairing = self.pairings.entry(key).or_insert(Pairing { names, ..Pairing::default() });
        pairing.add(game);
        pairing
    }
}

fn half_points(game: &Scoresheet, side: Color) -> usize {
    game.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
}
