//! Among moves that all draw, prefers those after which a fallible opponent most likely goes wrong.
//!
//! The search proper expects the best defence, which never errs. This is an expectimax instead: a
//! [`PlainPlayer`] says how likely each reply is, and the tables say which of them lose.

use morris_core::Rules;
use morris_core::internal::{MIN_MEN, State, movegen, state_of};

use super::budget::Budget;
use super::job::SearchJob;
use super::node::Node;
use super::params;
use super::plain_player::PlainPlayer;
use super::timer::Timer;
use crate::Value;
use crate::eval::{Network, static_score};
use crate::tables::Prober;

/// Chances are in parts of this.
const CERTAIN: i32 = 1024;
/// The plain player's nodes are far cheaper than the search's.
const PLAIN_NODES_PER_NODE: u64 = 4;
/// The plan's nodes under a depth limit of 0. They double with each ply, about as the search's do.
const PLAIN_NODES_AT_DEPTH_ZERO: u64 = 500;
/// The weight of the likeliest reply. It is so large that halving never brings a weight to 0.
const FULL_WEIGHT: i32 = 1 << 14;

/// How closely one pass looks.
#[derive(Clone, Copy)]
struct Pass {
    /// The plain player's depth for the next reply, and for later ones.
    first_depth: i32,
    later_depth: i32,
    /// Our own moves that are tried after the root's.
    turns: u32,
}

/// The last of these that is finished counts.
const PASSES: [Pass; 4] = [
    Pass { first_depth: 1, later_depth: 0, turns: 0 },
    Pass { first_depth: 3, later_depth: 1, turns: 1 },
    Pass { first_depth: 4, later_depth: 2, turns: 1 },
    Pass { first_depth: 5, later_depth: 2, turns: 3 },
];

/// Adds a bonus to each of the best moves, if the tables have ranked them as draws.
pub fn reward_traps(job: &mut SearchJob, network: Option<Network>, timer: &mut Timer) {
    let equals = job.root_moves.partition_point(|root| root.tier == 0);
    let is_drawn = job.root_moves[0].verdict().is_some_and(|best| best.result() == Value::Draw);
    if !is_drawn || equals < 2 {
        return;
    }
    for (index, chance) in chances(job, equals, network, timer).into_iter().enumerate() {
        job.root_moves[index].bias += params::TRAP_BONUS * chance / CERTAIN;
    }
}

/// The chance of a win after each of the first `count` moves. It is empty if the budget was too small.
fn chances(job: &SearchJob, count: usize, network: Option<Network>, timer: &mut Timer) -> Vec<i32> {
    let Some(prober) = job.tables.prober() else { return Vec::new() };
    let for_depth = |depth| PLAIN_NODES_AT_DEPTH_ZERO.saturating_mul(2u64.saturating_pow(depth));
    let for_nodes = job.most_nodes().saturating_mul(PLAIN_NODES_PER_NODE);
    let budget = Budget {
        nodes: job.limits.depth.map_or(u64::MAX, for_depth).min(for_nodes).min(params::TRAP_NODES),
        time: timer.expected().map(|time| time / 4 * 3),
        timer,
        control: job.control,
    };
    let (position, rules) = (job.game.position(), job.game.rules());
    let since_reset = job.game.positions().iter().rev().take(position.quiet_plies() as usize + 1);
    let mut planner = TrapPlanner {
        job,
        rules,
        network,
        prober,
        opponent: PlainPlayer::new(rules, budget),
        seen: since_reset.map(state_of).collect(),
    };
    let root = Node::root(position, job.root_moves[0].mv());
    let try_pass = |pass| {
        let after = job.root_moves[..count].iter().map(|it| root.child(it.mv(), &rules));
        after.map(|node| planner.their_turn(node, pass, CERTAIN)).collect()
    };
    PASSES.into_iter().map_while(try_pass).last().unwrap_or_default()
}

