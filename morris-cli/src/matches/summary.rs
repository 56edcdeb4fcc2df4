//! The result of a match, as text or JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::statistics::{self, Sprt, SprtState};
use super::tally::{Pairing, Score, Tally};

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct SummaryArgs {
    /// Test whether the first engine is ahead by ELO1 or only by ELO0, with error rates of 0.05
    /// unless given. A match ends at the verdict
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    version: u32,
    games: u64,
    pairings: Vec<PairingSummary<'a>>,
    standings: Vec<Standing<'a>>,
}

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    games: u64,
    #[serde(flatten)]
    results: Score,
    score: f64,
}

#[derive(Serialize)]
struct PairingSummary<'a> {
    #[serde(flatten)]
    first: Standing<'a>,
    opponent: &'a str,
    pentanomial: [u64; 5],
    elo: Option<f64>,
    elo_error: Option<f64>,
    endings: &'a BTreeMap<String, Score>,
    sprt: Option<SprtState>,
}

impl SummaryArgs {
    pub fn print(&self, tally: &Tally) -> io::Result<()> {
        let mut standings: Vec<_> =
            tally.totals.iter().map(|(name, &results)| Standing::new(name, results)).collect();
        standings.sort_by(|a, b| b.score.total_cmp(&a.score));
        let summary = Summary {
            version: JSON_VERSION,
            games: tally.pairings.values().map(|pairing| pairing.score.games()).sum(),
            pairings: tally.pairings.values().map(|p| PairingSummary::new(p, self.sprt)).collect(),
            standings,
        };
        let text = if self.json { serde_json::to_string_pretty(&summary)? } else { summary.text() };
        writeln!(io::stdout(), "{text}")
    }
}

/// The standing of a pairing in one line.
pub fn headline(pairing: &Pairing) -> String {
    PairingSummary::new(pairing, None).headline()
}

impl Summary<'_> {
    fn text(&self) -> String {
        let mut parts: Vec<String> = self.pairings.iter().map(PairingSummary::text).collect();
        if self.standings.len() > 2 {
            let rows = (1..).zip(&self.standings);
            let rows = rows.map(|(rank, row)| format!("\n{rank:3}. {}: {}", row.name, row.text()));
            parts.push(format!("Standings{}", rows.collect::<String>()));
        }
        if parts.is_empty() { "No games".into() } else { parts.join("\n\n") }
    }
}

impl<'a> Standing<'a> {
    fn new(name: &'a str, results: Score) -> Self {
        Self { name, games: results.games(), results, score: results.share() }
    }

    fn text(&self) -> String {
        format!("{} in {} games, {:.1}%", counts(self.results), self.games, 100.0 * self.score)
    }
}

impl<'a> PairingSummary<'a> {
    fn new(pairing: &'a Pairing, sprt: Option<Sprt>) -> Self {
        Self {
            first: Standing::new(&pairing.names[0], pairing.score),
            opponent: &pairing.names[1],
            pentanomial: pairing.pentanomial,
            elo: statistics::elo(pairing.score.share()),
            elo_error: statistics::elo_error(&pairing.samples()),
            endings: &pairing.endings,
            sprt: sprt.map(|test| test.judge(&pairing.samples())),
        }
    }

    fn headline(&self) -> String {
        format!("{} vs {}: {}", self.first.name, self.opponent, self.first.text())
    }

    fn text(&self) -> String {
        let elo = match (self.elo, self.elo_error) {
            (Some(elo), Some(error)) => format!("{elo:+.1} +/- {error:.1} (95%)"),
            (Some(elo), None) => format!("{elo:+.1} (the results allow no error bar)"),
            (None, _) => "beyond measure (one side won every game)".into(),
        };
        let mut lines = vec![self.headline(), format!("Elo: {elo}")];
        lines.push(format!("Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.pentanomial));
        lines.extend(self.sprt.as_ref().map(sprt_text));
        lines.push("Endings:".into());
        lines.extend(self.endings.iter().map(|(ending, &score)| {
            format!("  {ending:12} {:6}  ({})", score.games(), counts(score))
        }));
        lines.join("\n")
    }
}

fn counts(Score { wins, draws, losses }: Score) -> String {
    format!("+{wins} ={draws} -{losses}")
}

fn sprt_text(state: &SprtState) -> String {
    let SprtState { test: Sprt { elo0, elo1, .. }, llr, lower_bound, upper_bound, accepted } =
        state;
    let verdict = accepted.map_or("no verdict yet".into(), |name| format!("{name} accepted"));
    format!("SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower_bound:.2}, {upper_bound:.2}), {verdict}")
}
