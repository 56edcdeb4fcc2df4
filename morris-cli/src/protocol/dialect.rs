//! All that differs between the three dialects. The match runner uses it from the other side.

use morris_core::{Color, Move};
use morris_engine::{Report, Score};

use crate::output::spaced;

/// Scores in gbgp are a tenth of the engine's.
pub const GBGP_SCORE_DIVISOR: i32 = 10;
/// The end of Nine Morris 3D's bar, which draws past its frame for any larger score.
const GBGP_BAR_END: i32 = 150;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Uci,
    Ugi,
    Gbgp,
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Uci, Self::Ugi, Self::Gbgp];

    /// The word that opens a session. With `ok` added, it ends the engine's answer.
    pub fn handshake(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Ugi => "ugi",
            Self::Gbgp => "gbgp",
        }
    }

    pub fn new_game(self) -> &'static str {
        match self {
            Self::Uci => "ucinewgame",
            Self::Ugi => "uginewgame",
            Self::Gbgp => "newgame",
        }
    }

    /// The word that comes before position text.
    pub fn position_word(self) -> &'static str {
        if self == Self::Gbgp { "pos" } else { "fen" }
    }

    /// What `time` and `inc` follow in the words for a side's clock.
    pub fn clock_prefix(self, side: Color) -> &'static str {
        match (self, side) {
            (Self::Ugi, Color::White) => "p1",
            (Self::Ugi, Color::Black) => "p2",
            (_, Color::White) => "w",
            (_, Color::Black) => "b",
        }
    }

    /// The plies of a win that is called `mate`: ugi counts plies, and the others the winner's moves.
    pub fn mate_to_plies(self, mate: u32) -> u32 {
        if self == Self::Ugi { mate } else { mate.saturating_mul(2).saturating_sub(1) }
    }

    fn plies_to_mate(self, plies: u32) -> i64 {
        i64::from(if self == Self::Ugi { plies } else { plies.div_ceil(2) })
    }

    pub fn error(self, cause: &str) -> String {
        self.remark(&format!("error: {cause}"))
    }

    /// Free text on one line.
    pub fn remark(self, text: &str) -> String {
        let line = format!("info string {}", text.replace(char::is_control, " "));
        match self {
            // These GUIs look for the two words anywhere in a line.
            Self::Gbgp => line.replace("pv", "PV").replace("score", "SCORE"),
            _ => line,
        }
    }

    pub fn best_move(self, best: Option<Move>, reply: Option<Move>) -> String {
        match (best, reply) {
            (None, _) => "bestmove none".into(),
            // cutegames waits for a line of exactly two words.
            (Some(best), Some(reply)) if self != Self::Ugi => {
                format!("bestmove {best} ponder {reply}")
            }
            (Some(best), _) => format!("bestmove {best}"),
        }
    }

    /// The `info` lines for a report, in a position where `mover` is to move.
    pub fn info(self, report: &Report, mover: Color) -> String {
        let depths = format!("depth {} seldepth {}", report.depth(), report.selective_depth());
        let (nodes, elapsed) = (report.nodes(), report.elapsed());
        let effort = format!(
            "nodes {nodes} nps {} hashfull {} time {}",
            u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1),
            report.hash_permille(),
            elapsed.as_millis(),
        );
        let lines = (1..).zip(report.lines()).map(|(rank, line)| {
            let bound = match line.is_lower_bound() {
                true if self.negates_scores_of(mover) => " upperbound",
                true => " lowerbound",
                false => "",
            };
            let (score, moves) = (self.score(line.score(), mover) + bound, spaced(line.moves()));
            match self {
                Self::Gbgp => format!("info {depths} {effort} score {score} pv {moves}"),
                _ => format!("info {depths} multipv {rank} score {score} {effort} pv {moves}"),
            }
        });
        let shown = if self == Self::Gbgp { 1 } else { usize::MAX };
        match report.lines() {
            [] => self.final_info(report.score(), mover),
            _ => lines.take(shown).collect::<Vec<_>>().join("\n"),
        }
    }

    /// The `info` line of a finished game.
    pub fn final_info(self, score: Score, mover: Color) -> String {
        format!("info depth 0 score {}", self.score(score, mover))
    }

    /// Scores are for White in gbgp, and otherwise for the mover.
    fn negates_scores_of(self, mover: Color) -> bool {
        self == Self::Gbgp && mover == Color::Black
    }

    fn score(self, score: Score, mover: Color) -> String {
        let is_gbgp = self == Self::Gbgp;
        let score = if self.negates_scores_of(mover) { -score } else { score };
        let forced = if is_gbgp { "win" } else { "mate" };
        match score {
            Score::Win(plies) => format!("{forced} {}", self.plies_to_mate(plies)),
            Score::Loss(plies) => format!("{forced} {}", -self.plies_to_mate(plies)),
            _ if is_gbgp => {
                let eval = (f64::from(score.as_number()) / f64::from(GBGP_SCORE_DIVISOR)).round();
                format!("eval {}", (eval as i32).clamp(-GBGP_BAR_END, GBGP_BAR_END))
            }
            _ => format!("cp {}", score.as_number()),
        }
    }
}
