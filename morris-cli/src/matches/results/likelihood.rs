//! How likely the samples are, given an engine's lead.
//!
//! Each function gives, up to a constant, the log-likelihood of the likeliest distribution of scores
//! that has that lead. Unlike the normal approximation, this holds for a match of all draws too.

use super::statistics::{elo_per_sample_deviation, expected_score, scored};

/// Enough to find the tilt to twelve digits.
const BISECTIONS: u32 = 42;
/// Enough for five digits, even where all samples scored alike.
const REFINEMENTS: u32 = 12;
/// Stands in for a count of zero, so that the distribution always has a spread.
const SMALLEST_COUNT: f64 = 1e-3;

/// The samples with one score.
struct Cell {
    count: f64,
    /// What must average zero if the lead is as supposed.
    gap: f64,
}

pub fn of_logistic_elo(counts: &[u64], elo: f64) -> f64 {
    let mean = expected_score(elo);
    let cells: Vec<_> =
        scored(counts).map(|(score, count)| Cell { count, gap: score - mean }).collect();
    let tilt = tilt(&cells);
    -cells.iter().map(|cell| cell.count * (tilt * cell.gap).ln_1p()).sum::<f64>()
}

/// Here the mean lead must be a multiple of the deviation, which itself depends on the distribution.
/// So each step replaces the deviation by its tangent at the distribution of the step before.
pub fn of_normalized_elo(counts: &[u64], elo: f64) -> f64 {
    let ratio = elo / elo_per_sample_deviation(counts);
    let (leads, counts): (Vec<f64>, Vec<f64>) =
        scored(counts).map(|(score, count)| (score - 0.5, count.max(SMALLEST_COUNT))).unzip();
    // The start has only wins and losses, in the proportion that gives the ratio.
    let mut deviation = 0.5 / ratio.hypot(1.0);
    let (mut mean, mut chances) = (ratio * deviation, Vec::new());
    for _ in 0..REFINEMENTS {
        let gap = |lead: f64| lead - ratio * deviation.midpoint((lead - mean).powi(2) / deviation);
        let cells = leads.iter().zip(&counts).map(|(&lead, &count)| Cell { count, gap: gap(lead) });
        chances = likeliest_distribution(&cells.collect::<Vec<_>>());
        let weighted = || chances.iter().zip(&leads);
        mean = weighted().map(|(chance, lead)| chance * lead).sum();
        let variance: f64 = weighted().map(|(chance, lead)| chance * (lead - mean).powi(2)).sum();
        deviation = variance.sqrt();
    }
    counts.iter().zip(chances).map(|(count, chance)| count * chance.ln()).sum()
}

fn likeliest_distribution(cells: &[Cell]) -> Vec<f64> {
    let tilt = tilt(cells);
    let weights = cells.iter().map(|cell| cell.count / (1.0 + tilt * cell.gap));
    let total: f64 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

/// The likeliest distribution whose gaps average zero divides each count by `1 + tilt * gap`.
fn tilt(cells: &[Cell]) -> f64 {
    let gaps = cells.iter().map(|cell| cell.gap);
    let mut low = -1.0 / gaps.clone().fold(f64::MIN, f64::max);
    let mut high = -1.0 / gaps.fold(f64::MAX, f64::min);
    for _ in 0..BISECTIONS {
        let tilt = low.midpoint(high);
        let slope = cells.iter().map(|cell| cell.count * cell.gap / (1.0 + tilt * cell.gap));
        if slope.sum::<f64>() > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
    }
    low.midpoint(high)
}
