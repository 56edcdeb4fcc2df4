//! One Elo rating for each of several engines: those under which the results are likeliest.

use std::f64::consts::LN_10;

use super::pairing::PairingResults;
use super::statistics::{self, ELO_PER_DECADE, Z_95};

/// Newton's method needs about one step for each doubling of the most lopsided odds.
const NEWTON_STEPS: u32 = 40;
/// A smaller pivot is a rounded zero.
const SMALLEST_PIVOT: f64 = 1e-9;
const ELO_PER_LOG_ODDS: f64 = ELO_PER_DECADE / LN_10;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Against the average of all the engines.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// The games of two engines, as the fit needs them.
pub struct Meeting {
    engines: [usize; 2],
    games: f64,
    points: f64,
    /// The variance of `points`.
    variance: f64,
}

impl Meeting {
    pub fn new(engines: [usize; 2], pairing: &PairingResults) -> Self {
        // One more game, drawn, keeps the rating of a clean sweep finite.
        let results = pairing.without_repeats();
        let (games, points) = (results.games() as f64 + 1.0, results.points() + 0.5);
        let games_per_sample = if pairing.counts_pairs() { 2.0 } else { 1.0 };
        // Where all scored alike, take the widest spread that the score allows.
        let widest = points / games * (1.0 - points / games);
        let per_game = statistics::variance(&pairing.samples()).map(|v| v * games_per_sample);
        Self { engines, games, points, variance: games * per_game.unwrap_or(widest) }
    }
}

/// There are none unless games link every engine to every other.
pub fn fit(engines: usize, meetings: &[Meeting]) -> Option<Vec<Rating>> {
    let (mut log_odds, mut response) = (vec![0.0_f64; engines], Vec::new());
    for _ in 0..NEWTON_STEPS {
        // The likelihood's curvature, plus a constant that holds the average at zero.
        let mut curvature = vec![vec![1.0; engines]; engines];
        let mut surplus = vec![0.0; engines];
        for &Meeting { engines: [a, b], games, points, .. } in meetings {
            let expected = 1.0 / (1.0 + (log_odds[b] - log_odds[a]).exp());
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[own] += sign * (points - games * expected);
                curvature[own][own] += games * expected * (1.0 - expected);
                curvature[own][other] -= games * expected * (1.0 - expected);
            }
        }
        response = invert(curvature)?;
        for (rating, row) in log_odds.iter_mut().zip(&response) {
            *rating += row.iter().zip(&surplus).map(|(x, points)| x * points).sum::<f64>();
        }
    }
    // A row of `response` says how far a point more for each engine would move one rating.
    let ratings = log_odds.iter().zip(&response).map(|(rating, row)| {
        let part = |m: &Meeting| m.variance * (row[m.engines[0]] - row[m.engines[1]]).powi(2);
        let deviation = meetings.iter().map(part).sum::<f64>().sqrt();
        Rating { elo: ELO_PER_LOG_ODDS * rating, error: ELO_PER_LOG_ODDS * Z_95 * deviation }
    });
    Some(ratings.collect())
}

/// Gauss-Jordan in place. The matrix is positive definite or singular, so no rows are swapped.
fn invert(mut matrix: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    for step in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[step][step], 1.0);
        if pivot < SMALLEST_PIVOT {
            return None;
        }
        matrix[step].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = matrix[step].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != step) {
            let factor = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    Some(matrix)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meeting(engines: [usize; 2], elo: f64) -> Meeting {
        let points = 1000.0 * statistics::expected_score(elo);
        Meeting { engines, games: 1000.0, points, variance: 100.0 }
    }

    #[test]
    fn consistent_results_give_back_their_ratings() {
        let meetings = [meeting([0, 1], 100.0), meeting([0, 2], 800.0), meeting([2, 1], -700.0)];
        for meetings in [&meetings[..], &meetings[..2]] {
            let ratings = fit(3, meetings).unwrap();
            let elos: Vec<f64> = ratings.iter().map(|rating| rating.elo.round()).collect();
            assert_eq!(elos, [300.0, 200.0, -500.0]);
        }
    }

    /// The score is 0.5 +/- 0.0196, or 13.62 Elo, of which each engine takes half.
    #[test]
    fn two_engines_share_the_error_of_their_match_and_strangers_have_no_rating() {
        assert!((fit(2, &[meeting([0, 1], 0.0)]).unwrap()[0].error - 6.81).abs() < 0.01);
        assert!(fit(4, &[meeting([0, 1], 30.0), meeting([2, 3], 50.0)]).is_none());
    }
}
