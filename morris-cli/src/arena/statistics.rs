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
