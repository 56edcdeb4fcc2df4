//! Who plays whom from which opening.
//!
//! A game's round number alone says so, whatever the length of the match. That is what lets a
//! match be resumed, made longer or split. Rounds 1 and 2 are a pair with the same opening.

use std::str::FromStr;

use anyhow::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub round: u64,
    /// Indices of the engines: White, then Black.
    pub seats: [usize; 2],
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

    pub fn pairings(&self) -> usize {
        self.pairings.len()
    }

    /// Rounds count from 1.
    pub fn fixture(&self, round: u64) -> Fixture {
        let (pair, count) = ((round - 1) / 2, self.pairings.len() as u64);
        let [first, second] = self.pairings[(pair % count) as usize];
        let seats = if round % 2 == 1 { [first, second] } else { [second, first] };
        Fixture { round, seats, opening: (pair / count) as usize }
    }

    /// A shard's part of a match with `games` for each pairing.
    pub fn fixtures(&self, games: u32, shard: Shard) -> impl Iterator<Item = Fixture> {
        let pairs = u64::from(games.div_ceil(2)) * self.pairings.len() as u64;
        (shard.index - 1..pairs)
            .step_by(shard.count as usize)
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .map(|round| self.fixture(round))
            .filter(move |fixture| fixture.round % 2 == 1 || fixture.opening < games as usize / 2)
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
        let whole: Vec<_> = schedule.fixtures(5, Shard::default()).collect();
        let shards = (1..=4).flat_map(|index| schedule.fixtures(5, Shard { index, count: 4 }));
        let mut merged: Vec<_> = shards.collect();
        merged.sort_by_key(|fixture| fixture.round);
        assert_eq!(merged, whole);
        assert_eq!(whole.len(), 15);
        let count = |seats| whole.iter().filter(|fixture| fixture.seats == seats).count();
        assert_eq!([count([1, 2]), count([2, 1])], [3, 2]);
    }
}
