//! Who plays whom from which opening.
//!
//! Each pairing is a match of its own, in which a game's round number says so. That is what lets a
//! tournament be resumed, made longer, split, or joined by another engine. Rounds 1 and 2 are a pair
//! with the same opening.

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

#[derive(Clone, Debug)]
pub struct Pairing {
    /// Indices of the engines. The first has White in the odd rounds.
    pub engines: [usize; 2],
    pub match_id: String,
    /// In a [legacy](super::legacy) file, all pairings take turns at one series of rounds. This is
    /// its place among them, and their number.
    pub turn: (u64, u64),
}

impl Pairing {
    pub fn new(engines: [usize; 2], match_id: String) -> Self {
        Self { engines, match_id, turn: (0, 1) }
    }
}

/// Everyone against everyone, or in a gauntlet the first engine against each of the others.
pub fn meetings(engines: usize, is_gauntlet: bool) -> impl Iterator<Item = [usize; 2]> {
    let firsts = 0..if is_gauntlet { 1 } else { engines };
    firsts.flat_map(move |first| (first + 1..engines).map(move |other| [first, other]))
}

#[derive(Default)]
pub struct Schedule {
    pub pairings: Vec<Pairing>,
}

impl Schedule {
    /// A shard's part of a match with `games` for each pairing. All pairings play an opening before
    /// any plays the next.
    pub fn games(&self, games: u32, shard: Shard) -> impl Iterator<Item = ScheduledGame> {
        let count = self.pairings.len() as u64;
        (shard.index - 1..u64::from(games.div_ceil(2)) * count)
            .step_by(shard.count as usize)
            .flat_map(move |pair| self.pair((pair % count) as usize, (pair / count) as usize))
            .filter(move |game| game.round % 2 == 1 || game.opening < games as usize / 2)
    }

    fn pair(&self, pairing: usize, opening: usize) -> [ScheduledGame; 2] {
        let Pairing { engines: [first, second], turn: (place, turns), .. } = self.pairings[pairing];
        let earlier_rounds = 2 * (opening as u64 * turns + place);
        [(1, [first, second]), (2, [second, first])].map(|(round, engines)| ScheduledGame {
            round: earlier_rounds + round,
            engines,
            pairing,
            opening,
        })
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
        let pairings = meetings(3, false).map(|engines| Pairing::new(engines, String::new()));
        let schedule = Schedule { pairings: pairings.collect() };
        let whole: Vec<_> = schedule.games(5, Shard::default()).collect();
        let shards = (1..=4).flat_map(|index| schedule.games(5, Shard { index, count: 4 }));
        let mut merged: Vec<_> = shards.collect();
        merged.sort_by_key(|game| (game.opening, game.pairing, game.round));
        assert_eq!(merged, whole);
        assert_eq!(whole.len(), 15);
        let count = |engines| whole.iter().filter(|game| game.engines == engines).count();
        assert_eq!([count([1, 2]), count([2, 1])], [3, 2]);
    }
}
