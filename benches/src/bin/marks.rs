//! Measures what hints, marks and practice teach without tables, and fits the numbers behind them.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use morris_benches::teaching::{Error, JudgedGame, PHASES, Tally, Trial};
use morris_engine::review::{OutlookModel, Review};
use morris_engine::tables::Tables;

const CACHE_MEGABYTES: usize = 512;

type Parameter = fn(&mut OutlookModel) -> &mut f64;

const CURVES: [Parameter; 6] = [
    |model| &mut model.placing.even_lead,
    |model| &mut model.placing.per_man,
    |model| &mut model.placing.spread,
    |model| &mut model.moving.even_lead,
    |model| &mut model.moving.per_man,
    |model| &mut model.moving.spread,
];
const COSTS: [Parameter; 5] = [
    |model| &mut model.most_evidence,
    |model| &mut model.blunder,
    |model| &mut model.missed_win,
    |model| &mut model.drop_credit,
    |model| &mut model.agreed_error,
];

/// Plays games between players of random strength, and analyses them without tables.
#[derive(Parser)]
struct Args {
    /// The tables of the whole game, with distances
    #[arg(long)]
    tables: PathBuf,
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// Nodes for each search
    #[arg(long, default_value_t = 50_000)]
    nodes: u64,
    /// The audit takes seed 1
    #[arg(long, default_value_t = 2)]
    seed: u64,
    /// Print the numbers that suit these games best, for morris-engine/src/review/outlook.rs
    #[arg(long)]
    fit: bool,
    /// Try another bound on the doubt that practice allows, from 0 to 1
    #[arg(long)]
    doubt: Option<f64>,
    /// List the position of each error
    #[arg(long)]
    list: bool,
}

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
        if least == at_start {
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

fn marks(samples: &mut [(JudgedGame, Review)], model: &OutlookModel) -> Tally {
    let mut tally = Tally::default();
    for (judged, review) in samples {
        review.judge_moves(judged.game.moves(), model);
        tally.add_marks(judged, review);
    }
    tally
}

fn fit(trial: Trial) -> Result<Tally> {
    let mut samples = trial.for_each_review(|_, judged, review| (judged, review))?;
    let curves =
        descend(trial.model, &CURVES, &[0.8, 0.97, 1.03, 1.25], |model| surprisal(&samples, model));
    let model = descend(curves, &COSTS, &[0.5, 0.8, 1.25, 2.0], |model| {
        // A blunder's mark matters more to a learner than that of a missed win.
        let weight = |error| if error <= Error::MissedBlunder { 2 } else { 1 };
        let tally = marks(&mut samples, model);
        let rows = tally.rows().map(|(error, counts)| {
            weight(error) * counts.iter().map(|count| count.wrong.len()).sum::<usize>()
        });
        rows.sum::<usize>() as f64
    });
    println!("{model:#.2?}");
    Ok(marks(&mut samples, &model))
}

fn main() -> Result<()> {
    let Args { tables, games, nodes, seed, fit: must_fit, doubt, list } = Args::parse();
    let tables = &Tables::open_with_cache(tables, CACHE_MEGABYTES)?;
    let mut model = OutlookModel::FITTED;
    model.doubt = doubt.unwrap_or(model.doubt);
    let trial = Trial { tables, seed, games, nodes, model };
    let tally = if must_fit { fit(trial)? } else { trial.measure()? };
    println!("{:44}{}", "", PHASES.map(|phase| format!("{:>22}", phase.to_string())).concat());
    for (error, counts) in tally.rows() {
        let cells = counts.each_ref().map(|count| {
            let percent = 100.0 * count.wrong.len() as f64 / count.cases.max(1) as f64;
            format!("{:>22}", format!("{} of {}, {percent:.1}%", count.wrong.len(), count.cases))
        });
        println!("{error:44}{}", cells.concat());
        for position in counts.iter().flat_map(|count| &count.wrong).filter(|_| list) {
            println!("    {position}");
        }
    }
    Ok(())
}
