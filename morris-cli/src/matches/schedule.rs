//! Who plays whom from which opening.
//!
//! A game's round number alone says so, whatever the length of the match. That is what lets a
//! match be resumed, made longer or split. Rounds 1 and 2 are a pair with the same opening.

use std::str::FromStr;

use anyhow::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    pub round: u64,
    /// Indices of the engines: White, then Black.
    pub engines: [usize; 2],
    pub pairing: usize,
    pub opening: usize,
}

pub struct Schedule {
    pairings: Vec<[usize; 2]>,
}

impl Schedule {
    /// Everyone against everyone, or in a gauntlet the first engine against each of the others.
    pub fn new(engines: usize, is_gauntlet: bool) -> Self {
        let firsts = 0..if is_gauntlet { 1 } else { engines };
        let pairings =
            firsts.flat_map(|first| (first + 1..engines).map(move |other| [first, other]));
        Self { pairings: pairings.collect() }
    }

    /// The indices of each two engines that meet.
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    /// Rounds count from 1.
    pub fn game(&self, round: u64) -> ScheduledGame {
        let (pair, count) = ((round - 1) / 2, self.pairings.len() as u64);
        let pairing = (pair % count) as usize;
        let [first, second] = self.pairings[pairing];
        let engines = if round % 2 == 1 { [first, second] } else { [second, first] };
        ScheduledGame { round, engines, pairing, opening: (pair / count) as usize }
    }

    /// A shard's part of a match with `games` for each pairing.
    pub fn games(&self, games: u32, shard: Shard) -> impl Iterator<Item = ScheduledGame> {
        let pairs = u64::from(games.div_ceil(2)) * self.pairings.len() as u64;
        (shard.index - 1..pairs)
            .step_by(shard.count as usize)
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .map(|round| self.game(round))
            .filter(move |game| game.round % 2 == 1 || game.opening < games as usize / 2)
    }
}

/// One of `count` equal parts of a match, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u32,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        (text.split_once('/'))
            .and_then(|(i, n)| Some(Self { index: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|shard| (1..=shard.count.into()).contains(&shard.index))
            .context("a shard is I/N with I from 1 to N, as in 2/8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_each_game_once_and_an_odd_count_is_exact() {
        let schedule = Schedule::new(3, false);
        let whole: Vec<_> = schedule.games(5, Shard::default()).collect();
        let shards = (1..=4).flat_map(|index| schedule.games(5, Shard { index, count: 4 }));
        let mut merged: Vec<_> = shards.collect();
        merged.sort_by_key(|game| game.round);
        assert_eq!(merged, whole);
        assert_eq!(whole.len(), 15);
        let count = |engines| whole.iter().filter(|game| game.engines == engines).count();
        assert_eq!([count([1, 2]), count([2, 1])], [3, 2]);
    }
}
