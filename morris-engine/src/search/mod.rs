//! The alpha-beta search. Several threads search the same root and share only the hash table.

mod draws;
mod eval_cache;
mod hash;
mod node;
mod oracle;
mod ordering;
mod pruning;
mod root;
#[cfg(test)]
mod tests;
mod timer;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use morris_core::internal::cpu::{Avx2, Cpu, Portable};
use morris_core::internal::state_of;
use morris_core::{Game, Position};
use rayon::ThreadPool;

pub use hash::HashTable;
pub use oracle::Tables;
pub use timer::Timer;

use crate::eval::{Evaluation, Evaluator, Handwritten, Network};
use crate::level::Handicap;
use crate::{Control, Limits, Report};
use draws::Draws;
use hash::SharedHash;
use oracle::Oracle;
use root::RootMove;
use worker::Worker;

/// The seed sways the choice by up to `OPENING_NOISE` while fewer men than this are placed.
const OPENING_MEN: u32 = 4;
const OPENING_NOISE: i32 = 6;

/// How a search plays.
#[derive(Clone, Copy)]
pub struct Style {
    pub evaluation: Evaluation,
    depth: u32,
    noise: i32,
    quiescence: bool,
    /// Reductions, pruning and hash cutoffs. Without them the score is that of plain minimax.
    selective: bool,
}

impl Style {
    pub fn full_strength(position: &Position) -> Self {
        let state = state_of(position);
        let placed = 2 * position.rules().men() - state.our_hand() - state.their_hand();
        let noise = if placed < OPENING_MEN { OPENING_NOISE } else { 0 };
        let evaluation = Evaluation::best_for(position);
        Self { evaluation, depth: u32::MAX, noise, quiescence: true, selective: true }
    }

    pub fn handicapped(handicap: Handicap, position: &Position) -> Self {
        let Handicap { depth, noise, quiescence, learned } = handicap;
        let evaluation =
            if learned { Evaluation::best_for(position) } else { Evaluation::Handwritten };
        Self { evaluation, depth, noise, quiescence, selective: false }
    }
}

/// One search, as all its threads see it.
pub struct Job<'a> {
    game: &'a Game,
    limits: &'a Limits,
    control: &'a Control,
    style: Style,
    hash: SharedHash<'a>,
    draws: Draws,
    oracle: Oracle<'a>,
    root_moves: Vec<RootMove>,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Job<'a> {
    /// Needs a position with a legal move.
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        control: &'a Control,
        style: Style,
        hash: &'a HashTable,
        seed: u64,
    ) -> Self {
        let position = game.position();
        let mut moves = position.legal_moves().to_vec();
        if moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            moves.retain(|mv| limits.root_moves.contains(mv));
        }
        let occasion = state_of(position).word().wrapping_add(position.quiet_plies().into());
        let mut random = fastrand::Rng::with_seed(hash::mix(hash::mix(seed) ^ occasion));
        // Not `Rng::shuffle`, which draws differently on 32-bit machines.
        moves.sort_by_cached_key(|mv| (!mv.is_capture(), random.u32(..)));
        let root_moves =
            moves.iter().map(|&mv| RootMove::new(mv, random.i32(0..=style.noise))).collect();
        Self {
            game,
            limits,
            control,
            style,
            hash: hash.shared(),
            draws: Draws::new(game),
            oracle: Oracle::new(None, *position),
            root_moves,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    /// Lets the tables rank the root's moves or, where they cannot, answer inside the tree.
    pub fn consult(&mut self, tables: &'a Tables, timer: Timer) {
        self.oracle = Oracle::new(Some(tables), *self.game.position());
        self.oracle.rank(self.game, &mut self.root_moves, timer, self.control);
    }
}

pub fn run(
    job: &Job,
    timer: Timer,
    helpers: Option<&ThreadPool>,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let crew = Crew { job, timer, helpers, progress };
    match Avx2::detect() {
        Some(cpu) => crew.run_on(cpu),
        None => crew.run_on(Portable),
    }
}

struct Crew<'a> {
    job: &'a Job<'a>,
    timer: Timer,
    helpers: Option<&'a ThreadPool>,
    progress: &'a mut dyn FnMut(&Report),
}

/// Stops the helpers however the main thread leaves, a panic in the caller's callback included.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Crew<'_> {
    fn run_on<C: Cpu>(self, cpu: C) -> Report {
        let rules = self.job.game.rules();
        match self.job.style.evaluation {
            Evaluation::Handwritten => self.run_with(cpu, Handwritten::new(rules)),
            _ => self.run_with(cpu, Network::new()),
        }
    }

    fn run_with<C: Cpu, E: Evaluator>(self, cpu: C, evaluator: E) -> Report {
        let Self { job, timer, helpers, progress } = self;
        let mut lead = move || Worker::new(job, cpu, evaluator, timer).deepen(1, progress);
        let Some(pool) = helpers else { return lead() };
        let report = pool.in_place_scope(|scope| {
            let _dismissal = Dismissal(&job.finished);
            for helper in 0..pool.current_num_threads() as u32 {
                // Starting at different depths keeps the threads from walking in step.
                scope.spawn(move |_| {
                    if !job.finished.load(Relaxed) {
                        Worker::new(job, cpu, evaluator, timer.untimed())
                            .deepen(2 + helper % 3, &mut |_| {});
                    }
                });
            }
            lead()
        });
        Report { nodes: job.nodes.load(Relaxed), ..report }
    }
}
