//! The alpha-beta search. `docs/architecture.md` follows one from `go` to `bestmove`.

mod blend;
mod book_values;
mod budget;
mod busy;
mod draws;
mod eval_cache;
mod exact;
mod findings;
mod history;
mod job;
mod move_order;
mod node;
mod params;
mod picker;
mod plain_player;
mod pruning;
mod pvs;
mod root;
mod root_move;
mod short_mates;
mod style;
#[cfg(test)]
mod tests;
mod threads;
mod timer;
mod transposition;
mod trap_plan;
mod traps;
mod worker;

pub use book_values::{book_moves, book_value, likely_score};
pub use job::SearchJob;
pub use style::{Style, random_for};
pub use threads::SearchThreads;
pub use timer::Timer;
pub use transposition::HashTable;
pub use traps::TrapFinder;
pub use worker::ThreadMemory;

use crate::eval::Network;
use crate::tables::{Effort, Tables};

/// Ranks the root's moves by the tables, or else by the opening book. Tables that cannot do that
/// answer inside the tree.
pub fn consult<'a>(
    job: &mut SearchJob<'a>,
    tables: Option<&'a Tables>,
    network: Option<Network>,
    timer: &mut Timer,
) {
    let (root, control) = (job.game.position(), job.control);
    job.tables = exact::TableProbe::new(tables, *root);
    let must_stop = || control.is_stopped() || timer.must_stop(control);
    let wanted = if job.limits.values_every_move { usize::MAX } else { job.lines() };
    let effort = Effort::within(job.limits, must_stop).for_best(wanted);
    if job.tables.rank(job.game, &mut job.root_moves, effort) {
        trap_plan::reward_traps(job, network, timer);
    } else if let Some(network) = network {
        exact::rank_by_book(root, &mut job.root_moves, &network);
    }
    short_mates::rank_by_short_mates(job);
}
