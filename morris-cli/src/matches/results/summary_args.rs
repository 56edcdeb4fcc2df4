//! The flags that shape the summary.

use std::io::{self, Write};

use super::page_games::PageGames;
use super::sprt::{EloModel, Sprt};
use super::summary::MatchSummary;
use super::totals::MatchResults;
use super::{page, text};

#[derive(clap::Args)]
pub struct SummaryArgs {
    /// Run a sequential test (SPRT) of whether the first engine leads by ELO1 or only by ELO0, as
    /// in 0,5. `match` stops once the test decides. ALPHA and BETA are its error rates, 0.05 by
    /// default
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// The Elo scale of ELO0 and ELO1
    #[arg(
        long,
        value_name = "MODEL",
        value_enum,
        default_value_t,
        requires = "sprt",
        ignore_case = true
    )]
    sprt_model: EloModel,

    /// With three or more engines, also print each pairing's Elo difference and how its games ended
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
