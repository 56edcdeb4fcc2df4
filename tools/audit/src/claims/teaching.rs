//! Without tables, hints, marks and practice seldom teach something false.

use anyhow::Result;

use crate::audit::Audit;
use crate::findings::{Fault, Finding, bound_for_count};
use crate::teaching::{Error, PHASES, Tally};

/// The percentage of its cases that each error aims to stay within.
fn target(error: Error) -> f64 {
    match error {
        Error::FalseCertainty => 0.0,
        Error::BadMoveAccepted | Error::GoodMoveRefused => 1.0,
        Error::FalselyLost => 2.0,
        Error::LossNotTold | Error::FalseBlunder | Error::MissedBlunder => 5.0,
        Error::FalseMistake | Error::MissedMistake => 10.0,
        // Otherwise practice could pass by posing nothing.
        Error::NotPosed => 50.0,
    }
}

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    if !audit.can_judge_teaching() {
        return Ok(Vec::new());
    }
    let tallies = audit.for_each_review(|analyst, judged, review| {
        let mut tally = Tally::default();
        tally.add_marks(&judged, &review);
        tally.add_hints(analyst, &judged);
        tally.add_practice(analyst, &judged, &review);
        tally
    })?;
    let tally = tallies.into_iter().fold(Tally::default(), Tally::merged);
    let mut findings = Vec::new();
    for (error, counts) in tally.rows() {
        for (phase, count) in PHASES.into_iter().zip(counts) {
            let expected = count.cases as f64 * target(error) / 100.0;
            let fault = |position| Fault { severity: 0, text: format!("position fen {position}") };
            findings.push(Finding {
                claim: format!("{error}, {phase}"),
                cases: count.cases,
                figure: count.wrong.len(),
                bound: if expected > 0.0 { bound_for_count(expected) } else { 0 },
                faults: count.wrong.iter().map(fault).collect(),
            });
        }
    }
    Ok(findings)
}
