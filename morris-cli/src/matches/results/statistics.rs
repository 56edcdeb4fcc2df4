//! Elo with its error bar.
//!
//! Samples come as counts of equally spaced scores from 0 to 1: five for pairs of games, or three
//! for single games.

use std::f64::consts::LN_10;

/// The normal quantile for 95% confidence.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// The Elo difference at which the odds are ten to one.
pub const ELO_PER_DECADE: f64 = 400.0;
/// The normalized Elo of a lead of one standard deviation of a game's score. With no draws, a small
/// lead then has the same normalized and logistic Elo.
const ELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_DECADE / LN_10;

/// The logistic Elo difference. There is none for a score of 0 or 1.
pub fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_DECADE * (score / (1.0 - score)).log10())
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_PER_DECADE))
}

/// Half the width of the 95% interval. There is none if all scored alike, or if it is unbounded.
pub fn elo_error(counts: &[u64]) -> Option<f64> {
    let mean = average(counts, |score| score);
    let margin = Z_95 * (variance(counts)? / counts.iter().sum::<u64>() as f64).sqrt();
    Some((elo(mean + margin)? - elo(mean - margin)?) / 2.0)
}

/// The lead in units of the scores' own spread, with half the width of its 95% interval. There is
/// none if all scored alike.
pub fn normalized_elo(counts: &[u64]) -> Option<(f64, f64)> {
    let lead = (average(counts, |score| score) - 0.5) / variance(counts)?.sqrt();
    let margin = Z_95 / (counts.iter().sum::<u64>() as f64).sqrt();
    Some((lead * elo_per_sample_deviation(counts), margin * elo_per_sample_deviation(counts)))
}

/// The normalized Elo of a lead of one standard deviation of a sample, which may be two games.
pub fn elo_per_sample_deviation(counts: &[u64]) -> f64 {
    let games_per_sample = (counts.len() - 1) as f64 / 2.0;
    ELO_PER_DEVIATION / games_per_sample.sqrt()
}

/// The variance of one sample's score, if they differ at all.
pub fn variance(counts: &[u64]) -> Option<f64> {
    let mean = average(counts, |score| score);
    Some(average(counts, |score| (score - mean).powi(2))).filter(|&variance| variance > 0.0)
}

fn average(counts: &[u64], of: impl Fn(f64) -> f64) -> f64 {
    let sum: f64 = scored(counts).map(|(score, count)| count * of(score)).sum();
    sum / counts.iter().sum::<u64>() as f64
}

/// Each score with its count.
pub fn scored(counts: &[u64]) -> impl Iterator<Item = (f64, f64)> {
    let steps = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(step, &count)| (step as f64 / steps, count as f64))
}
