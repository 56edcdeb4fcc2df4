//! The games of two engines, and which of them are independent samples.
//!
//! Engines that search by depth or nodes play an opening the same way each time. A repeat tells
//! nothing new, so it counts in the totals and in no estimate, error bar or test.

use std::collections::{BTreeMap, HashMap, HashSet};

use morris_core::Color;
use serde::Serialize;

use super::game::GameSummary;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct WinDrawLoss {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl WinDrawLoss {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub fn share(self) -> f64 {
        self.points() / self.games() as f64
    }

    /// The opponent's view.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }

    pub fn add(&mut self, half_points: usize) {
        *self.count(half_points) += 1;
    }

    fn count(&mut self, half_points: usize) -> &mut u64 {
        [&mut self.losses, &mut self.draws, &mut self.wins][half_points]
    }
}

/// Seen from the first of the two.
#[derive(Default)]
pub struct PairingResults {
    pub names: [String; 2],
    pub results: WinDrawLoss,
    pub endings: BTreeMap<String, WinDrawLoss>,
    /// The distinct pairs of games by the half points that they brought, from 0 to 4.
    pub pentanomial: [u64; 5],
    pub repeated_pairs: u64,
    /// The repeated pairs since the last distinct one.
    pub repeats_in_a_row: u64,
    /// All games but those of repeated pairs.
    outside_repeated_pairs: WinDrawLoss,
    distinct_games: WinDrawLoss,
    seen_games: HashSet<PairedGame>,
    seen_pairs: HashSet<[PairedGame; 2]>,
    /// Each game whose twin is still to come, by its match and the number of the pair.
    unpaired: HashMap<(String, u64), PairedGame>,
    has_foreign_games: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct PairedGame {
    first_is_white: bool,
    half_points: usize,
    fingerprint: Option<u64>,
}

impl PairingResults {
    pub fn new(names: [String; 2]) -> Self {
        Self { names, ..Self::default() }
    }

    /// The games that are identical to an earlier one.
    pub fn repeated_games(&self) -> u64 {
        self.results.games() - self.distinct_games.games()
    }

    /// Whether the samples are pairs. They are single games where the pairs are not known.
    pub fn counts_pairs(&self) -> bool {
        !self.has_foreign_games
    }

    /// The distinct samples, by their score.
    pub fn samples(&self) -> Vec<u64> {
        let WinDrawLoss { wins, draws, losses } = self.distinct_games;
        if self.counts_pairs() { self.pentanomial.into() } else { vec![losses, draws, wins] }
    }

    /// The results without the repeated samples.
    pub fn without_repeats(&self) -> WinDrawLoss {
        if self.counts_pairs() { self.outside_repeated_pairs } else { self.distinct_games }
    }

    pub fn add(&mut self, summary: &GameSummary) {
        let first_is_white = summary.names[0] == self.names[0];
        let half_points =
            summary.half_points(if first_is_white { Color::White } else { Color::Black });
        let game = PairedGame { first_is_white, half_points, fingerprint: summary.fingerprint };
        self.results.add(half_points);
        self.outside_repeated_pairs.add(half_points);
        self.endings.entry(summary.ending.clone()).or_default().add(half_points);
        if game.fingerprint.is_none() || self.seen_games.insert(game) {
            self.distinct_games.add(half_points);
        }
        let Some(round) = &summary.round else {
            self.has_foreign_games = true;
            return;
        };
        let pair = (round.match_id.clone(), round.number.div_ceil(2));
        match self.unpaired.remove(&pair) {
            Some(twin) => self.add_pair([game.min(twin), game.max(twin)]),
            None => _ = self.unpaired.insert(pair, game),
        }
    }

    fn add_pair(&mut self, pair: [PairedGame; 2]) {
        if self.seen_pairs.insert(pair) {
            self.pentanomial[pair[0].half_points + pair[1].half_points] += 1;
            self.repeats_in_a_row = 0;
        } else {
            self.repeats_in_a_row += 1;
            self.repeated_pairs += 1;
            for game in pair {
                *self.outside_repeated_pairs.count(game.half_points) -= 1;
            }
        }
    }
}
