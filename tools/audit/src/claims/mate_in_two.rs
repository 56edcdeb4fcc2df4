//! From 15,000 nodes up, Hard never allows a mate in two that it could avoid.

use anyhow::Result;
use morris_core::{Move, Phase, Position};
use morris_engine::tables::Tables;
use rayon::prelude::*;

use crate::audit::Audit;
use crate::findings::{Fault, Finding};
use crate::players::{Budget, Player, Search};
use crate::positions::Stage;
use crate::truth::{MateProver, Ranking};

/// The opponent's two moves, and the reply between them.
const MATING_PLIES: u32 = 3;
const SMALL_ENDINGS: usize = 7000;
/// Here the opponent may have any number of men.
const FLYING_POSITIONS: usize = 1000;
/// Threads, nodes, and one position in how many is searched so.
const TRIALS: [(usize, u64, usize); 4] =
    [(1, 15_000, 1), (8, 15_000, 8), (2, 100_000, 20), (8, 300_000, 80)];

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let mut positions = audit.positions(Stage::SmallEnding, SMALL_ENDINGS)?;
    if audit.rules.flying() {
        positions.extend(audit.positions(Stage::Phase(Phase::Flying), FLYING_POSITIONS)?);
    }
    let mut findings = Vec::new();
    for (threads, nodes, interval) in TRIALS {
        let (player, budget) = (Player::with_threads(threads), Budget::Nodes(nodes));
        let positions: Vec<Position> = positions.iter().copied().step_by(interval).collect();
        let moves = player.moves(&positions, budget)?;
        let results = positions.par_iter().zip(moves).map(|(&position, mv)| {
            Ok(missed_escape(&audit.tables, position, mv)?.map(|escape| {
                let search = player.describe(Search { position, budget, lines: 1 });
                Fault {
                    severity: 0,
                    text: format!("{search} | plays {mv}, and {escape} avoids the mate"),
                }
            }))
        });
        let noun = if threads == 1 { "thread" } else { "threads" };
        let claim = format!("mates in two allowed, {budget}, {threads} {noun}");
        findings.push(Finding::always(claim, results.collect::<Result<Vec<_>>>()?));
    }
    Ok(findings)
}

/// A move that avoids a mate in two, if `played` allows one.
fn missed_escape(tables: &Tables, position: Position, played: Move) -> Result<Option<Move>> {
    let mut prover = MateProver::new(tables, u32::MAX);
    let mut allows_mate = |mv| -> Result<bool> {
        let next = position.after_unchecked(mv);
        Ok(prover.wins_within(next, next.side_to_move(), MATING_PLIES)? == Some(true))
    };
    if allows_mate(played)? {
        for &(mv, _) in Ranking::of(&position, tables)?.moves() {
            if !allows_mate(mv)? {
                return Ok(Some(mv));
            }
        }
    }
    Ok(None)
}
