//! Finds the root's moves that mate in one or two, or allow that, by trying every reply.
//!
//! Pruning can hide such a mate at any depth, since the move that wins often looks like the rest.

use morris_core::internal::{MIN_MEN, State, bits, movegen, spokes};
use morris_core::{Move, Rules};

use super::draws::Draws;
use super::job::SearchJob;
use super::node::Node;
use crate::score::WIN;

/// The best first.
enum Prospect {
    MatesInOne,
    MatesInTwo,
    Open,
    MatedInTwo,
    MatedInOne,
}

/// Puts the moves that allow a mate in tiers below all others, and those that mate above.
pub fn rank_by_short_mates(job: &mut SearchJob) {
    let mut finder = MateFinder { rules: job.game.rules(), draws: job.draws.clone() };
    let root = Node::root(job.game.position(), job.root_moves[0].mv());
    let tiers = job.root_moves.len();
    for root_move in &mut job.root_moves {
        let node = root.child(root_move.mv(), &finder.rules);
        let prospect = if let Some(plies) = finder.plies_to_lose(node) {
            root_move.at_most = plies - WIN;
            if plies == 2 { Prospect::MatedInOne } else { Prospect::MatedInTwo }
        } else if let Some(rest) = finder.rest_of_mate(node) {
            root_move.line.extend(&rest);
            root_move.at_least = WIN - root_move.line.len() as i32;
            if rest.is_empty() { Prospect::MatesInOne } else { Prospect::MatesInTwo }
        } else {
            Prospect::Open
        };
        root_move.tier += prospect as usize * tiers;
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
        } else if self.winning_move(node).is_some() {
            Some(2)
        } else {
            let rules = self.rules;
            any_child(node, &rules, |child| self.loses_to_the_next_move(child)).then_some(4)
        }
    }

    /// The moves that are left of a mate in one or two, if the root's move to `node` began one.
    fn rest_of_mate(&mut self, node: Node) -> Option<Vec<Move>> {
        if self.is_mated(node.state) {
            return Some(Vec::new());
        }
        if !self.loses_to_the_next_move(node) {
            return None;
        }
        let (rules, mut line) = (self.rules, None);
        any_child(node, &rules, |child| {
            line = self.winning_move(child).map(|mate| vec![child.last_move, mate]);
            true
        });
        line
    }

    fn loses_to_the_next_move(&mut self, node: Node) -> bool {
        let rules = self.rules;
        self.goes_on(node)
            && !any_child(node, &rules, |child| {
                !(self.goes_on(child) && self.winning_move(child).is_some())
            })
    }

    fn is_mated(&self, state: State) -> bool {
        let is_drawn = self.rules.full_board_draws() && state.empty() == 0;
        state.our_total() < MIN_MEN || movegen::is_blocked(state, &self.rules) && !is_drawn
    }

    fn goes_on(&mut self, node: Node) -> bool {
        node.state.our_total() >= MIN_MEN
            && !movegen::is_blocked(node.state, &self.rules)
            && !self.draws.enter(node)
    }

    fn winning_move(&self, node: Node) -> Option<Move> {
        let (rules, opponent) = (&self.rules, node.state.passed());
        let mut winner = None;
        let mut try_move = |mv: Move| {
            if self.is_mated(node.state.after(mv)) && !node.barred.forbids(mv) {
                winner = Some(mv);
            }
        };
        movegen::for_each_capture(node.state, rules, &mut try_move);
        // A quiet move can close only one way out.
        let ways_out = bits::neighbours(opponent.us(), spokes(rules)) & opponent.empty();
        if ways_out.count_ones() <= 1 {
            movegen::for_each_quiet_move(node.state, rules, &mut try_move);
        }
        winner
    }
}

fn any_child(node: Node, rules: &Rules, mut holds: impl FnMut(Node) -> bool) -> bool {
    let mut found = false;
    movegen::for_each_move(node.state, rules, |mv| {
        found = found || !node.barred.forbids(mv) && holds(node.child(mv, rules));
    });
    found
}
