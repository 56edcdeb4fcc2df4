//! Iterative deepening with aspiration windows, over the root's moves.

use std::cmp::Reverse;
use std::collections::VecDeque;

use morris_core::internal::cpu::Cpu;

use super::findings::Findings;
use super::node::Node;
use super::root_move::{RootMove, biased, lines_of, ranking_of};
use super::worker::Worker;
use super::{params, pruning};
use crate::Report;
use crate::eval::{Evaluator, StaticEval};
use crate::score::{FORCED, INFINITE, PROVEN, WIN};

const MAX_DEPTH: u32 = 120;
/// On a clock, this depth is enough to choose among moves that the tables know to win.
const DEPTH_WHEN_WON: u32 = 8;

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// Searches ever deeper until a limit is reached.
    pub fn iterative_deepening(&mut self, progress: &mut dyn FnMut(&Report)) -> Findings {
        let (job, lines) = (self.job, self.job.lines());
        let last_depth =
            job.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH).min(self.style.depth);
        let (mut found, mut stable_depths) = (Findings::new(&job.root_moves), 0);
        self.judge_root_moves(&mut found.moves);
        for depth in 1..=last_depth {
            let moves = &mut found.moves;
            let previous_best = moves[0].mv();
            for line in 0..lines {
                let tier_end = moves.partition_point(|root| root.tier <= moves[line].tier);
                self.aspiration_search(&mut moves[line..tier_end], depth);
                if self.aborted {
                    return found;
                }
                moves[..=line].sort_by_key(|root| (root.tier, Reverse(root.score)));
            }
            found.finished = moves[..lines].to_vec();
            progress(&self.report(&found.finished));
            stable_depths = if moves[0].mv() == previous_best { stable_depths + 1 } else { 0 };
            self.poll();
            let is_only_choice = moves.get(1).is_none_or(|second| second.tier > moves[0].tier);
            let is_won = moves[0].is_sure_to_win() && depth >= DEPTH_WHEN_WON;
            let forced =
                is_only_choice && self.timer.is_on_clock() || is_won && self.timer.has_clock();
            let settled = self.timer.is_timed() && found.finished.iter().all(is_settled);
            if self.aborted
                || forced
                || settled
                || !self.timer.may_deepen(job.control, stable_depths)
            {
                break;
            }
        }
        found
    }

    /// Orders the moves by their evaluation. In the placing a share of it is also added to each
    /// move's score, as [`Blend`](super::blend::Blend) does in the tree. That is left out where
    /// several lines are wanted, so that they stay in the order of the scores that they report.
    fn judge_root_moves(&mut self, moves: &mut [RootMove]) {
        let root = Node::root(self.job.game.position(), moves[0].mv());
        if !self.style.selective || !self.has_certainty(root) {
            return;
        }
        let sways = root.state.our_hand() > 0 && self.job.lines() == 1;
        for root_move in moves.iter_mut() {
            let child = root.child(root_move.mv(), self.evaluator.rules());
            let score = self.judge_move(child).score.min(StaticEval::MOST_SCORE);
            root_move.score = score;
            root_move.bias += if sways { score / params::ROOT_BIAS_DIVISOR } else { 0 };
        }
        moves.sort_by_key(|root| (root.tier, Reverse(root.score)));
    }

    /// The report that ends the search.
    pub fn conclude(&mut self, found: Findings) -> Report {
        let root = Node::root(self.job.game.position(), found.moves[0].mv());
        let best = found.best(self.job.lines(), |root_move| {
            self.judge_move(root.child(root_move.mv(), self.evaluator.rules())).score
        });
        self.report(&best)
    }

    /// Brings the best of `moves` to the front, searching near its last score first.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].score;
        let mut width = params::ASPIRATION_WINDOW;
        let narrow =
            depth as i32 >= params::ASPIRATION_DEPTH && moves[0].depth > 0 && guess.abs() < PROVEN;
        let (mut alpha, mut beta) =
            if narrow { (guess - width, guess + width) } else { (-INFINITE, INFINITE) };
        loop {
            let score = self.search_root(moves, depth, alpha, beta);
            width *= 2;
            if self.aborted || alpha < score && score < beta {
                return;
            } else if score <= alpha {
                alpha = (score - width).max(-INFINITE);
            } else {
                beta = (score + width).min(INFINITE);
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
        let root = Node::root(self.job.game.position(), moves[0].mv());
        let mut best = -INFINITE;
        // Each move with its place in the order, and whether it may still be put off.
        let mut waiting: VecDeque<_> =
            (0..).zip(&*moves).map(|(place, root)| (root.mv(), place, place > 0)).collect();
        while let Some((mv, tried, may_wait)) = waiting.pop_front() {
            let child = root.child(mv, self.evaluator.rules());
            let claim = self.busy.filter(|_| may_wait).map(|busy| busy.claim(child));
            if let Some(None) = claim {
                waiting.push_back((mv, tried, false));
                continue;
            }
            let index = moves.iter().position(|root| root.mv() == mv).expect("no move is dropped");
            let (bias, plies) = (moves[index].bias, depth as i32);
            let reduces = self.style.selective && pruning::may_reduce(tried, plies);
            let reduction =
                if reduces { pruning::late_move_reduction(tried, plies, true, 0) } else { 0 };
            let (low, high) = (biased(alpha, -bias), biased(beta, -bias));
            let searched =
                self.search_child::<true>(child, plies - 1, reduction, tried == 0, low, high);
            if self.aborted {
                break;
            }
            let earlier_proof = moves[index].at_least;
            let proved = moves[index].with_proofs(searched, low, high);
            let score = biased(proved, bias);
            best = best.max(score);
            if score > alpha {
                alpha = score;
                let leader = &mut moves[index];
                self.lines.extend(0, mv);
                let line = self.lines.at_root();
                // A search that missed an earlier proof has the wrong line, and one that repeats
                // it may have only the start.
                let is_cut = searched == earlier_proof && line.len() < leader.line.len();
                if proved == searched && !is_cut {
                    leader.line = line.to_vec();
                }
                (leader.score, leader.is_lower_bound, leader.depth) = (score, score >= beta, depth);
                moves[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }

    fn report(&mut self, best: &[RootMove]) -> Report {
        let lines = lines_of(best);
        Report {
            score: lines[0].score,
            lines,
            ranking: ranking_of(&self.job.root_moves),
            depth: best[0].depth,
            selective_depth: self.deepest_ply.max(best[0].depth),
            nodes: self.total_nodes(),
            elapsed: self.timer.elapsed(),
            hash_permille: self.hash.permille(),
            table_error: self.job.tables.error(),
        }
    }
}

/// A forced end, searched deeply enough that no reduction hides a shorter one.
fn is_settled(root: &RootMove) -> bool {
    root.score.abs() >= FORCED && root.depth as i32 >= 2 * (WIN - root.score.abs()) + 2
}
