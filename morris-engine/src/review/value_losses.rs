use std::ops::AddAssign;

use morris_core::record::Record;
use morris_core::{Game, Phase};

use super::assessment::{Assessment, is_drawn};
use super::game_review::Review;
use super::replay::Replay;
use crate::tables::{TableError, Tables};
use crate::{Source, Verdict};

const PHASES: [Phase; 3] = [Phase::Placing, Phase::Moving, Phase::Flying];

/// The plies at the start of a record that its players did not choose, by its tag `OpeningPlies`.
pub fn opening_plies(record: &Record) -> usize {
    record.tag("OpeningPlies").and_then(|plies| plies.trim().parse().ok()).unwrap_or(0)
}

/// How many of a player's moves the tables judged, and how many of those worsened the result:
/// from a win to a draw or a loss, or from a draw to a loss. Counts of several games add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueLosses {
    judged: [u64; PHASES.len()],
    lost: [u64; PHASES.len()],
}

impl ValueLosses {
    /// White's and Black's counts, without the first `opening_plies` moves. It needs no search,
    /// and counts the draw limit and the game's repetitions.
    pub fn count(
        tables: &Tables,
        game: &Game,
        opening_plies: usize,
    ) -> Result<[Self; 2], TableError> {
        let mut replay = Replay::new(game);
        let plies = opening_plies..=game.moves().len();
        let verdicts = plies.map(|plies| tables.probe_game(replay.after(plies)));
        Ok(Self::from_verdicts(game, opening_plies, &verdicts.collect::<Result<Vec<_>, _>>()?))
    }

    /// As [`count`](Self::count), from the values that a review of `game` has found in the tables.
    /// Not public API.
    #[doc(hidden)]
    pub fn of_review(review: &Review, game: &Game) -> [Self; 2] {
        let positions = review.positions().iter().take(game.positions().len());
        let by_tables = |at: &Assessment| {
            let is_from_book = at.known().is_some_and(|known| known.source() == Source::Book);
            at.verdict().filter(|_| !is_from_book)
        };
        let verdicts = positions.skip(review.opening_plies).map(by_tables);
        Self::from_verdicts(game, review.opening_plies, &verdicts.collect::<Vec<_>>())
    }

    /// `verdicts` are those of the positions from `first_ply` on.
    fn from_verdicts(game: &Game, first_ply: usize, verdicts: &[Option<Verdict>]) -> [Self; 2] {
        let result = |verdict: Option<Verdict>| {
            verdict.filter(|verdict| verdict.is_proven()).map(Verdict::result)
        };
        let (mut counts, mut replay) = ([Self::default(); 2], Replay::new(game));
        for (ply, pair) in (first_ply..).zip(verdicts.windows(2)) {
            // After a draw that nobody claimed there was no value left to lose.
            if is_drawn(replay.after(ply)) {
                continue;
            }
            let after = if is_drawn(replay.after(ply + 1)) { Some(Verdict::DRAW) } else { pair[1] };
            let mover = game.positions()[ply].side_to_move();
            let phase =
                PHASES.iter().position(|&phase| phase == game.positions()[ply].phase(mover));
            if let (Some(before), Some(after), Some(phase)) =
                (result(pair[0]), result(after), phase)
            {
                counts[mover as usize].judged[phase] += 1;
                counts[mover as usize].lost[phase] += u64::from(-after < before);
            }
        }
        counts
    }

    /// The moves that the tables judged, in one of the player's phases or in all.
    pub fn judged(&self, phase: Option<Phase>) -> u64 {
        total(&self.judged, phase)
    }

    /// The moves that lost value, in one of the player's phases or in all.
    pub fn lost(&self, phase: Option<Phase>) -> u64 {
        total(&self.lost, phase)
    }
}

fn total(counts: &[u64], wanted: Option<Phase>) -> u64 {
    let is_wanted = |phase| wanted.is_none_or(|wanted| wanted == phase);
    PHASES.into_iter().zip(counts).filter(|&(phase, _)| is_wanted(phase)).map(|(_, n)| n).sum()
}

impl AddAssign for ValueLosses {
    fn add_assign(&mut self, other: Self) {
        for phase in 0..PHASES.len() {
            self.judged[phase] += other.judged[phase];
            self.lost[phase] += other.lost[phase];
        }
    }
}
