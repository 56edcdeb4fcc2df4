//! The sequential probability ratio test, on the same samples as the error bar.

use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use super::statistics::{expected_score, scored};

const DEFAULT_ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;
/// Enough to find the tilt to twelve digits.
const BISECTIONS: u32 = 42;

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
    let mean = expected_score(elo);
    let gaps = || scored(counts).filter(|&(_, n)| n > 0.0).map(|(score, n)| (score - mean, n));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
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
            [elo0, elo1] => (elo0, elo1, DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE),
            [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
            _ => bail!("write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,5"),
        };
        let is_ordered = -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO;
        ensure!(is_ordered, "ELO0 must be less than ELO1, and both within {MAX_ELO} of 0");
        let is_rate = |rate: f64| rate > 0.0 && rate < 0.5;
        ensure!(is_rate(alpha) && is_rate(beta), "ALPHA and BETA must lie between 0 and 0.5");
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use morris_core::Color;

    use super::super::game::{GameSummary, MatchRound};
    use super::super::pairing::PairingResults;
    use super::super::statistics::{elo, elo_error};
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

    /// A's games against B, who is weaker by `elo`. Six games in ten are drawn, and each pair is
    /// played up to three times over, as it is when the openings repeat.
    fn simulated_verdict(test: Sprt, elo: f64, random: &mut Rng) -> &'static str {
        const DRAW_RATE: f64 = 0.6;
        let win_rate = expected_score(elo) - DRAW_RATE / 2.0;
        let mut pairing = PairingResults::new(["A".into(), "B".into()]);
        let mut rounds = 1..;
        loop {
            let pair = [(["A", "B"], Color::White), (["B", "A"], Color::Black)];
            let mut pair = pair.map(|(names, side_of_a)| GameSummary {
                names: names.map(String::from),
                winner: match random.f64() {
                    luck if luck < DRAW_RATE => None,
                    luck if luck < DRAW_RATE + win_rate => Some(side_of_a),
                    _ => Some(!side_of_a),
                },
                ending: String::new(),
                round: None,
                fingerprint: Some(random.u64(..)),
                moves: [0; 2],
                value_losses: None,
            });
            for _ in 0..random.u32(1..=3) {
                for (game, number) in pair.iter_mut().zip(&mut rounds) {
                    game.round = Some(MatchRound { match_id: String::new(), number });
                    pairing.add(game);
                }
            }
            if let Some(verdict) = test.judge(&pairing.samples()).accepted {
                return verdict;
            }
        }
    }

    /// Wald's bounds leave out the last step past them, so the true rates lie a little lower.
    #[test]
    fn simulated_matches_with_repeated_pairs_err_at_the_stated_rates() {
        const MATCHES: usize = 1000;
        let (test, mut random) = ("0,40,0.05,0.1".parse::<Sprt>().unwrap(), Rng::with_seed(1));
        for (elo, wrong, stated) in [(test.elo0, "H1", test.alpha), (test.elo1, "H0", test.beta)] {
            let verdicts = (0..MATCHES).map(|_| simulated_verdict(test, elo, &mut random));
            let rate = verdicts.filter(|&verdict| verdict == wrong).count() as f64 / MATCHES as f64;
            let standard_error = (stated * (1.0 - stated) / MATCHES as f64).sqrt();
            let allowed = stated - 3.0 * standard_error..stated + 2.0 * standard_error;
            assert!(allowed.contains(&rate), "a false {wrong} in {rate} of the matches");
        }
    }
}
