//! What a set of tables holds, from the counts that the solver left in the headers.

use morris_core::Rules;
use morris_core::internal::bits::POINTS;

use super::error::TableError;
use super::format::index::Slice;
use super::format::layout::{FileKind, Subspace};
use super::handle::Tables;

/// The moving-phase positions with given numbers of men, by their value for the mover.
///
/// Symmetric positions count once. Wins and losses include the cursed and the blessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The mover's men.
    pub mover: u32,
    /// The opponent's men.
    pub opponent: u32,
    /// Won, if there is no draw limit.
    pub wins: u64,
    /// Lost, if there is no draw limit.
    pub losses: u64,
    /// The rest.
    pub draws: u64,
    /// The wins that the draw limit spoils, unless the tables hold values only.
    pub cursed_wins: Option<u64>,
}

impl Tables {
    /// As [`counts_for`](Self::counts_for) the standard game.
    pub fn counts(&self) -> Result<Vec<Counts>, TableError> {
        self.counts_for(Rules::default())
    }

    /// The counts for each pair of sizes that is solved under these rules.
    pub fn counts_for(&self, rules: Rules) -> Result<Vec<Counts>, TableError> {
        let Some(set) = self.0.set(rules) else { return Ok(Vec::new()) };
        let counts = |mover, opponent, kind| {
            let file = set.file(Subspace::Moving(Slice { mover, opponent }), kind)?;
            Ok::<_, TableError>(file.map(|file| file.header.counts))
        };
        let mut rows = Vec::new();
        for subspace in set.layout.subspaces() {
            let Subspace::Moving(Slice { mover, opponent }) = subspace else { break };
            let (ours, theirs) = (
                counts(mover, opponent, FileKind::Wins)?,
                counts(opponent, mover, FileKind::Wins)?,
            );
            let Some((ours, theirs)) = ours.zip(theirs) else { continue };
            // The file is shared with the rules under which a full board loses.
            let is_drawn = rules.full_board_draws() && mover + opponent == POINTS;
            let (wins, losses) = (ours.wins, if is_drawn { 0 } else { theirs.opponent_losses });
            let draws = ours.positions.saturating_sub(wins).saturating_sub(losses);
            let cursed_wins = counts(mover, opponent, FileKind::Clocked)?
                .map(|kept| wins.saturating_sub(kept.wins));
            rows.push(Counts { mover, opponent, wins, losses, draws, cursed_wins });
        }
        Ok(rows)
    }
}
