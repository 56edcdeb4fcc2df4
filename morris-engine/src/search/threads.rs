//! Runs a job on the fastest path of this processor, and on all its threads.
//!
//! Each thread searches the same root depth by depth, and they share what they find.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use rayon::ThreadPool;

use super::busy::BusyNodes;
use super::findings::Findings;
use super::job::SearchJob;
use super::params;
use super::timer::Timer;
use super::worker::{ThreadMemory, Worker};
use crate::Report;
use crate::eval::{Evaluator, Handwritten, Network};

pub struct SearchThreads<'a> {
    pub job: &'a SearchJob<'a>,
    pub timer: Timer,
    /// Without one, the hand-written evaluation judges.
    pub network: Option<Network<'a>>,
    /// One for the calling thread, then one for each thread of `helpers`.
    pub memories: &'a mut [ThreadMemory],
    pub helpers: Option<&'a ThreadPool>,
    pub progress: &'a mut dyn FnMut(&Report),
}

/// Stops the helpers however the main thread leaves, a panic in the caller's callback included.
struct StopGuard<'a>(&'a AtomicBool);

impl Drop for StopGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl SearchThreads<'_> {
    pub fn run(self) -> Report {
        match Avx2::detect() {
            Some(cpu) => self.run_on(cpu),
            None => self.run_on(Portable),
        }
    }

    pub fn run_on<C: Cpu>(self, cpu: C) -> Report {
        let rules = self.job.game.rules();
        match (self.network, self.network.and_then(Network::standard)) {
            (_, Some(standard)) => self.run_with(cpu, standard),
            (Some(network), None) => self.run_with(cpu, network),
            (None, None) => self.run_with(cpu, Handwritten::new(rules)),
        }
    }

    fn run_with<C: Cpu, E: Evaluator>(self, cpu: C, evaluator: E) -> Report {
        let Self { job, timer, memories, helpers, progress, .. } = self;
        let (own, others) = memories.split_first_mut().expect("the calling thread has a memory");
        let mut lead = Worker::new(job, cpu, evaluator, timer, own);
        let others = others.iter_mut().take(useful_helpers(job));
        let Some(pool) = helpers.filter(|_| others.len() > 0) else {
            let found = lead.iterative_deepening(progress);
            return lead.conclude(found);
        };
        let busy = BusyNodes::new();
        let busy = Some(&busy);
        lead.busy = busy;
        let (sender, found_by_helpers) = mpsc::channel();
        let found = pool.in_place_scope(|scope| {
            let _guard = StopGuard(&job.is_over);
            for memory in others {
                let (sender, timer) = (sender.clone(), lead.timer.untimed());
                scope.spawn(move |_| {
                    if !job.is_over.load(Relaxed) {
                        let mut worker = Worker::new(job, cpu, evaluator, timer, memory);
                        worker.busy = busy;
                        let found = worker.iterative_deepening(&mut |_| {});
                        worker.total_nodes();
                        sender.send(found).expect("the receiver outlives the scope");
                    }
                });
            }
            lead.iterative_deepening(progress)
        });
        lead.conclude(found_by_helpers.try_iter().fold(found, Findings::merged))
    }
}

/// Threads repeat some of each other's work, and a node limit counts that too. So a small limit
/// goes furthest on one thread, where it is soon spent anyway.
fn useful_helpers(job: &SearchJob) -> usize {
    usize::try_from(job.most_nodes() / params::NODES_PER_HELPER).unwrap_or(usize::MAX)
}
