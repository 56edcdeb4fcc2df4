//! The summary of a match as text.

use std::iter;

use super::pairing::WinDrawLoss;
use super::sprt::{Sprt, SprtState};
use super::summary::{MatchSummary, PairingSummary, Standing, ValueLossRate};

/// With fewer, the normal approximation makes the error bar too narrow.
const FEW_SAMPLES: u64 = 20;

pub(super) fn of(summary: &MatchSummary) -> String {
    let mut parts: Vec<String> = summary.pairings.iter().map(pairing).collect();
    parts.extend((summary.standings.len() > 2).then(|| standings(&summary.standings)));
    parts.extend(summary.has_cross_table().then(|| cross_table(summary)));
    parts.extend(value_losses(&summary.standings));
    if parts.is_empty() { "No games".into() } else { parts.join("\n\n") }
}

/// The standing of a pairing in one line.
pub fn headline([name, opponent]: &[impl AsRef<str>; 2], results: WinDrawLoss) -> String {
    format!("{} vs {}: {}", name.as_ref(), opponent.as_ref(), totals(results))
}

fn totals(results: WinDrawLoss) -> String {
    format!("{} in {} games, {:.1}%", counts(results), results.games(), 100.0 * results.share())
}

fn counts(WinDrawLoss { wins, draws, losses }: WinDrawLoss) -> String {
    format!("+{wins} ={draws} -{losses}")
}

fn pairing(pairing: &PairingSummary) -> String {
    let elo = match (pairing.elo, pairing.elo_error) {
        (Some(elo), Some(error)) => format!("{elo:+.1} +/- {error:.1} (95%)"),
        (Some(elo), None) => format!("{elo:+.1} (the results allow no error bar)"),
        (None, _) => "beyond measure (one side won every game)".into(),
    };
    let mut lines = vec![
        headline(&[pairing.first.name, pairing.opponent], pairing.first.results),
        format!("Elo: {elo}"),
        format!("Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", pairing.pentanomial),
    ];
    lines.extend(repeats(pairing));
    lines.extend(pairing.sprt.as_ref().map(sprt));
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
             count the {distinct} distinct {unit} once each{caveat}",
            repeated + distinct
        )
    })
}

fn sprt(state: &SprtState) -> String {
    let SprtState { test: Sprt { elo0, elo1, .. }, llr, lower_bound, upper_bound, accepted } =
        state;
    let verdict = accepted.map_or("no verdict yet".into(), |name| format!("{name} accepted"));
    format!("SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower_bound:.2}, {upper_bound:.2}), {verdict}")
}

fn standings(standings: &[Standing]) -> String {
    let rows = (1..).zip(standings).map(|(rank, Standing { engine, .. })| {
        format!("\n{rank:3}. {}: {}", engine.name, totals(engine.results))
    });
    format!("Standings{}", rows.collect::<String>())
}

fn cross_table(summary: &MatchSummary) -> String {
    let points = |name: &str, opponent: &str| {
        let results = summary.pairings.iter().find_map(|p| match (p.first.name, p.opponent) {
            names if names == (name, opponent) => Some(p.first.results),
            names if names == (opponent, name) => Some(p.first.results.reversed()),
            _ => None,
        });
        results.map_or("-".into(), |results| format!("{}/{}", results.points(), results.games()))
    };
    let ranks = (1..=summary.standings.len()).map(|rank| rank.to_string());
    let header = ["Cross table", "Elo", "+/-"].map(String::from).into_iter().chain(ranks).collect();
    let rows = (1..).zip(&summary.standings).map(|(rank, row)| {
        let start = [
            format!("{rank:3}. {}", row.engine.name),
            row.rating.map_or("-".into(), |elo| format!("{:+}", elo.round() as i64)),
            row.rating_error.map_or("-".into(), |error| format!("{error:.0}")),
        ];
        let cells =
            summary.standings.iter().map(|other| points(row.engine.name, other.engine.name));
        start.into_iter().chain(cells).collect()
    });
    aligned(iter::once(header).chain(rows).collect())
}

fn value_losses(standings: &[Standing]) -> Option<String> {
    let cell = |ValueLossRate { moves, losing, per_1000 }| {
        per_1000.map_or("-".into(), |rate| format!("{rate:.1} ({losing}/{moves})"))
    };
    let judged =
        standings.iter().filter_map(|row| Some((row.engine.name, row.value_losses.as_ref()?)));
    let header = ["Value-losing moves per 1,000", "placing", "moving", "flying", "total"];
    let (mut rows, mut unjudged) = (vec![header.map(String::from).to_vec()], 0);
    for (name, rates) in judged {
        let cells = [rates.placing, rates.moving, rates.flying, rates.total].map(cell);
        rows.push(iter::once(format!("  {name}")).chain(cells).collect());
        unjudged += rates.unjudged;
    }
    (rows.len() > 1).then(|| match unjudged {
        0 => aligned(rows),
        _ => format!("{}\nThe tables could not judge {unjudged} more moves", aligned(rows)),
    })
}

/// The first column stands to the left, and the others to the right.
fn aligned(rows: Vec<Vec<String>>) -> String {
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
