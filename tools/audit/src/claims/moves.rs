//! Hard seldom gives up a position's value, and no more often with more threads.

use anyhow::Result;
use morris_core::{Phase, Position};
use rayon::prelude::*;

use crate::audit::Audit;
use crate::findings::{Fault, Finding, bound_for_count, bound_for_pair};
use crate::players::{Budget, Player, Search};
use crate::positions::Stage;
use crate::truth::Ranking;

const POSITIONS: usize = 1500;
/// Each with the percentage of the positions that are searched so.
const BUDGETS: [(Budget, usize); 4] = [
    (Budget::Nodes(2_000), 100),
    (Budget::Nodes(15_000), 60),
    (Budget::Nodes(100_000), 15),
    (Budget::Depth(9), 30),
];
const MORE_THREADS: [usize; 2] = [2, 8];

/// The errors that one thread may make on average in 1,000 critical positions, at each budget.
struct ErrorRates {
    stage: Stage,
    standard_game: [f64; 4],
    /// Loose, since one figure serves all other rules, even those with no network.
    other_rules: [f64; 4],
}

const RATES: [ErrorRates; 4] = [
    ErrorRates {
        stage: Stage::Phase(Phase::Placing),
        standard_game: [24.0, 8.0, 4.0, 12.0],
        other_rules: [280.0, 200.0, 120.0, 160.0],
    },
    ErrorRates {
        stage: Stage::Phase(Phase::Moving),
        standard_game: [22.0, 12.0, 4.0, 25.0],
        other_rules: [100.0, 60.0, 40.0, 100.0],
    },
    ErrorRates {
        stage: Stage::Phase(Phase::Flying),
        standard_game: [16.0, 5.0, 2.0, 6.0],
        other_rules: [100.0, 60.0, 40.0, 100.0],
    },
    ErrorRates {
        stage: Stage::SmallEnding,
        standard_game: [26.0, 13.0, 4.0, 12.0],
        other_rules: [100.0, 60.0, 40.0, 100.0],
    },
];

/// For each position, the error made in it, if any.
type Errors = Vec<Option<Fault>>;

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let (mut all_alone, mut all_helped) = (Errors::new(), MORE_THREADS.map(|_| Errors::new()));
    for ErrorRates { stage, standard_game, other_rules } in RATES {
        if matches!(stage, Stage::Phase(Phase::Flying)) && !audit.rules.flying() {
            continue;
        }
        let positions = audit.critical_positions(stage, POSITIONS)?;
        let rankings = positions.par_iter().map(|position| Ranking::of(position, &audit.tables));
        let rankings: Vec<Ranking> = rankings.collect::<Result<_>>()?;
        let rates = if audit.is_standard_game() { standard_game } else { other_rules };
        for ((budget, percent), rate) in BUDGETS.into_iter().zip(rates) {
            let positions = &positions[..(positions.len() * percent).div_ceil(100)];
            let claim = format!("errors, {}, {budget}", stage.name());
            let alone = errors(1, positions, &rankings, budget)?;
            let bound = bound_for_count(rate * positions.len() as f64 / 1000.0);
            findings.push(Finding {
                bound,
                ..Finding::always(format!("{claim}, 1 thread"), alone.clone())
            });
            for (threads, all) in MORE_THREADS.into_iter().zip(&mut all_helped) {
                let helped = errors(threads, positions, &rankings, budget)?;
                findings.push(compare(format!("{claim}, {threads} threads"), &alone, &helped));
                all.extend(helped);
            }
            all_alone.extend(alone);
        }
    }
    // The sums show a smaller difference than any single row can.
    for (threads, helped) in MORE_THREADS.into_iter().zip(all_helped) {
        findings.push(compare(
            format!("errors, all of these, {threads} threads"),
            &all_alone,
            &helped,
        ));
    }
    Ok(findings)
}

fn errors(
    threads: usize,
    positions: &[Position],
    rankings: &[Ranking],
    budget: Budget,
) -> Result<Errors> {
    let player = Player::with_threads(threads);
    let played = positions.iter().zip(rankings).zip(player.moves(positions, budget)?);
    let errors = played.map(|((&position, ranking), mv)| {
        let ((best, kept), reached) = (ranking.best(), ranking.verdict_on(mv));
        (reached.value() < kept.value()).then(|| Fault {
            severity: kept.value() as u32 - reached.value() as u32,
            text: format!(
                "{} | plays {mv} ({reached}) for {best} ({kept})",
                player.describe(Search { position, budget, lines: 1 })
            ),
        })
    });
    Ok(errors.collect())
}

/// Holds several threads to the errors of one, and shows the errors that only they made.
fn compare(claim: String, alone: &Errors, helped: &Errors) -> Finding {
    let count = |errors: &Errors| errors.iter().flatten().count();
    let differing = || alone.iter().zip(helped).filter(|(a, b)| a.is_some() != b.is_some());
    Finding {
        claim,
        cases: helped.len(),
        figure: count(helped),
        bound: bound_for_pair(count(alone), differing().count()),
        faults: differing().filter_map(|(_, helped)| helped.clone()).collect(),
    }
}
