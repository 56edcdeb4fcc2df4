//! The figures of a match in rows and columns, for the text and the page alike.

use std::iter;

use super::summary::{MatchSummary, Standing, ValueLossRate};

/// A header and its rows. The first cell of each says what it is about.
pub type Grid = Vec<Vec<String>>;

pub fn standings(summary: &MatchSummary) -> Grid {
    let header = ["Standings", "Points", "Score", "Games", "Wins", "Draws", "Losses", "Forfeits"];
    let rows = (1..).zip(&summary.standings).map(|(rank, row)| {
        let results = row.engine.results;
        let start = [
            ranked_name(rank, row),
            format!("{:.1}", results.points()),
            format!("{:.1}%", 100.0 * results.share()),
        ];
        let counts = [results.games(), results.wins, results.draws, results.losses, row.forfeits];
        start.into_iter().chain(counts.map(|count| count.to_string())).collect()
    });
    iter::once(header.map(String::from).to_vec()).chain(rows).collect()
}

pub fn cross_table(summary: &MatchSummary) -> Grid {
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
            ranked_name(rank, row),
            row.rating.map_or("-".into(), |elo| format!("{:+}", elo.round() as i64)),
            row.rating_error.map_or("-".into(), |error| format!("{error:.0}")),
        ];
        let cells =
            summary.standings.iter().map(|other| points(row.engine.name, other.engine.name));
        start.into_iter().chain(cells).collect()
    });
    iter::once(header).chain(rows).collect()
}

/// There is none unless the tables judged some game.
pub fn value_losses(summary: &MatchSummary) -> Option<Grid> {
    let cell = |ValueLossRate { moves, losing, per_1000 }| {
        per_1000.map_or("-".into(), |rate| format!("{rate:.1} ({losing}/{moves})"))
    };
    let header = ["Value-losing moves per 1,000", "placing", "moving", "flying", "total"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for row in &summary.standings {
        if let Some(rates) = &row.value_losses {
            let cells = [rates.placing, rates.moving, rates.flying, rates.total].map(cell);
            rows.push(iter::once(format!("  {}", row.engine.name)).chain(cells).collect());
        }
    }
    (rows.len() > 1).then_some(rows)
}

fn ranked_name(rank: usize, row: &Standing) -> String {
    format!("{rank:3}. {}", row.engine.name)
}
