//! All that a search with tables calls certain is true.
//!
//! Only tables give proofs. Whole ones rank the root's moves, and partial ones answer inside the
//! tree, where pruning and the hash table carry their values to the root.

use anyhow::Result;
use morris_core::Phase;
use morris_engine::tables::{Solver, Tables};

use crate::audit::Audit;
use crate::findings::Finding;
use crate::players::{Budget, Player};
use crate::positions::Stage;
use crate::statements::{Aspect, Checks};

const PARTIAL_MEN: u32 = 4;
const BUDGETS: [Budget; 6] = [
    Budget::Nodes(2),
    Budget::Nodes(30),
    Budget::Nodes(100),
    Budget::Nodes(400),
    Budget::Nodes(4000),
    Budget::Depth(6),
];
const MATES: [Aspect; 3] = [Aspect::MateValue, Aspect::MateDistance, Aspect::MateBound];

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let dir = tempfile::tempdir()?;
    let men = PARTIAL_MEN.min(audit.rules.men());
    Solver::new(dir.path()).with_rules(audit.rules).with_max_men(men).solve()?;
    let partial_tables = Tables::open(dir.path())?;

    let (mut partial, mut whole) = (Checks::default(), Checks::default());
    let endings = audit.positions(Stage::SmallEnding, 800)?;
    for (threads, positions) in [(1, &endings[..]), (8, &endings[..endings.len() / 4])] {
        partial.add(
            audit,
            Player { threads, tables: Some(&partial_tables) },
            positions,
            &BUDGETS,
        )?;
    }
    let player = Player { threads: 1, tables: Some(&audit.tables) };
    whole.add(audit, player, &endings[..endings.len() / 4], &BUDGETS)?;
    for phase in [Phase::Placing, Phase::Moving] {
        whole.add(audit, player, &audit.positions(Stage::Phase(phase), 50)?, &BUDGETS)?;
    }

    let rows = |(checks, tables): (Checks, String)| {
        [
            checks.finding(format!("false proofs, {tables}"), &[Aspect::Proof, Aspect::Verdict]),
            checks.finding(format!("false mates, {tables}"), &MATES),
        ]
    };
    let named = [(partial, format!("tables of {men} men")), (whole, "whole tables".into())];
    Ok(named.into_iter().flat_map(rows).collect())
}
