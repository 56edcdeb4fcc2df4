//! Elo with its error bar.
//!
//! Samples come as counts of equally spaced scores from 0 to 1: five for pairs of games, or three
//! for single games.

/// The normal quantile for 95% confidence.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// The Elo difference at which the odds are ten to one.
pub const ELO_PER_DECADE: f64 = 400.0;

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
