//! Tunes the hand-written evaluation for one variant by self-play, and prints its weights file.

mod fit;
mod play;

use clap::Parser;
use morris_core::internal::State;
use morris_core::{Rules, Variant};
use rayon::prelude::*;

use fit::Vector;
use morris_engine::internal::features::{self, FEATURES, STAGES, Weights};

/// A first guess at both sides' weights, in logits.
const GUESS: [f64; FEATURES] =
    [1.0, 0.1, 0.1, 0.08, 0.03, 0.04, 0.0, 0.0, 0.04, 0.2, 0.2, 0.04, 0.15, 0.0];

/// Tunes the weights of the engine's hand-written evaluation by self-play, and prints them as a
/// file for morris-engine/src/eval/weights
#[derive(Parser)]
struct Args {
    /// The game: nine, twelve, morabaraba or lasker
    variant: Variant,
    /// How many times to play a batch of games and fit the weights to it
    #[arg(long, default_value_t = 6)]
    generations: u64,
    /// Games in each generation
    #[arg(long, default_value_t = 2000)]
    games: u64,
}

fn main() {
    let args = Args::parse();
    let rules = Rules::new(args.variant);
    let mut logits = [std::array::from_fn(|term| {
        term.checked_sub(1).map_or(0.0, |term| GUESS[term % FEATURES])
    }); STAGES];
    let mut previous = Vec::new();
    for generation in 0..args.generations {
        let (weights, scale) = rounded(&logits);
        let seeds = (generation * args.games..(generation + 1) * args.games).into_par_iter();
        let positions: Vec<_> =
            seeds.flat_map_iter(|seed| play::game(&weights, rules, scale, seed)).collect();
        logits.par_iter_mut().enumerate().for_each(|(stage, logits)| {
            let in_stage = positions
                .iter()
                .chain(&previous)
                .filter(|(state, _)| features::stage(*state) == stage);
            *logits = fit::fit(
                *logits,
                &in_stage
                    .map(|&(state, target)| (terms(state, &rules), target))
                    .collect::<Vec<_>>(),
            );
        });
        eprintln!("generation {generation}: {} positions, {scale:.0} to a logit", positions.len());
        previous = positions;
    }
    println!("[");
    rounded(&logits).0.iter().for_each(|stage| println!("    {stage:?},"));
    println!("]");
}

fn terms(state: State, rules: &Rules) -> Vector {
    let (ours, theirs) = (features::count(state, rules), features::count(state.passed(), rules));
    let mut terms = [1].into_iter().chain(ours).chain(theirs.map(|count| -count));
    std::array::from_fn(|_| terms.next().map_or(0.0, f64::from))
}

/// Integer weights in which a man is worth 100 on average, and the score of one logit.
fn rounded(logits: &[Vector; STAGES]) -> (Weights, f64) {
    // The last two stages have a side with three men, whose count cannot vary.
    let open_stages = &logits[..STAGES - 2];
    let man: f64 = open_stages.iter().map(|stage| (stage[1] + stage[1 + FEATURES]) / 2.0).sum();
    let scale = 100.0 * open_stages.len() as f64 / man;
    let round = |stage: &Vector| {
        let term = |term: usize| (stage[term] * scale).round() as i32;
        (
            term(0),
            std::array::from_fn(|nth| term(1 + nth)),
            std::array::from_fn(|nth| term(1 + FEATURES + nth)),
        )
    };
    (logits.each_ref().map(round), scale)
}
