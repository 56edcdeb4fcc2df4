//! When a pairing has played enough.

use super::results::pairing::PairingResults;
use super::results::sprt::Sprt;

const DEFAULT_GAMES: u32 = 100;
/// Over twice what a test of 0 against 5 normalized Elo needs on average, at its worst.
const MAX_TEST_GAMES: u32 = 100_000;
/// After this many pairs in a row that repeat earlier ones, a verdict is not coming.
const MAX_REPEATS_IN_A_ROW: u64 = 100;

#[derive(Clone, Copy)]
pub struct MatchLength {
    pub given_games: Option<u32>,
    pub test: Option<Sprt>,
}

impl MatchLength {
    /// Whether the test, and no number of games, is meant to end the match.
    pub fn is_open(self) -> bool {
        self.given_games.is_none() && self.test.is_some()
    }

    /// The most games for each pairing.
    pub fn games(self) -> u32 {
        self.given_games.unwrap_or(if self.is_open() { MAX_TEST_GAMES } else { DEFAULT_GAMES })
    }

    pub fn ends_early(self, pairing: &PairingResults) -> bool {
        self.has_verdict(pairing) || self.is_stuck(pairing)
    }

    /// What to do about a pairing that has ended with no verdict.
    pub fn advice(self, pairing: &PairingResults) -> Option<String> {
        if self.test.is_none() || self.has_verdict(pairing) {
            return None;
        }
        let remedy = if self.is_stuck(pairing) {
            "the games only repeat earlier ones. Give more openings"
        } else if self.is_open() {
            "give a larger --games, or bounds that lie further apart"
        } else {
            "leave --games out to play on until there is one"
        };
        let ([name, opponent], games) = (&pairing.names, pairing.results.games());
        Some(format!("{name} vs {opponent} has no verdict after {games} games: {remedy}"))
    }

    fn has_verdict(self, pairing: &PairingResults) -> bool {
        self.test.is_some_and(|test| test.judge(&pairing.samples()).accepted.is_some())
    }

    fn is_stuck(self, pairing: &PairingResults) -> bool {
        self.is_open() && pairing.repeats_in_a_row >= MAX_REPEATS_IN_A_ROW
    }
}
