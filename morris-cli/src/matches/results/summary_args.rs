//! The flags that shape the summary.

use std::io::{self, Write};

use super::page_games::PageGames;
use super::sprt::{EloModel, Sprt};
use super::summary::MatchSummary;
use super::totals::MatchResults;
use super::{page, text};

#[derive(clap::Args)]
pub struct SummaryArgs {
    /// Test whether the first engine is ahead by ELO1 or only by ELO0, with error rates of 0.05
    /// unless given. Each pairing ends at its verdict
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// The kind of Elo that ELO0 and ELO1 are
    #[arg(
        long,
        value_name = "MODEL",
        value_enum,
        default_value_t,
        requires = "sprt",
        ignore_case = true
    )]
    sprt_model: EloModel,

    /// After the standings of three or more engines, print each pairing's Elo and endings
    #[arg(long)]
    pairings: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl SummaryArgs {
    pub fn sprt(&self) -> Option<Sprt> {
        let mut test = self.sprt?;
        test.model = self.sprt_model;
        Some(test)
    }

    pub fn page(&self, results: &MatchResults, games: &PageGames) -> serde_json::Result<String> {
        page::of(&MatchSummary::new(results, self.sprt()), games)
    }

    pub fn print(&self, results: &MatchResults) -> io::Result<()> {
        let summary = MatchSummary::new(results, self.sprt());
        let text = if self.json {
            serde_json::to_string_pretty(&summary)?
        } else {
            text::of(&summary, self.pairings || self.sprt.is_some())
        };
        writeln!(io::stdout(), "{text}")
    }
}
