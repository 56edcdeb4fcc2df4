//! The summary of a match as text.

use super::grids::{self, Grid};
use super::pairing::WinDrawLoss;
use super::sprt::{EloModel, Sprt, SprtState};
use super::summary::{MatchSummary, PairingSummary};

/// With fewer, the normal approximation makes the error bar too narrow.
const FEW_SAMPLES: u64 = 20;

/// A match of two engines is its one pairing. More engines lead with their standings.
pub(super) fn of(summary: &MatchSummary, with_pairings: bool) -> String {
    let is_tournament = summary.standings.len() > 2;
    let mut parts = Vec::new();
    if is_tournament {
        parts.push(aligned(grids::standings(summary)));
    }
    if summary.has_cross_table() {
        parts.push(aligned(grids::cross_table(summary)));
    }
    if with_pairings || !is_tournament {
        parts.extend(summary.pairings.iter().map(pairing));
    } else {
        parts.extend(repeated_games(summary));
    }
    if let Some(grid) = grids::value_losses(summary) {
        let lines: Vec<_> = [aligned(grid)].into_iter().chain(unjudged_moves(summary)).collect();
        parts.push(lines.join("\n"));
    }
    if parts.is_empty() { "No games".into() } else { parts.join("\n\n") }
}

pub(super) fn repeated_games(summary: &MatchSummary) -> Option<String> {
    let MatchSummary { games, repeated_games, .. } = *summary;
    (repeated_games > 0)
        .then(|| format!("{repeated_games} of {games} games are identical to earlier ones"))
}

pub(super) fn unjudged_moves(summary: &MatchSummary) -> Option<String> {
    let rates = summary.standings.iter().flat_map(|row| &row.value_losses);
    let unjudged: u64 = rates.map(|rates| rates.unjudged).sum();
    (unjudged > 0).then(|| format!("The tables could not judge {unjudged} more moves"))
}

/// The standing of a pairing in one line.
pub fn headline([name, opponent]: &[impl AsRef<str>; 2], results: WinDrawLoss) -> String {
    format!("{} vs {}: {}", name.as_ref(), opponent.as_ref(), totals(results))
}

fn totals(results: WinDrawLoss) -> String {
    let (games, percent) = (results.games(), 100.0 * results.share());
    let unit = if games == 1 { "game" } else { "games" };
    format!("{} in {games} {unit}, {percent:.1}%", counts(results))
}

fn counts(WinDrawLoss { wins, draws, losses }: WinDrawLoss) -> String {
    format!("+{wins} ={draws} -{losses}")
}

pub(super) fn pairing(pairing: &PairingSummary) -> String {
    let elo = match (pairing.elo, pairing.elo_error) {
        (Some(elo), Some(error)) => format!("{elo:+.1} +/- {error:.1} (95%)"),
        (Some(elo), None) => format!("{elo:+.1} (the results allow no error bar)"),
        (None, _) => "beyond measure (one side won every game)".into(),
    };
    let mut lines = vec![
        headline(&[pairing.first.name, pairing.opponent], pairing.first.results),
        format!("Elo: {elo}"),
    ];
    if pairing.counts_pairs {
        lines.push(format!("Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", pairing.pentanomial));
    }
    lines.extend(repeats(pairing));
    lines.extend(pairing.sprt.as_ref().map(sprt));
    if let Some((elo, error)) = pairing.normalized_elo.zip(pairing.normalized_elo_error) {
        lines.push(format!("Normalized Elo: {elo:+.1} +/- {error:.1} (95%)"));
    }
    lines.push("Endings:".into());
    lines.extend(pairing.endings.iter().map(|(ending, &results)| {
        format!("  {ending:12} {:6}  ({})", results.games(), counts(results))
    }));
    lines.join("\n")
}

fn repeats(pairing: &PairingSummary) -> Option<String> {
    let (unit, repeated, distinct) = match pairing.counts_pairs {
        true => ("pairs", pairing.repeated_pairs, pairing.pentanomial.iter().sum()),
        false => {
            let repeated = pairing.repeated_games;
            ("games", repeated, pairing.first.results.games() - repeated)
        }
    };
    let caveat = if distinct < FEW_SAMPLES { ", too few to trust an error bar" } else { "" };
    (repeated > 0).then(|| {
        format!(
            "Repeated {unit}: {repeated} of {} are identical to earlier ones. The statistics \
             count each distinct one once, which leaves {distinct}{caveat}",
            repeated + distinct
        )
    })
}

fn sprt(state: &SprtState) -> String {
    let SprtState { test: Sprt { elo0, elo1, model, .. }, llr, lower_bound, upper_bound, accepted } =
        state;
    let verdict = accepted.map_or("no verdict yet".into(), |name| format!("{name} accepted"));
    let unit = if *model == EloModel::Normalized { " normalized" } else { "" };
    let bounds = format!("({lower_bound:.2}, {upper_bound:.2})");
    format!("SPRT [{elo0}, {elo1}]{unit}: LLR {llr:.2} {bounds}, {verdict}")
}

/// The first column stands to the left, and the others to the right.
fn aligned(rows: Grid) -> String {
    let widest =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    let lines = rows.iter().map(|row| {
        let others =
            row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:1$}{2}", row[0], widths[0], others.collect::<String>())
    });
    lines.collect::<Vec<_>>().join("\n")
}
