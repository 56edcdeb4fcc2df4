//! A drawing move sets a trap if the natural reply to it loses.
//!
//! Counting the replies that lose misleads, as most of them lose in plain sight. So a short search
//! with the hand-written evaluation finds the replies that look natural, and exact values judge those.

use morris_core::internal::state_of;
use morris_core::{Game, Move, Position};

use super::job::SearchJob;
use super::params;
use super::style::Style;
use super::threads::SearchThreads;
use super::timer::Timer;
use super::transposition::HashTable;
use super::worker::ThreadMemory;
use crate::{Control, Limits, Report, Value};

/// The share of a search's nodes or time that may go into this.
const BUDGET_DIVISOR: u64 = 4;
/// A cautious guess at the speed, by which time is turned into nodes.
const NODES_PER_MICROSECOND: u64 = 4;
/// With fewer nodes for each move, the replies found are not worth judging.
const FEWEST_NODES: u64 = 200;
const HASH_BYTES: usize = 64 << 10;
/// A reply that only the first few depths choose fools nobody.
const LEAST_PERCENT: i32 = 20;

pub struct Trap {
    /// The losing reply that the deepest search chose.
    pub reply: Move,
    /// How much of the search chose a losing reply. Deeper searches count for more.
    percent: i32,
}

pub struct TrapFinder {
    limits: Limits,
    hash: HashTable,
    memory: ThreadMemory,
}

/// Adds a bonus to each of the best moves, if the tables have ranked them as draws.
pub fn reward_traps(job: &mut SearchJob, mut timer: Timer) {
    let equals = job.root_moves.partition_point(|root| root.tier == 0);
    let is_drawn = job.root_moves[0].verdict().is_some_and(|best| best.result() == Value::Draw);
    let by_time = timer
        .expected()
        .map(|time| time.as_micros().min(u32::MAX.into()) as u64 * NODES_PER_MICROSECOND);
    let budget = job.most_nodes().min(by_time.unwrap_or(u64::MAX)) / BUDGET_DIVISOR;
    let nodes = (budget / equals as u64).min(params::TRAP_NODES as u64);
    if !is_drawn || equals < 2 || nodes < FEWEST_NODES {
        return;
    }
    let Some(mut prober) = job.tables.prober() else { return };
    let mut finder = TrapFinder::within(nodes, job.limits.depth);
    let mut bonuses = Vec::new();
    for root in &job.root_moves[..equals] {
        // A bonus for only some of the moves would be worse than none.
        if job.control.is_stopped() || timer.must_stop(job.control) {
            return;
        }
        let after = job.game.position().after_unchecked(root.mv());
        let loses = |reply| job.tables.wins(&mut prober, state_of(&after).after(reply));
        let trap = finder.find(after, job.control, loses);
        bonuses.push(trap.map_or(0, |trap| params::TRAP_BONUS * trap.percent / 100));
    }
    job.root_moves.iter_mut().zip(bonuses).for_each(|(root, bonus)| root.bias += bonus);
}

impl TrapFinder {
    /// One that searches for as long as any does.
    pub fn thorough() -> Self {
        Self::within(params::TRAP_NODES as u64, None)
    }

    fn within(nodes: u64, depth: Option<u32>) -> Self {
        let limits = Limits { nodes: Some(nodes), depth, ..Limits::new() };
        Self { limits, hash: HashTable::small(HASH_BYTES), memory: ThreadMemory::default() }
    }

    /// The trap in `position`, if there is one. `loses` tells whether a move there is known to lose.
    pub fn find(
        &mut self,
        position: Position,
        control: &Control,
        mut loses: impl FnMut(Move) -> Option<bool>,
    ) -> Option<Trap> {
        if position.outcome().is_some() {
            return None;
        }
        let (game, style) = (Game::from(position), Style::full_strength(&position, 1));
        let (mut losing_reply, mut losing, mut all) = (None, 0, 0);
        let mut judge = |report: &Report| {
            let weight = report.depth().pow(2) as i32;
            all += weight;
            if let Some(reply) = report.best_move().filter(|&reply| loses(reply) == Some(true)) {
                (losing_reply, losing) = (Some(reply), losing + weight);
            }
        };
        let threads = SearchThreads {
            job: &SearchJob::new(&game, &self.limits, control, style, &self.hash, 0),
            timer: Timer::start(&self.limits, control),
            network: None,
            memories: std::slice::from_mut(&mut self.memory),
            helpers: None,
            progress: &mut judge,
        };
        threads.run();
        let trap = Trap { reply: losing_reply?, percent: 100 * losing / all };
        (trap.percent >= LEAST_PERCENT).then_some(trap)
    }
}
