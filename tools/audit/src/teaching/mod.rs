//! What an analysis with no tables teaches, beside the truth.

mod fit;
mod games;
mod tally;

use anyhow::Result;
use morris_core::{Position, Rules};
use morris_engine::review::{Analyst, Review};
use morris_engine::tables::Coverage;
use morris_engine::{Engine, Limits};
use rayon::prelude::*;

use crate::audit::Audit;
use crate::positions::Stage;
pub use fit::fit;
use games::JudgedGame;
pub use tally::{Error, PHASES, Tally};

/// For each search. The usual budget would leave time for too few games.
const NODES: u64 = 75_000;
const WHOLE_GAMES: usize = 200;
/// Few games from the empty board reach an ending that is still open.
const ENDINGS: usize = 200;

impl Audit {
    /// Whether the tables can judge whole games of the rules that the marks are fitted to.
    pub fn can_judge_teaching(&self) -> bool {
        self.rules == Rules::default()
            && self.tables.coverage(&Position::default()) == Coverage::Exact
    }

    /// Plays and reviews the games of this seed, and hands each to `work`.
    pub fn for_each_review<T: Send>(
        &self,
        work: impl Fn(&mut Analyst, JudgedGame, Review) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut starts = vec![Position::default(); self.scaled(WHOLE_GAMES)];
        starts.extend(self.positions(Stage::SmallEnding, ENDINGS)?);
        let review = |(number, &start)| {
            let judged = JudgedGame::play(&self.tables, start, self.seed << 32 | number as u64)?;
            let mut engine = Engine::new();
            let mut analyst = Analyst::new(&mut engine, Limits::new().with_nodes(NODES));
            let review = analyst.review(&judged.game);
            Ok(work(&mut analyst, judged, review))
        };
        starts.par_iter().with_max_len(1).enumerate().map(review).collect()
    }
}
