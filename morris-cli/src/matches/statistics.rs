//! Elo with its error bar, and the sequential probability ratio test.
//!
//! Both take counts of equally spaced scores from 0 to 1: five for pairs of games, or three for
//! single games.

use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

/// The normal quantile for 95% confidence.
const Z_95: f64 = 1.959_963_984_540_054;

/// The logistic Elo difference. There is none for a score of 0 or 1.
pub fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// Half the width of the 95% interval. There is none if all scored alike, or if it is unbounded.
pub fn elo_error(counts: &[u64]) -> Option<f64> {
    let total = counts.iter().sum::<u64>() as f64;
    let average = |of: &dyn Fn(f64) -> f64| {
        scored(counts).map(|(score, count)| count * of(score)).sum::<f64>() / total
    };
    let mean = average(&|score| score);
    let variance = average(&|score| (score - mean).powi(2));
    let margin = Z_95 * (variance / total).sqrt();
    let width = elo(mean + margin)? - elo(mean - margin)?;
    (variance > 0.0).then_some(width / 2.0)
}

fn scored(counts: &[u64]) -> impl Iterator<Item = (f64, f64)> {
    let steps = (counts.len() - 1) as f64;
    counts.iter().enumerate().map(move |(step, &count)| (step as f64 / steps, count as f64))
}

/// Tests whether the first engine is ahead by `elo1` (H1) or only by `elo0` (H0).
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
}

#[derive(Debug, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower_bound: f64,
    pub upper_bound: f64,
    /// `H0` or `H1`, once one is accepted.
    pub accepted: Option<&'static str>,
}

impl Sprt {
    pub fn judge(self, counts: &[u64]) -> SprtState {
        let llr = log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0);
        let lower_bound = (self.beta / (1.0 - self.alpha)).ln();
        let upper_bound = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr >= upper_bound).then_some("H1").or((llr <= lower_bound).then_some("H0"));
        SprtState { test: self, llr, lower_bound, upper_bound, accepted }
    }
}

/// Up to a constant, the log-likelihood of the likeliest distribution whose mean matches `elo`.
///
/// That distribution divides each frequency by `1 + tilt * (score - mean)`, for the tilt that
/// makes the likelihood least. Unlike the normal approximation, this needs no variance, so it
/// holds for a match of all draws.
fn log_likelihood(counts: &[u64], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let gaps = || scored(counts).filter(|&(_, n)| n > 0.0).map(|(score, n)| (score - mean, n));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..64 {
        let tilt = low.midpoint(high);
        let slope: f64 = gaps().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum();
        *(if slope > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    -gaps().map(|(gap, count)| count * (low.midpoint(high) * gap).ln_1p()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let numbers = text.split(',').map(|number| number.trim().parse::<f64>());
        let numbers: Vec<_> = numbers.collect::<Result<_, _>>().context("these are not numbers")?;
        let (elo0, elo1, alpha, beta) = match numbers[..] {
            [elo0, elo1] => (elo0, elo1, 0.05, 0.05),
            [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
            _ => bail!("write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,5"),
        };
        let is_ordered = -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0;
        ensure!(is_ordered, "ELO0 must be less than ELO1, and both within 1000 of 0");
        let is_rate = |rate: f64| rate > 0.0 && rate < 0.5;
        ensure!(is_rate(alpha) && is_rate(beta), "ALPHA and BETA must lie between 0 and 0.5");
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }

    /// The expected values come from a separate solution by Newton's method.
    #[test]
    fn error_bars_and_likelihood_ratios_have_their_known_values() {
        let cases: [(&[u64], _, _, _, _); _] = [
            (&[223, 9863, 21279, 10037, 246], "0.5,2.5", 1.20637, -3.07413, Some("H0")),
            (&[871, 26175, 55983, 26678, 821], "0,2", 0.75217, -4.97867, Some("H0")),
            (&[5, 20, 40, 28, 7], "0,5", 33.33162, 0.31520, None),
            (&[50, 200, 400, 280, 70], "0,5", 10.51105, 3.15197, Some("H1")),
            (&[30, 50, 20], "0,5", 48.47023, -0.30806, None),
        ];
        for (counts, test, error, llr, accepted) in cases {
            let state = test.parse::<Sprt>().unwrap().judge(counts);
            assert_close(elo_error(counts).unwrap(), error);
            assert_close(state.llr, llr);
            assert_close(state.upper_bound, 19f64.ln());
            assert_eq!(state.accepted, accepted);
        }
        assert_close(elo(0.75).unwrap(), 190.84850);
    }

    #[test]
    fn all_draws_have_no_error_bar_and_end_a_test() {
        let (draws, test) = ([0, 0, 300, 0, 0], "0,5".parse::<Sprt>().unwrap());
        assert_eq!(elo_error(&draws), None);
        assert_close(test.judge(&draws).llr, -4.34841);
        assert_eq!(test.judge(&[0, 0, 1, 0, 0]).accepted, None);
    }

    #[test]
    fn no_games_and_a_clean_sweep_give_no_infinities() {
        let test: Sprt = "0,5".parse().unwrap();
        assert_eq!((elo(1.0), elo_error(&[0, 0, 0, 0, 9]), elo_error(&[0; 5])), (None, None, None));
        assert_eq!(test.judge(&[0; 5]).llr, 0.0);
        assert_close(test.judge(&[0, 0, 0, 0, 9]).llr, 0.12859);
    }
}
