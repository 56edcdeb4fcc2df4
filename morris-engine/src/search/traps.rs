//! A drawing move sets a trap if the natural reply to it loses.
//!
//! Counting the replies that lose misleads, as most of them lose in plain sight. So a short search
//! with the hand-written evaluation finds the replies that look natural, and exact values judge those.

use morris_core::{Game, Move, Position};

use super::job::SearchJob;
use super::style::Style;
use super::threads::SearchThreads;
use super::timer::Timer;
use super::transposition::HashTable;
use super::worker::ThreadMemory;
use crate::{Control, Limits, Report};

const NODES: u64 = 4000;
const HASH_BYTES: usize = 64 << 10;
/// The share of the search that must choose a losing reply. Deeper searches count for more, since
/// a reply that only the first few depths choose fools nobody.
const LEAST_PERCENT: i32 = 20;

pub struct TrapFinder {
    limits: Limits,
    hash: HashTable,
    memory: ThreadMemory,
}

impl TrapFinder {
    pub fn new() -> Self {
        let limits = Limits::new().with_nodes(NODES);
        Self { limits, hash: HashTable::small(HASH_BYTES), memory: ThreadMemory::default() }
    }

    /// The natural move of `position`, if it is one of the `losing` moves.
    pub fn find(&mut self, position: Position, losing: &[Move], control: &Control) -> Option<Move> {
        if losing.is_empty() || position.outcome().is_some() {
            return None;
        }
        let (game, style) = (Game::from(position), Style::full_strength(&position, 1));
        let (mut losing_reply, mut fooled, mut all) = (None, 0, 0);
        let mut judge = |report: &Report| {
            let weight = report.depth().pow(2) as i32;
            all += weight;
            if let Some(reply) = report.best_move().filter(|reply| losing.contains(reply)) {
                (losing_reply, fooled) = (Some(reply), fooled + weight);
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
        losing_reply.filter(|_| 100 * fooled >= LEAST_PERCENT * all)
    }
}
