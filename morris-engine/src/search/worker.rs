//! What one thread keeps while it searches.

use std::sync::atomic::Ordering::Relaxed;

use morris_core::Move;
use morris_core::internal::MIN_MEN;
use morris_core::internal::cpu::Cpu;

use super::busy::BusyNodes;
use super::draws::Draws;
use super::eval_cache::EvalCache;
use super::history::History;
use super::job::SearchJob;
use super::move_order::MoveStack;
use super::node::Node;
use super::style::Style;
use super::timer::Timer;
use super::transposition::SharedHash;
use crate::eval::{Evaluator, StaticEval};
use crate::score::{MAX_PLY, WIN};
use crate::tables::Prober;

/// Nodes between looks at the clock: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 256;

/// What a thread keeps from one search of a game to the next. It is made at first use.
#[derive(Default)]
pub struct ThreadMemory(Option<Box<History>>);

impl ThreadMemory {
    fn history(&mut self) -> &mut History {
        self.0.get_or_insert_with(bytemuck::zeroed_box)
    }

    /// Forgets all, and touches the memory so that the next search need not wait for it.
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self.history());
    }
}

pub struct Worker<'a, C, E> {
    pub job: &'a SearchJob<'a>,
    pub cpu: C,
    pub evaluator: E,
    pub style: Style,
    pub hash: SharedHash<'a>,
    pub timer: Timer,
    pub draws: Draws,
    pub history: &'a mut History,
    pub moves: MoveStack,
    /// Where the next node's moves go.
    pub stack_top: usize,
    pub lines: Lines,
    pub prober: Option<Prober<'a>>,
    pub aborted: bool,
    pub deepest_ply: u32,
    /// Only where several threads search.
    pub busy: Option<&'a BusyNodes>,
    /// The moves that were put off at each node of the path, with their places in its order.
    pub deferred: Vec<(Move, i32)>,
    evaluations: &'a EvalCache,
    /// The nodes of this thread that the job's count lacks are `polled_after - until_poll`.
    polled_after: i64,
    until_poll: i64,
}

impl<'a, C: Cpu, E: Evaluator> Worker<'a, C, E> {
    pub fn new(
        job: &'a SearchJob<'a>,
        cpu: C,
        evaluator: E,
        timer: Timer,
        memory: &'a mut ThreadMemory,
    ) -> Self {
        let history = memory.history();
        history.start_search(job.game.position().side_to_move() as u32);
        let first_poll = job.most_nodes().clamp(1, POLL_INTERVAL) as i64;
        Self {
            job,
            cpu,
            evaluator,
            style: job.style,
            hash: job.hash,
            timer,
            draws: job.draws.clone(),
            history,
            moves: MoveStack::default(),
            stack_top: 0,
            lines: Lines(vec![Vec::new(); MAX_PLY + 2]),
            prober: job.tables.prober_for_tree(),
            aborted: false,
            deepest_ply: 0,
            busy: None,
            deferred: Vec::new(),
            evaluations: job.evaluations,
            polled_after: first_poll,
            until_poll: first_poll,
        }
    }

    /// The evaluation of a node with three men a side.
    #[inline(always)]
    pub fn judge(&mut self, node: Node) -> StaticEval {
        let (cpu, evaluator) = (self.cpu, &self.evaluator);
        let eval = if E::IS_LEARNED {
            self.evaluations.get_or(
                node.state,
                #[inline(always)]
                || {
                    // One copy of the network's code serves all callers, and stays in the cache.
                    cpu.run(
                        #[inline(always)]
                        move || evaluator.judge(cpu, node.state),
                    )
                },
            )
        } else {
            evaluator.judge(cpu, node.state)
        };
        StaticEval { score: self.draws.fade(eval.score, node), ..eval }
    }

    /// The evaluation of `child`, with the score as its parent sees it.
    #[inline(always)]
    pub fn judge_move(&mut self, child: Node) -> StaticEval {
        if child.state.our_total() < MIN_MEN {
            return StaticEval { score: WIN - child.ply as i32, certainty: 0 };
        }
        let eval = self.judge(child);
        StaticEval { score: -eval.score, ..eval }
    }

    #[inline(always)]
    pub fn count_node(&mut self, ply: u32) {
        self.until_poll -= i64::from(!self.aborted);
        self.deepest_ply = self.deepest_ply.max(ply);
        if self.until_poll <= 0 {
            self.poll();
        }
    }

    /// Adds this thread's nodes to the job's count, and returns that.
    pub fn total_nodes(&mut self) -> u64 {
        let own = (self.polled_after - self.until_poll) as u64;
        self.polled_after = self.until_poll;
        self.job.nodes.fetch_add(own, Relaxed) + own
    }

    #[cold]
    #[inline(never)]
    pub fn poll(&mut self) {
        let allowed = self.job.most_nodes().saturating_sub(self.total_nodes());
        self.until_poll = allowed.clamp(1, POLL_INTERVAL) as i64;
        self.polled_after = self.until_poll;
        self.aborted |= allowed == 0
            || self.job.is_over.load(Relaxed)
            || self.job.control.is_stopped()
            || self.timer.must_stop(self.job.control);
    }
}

/// The best line found from each ply of the main line.
pub struct Lines(Vec<Vec<Move>>);

impl Lines {
    #[inline(always)]
    pub fn clear(&mut self, ply: u32) {
        self.0[ply as usize].clear();
    }

    /// Makes the line at `ply` start with `mv` and go on as the line below it.
    pub fn extend(&mut self, ply: u32, mv: Move) {
        let ply = ply as usize;
        let (here, below) = self.0.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend_from_slice(&below[0]);
    }

    pub fn at_root(&self) -> &[Move] {
        &self.0[0]
    }
}
