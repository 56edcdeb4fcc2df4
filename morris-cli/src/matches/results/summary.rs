//! The figures of a match, in the shape of its JSON.

use std::collections::BTreeMap;

use morris_core::Phase;
use morris_engine::review::ValueLosses;
use serde::Serialize;

use super::pairing::{PairingResults, WinDrawLoss};
use super::ratings::{self, Meeting, Rating};
use super::sprt::{Sprt, SprtState};
use super::statistics;
use super::totals::{EngineResults, MatchResults};

const JSON_VERSION: u32 = 1;
/// An archive of people's games has too many names for a cross table.
const RATED_ENGINES: std::ops::RangeInclusive<usize> = 3..=64;

#[derive(Serialize)]
pub struct MatchSummary<'a> {
    version: u32,
    pub games: u64,
    pub repeated_games: u64,
    repeated_pairs: u64,
    pub pairings: Vec<PairingSummary<'a>>,
    pub standings: Vec<Standing<'a>>,
}

#[derive(Serialize)]
pub struct NamedResults<'a> {
    pub name: &'a str,
    games: u64,
    #[serde(flatten)]
    pub results: WinDrawLoss,
    score: f64,
}

#[derive(Serialize)]
pub struct Standing<'a> {
    #[serde(flatten)]
    pub engine: NamedResults<'a>,
    pub forfeits: u64,
    pub rating: Option<f64>,
    pub rating_error: Option<f64>,
    pub value_losses: Option<ValueLossRates>,
}

#[derive(Serialize)]
pub struct ValueLossRates {
    pub placing: ValueLossRate,
    pub moving: ValueLossRate,
    pub flying: ValueLossRate,
    pub total: ValueLossRate,
    /// The moves that the tables do not reach.
    pub unjudged: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct ValueLossRate {
    pub moves: u64,
    pub losing: u64,
    pub per_1000: Option<f64>,
}

#[derive(Serialize)]
pub struct PairingSummary<'a> {
    #[serde(flatten)]
    pub first: NamedResults<'a>,
    pub opponent: &'a str,
    pub pentanomial: [u64; 5],
    pub repeated_pairs: u64,
    pub repeated_games: u64,
    #[serde(skip)]
    pub counts_pairs: bool,
    pub elo: Option<f64>,
    pub elo_error: Option<f64>,
    pub normalized_elo: Option<f64>,
    pub normalized_elo_error: Option<f64>,
    pub endings: &'a BTreeMap<String, WinDrawLoss>,
    pub sprt: Option<SprtState>,
}

impl<'a> MatchSummary<'a> {
    pub fn new(results: &'a MatchResults, sprt: Option<Sprt>) -> Self {
        let ratings = rate(results);
        let standings = results.engines.iter().enumerate().map(|(index, (name, engine))| {
            Standing::new(name, engine, ratings.as_ref().map(|ratings| ratings[index]))
        });
        let mut standings: Vec<_> = standings.collect();
        standings.sort_by(|a, b| b.engine.score.total_cmp(&a.engine.score));
        let sum = |of: fn(&PairingResults) -> u64| results.pairings.values().map(of).sum();
        Self {
            version: JSON_VERSION,
            games: sum(|pairing| pairing.results.games()),
            repeated_games: sum(PairingResults::repeated_games),
            repeated_pairs: sum(|pairing| pairing.repeated_pairs),
            pairings: results.pairings.values().map(|p| PairingSummary::new(p, sprt)).collect(),
            standings,
        }
    }

    pub fn has_cross_table(&self) -> bool {
        RATED_ENGINES.contains(&self.standings.len())
    }
}

/// In the order of the engines' names.
fn rate(results: &MatchResults) -> Option<Vec<Rating>> {
    let names: Vec<&String> = results.engines.keys().collect();
    if !RATED_ENGINES.contains(&names.len()) {
        return None;
    }
    let index = |name: &String| names.partition_point(|&other| other < name);
    let meetings =
        results.pairings.values().map(|p| Meeting::new(p.names.each_ref().map(index), p));
    ratings::fit(names.len(), &meetings.collect::<Vec<_>>())
}

impl<'a> NamedResults<'a> {
    fn new(name: &'a str, results: WinDrawLoss) -> Self {
        Self { name, games: results.games(), results, score: results.share() }
    }
}

impl<'a> Standing<'a> {
    fn new(name: &'a str, engine: &EngineResults, rating: Option<Rating>) -> Self {
        Self {
            engine: NamedResults::new(name, engine.results),
            forfeits: engine.forfeits,
            rating: rating.map(|rating| rating.elo),
            rating_error: rating.map(|rating| rating.error),
            value_losses: engine
                .value_losses
                .map(|losses| ValueLossRates::new(losses, engine.moves)),
        }
    }
}

impl ValueLossRates {
    fn new(losses: ValueLosses, all_moves: u64) -> Self {
        let rate = |phase| {
            let (moves, losing) = (losses.judged(phase), losses.lost(phase));
            let per_1000 = (moves > 0).then(|| 1000.0 * losing as f64 / moves as f64);
            ValueLossRate { moves, losing, per_1000 }
        };
        Self {
            placing: rate(Some(Phase::Placing)),
            moving: rate(Some(Phase::Moving)),
            flying: rate(Some(Phase::Flying)),
            total: rate(None),
            unjudged: all_moves - losses.judged(None),
        }
    }
}

impl<'a> PairingSummary<'a> {
    fn new(pairing: &'a PairingResults, sprt: Option<Sprt>) -> Self {
        let (normalized_elo, normalized_elo_error) =
            statistics::normalized_elo(&pairing.samples()).unzip();
        Self {
            first: NamedResults::new(&pairing.names[0], pairing.results),
            opponent: &pairing.names[1],
            pentanomial: pairing.pentanomial,
            repeated_pairs: pairing.repeated_pairs,
            repeated_games: pairing.repeated_games(),
            counts_pairs: pairing.counts_pairs(),
            elo: statistics::elo(pairing.without_repeats().share()),
            elo_error: statistics::elo_error(&pairing.samples()),
            normalized_elo,
            normalized_elo_error,
            endings: &pairing.endings,
            sprt: sprt.map(|test| test.judge(&pairing.samples())),
        }
    }
}
