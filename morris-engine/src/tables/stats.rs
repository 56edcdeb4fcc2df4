//! What a set of tables holds, from the counts that the solver left in the headers.

use super::index::{MEN, Slice};
use super::layout::{FEWEST_MEN, Kind, Stage};
use super::{Folder, TableError, Tables};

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
    /// The counts for each pair of sizes that is solved.
    pub fn counts(&self) -> Result<Vec<Counts>, TableError> {
        let tally = |mover, opponent, kind| {
            let file = self.0.file(Stage::Moving(Slice { mover, opponent }).file(kind))?;
            Ok::<_, TableError>(file.map(|file| file.header.tally))
        };
        let mut rows = Vec::new();
        for stage in Stage::all() {
            let Stage::Moving(Slice { mover, opponent }) = stage else { break };
            let (ours, theirs) =
                (tally(mover, opponent, Kind::Wins)?, tally(opponent, mover, Kind::Wins)?);
            let Some((ours, theirs)) = ours.zip(theirs) else { continue };
            let (wins, losses) = (ours.wins, theirs.opponent_losses);
            let draws = ours.positions.saturating_sub(wins).saturating_sub(losses);
            let cursed_wins =
                tally(mover, opponent, Kind::Clocked)?.map(|kept| wins.saturating_sub(kept.wins));
            rows.push(Counts { mover, opponent, wins, losses, draws, cursed_wins });
        }
        Ok(rows)
    }
}

impl Folder {
    /// How far the files of one kind reach.
    fn reach(&self, kind: Kind) -> Option<String> {
        let present = |stage: Stage| matches!(self.file(stage.file(kind)), Ok(Some(_)));
        if Stage::all().all(present) {
            return Some("the whole game".into());
        }
        let whole_up_to = |&men: &u32| Stage::all().filter(|stage| stage.fits(men)).all(present);
        let men = (FEWEST_MEN..=MEN).take_while(whole_up_to).last()?;
        Some(format!("the moving phase up to {men} men a side"))
    }

    /// Says how much of the game the tables cover.
    pub fn contents(&self) -> String {
        match (self.reach(Kind::Wins), self.reach(Kind::Clocked)) {
            (None, _) if self.is_empty() => "nothing".into(),
            (None, _) => "parts of the game".into(),
            (Some(wins), None) => format!("{wins}, values only"),
            (Some(wins), Some(clocked)) if wins == clocked => wins,
            (Some(wins), Some(clocked)) => format!("values for {wins}, distances for {clocked}"),
        }
    }
}
