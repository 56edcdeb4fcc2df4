//! Each shipped puzzle has one winning first move, and a solution that wins.
//!
//! One of the review's tests tries the answers to all other moves.

use anyhow::Result;
use morris_engine::Value;
use morris_engine::puzzles::{Puzzle, shipped};
use morris_engine::tables::Tables;
use rayon::prelude::*;

use crate::audit::Audit;
use crate::findings::{Fault, Finding};
use crate::truth::{Ranking, without_draw_limit};

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let puzzles = shipped().par_iter().filter(|puzzle| puzzle.position().rules() == audit.rules);
    let results = puzzles.map(|puzzle| {
        let fault =
            |flaw| Fault { severity: 0, text: format!("position fen {} | {flaw}", puzzle.id()) };
        Ok(flaw(&audit.tables, puzzle)?.map(fault))
    });
    let finding = Finding::always("flawed puzzles", results.collect::<Result<Vec<_>>>()?);
    Ok(if finding.cases == 0 { Vec::new() } else { vec![finding] })
}

fn flaw(tables: &Tables, puzzle: &Puzzle) -> Result<Option<String>> {
    let (mut position, solution) = (*puzzle.position(), puzzle.solution());
    for &(mv, verdict) in Ranking::of(&position, tables)?.moves() {
        if mv != solution[0] && without_draw_limit(verdict) == Value::Win {
            return Ok(Some(format!("{mv} wins as well as {}", solution[0])));
        }
    }
    for (mv, wanted) in solution.into_iter().zip([Value::Win, Value::Loss].into_iter().cycle()) {
        let verdict = Ranking::of(&position, tables)?.verdict_on(mv);
        if verdict.value() != wanted {
            return Ok(Some(format!("{mv} of the solution is a {verdict}")));
        }
        position = position.after(mv)?;
    }
    Ok(None)
}
