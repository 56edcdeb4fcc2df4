//! What an engine's `info` lines say of its search.

use morris_core::Color;
use morris_engine::Score;

use super::protocol::EngineProtocol;
use super::sanmill;
use crate::protocol::dialect::GBGP_SCORE_DIVISOR;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// For the mover, on the scale of `score cp`.
    pub score: Option<Score>,
    pub depth: Option<u32>,
}

impl SearchInfo {
    /// Takes in a line. The last exact score of the best line counts, with its depth.
    pub fn update(&mut self, line: &str, protocol: EngineProtocol, mover: Color) {
        let words: Vec<&str> =
            line.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |name| words.iter().copied().skip_while(move |&word| word != name).skip(1);
        let is_bound = words.iter().any(|word| matches!(*word, "lowerbound" | "upperbound"));
        let is_other_line = after("multipv").next().is_some_and(|rank| rank != "1");
        if words.first() != Some(&"info") || is_bound || is_other_line {
            return;
        }
        let mut score_words = after("score");
        let score = score_words.next().zip(score_words.next());
        let score = score.and_then(|(unit, number)| parse_score(unit, number, protocol, mover));
        if score.is_some() || self.score.is_none() {
            self.score = score;
            self.depth = after("depth").next().and_then(|depth| depth.parse().ok()).or(self.depth);
        }
    }
}

fn parse_score(unit: &str, number: &str, protocol: EngineProtocol, mover: Color) -> Option<Score> {
    use EngineProtocol::{Gbgp, Sanmill};

    // No engine means more by a larger number, and this one can be negated and scaled.
    let number = number.parse::<i64>().ok()?.clamp(-i64::from(i16::MAX), i16::MAX.into()) as i32;
    let is_for_white = matches!(protocol, Gbgp | Sanmill);
    let number = if is_for_white && mover == Color::Black { -number } else { number };
    let plies = protocol.dialect().mate_to_plies(number.unsigned_abs());
    match (unit, protocol) {
        ("cp", Sanmill) => Some(Score::Estimate(number * sanmill::SCORE_FACTOR)),
        // Its `mate` has the wrong sign whenever the end is found short of the full depth.
        (_, Sanmill) => None,
        ("cp", _) => Some(Score::Estimate(number)),
        ("eval", Gbgp) => Some(Score::Estimate(number * GBGP_SCORE_DIVISOR)),
        ("mate" | "win", _) if number > 0 => Some(Score::Win(plies)),
        // The loser has a move of his own to make, where moves are counted.
        ("mate" | "win", _) if number < 0 => Some(Score::Loss(plies.next_multiple_of(2))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::EngineProtocol::*;
    use super::*;

    fn read(lines: &str, protocol: EngineProtocol) -> (Option<Score>, Option<u32>) {
        let mut info = SearchInfo::default();
        lines.lines().for_each(|line| info.update(line, protocol, Color::Black));
        (info.score, info.depth)
    }

    #[test]
    fn each_dialect_has_its_own_units_and_side() {
        for (protocol, text, score) in [
            (Uci, "cp -35", Score::Estimate(-35)),
            (Uci, "mate 3", Score::Win(5)),
            (Uci, "mate -3", Score::Loss(6)),
            (Ugi, "mate 3", Score::Win(3)),
            (Ugi, "mate -4", Score::Loss(4)),
            (Gbgp, "eval 12", Score::Estimate(-120)),
            (Gbgp, "win -2", Score::Win(3)),
            (Sanmill, "cp 5", Score::Estimate(-100)),
        ] {
            let line = format!("info depth 7 score {text} pv d6");
            assert_eq!(read(&line, protocol), (Some(score), Some(7)), "{line}");
        }
    }

    #[test]
    fn only_the_last_exact_score_of_the_best_line_counts() {
        let lines = "info depth 3 score cp 1\ninfo depth 4 multipv 1 score cp 2\n\
            info depth 4 multipv 2 score cp 3\ninfo depth 5 score cp 4 lowerbound\n\
            info depth 6 currmove d6\ninfo string depth 7 score cp 5\ninfo score cp nan";
        assert_eq!(read(lines, Uci), (Some(Score::Estimate(2)), Some(4)));
        assert_eq!(read("info depth 2 nodes 9", Uci), (None, Some(2)));
    }
}
