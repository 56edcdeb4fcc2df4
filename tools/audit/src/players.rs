//! The engines under audit, and the searches that they are asked for.

use std::{fmt, thread};

use anyhow::Result;
use morris_core::{Game, Move, Position};
use morris_engine::tables::Tables;
use morris_engine::{Control, Engine, Limits, Report};

/// Small, since it is cleared before every search.
pub const HASH_MEGABYTES: usize = 1;

/// Hard, with these settings.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub threads: usize,
    pub tables: Option<&'a Tables>,
}

impl Player<'_> {
    pub const fn with_threads(threads: usize) -> Self {
        Self { threads, tables: None }
    }

    /// The result of `task` for each case, in order.
    ///
    /// An engine with several threads gets two cores on any machine. So two threads run free, and
    /// where the machine has the cores for it to start more, they are crowded.
    pub fn map<Case: Sync, T: Send>(
        self,
        cases: &[Case],
        task: impl Fn(&mut Engine, &Case) -> T + Sync,
    ) -> Result<Vec<T>> {
        let engines = (thread::available_parallelism()?.get() / self.threads.min(2)).max(1);
        let work = |share: &[Case]| -> Result<Vec<T>> {
            let mut engine = self.engine()?;
            Ok(share.iter().map(|case| task(&mut engine, case)).collect())
        };
        thread::scope(|scope| {
            let shares = cases.chunks(cases.len().div_ceil(engines).max(1));
            let workers: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
            let mut results = Vec::new();
            for worker in workers {
                results.extend(worker.join().expect("no search panics")?);
            }
            Ok(results)
        })
    }

    fn engine(self) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_hash_megabytes(HASH_MEGABYTES)?;
        engine.set_threads(self.threads)?;
        engine.set_tables(self.tables.cloned());
        Ok(engine)
    }

    /// The move that it plays in each position.
    pub fn moves(self, positions: &[Position], budget: Budget) -> Result<Vec<Move>> {
        self.map(positions, |engine, &position| {
            let report = Search { position, budget, lines: 1 }.run(engine, |_| {});
            report.best_move().expect("the position has a move")
        })
    }

    /// The search in the protocol's words, for a reader who wants to repeat it.
    pub fn describe(self, Search { position, budget, lines }: Search) -> String {
        let threads = self.threads;
        format!("position fen {position} | go {budget} | Threads {threads}, MultiPV {lines}")
    }
}

/// What ends a search. It prints as in `go`.
#[derive(Clone, Copy)]
pub enum Budget {
    Nodes(u64),
    /// A small limit of nodes keeps the helper threads out of a search, and a depth lets them in.
    Depth(u32),
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "nodes {nodes}"),
            Self::Depth(plies) => write!(f, "depth {plies}"),
        }
    }
}

/// The first search of a new game.
#[derive(Clone, Copy)]
pub struct Search {
    pub position: Position,
    pub budget: Budget,
    pub lines: usize,
}

impl Search {
    pub fn run(self, engine: &mut Engine, progress: impl FnMut(&Report)) -> Report {
        let limits = Limits::new().with_lines(self.lines);
        let limits = match self.budget {
            Budget::Nodes(nodes) => limits.with_nodes(nodes),
            Budget::Depth(plies) => limits.with_depth(plies),
        };
        engine.new_game();
        engine.search_with(&Game::from(self.position), &limits, &Control::new(), progress)
    }
}
