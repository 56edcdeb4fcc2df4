//! Finds the root's moves that allow a mate in one or two, by trying every reply.
//!
//! Pruning can hide such a mate at any depth, since the move that wins often looks like the rest.

use morris_core::internal::{MIN_MEN, bits, movegen, spokes};
use morris_core::{Move, Rules};

use super::draws::Draws;
use super::job::SearchJob;
use super::node::Node;
use crate::score::WIN;

/// Notes those moves as lost, and puts them in tiers below all others.
pub fn demote_mated_moves(job: &mut SearchJob) {
    let mut finder = MateFinder { rules: job.game.rules(), draws: job.draws.clone() };
    let root = Node::root(job.game.position(), job.root_moves[0].mv());
    let tiers = job.root_moves.len();
    for root_move in &mut job.root_moves {
        if let Some(plies) = finder.plies_to_lose(root.child(root_move.mv(), &finder.rules)) {
            root_move.at_most = plies - WIN;
            root_move.tier += if plies == 2 { 2 * tiers } else { tiers };
        }
    }
    job.root_moves.sort_by_key(|root_move| root_move.tier);
}

struct MateFinder {
    rules: Rules,
    draws: Draws,
}

impl MateFinder {
    /// Counted from the root, whose move led to `node`.
    fn plies_to_lose(&mut self, node: Node) -> Option<i32> {
        if !self.goes_on(node) {
            None
        } else if self.wins_at_once(node) {
            Some(2)
        } else {
            let rules = self.rules;
            any_child(node, &rules, |child| self.loses_to_the_next_move(child)).then_some(4)
        }
    }

    fn loses_to_the_next_move(&mut self, node: Node) -> bool {
        let rules = self.rules;
        self.goes_on(node)
            && !any_child(node, &rules, |child| !(self.goes_on(child) && self.wins_at_once(child)))
    }

    fn goes_on(&mut self, node: Node) -> bool {
        node.state.our_total() >= MIN_MEN
            && !movegen::is_blocked(node.state, &self.rules)
            && !self.draws.enter(node)
    }

    fn wins_at_once(&self, node: Node) -> bool {
        let (rules, opponent) = (&self.rules, node.state.passed());
        let mut wins = false;
        let mut try_move = |mv: Move| {
            let next = node.state.after(mv);
            let is_drawn = rules.full_board_draws() && next.empty() == 0;
            let ends = next.our_total() < MIN_MEN || movegen::is_blocked(next, rules) && !is_drawn;
            wins |= ends && !node.barred.forbids(mv);
        };
        movegen::for_each_capture(node.state, rules, &mut try_move);
        // A quiet move can close only one way out.
        let ways_out = bits::neighbours(opponent.us(), spokes(rules)) & opponent.empty();
        if ways_out.count_ones() <= 1 {
            movegen::for_each_quiet_move(node.state, rules, &mut try_move);
        }
        wins
    }
}

fn any_child(node: Node, rules: &Rules, mut holds: impl FnMut(Node) -> bool) -> bool {
    let mut found = false;
    movegen::for_each_move(node.state, rules, |mv| {
        found = found || !node.barred.forbids(mv) && holds(node.child(mv, rules));
    });
    found
}