/// Its methods give our chance of a win, or `None` once the budget is spent. `reach` is the chance that
/// the opponent plays into the node.
struct TrapPlanner<'a> {
    job: &'a SearchJob<'a>,
    rules: Rules,
    network: Option<Network<'a>>,
    prober: Prober<'a>,
    opponent: PlainPlayer<'a>,
    /// The positions that the game could still repeat.
    seen: Vec<State>,
}

impl TrapPlanner<'_> {
    fn their_turn(&mut self, node: Node, pass: Pass, reach: i32) -> Option<i32> {
        if self.is_dead_end(node) {
            return Some(0);
        }
        // The look-ups of a node may go to disk.
        self.opponent.budget.check_time()?;
        let depth = if node.ply == 1 { pass.first_depth } else { pass.later_depth };
        let mut replies = Vec::new();
        for (reply, shortfall) in self.opponent.shortfalls(node.state, depth)? {
            let child = node.child(reply, &self.rules);
            let loses = self.mover_wins(child) == Some(true);
            // A real opponent looks deeper than the model, and so sees through many a trap.
            let suspicion = match node.state.our_hand() {
                _ if !loses => 0,
                0 => params::TRAP_SUSPICION_MOVING,
                _ => params::TRAP_SUSPICION_PLACING,
            };
            replies.push((child, loses, FULL_WEIGHT >> (shortfall + suspicion)));
        }
        let total: i32 = replies.iter().map(|&(_, _, weight)| weight).sum();
        let mut sum = 0;
        for (child, loses, weight) in replies {
            let likelihood = CERTAIN * weight / total;
            sum += likelihood
                * match loses {
                    true => self.faded(CERTAIN, child),
                    false => self.our_turn(child, pass, reach * likelihood / CERTAIN)?,
                };
        }
        Some(sum / CERTAIN)
    }

    fn our_turn(&mut self, node: Node, pass: Pass, reach: i32) -> Option<i32> {
        if self.is_dead_end(node) {
            return Some(0);
        }
        if node.ply / 2 > pass.turns || 100 * reach < params::TRAP_LEAST_PERCENT * CERTAIN {
            let score = self.score(node);
            let lead = params::TRAP_EVEN_CHANCE * score / (score.abs() + params::TRAP_HALF_SCORE);
            return Some(self.faded(params::TRAP_EVEN_CHANCE + lead, node));
        }
        let (mut moves, mut draws) = (Vec::new(), Vec::new());
        movegen::for_each_move(node.state, &self.rules, |mv| moves.push(mv));
        for mv in moves {
            let child = node.child(mv, &self.rules);
            // A dead end would take the place of a move that is worth trying.
            if self.mover_wins(child) == Some(false) && !self.is_dead_end(child) {
                draws.push(child);
            }
        }
        draws.sort_by_cached_key(|&child| self.score(child));
        let mut best = 0;
        for child in draws.into_iter().take(params::TRAP_MOVES) {
            best = best.max(self.their_turn(child, pass, reach)?);
        }
        Some(best - best * params::TRAP_DISCOUNT_PERCENT / 100)
    }

    /// The game is over, or has been here before, and the opponent has shown that it knows the way.
    fn is_dead_end(&self, node: Node) -> bool {
        node.state.our_total() < MIN_MEN
            || movegen::is_blocked(node.state, &self.rules)
            || self.job.draws.plies_left(node) <= 0
            || self.seen.contains(&node.state)
    }

    fn mover_wins(&mut self, node: Node) -> Option<bool> {
        self.job.tables.wins(&mut self.prober, node.state)
    }

    fn score(&self, node: Node) -> i32 {
        static_score(self.network, node.state, self.rules)
    }

    /// Chances run out with the draw clock, so a capture that resets it is welcome.
    fn faded(&self, chance: i32, node: Node) -> i32 {
        let plies_left = self.job.draws.plies_left(node).clamp(0, params::TRAP_FADING_PLIES);
        chance * plies_left / params::TRAP_FADING_PLIES
    }
}
