//! Every mate score of a search without tables is true.

use anyhow::Result;
use fastrand::Rng;
use morris_core::{Phase, Position, Setup};

use crate::audit::Audit;
use crate::findings::Finding;
use crate::players::{Budget, Player};
use crate::positions::Stage;
use crate::statements::{Aspect, Checks};

const STAGES: [(Stage, usize); 3] = [
    (Stage::SmallEnding, 2500),
    (Stage::Phase(Phase::Moving), 300),
    (Stage::Phase(Phase::Placing), 100),
];
/// Most are tiny, since a depth that is cut short is where false mates come from.
const NODES: [u64; 10] = [2, 8, 30, 60, 100, 200, 400, 1000, 4000, 20_000];
const THREADED_BUDGETS: [Budget; 3] = [Budget::Nodes(20_000), Budget::Depth(3), Budget::Depth(10)];
/// Enough for a second thread to join, so that both are cut short within a depth.
const SHARED_BUDGET: Budget = Budget::Nodes(100_000);
/// One position in this many is also searched with several threads, and with a late draw clock.
const INTERVAL: usize = 5;
const MOST_PLIES_LEFT: u32 = 8;

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let (mut alone, mut helped) = (Checks::default(), Checks::default());
    for (stage, count) in STAGES {
        // Critical positions have the most mates nearby, but are never lost.
        let positions =
            [audit.positions(stage, count)?, audit.critical_positions(stage, count)?].concat();
        let some: Vec<Position> = positions.iter().copied().step_by(INTERVAL).collect();
        alone.add(audit, Player::with_threads(1), &positions, &NODES.map(Budget::Nodes))?;
        alone.add(
            audit,
            Player::with_threads(1),
            &near_draw_limit(audit, &some)?,
            &NODES.map(Budget::Nodes),
        )?;
        for threads in [2, 8] {
            helped.add(audit, Player::with_threads(threads), &some, &THREADED_BUDGETS)?;
        }
        let few: Vec<Position> = some.iter().copied().step_by(INTERVAL).collect();
        helped.add(audit, Player::with_threads(2), &few, &[SHARED_BUDGET])?;
    }
    let rows = |(checks, threads): (Checks, &str)| {
        [
            checks.finding(format!("false mates, {threads}"), &[Aspect::MateValue]),
            checks.finding(format!("mates that take longer, {threads}"), &[Aspect::MateDistance]),
            checks.finding(format!("false bounds on mates, {threads}"), &[Aspect::MateBound]),
        ]
    };
    Ok([(alone, "1 thread"), (helped, "2 and 8 threads")].into_iter().flat_map(rows).collect())
}

/// Those of the positions that are past the placing, with so few plies left that a mate may come
/// too late.
fn near_draw_limit(audit: &Audit, positions: &[Position]) -> Result<Vec<Position>> {
    let Some(limit) = audit.rules.draw_limit() else { return Ok(Vec::new()) };
    let mut random = Rng::with_seed(audit.seed);
    let late = |&position: &Position| {
        let clock = limit.saturating_sub(random.u32(1..=MOST_PLIES_LEFT));
        Ok(Setup::from(position).with_quiet_plies(clock).build()?)
    };
    let has_empty_hands = |position: &&Position| {
        let mover = position.side_to_move();
        position.in_hand(mover) + position.in_hand(!mover) == 0
    };
    positions.iter().filter(has_empty_hands).map(late).collect()
}
