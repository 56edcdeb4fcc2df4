//! Fits the numbers by which scores become likely results, and results become marks.

use std::fs;

use anyhow::{Result, ensure};
use morris_engine::review::{OutlookModel, Review};

use super::games::JudgedGame;
use super::tally::{Error, Tally};
use crate::audit::Audit;

const FILE: &str = "morris-engine/src/review/fitted.rs";
/// The descent ends with a round that lowers the loss by less than this share.
const LEAST_GAIN: f64 = 1e-4;

type Parameter = fn(&mut OutlookModel) -> &mut f64;

const CURVES: [Parameter; 12] = [
    |model| &mut model.placing.even_lead,
    |model| &mut model.placing.lead_per_man,
    |model| &mut model.placing.spread,
    |model| &mut model.placing.spread_per_man,
    |model| &mut model.moving.even_lead,
    |model| &mut model.moving.lead_per_man,
    |model| &mut model.moving.spread,
    |model| &mut model.moving.spread_per_man,
    |model| &mut model.flying.even_lead,
    |model| &mut model.flying.lead_per_man,
    |model| &mut model.flying.spread,
    |model| &mut model.flying.spread_per_man,
];
const COSTS: [Parameter; 5] = [
    |model| &mut model.most_evidence,
    |model| &mut model.blunder,
    |model| &mut model.missed_win,
    |model| &mut model.drop_credit,
    |model| &mut model.agreed_error,
];

/// Scales one parameter at a time for as long as that lowers the `loss`.
fn descend(
    start: OutlookModel,
    parameters: &[Parameter],
    factors: &[f64],
    mut loss: impl FnMut(&OutlookModel) -> f64,
) -> OutlookModel {
    let (mut best, mut least) = (start, loss(&start));
    loop {
        let at_start = least;
        for parameter in parameters {
            for factor in factors {
                let mut model = best;
                *parameter(&mut model) *= factor;
                let found = loss(&model);
                if found < least {
                    (best, least) = (model, found);
                }
            }
        }
        if least > at_start * (1.0 - LEAST_GAIN) || least == 0.0 {
            return best;
        }
    }
}

/// How unlikely the model finds the true results, position by position.
fn surprisal(samples: &[(JudgedGame, Review)], model: &OutlookModel) -> f64 {
    // The book knows no draw limit, so a truth may be impossible.
    const LEAST_CHANCE: f64 = 1e-4;
    let mut sum = 0.0;
    for (judged, review) in samples {
        for (ply, assessment) in review.positions()[..judged.turns.len()].iter().enumerate() {
            sum -= model.chance_of(assessment, judged.best_result(ply)).max(LEAST_CHANCE).ln();
        }
    }
    sum
}

/// The wrong marks, each weighed by the harm that it does to a learner.
fn harm_of_marks(samples: &mut [(JudgedGame, Review)], model: &OutlookModel) -> f64 {
    let mut tally = Tally::default();
    for (judged, review) in samples {
        review.judge_moves(judged.game.moves(), model);
        tally.add_marks(judged, review);
    }
    let weight = |error| match error {
        Error::MissedBlunder => 4,
        Error::FalseBlunder => 2,
        _ => 1,
    };
    let harms = tally.rows().map(|(error, counts)| {
        weight(error) * counts.iter().map(|count| count.wrong.len()).sum::<usize>()
    });
    harms.sum::<usize>() as f64
}

/// Starts from the numbers in use, and writes the new ones over them.
pub fn fit(audit: &Audit) -> Result<()> {
    ensure!(
        audit.can_judge_teaching(),
        "the marks need the standard game's tables, with distances"
    );
    let mut samples = audit.for_each_review(|_, judged, review| (judged, review))?;
    let curves = descend(OutlookModel::FITTED, &CURVES, &[0.8, 0.97, 1.03, 1.25], |model| {
        surprisal(&samples, model)
    });
    let model =
        descend(curves, &COSTS, &[0.5, 0.8, 1.25, 2.0], |model| harm_of_marks(&mut samples, model));
    let source = format!(
        "//! Written by `.ci/audit --fit-marks`.\n\n\
         use super::outlook::{{OutlookModel, WinCurve}};\n\n\
         #[rustfmt::skip]\n\
         #[allow(clippy::approx_constant, reason = \"a fitted number may be 3.14\")]\n\
         pub const FITTED: OutlookModel = {model:#.2?};\n"
    );
    fs::write(format!("{}/../../{FILE}", env!("CARGO_MANIFEST_DIR")), source)?;
    println!("Fitted to {} games, and wrote {FILE}.", samples.len());
    Ok(())
}
