//! What the threads have found at the root, and the lines that a search ends with.

use std::cmp::Reverse;

use super::root_move::{RootMove, biased};
use crate::score::INFINITE;

/// What one thread has found.
pub struct Findings {
    /// Every move, with the best of the latest depth first.
    pub moves: Vec<RootMove>,
    /// The best moves of the last depth that was finished.
    pub finished: Vec<RootMove>,
}

impl Findings {
    pub fn new(moves: &[RootMove]) -> Self {
        Self { moves: moves.to_vec(), finished: Vec::new() }
    }

    fn finished_depth(&self) -> u32 {
        self.finished.first().map_or(0, |best| best.depth)
    }

    /// The findings that got further, or else these, with the losses that either has proved.
    pub fn merged(self, other: Self) -> Self {
        let reach = |findings: &Self| {
            let best = &findings.moves[0];
            (best.at_least, findings.finished_depth(), best.depth)
        };
        let (mut kept, dropped) =
            if reach(&other) > reach(&self) { (other, self) } else { (self, other) };
        for root in &mut kept.moves {
            let twin = dropped.moves.iter().find(|twin| twin.mv() == root.mv());
            root.at_most = root.at_most.min(twin.map_or(INFINITE, |twin| twin.at_most));
        }
        kept
    }

    /// The best `count` moves. Where the search has too few that are not known to lose, `estimate`
    /// ranks the others.
    pub fn best(self, count: usize, mut estimate: impl FnMut(&RootMove) -> i32) -> Vec<RootMove> {
        let depth = self.finished_depth();
        let mut best = self.leaders(count).to_vec();
        let ceiling = best.last().map_or(INFINITE, |last| last.score);
        let is_lost = |leader: &RootMove| {
            self.moves.iter().any(|root| root.mv() == leader.mv() && root.is_lost())
        };
        best.retain(|leader| !is_lost(leader));
        if best.len() == count {
            return best;
        }
        let mut others = self.moves;
        others.retain(|root| best.iter().all(|leader| leader.mv() != root.mv()));
        for root in &mut others {
            let guess = biased(estimate(root), root.bias);
            root.score = if root.is_lost() { root.at_most } else { guess.max(root.at_least) };
            (root.depth, root.is_lower_bound) = (depth, false);
        }
        others.sort_by_key(|root| (root.tier, Reverse(root.score)));
        for mut root in others.into_iter().take(count - best.len()) {
            // The search put it behind the leaders, unless it had not come to it.
            if !RootMove::is_proof(ceiling) {
                root.score = root.score.min(ceiling);
            }
            best.push(root);
        }
        best.sort_by_key(|root| (root.tier, Reverse(root.score)));
        best
    }

    /// A single line gains from a depth that was cut short, if that gave an exact score, a proof
    /// or a new best move. Several lines can only be compared at a depth that all have finished.
    fn leaders(&self, count: usize) -> &[RootMove] {
        let best = &self.moves[0];
        let is_same_move = self.finished.first().is_some_and(|last| last.mv() == best.mv());
        let is_news = !(best.is_lower_bound && is_same_move) || RootMove::is_proof(best.score);
        if count == 1 && best.depth > 0 && is_news { &self.moves[..1] } else { &self.finished }
    }
}
