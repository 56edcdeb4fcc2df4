//! The games that each pairing has yet to play, shared with the threads that pick the next one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::schedule::{Schedule, ScheduledGame};

pub struct GamesToGo<'a> {
    schedule: &'a Schedule,
    by_pairing: Vec<AtomicU64>,
}

impl<'a> GamesToGo<'a> {
    pub fn new(schedule: &'a Schedule, missing: impl Iterator<Item = ScheduledGame>) -> Self {
        let mut counts = vec![0; schedule.pairings.len()];
        missing.for_each(|game| counts[game.pairing] += 1);
        Self { schedule, by_pairing: counts.into_iter().map(AtomicU64::new).collect() }
    }

    pub fn total(&self) -> u64 {
        self.by_pairing.iter().map(|games| games.load(Relaxed)).sum()
    }

    pub fn wants(&self, game: ScheduledGame) -> bool {
        self.by_pairing[game.pairing].load(Relaxed) > 0
    }

    /// Counts off a game that was wanted.
    pub fn count_off(&self, game: ScheduledGame) {
        self.by_pairing[game.pairing].fetch_sub(1, Relaxed);
    }

    pub fn end_pairing(&self, pairing: usize) {
        self.by_pairing[pairing].store(0, Relaxed);
    }

    /// Ends an engine's pairings, and returns the number of games that they had left.
    pub fn withdraw(&self, engine: usize) -> u64 {
        let all = self.schedule.pairings.iter().zip(&self.by_pairing);
        let own = all.filter(|(pairing, _)| pairing.engines.contains(&engine));
        own.map(|(_, games)| games.swap(0, Relaxed)).sum()
    }
}
