use std::ops::AddAssign;

use morris_core::record::Record;
use morris_core::{Game, Phase};

use super::assessment::game_until;
use crate::tables::{TableError, Tables};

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
        let result = |game: &Game| -> Result<_, TableError> {
            let proven = tables.probe_game(game)?.filter(|verdict| verdict.is_proven());
            Ok(proven.map(|verdict| verdict.result()))
        };
        let mut counts = [Self::default(); 2];
        let mut game = game_until(game, game.moves().len());
        let mut after = result(&game)?;
        while game.moves().len() > opening_plies {
            game.undo();
            let before = result(&game)?;
            let mover = game.position().side_to_move();
            let phase = PHASES.iter().position(|&phase| phase == game.position().phase(mover));
            // After a draw that nobody claimed there was no value left to lose.
            if let (Some(before), Some(after), Some(phase), None) =
                (before, after, phase, game.outcome())
            {
                counts[mover as usize].judged[phase] += 1;
                counts[mover as usize].lost[phase] += u64::from(-after < before);
            }
            after = before;
        }
        Ok(counts)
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
