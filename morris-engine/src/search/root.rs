//! Iterative deepening with aspiration windows, over the root's moves.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use morris_core::internal::cpu::Cpu;

use super::node::Node;
use super::root_move::{RootMove, biased, lines_of};
use super::worker::Worker;
use super::{params, pruning};
use crate::Report;
use crate::eval::Evaluator;
use crate::score::{FORCED, INFINITE, PROVEN, WIN};

const MAX_DEPTH: u32 = 120;

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// Searches ever deeper until a limit is reached. `helper` numbers the threads but the main one.
    pub fn deepen(&mut self, helper: Option<u32>, progress: &mut dyn FnMut(&Report)) -> Report {
        let (job, lines) = (self.job, self.job.lines());
        let last_depth =
            job.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH).min(self.style.depth);
        let mut moves = job.root_moves.clone();
        // The best moves of the last depth that was finished.
        let mut finished = Vec::new();
        let (mut depth, mut stable_depths) = (0, 0);
        while depth < last_depth {
            // Helpers work ahead of the main thread, so that they do not walk in step with it.
            let ahead =
                helper.map_or(0, |helper| job.finished_depth.load(Relaxed) + 2 - helper % 2);
            depth = (depth + 1).max(ahead).min(last_depth);
            let previous_best = moves[0].mv();
            for line in 0..lines {
                let tier_end = moves.partition_point(|root| root.tier <= moves[line].tier);
                self.aspire(&mut moves[line..tier_end], depth);
                if self.aborted {
                    return self.interrupted(moves, finished);
                }
                moves[..=line].sort_by_key(|root| (root.tier, Reverse(root.score)));
            }
            job.finished_depth.fetch_max(depth, Relaxed);
            finished = moves[..lines].to_vec();
            progress(&self.report(&finished));
            stable_depths = if moves[0].mv() == previous_best { stable_depths + 1 } else { 0 };
            self.poll();
            let forced =
                moves.get(1).is_none_or(|second| second.tier > 0) && self.timer.is_on_clock();
            let settled = self.timer.is_timed() && finished.iter().all(is_settled);
            if self.aborted
                || forced
                || settled
                || !self.timer.may_deepen(job.control, stable_depths)
            {
                break;
            }
        }
        self.report(&finished)
    }

    /// The result of a search that was stopped within a depth.
    ///
    /// A single line gains from that depth, if it has an exact score or a new best move. Several
    /// lines can only be compared at a depth that all have finished.
    fn interrupted(&mut self, mut moves: Vec<RootMove>, finished: Vec<RootMove>) -> Report {
        let (best, lines) = (&moves[0], self.job.lines());
        let is_same_move = finished.first().is_some_and(|last| last.mv() == best.mv());
        if lines == 1 && best.depth > 0 && !(best.is_lower_bound && is_same_move) {
            return self.report(&moves[..1]);
        }
        if !finished.is_empty() {
            return self.report(&finished);
        }
        moves.clone_from(&self.job.root_moves);
        let root = Node::root(self.job.game.position(), moves[0].mv());
        for root_move in &mut moves {
            let score = self.evaluate_move(root.child(root_move.mv(), self.evaluator.rules()));
            root_move.score = biased(score, root_move.bias);
        }
        moves.sort_by_key(|root| (root.tier, Reverse(root.score)));
        self.report(&moves[..lines])
    }

    /// Brings the best of `moves` to the front, searching near its last score first.
    fn aspire(&mut self, moves: &mut [RootMove], depth: u32) {
        let guess = moves[0].score;
        let mut width = params::ASPIRATION_WINDOW;
        let narrow =
            depth as i32 >= params::ASPIRATION_DEPTH && moves[0].depth > 0 && guess.abs() < PROVEN;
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
        let root = Node::root(self.job.game.position(), moves[0].mv());
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let (mv, bias) = (moves[index].mv(), moves[index].bias);
            let (tried, plies) = (index as i32, depth as i32);
            let reduces = self.style.selective && pruning::may_reduce(tried, plies);
            let reduction =
                if reduces { pruning::late_move_reduction(tried, plies, true, 0, 0) } else { 0 };
            let (child, low, high) =
                (root.child(mv, self.evaluator.rules()), biased(alpha, -bias), biased(beta, -bias));
            let score =
                self.search_child::<true>(child, plies - 1, reduction, index == 0, low, high);
            if self.aborted {
                break;
            }
            let score = biased(score, bias);
            best = best.max(score);
            if score > alpha {
                alpha = score;
                self.lines.extend(0, mv);
                let (line, is_lower_bound) = (self.lines.at_root().to_vec(), score >= beta);
                moves[index] = RootMove { line, score, is_lower_bound, depth, ..moves[index] };
                moves[..=index].rotate_right(1);
                if is_lower_bound {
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
