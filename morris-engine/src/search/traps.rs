//! Ranks drawing moves by the traps that they set.
//!
//! Counting the replies that lose misleads, as most of them lose in plain sight. So a short search
//! with the hand-written evaluation finds the replies that look natural, and the tables judge those.

use morris_core::internal::state_of;
use morris_core::{Game, Position};

use super::job::SearchJob;
use super::params;
use super::style::Style;
use super::threads::SearchThreads;
use super::timer::Timer;
use super::transposition::HashTable;
use super::worker::ThreadMemory;
use crate::tables::Prober;
use crate::{Limits, Report, Value};

/// The share of a search's nodes or time that may go into this.
const BUDGET_DIVISOR: u64 = 4;
/// A cautious guess at the speed, by which time is turned into nodes.
const NODES_PER_MICROSECOND: u64 = 4;
/// With fewer nodes for each move, the replies found are not worth judging.
const FEWEST_NODES: u64 = 200;
const HASH_BYTES: usize = 64 << 10;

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
    let limits = Limits { nodes: Some(nodes), depth: job.limits.depth, ..Limits::new() };
    let (hash, mut memory) = (HashTable::small(HASH_BYTES), ThreadMemory::default());
    let mut bonuses = Vec::new();
    for root in &job.root_moves[..equals] {
        // A bonus for only some of the moves would be worse than none.
        if job.control.is_stopped() || timer.must_stop(job.control) {
            return;
        }
        let after = job.game.position().after_unchecked(root.mv());
        bonuses.push(trap_bonus(job, after, &limits, &hash, &mut memory, &mut prober));
    }
    job.root_moves.iter_mut().zip(bonuses).for_each(|(root, bonus)| root.bias += bonus);
}

/// Grows with the share of the depths at which the natural reply in `position` loses.
fn trap_bonus(
    job: &SearchJob,
    position: Position,
    limits: &Limits,
    hash: &HashTable,
    memory: &mut ThreadMemory,
    prober: &mut Prober,
) -> i32 {
    if position.outcome().is_some() {
        return 0;
    }
    let (game, style) = (Game::from(position), Style::full_strength(&position, 1));
    let (mut losing, mut all) = (0, 0);
    let mut judge = |report: &Report| {
        let reply = report.best_move().map(|reply| state_of(&position).after(reply));
        let loses = reply.and_then(|next| job.tables.wins(prober, next)) == Some(true);
        // What fools a deeper search counts for more.
        let weight = report.depth().pow(2) as i32;
        (losing, all) = (losing + weight * i32::from(loses), all + weight);
    };
    let threads = SearchThreads {
        job: &SearchJob::new(&game, limits, job.control, style, hash, 0),
        timer: Timer::start(limits, job.control),
        network: None,
        memories: std::slice::from_mut(memory),
        helpers: None,
        progress: &mut judge,
    };
    threads.run();
    (params::TRAP_BONUS * losing).checked_div(all).unwrap_or(0)
}
