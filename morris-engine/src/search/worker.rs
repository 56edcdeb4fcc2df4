//! What one thread keeps while it searches.

use std::sync::atomic::Ordering::Relaxed;

use morris_core::Move;
use morris_core::internal::State;
use morris_core::internal::cpu::Cpu;

use super::draws::Draws;
use super::eval_cache::EvalCache;
use super::hash::SharedHash;
use super::ordering::Ordering;
use super::{Job, Style, Timer};
use crate::eval::Evaluator;
use crate::score::MAX_PLY;

/// Nodes between looks at the clock: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 1024;

pub struct Worker<'a, C, E> {
    pub job: &'a Job<'a>,
    pub cpu: C,
    pub evaluator: E,
    pub style: Style,
    pub hash: SharedHash<'a>,
    pub timer: Timer,
    pub draws: Draws,
    pub ordering: Ordering,
    pub lines: Lines,
    pub aborted: bool,
    pub deepest_ply: usize,
    evaluations: EvalCache,
    /// Nodes not yet added to the job's count.
    nodes: u64,
    next_poll: u64,
}

impl<'a, C: Cpu, E: Evaluator> Worker<'a, C, E> {
    pub fn new(job: &'a Job<'a>, cpu: C, evaluator: E, timer: Timer) -> Self {
        Self {
            job,
            cpu,
            evaluator,
            style: job.style,
            hash: job.hash,
            timer,
            draws: job.draws.clone(),
            ordering: Ordering::new(),
            lines: Lines(vec![Vec::new(); MAX_PLY + 2]),
            aborted: false,
            deepest_ply: 0,
            evaluations: EvalCache::new(),
            nodes: 0,
            next_poll: job.limits.nodes.unwrap_or(u64::MAX).min(POLL_INTERVAL),
        }
    }

    /// The static score of `state`, with `clock` plies since a capture or placement.
    #[inline(always)]
    pub fn evaluate(&mut self, state: State, clock: i32) -> i32 {
        let score = if E::WORTH_CACHING {
            self.evaluations.get_or(
                state,
                #[inline(always)]
                || self.evaluator.evaluate(self.cpu, state),
            )
        } else {
            self.evaluator.evaluate(self.cpu, state)
        };
        self.draws.fade(score, clock)
    }

    #[inline(always)]
    pub fn count_node(&mut self, ply: usize) {
        self.nodes += u64::from(!self.aborted);
        self.deepest_ply = self.deepest_ply.max(ply);
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Adds this thread's nodes to the job's count, and returns that.
    pub fn total_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.nodes);
        self.next_poll = self.next_poll.saturating_sub(own);
        self.job.nodes.fetch_add(own, Relaxed) + own
    }

    #[cold]
    #[inline(never)]
    pub fn poll(&mut self) {
        let allowed = self.job.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.total_nodes());
        self.next_poll = allowed.clamp(1, POLL_INTERVAL);
        self.aborted |= allowed == 0
            || self.job.finished.load(Relaxed)
            || self.job.control.is_stopped()
            || self.timer.must_stop(self.job.control);
    }
}

/// The best line found from each ply of the main line.
pub struct Lines(Vec<Vec<Move>>);

impl Lines {
    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes the line at `ply` start with `mv` and go on as the line below it.
    pub fn extend(&mut self, ply: usize, mv: Move) {
        let (here, below) = self.0.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend_from_slice(&below[0]);
    }

    pub fn at_root(&self) -> &[Move] {
        &self.0[0]
    }
}
