//! Iterative deepening with aspiration windows, over the root's moves.

use std::cmp::Reverse;

use morris_core::Move;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::state_of;

use super::node::Node;
use super::pruning;
use super::worker::Worker;
use crate::eval::Evaluator;
use crate::score::{FORCED, INFINITE, PROVEN, TABLE_WIN, WIN};
use crate::{Line, Report, Score, Value, Verdict};

const MAX_DEPTH: u32 = 120;
const ASPIRATION_WINDOW: i32 = 14;

#[derive(Clone)]
pub struct RootMove {
    /// The move, then the play expected after it.
    line: Vec<Move>,
    /// Added to its estimate when moves are compared, but never reported.
    pub bias: i32,
    /// With the bias.
    score: i32,
    depth: u32,
    pub verdict: Option<Verdict>,
    /// The tables' order of merit, best first. The search only compares moves of one tier.
    pub tier: usize,
}

impl RootMove {
    pub fn new(mv: Move, bias: i32) -> Self {
        Self { line: vec![mv], bias, score: bias, depth: 0, verdict: None, tier: 0 }
    }

    pub fn mv(&self) -> Move {
        self.line[0]
    }

    /// The search's score, where the tables do not know better.
    fn reported_score(&self) -> i32 {
        let searched = biased(self.score, -self.bias);
        let Some(verdict) = self.verdict else { return searched };
        let sign = match verdict.value {
            Value::Win => 1,
            Value::Loss => -1,
            _ => return 0,
        };
        if sign * searched >= FORCED {
            searched
        } else {
            sign * (TABLE_WIN - verdict.plies.unwrap_or(1000) as i32)
        }
    }
}

/// Leaves certain scores alone, so that no bias outweighs a shorter win.
fn biased(score: i32, bias: i32) -> i32 {
    if score.abs() >= PROVEN { score } else { score + bias }
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// Searches ever deeper from `first_depth` until a limit is reached.
    pub fn deepen(&mut self, first_depth: u32, progress: &mut dyn FnMut(&Report)) -> Report {
        let mut moves = self.job.root_moves.clone();
        let lines = self.job.limits.lines.clamp(1, moves.len());
        let last_depth = self.job.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut stable_depths = 0;
        for depth in first_depth..=last_depth.min(self.style.depth) {
            let previous_best = moves[0].mv();
            for line in 0..lines {
                let tier_end = moves.partition_point(|root| root.tier <= moves[line].tier);
                self.aspire(&mut moves[line..tier_end], depth);
                if self.aborted {
                    return self.report(&moves[..lines]);
                }
                moves[..=line].sort_by_key(|root| (root.tier, Reverse(root.score)));
            }
            progress(&self.report(&moves[..lines]));
            stable_depths = if moves[0].mv() == previous_best { stable_depths + 1 } else { 0 };
            self.poll();
            let forced =
                moves.get(1).is_none_or(|second| second.tier > 0) && self.timer.is_on_clock();
            let settled = self.timer.is_timed() && moves[..lines].iter().all(is_settled);
            if self.aborted
                || forced
                || settled
                || !self.timer.may_deepen(self.job.control, stable_depths)
            {
                break;
            }
        }
        self.report(&moves[..lines])
    }

    /// Brings the best of `moves` to the front, searching near its last score first.
    fn aspire(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].score;
        let mut width = ASPIRATION_WINDOW;
        let narrow = depth >= 4 && guess.abs() < PROVEN;
        let (mut alpha, mut beta) =
            if narrow { (guess - width, guess + width) } else { (-INFINITE, INFINITE) };
        loop {
            let score = self.search_root(moves, depth, alpha, beta);
            width *= 2;
            match score {
                _ if self.aborted => return,
                _ if score <= alpha => alpha = (score - width).max(-INFINITE),
                _ if score >= beta => beta = (score + width).min(INFINITE),
                _ => return,
            }
        }
    }

    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        depth: u32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        let position = self.job.game.position();
        // Beyond the largest draw limit, all clocks are alike.
        let clock = position.quiet_plies().min(1 << 16) as i32;
        let root = Node { state: state_of(position), clock, last_move: moves[0].mv(), ply: 0 };
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let (mv, bias) = (moves[index].mv(), moves[index].bias);
            let plies = depth as i32;
            let reduction = if self.style.selective {
                pruning::reduction(index as i32, plies, true)
            } else {
                0
            };
            let window = (biased(alpha, -bias), biased(beta, -bias));
            let (child, is_first) = (root.child(mv), index == 0);
            let score = self.search_child::<true>(
                child,
                plies - 1,
                reduction,
                is_first,
                window.0,
                window.1,
            );
            if self.aborted {
                break;
            }
            let score = biased(score, bias);
            best = best.max(score);
            if score > alpha {
                alpha = score;
                self.lines.extend(0, mv);
                moves[index] =
                    RootMove { line: self.lines.at_root().to_vec(), score, depth, ..moves[index] };
                moves[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }

    fn report(&mut self, best: &[RootMove]) -> Report {
        let line = |root: &RootMove| Line {
            score: Score::from_number(root.reported_score()),
            verdict: root.verdict,
            is_lower_bound: false,
            moves: root.line.clone(),
        };
        let lines: Vec<Line> = best.iter().map(line).collect();
        Report {
            score: lines[0].score,
            lines,
            depth: best[0].depth,
            selective_depth: (self.deepest_ply as u32).max(best[0].depth),
            nodes: self.total_nodes(),
            elapsed: self.timer.elapsed(),
            hash_permille: self.hash.permille(),
            table_error: self.job.oracle.error(),
        }
    }
}

/// A forced end, searched deeply enough that no reduction hides a shorter one.
fn is_settled(root: &RootMove) -> bool {
    root.score.abs() >= FORCED && root.depth as i32 >= 2 * (WIN - root.score.abs()) + 2
}
