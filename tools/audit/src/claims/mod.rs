//! What the product claims. Each kind has a file, whose `check` gives its rows of the table, or no
//! rows if the claim does not apply to the rules.

mod book;
mod drills;
mod explorer;
mod mate_in_two;
mod mate_scores;
mod moves;
mod proofs;
mod puzzles;
mod review_tests;
mod teaching;

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;

use crate::audit::Audit;
use crate::findings::Finding;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Claim {
    /// The level Hard seldom throws away a win or a draw, and no more often with more threads
    Moves,
    /// Hard never lets the opponent win in two moves where it could avoid that
    MateInTwo,
    /// Every forced win or loss that a search without tables announces is true
    MateScores,
    /// All that a search with tables calls certain is true
    Proofs,
    /// The opening book ranks the moves by their exact results
    Book,
    /// Each shipped puzzle has one winning first move, and a solution that wins
    Puzzles,
    /// All that the opening explorer says is true, with tables and without
    Explorer,
    /// Each shipped drill has its value, and the computer's replies and verdicts are sound
    Drills,
    /// Without tables, hints, marks and practice seldom teach something false
    Teaching,
    /// The review's tests that need the whole game pass
    ReviewTests,
}

impl Claim {
    pub fn check(self, audit: &Audit) -> Result<Vec<Finding>> {
        match self {
            Self::Moves => moves::check(audit),
            Self::MateInTwo => mate_in_two::check(audit),
            Self::MateScores => mate_scores::check(audit),
            Self::Proofs => proofs::check(audit),
            Self::Book => book::check(audit),
            Self::Puzzles => puzzles::check(audit),
            Self::Explorer => explorer::check(audit),
            Self::Drills => drills::check(audit),
            Self::Teaching => teaching::check(audit),
            Self::ReviewTests => review_tests::check(audit),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no claim is skipped").get_name())
    }
}
