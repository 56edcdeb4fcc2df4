//! Runs a job on the fastest path of this processor, and on all its threads.
//!
//! Each thread searches the same root, and they share only the hash table (Lazy SMP).

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use rayon::ThreadPool;

use super::job::SearchJob;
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
        let mut lead = move || Worker::new(job, cpu, evaluator, timer, own).deepen(None, progress);
        let Some(pool) = helpers else { return lead() };
        let reports = Mutex::new(Vec::new());
        let report = pool.in_place_scope(|scope| {
            let _guard = StopGuard(&job.is_over);
            for (memory, helper) in others.iter_mut().zip(0..) {
                let reports = &reports;
                scope.spawn(move |_| {
                    if !job.is_over.load(Relaxed) {
                        let mut worker = Worker::new(job, cpu, evaluator, timer.untimed(), memory);
                        let report = worker.deepen(Some(helper), &mut |_| {});
                        reports.lock().expect("a push does not panic").push(report);
                    }
                });
            }
            lead()
        });
        // The deepest result stands, and the main thread's among equals.
        let reports = reports.into_inner().expect("a push does not panic");
        let deepest = reports
            .into_iter()
            .fold(report, |best, other| if other.depth > best.depth { other } else { best });
        Report { nodes: job.nodes.load(Relaxed), elapsed: timer.elapsed(), ..deepest }
    }
}
