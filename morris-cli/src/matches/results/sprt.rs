//! The sequential probability ratio test, on the same samples as the error bar.

use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use super::likelihood;

const DEFAULT_ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;

/// Tests whether the first engine is ahead by `elo1` (H1) or only by `elo0` (H0).
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
    pub model: EloModel,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// The usual Elo, which follows from the score alone
    #[default]
    Logistic,
    /// The lead measured against the spread of the results, as in fastchess
    Normalized,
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
        let log_likelihood = match self.model {
            EloModel::Logistic => likelihood::of_logistic_elo,
            EloModel::Normalized => likelihood::of_normalized_elo,
        };
        let llr = log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0);
        let lower_bound = (self.beta / (1.0 - self.alpha)).ln();
        let upper_bound = ((1.0 - self.beta) / self.alpha).ln();
        let accepted =
            (llr >= upper_bound).then_some("H1").or((llr <= lower_bound).then_some("H0"));
        SprtState { test: self, llr, lower_bound, upper_bound, accepted }
    }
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
        Ok(Self { elo0, elo1, alpha, beta, model: EloModel::default() })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use morris_core::Color;

    use super::super::game::{GameSummary, MatchRound};
    use super::super::pairing::PairingResults;
    use super::super::statistics::{elo, elo_error, expected_score, normalized_elo};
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

    /// The expected ratios come from a separate, direct search among all distributions.
    #[test]
    fn normalized_elo_has_its_known_values() {
        let llr = |counts: &[u64], bounds: &str| {
            Sprt { model: EloModel::Normalized, ..bounds.parse().unwrap() }.judge(counts).llr
        };
        assert_close(llr(&[365, 16618, 36229, 16974, 390], "0,2"), 2.25037);
        assert_close(llr(&[127, 4883, 10712, 5150, 104], "-1.75,0.25"), 3.01015);
        assert_close(llr(&[36027, 68692, 36433], "0,2"), 0.92329);
        assert_close(llr(&[0, 0, 0, 0, 104], "0,5"), 2.09495);
        assert_close(llr(&[0; 5], "0,5"), 0.0);
        assert!((llr(&[0, 0, 9000, 0, 0], "0,5") + 3.727).abs() < 0.01);
        assert!((llr(&[0, 0, 3, 9, 4], "-1000,1000") - 45.315).abs() < 0.02);

        // 55% with no draws is a lead of 0.05 against a deviation of 0.4975.
        let (elo, error) = normalized_elo(&[45, 0, 55]).unwrap();
        assert_close(elo, 34.91859);
        assert_close(error, 68.09612);
        assert_eq!(normalized_elo(&[0, 0, 9, 0, 0]), None);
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
