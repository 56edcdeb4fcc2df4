use std::array::from_fn;

use morris_core::internal::State;
use morris_core::internal::cpu::Portable;
use morris_engine::Value;
use morris_engine::internal::network::inputs::{Rings, WINDOWS};
use morris_engine::internal::network::model::{LARGE, ONE, SMALL};
use morris_engine::internal::network::scoring::{LOSS, PRESSURE, PROGRESS, WIN};

use super::*;
use crate::dense::Adam;
use crate::matrix::Fused;
use crate::sample::{PRESSURE_WEIGHT, PROGRESS_WEIGHT};

/// Random boards with random labels.
fn examples(random: &mut Rng) -> ([State; BATCH], [Sample; BATCH]) {
    let states = from_fn(|_| {
        let us = random.u32(..1 << 24) & random.u32(..);
        State::new(us, random.u32(..1 << 24) & random.u32(..) & !us, 0, 0)
    });
    let sample = |state| Sample {
        rows: Rings::of(state).rows(),
        stage: 0,
        value: [Value::Win, Value::Draw, Value::Loss][random.usize(..3)],
        extra: random.bool().then(|| random.f32()),
        weight: 1.0 + random.f32(),
    };
    (states, states.map(sample))
}

fn trained<const BLOCKS: usize>(batch: &[Sample; BATCH], steps: usize) -> Learner<BLOCKS> {
    let mut learner = Learner::random(1, &mut Rng::with_seed(2));
    for _ in 0..steps {
        learner.learn(Portable, batch, 1.0);
    }
    learner
}

/// The loss as it is defined, with no regard to how the learner differentiates it.
fn loss<const BLOCKS: usize>(learner: &mut Learner<BLOCKS>, batch: &[Sample; BATCH]) -> f64 {
    learner.forward(Portable, batch);
    let of_sample = |(nth, sample): (usize, &Sample)| {
        let outputs = learner.outputs(nth).map(f64::from);
        let entropy = |head: usize, is_true: bool| {
            (if is_true { -outputs[head] } else { outputs[head] }).exp().ln_1p()
        };
        let (head, weight) = match sample.value {
            Value::Draw => (PRESSURE, PRESSURE_WEIGHT),
            _ => (PROGRESS, PROGRESS_WEIGHT),
        };
        let error = sample.extra.map_or(0.0, |extra| outputs[head] - f64::from(extra));
        f64::from(sample.weight)
            * (entropy(WIN, sample.value == Value::Win)
                + entropy(LOSS, sample.value == Value::Loss)
                + f64::from(weight) * error * error / 2.0)
    };
    let excess = |&sum: &f32| f64::from((sum.abs() - LARGEST_SUM).max(0.0));
    let sums = learner.hidden_sums.iter().flatten().flat_map(|Batch(sums)| sums.as_flattened());
    let guard = f64::from(LOSS_PER_EXCESS) / 2.0 * sums.map(|sum| excess(sum).powi(2)).sum::<f64>();
    batch.iter().enumerate().map(of_sample).sum::<f64>() + guard
}

/// Moves some weights a little either way in a random direction, and compares the loss's slope
/// with their gradient.
fn assert_gradient<const BLOCKS: usize, const ROWS: usize, const N: usize>(
    learner: &mut Learner<BLOCKS>,
    batch: &[Sample; BATCH],
    pick: impl Fn(&mut FloatStage<BLOCKS>) -> &mut Adam<ROWS, N>,
) {
    const STEP: f32 = 2e-4;
    let original = pick(&mut learner.stages[0]).clone();
    let mut random = Rng::with_seed(3);
    let direction: Vec<f32> = (0..ROWS * N).map(|_| 2.0 * random.f32() - 1.0).collect();
    let terms = original.gradient.as_flattened().iter().zip(&direction);
    let terms: Vec<f64> = terms.map(|(gradient, step)| f64::from(gradient * step)).collect();
    let [ahead, behind] = [STEP, -STEP].map(|step| {
        let weights = pick(&mut learner.stages[0]).weights.as_flattened_mut();
        weights.iter_mut().zip(&direction).for_each(|(weight, way)| *weight += step * way);
        let loss = loss(learner, batch);
        *pick(&mut learner.stages[0]) = original.clone();
        loss
    });
    let slope = (ahead - behind) / f64::from(2.0 * STEP);
    let (expected, scale) = (terms.iter().sum::<f64>(), terms.iter().map(|t| t * t).sum::<f64>());
    assert!(scale > 0.0);
    assert!((slope - expected).abs() < 0.05 * scale.sqrt(), "{slope} against {expected}");
}

fn assert_gradients<const BLOCKS: usize>() {
    let (_, batch) = examples(&mut Rng::with_seed(1));
    let learner = &mut trained::<BLOCKS>(&batch, 3);
    learner.stages[0].first.biases[0].weights[0][0] = -2.0 * LARGEST_SUM;
    learner.forward(Portable, &batch);
    learner.backward(Portable, &batch);
    assert_gradient(learner, &batch, |stage| &mut stage.row);
    assert_gradient(learner, &batch, |stage| &mut stage.last.biases[0]);
    for to in 0..BLOCKS {
        assert_gradient(learner, &batch, |stage| &mut stage.first.biases[to]);
        assert_gradient(learner, &batch, |stage| &mut stage.second.biases[to]);
        assert_gradient(learner, &batch, |stage| &mut stage.last.weights[0][to]);
        for from in 0..BLOCKS {
            assert_gradient(learner, &batch, |stage| &mut stage.first.weights[to][from]);
            assert_gradient(learner, &batch, |stage| &mut stage.second.weights[to][from]);
        }
    }
}

#[test]
fn gradients_equal_the_slopes_of_the_loss() {
    assert_gradients::<SMALL>();
    assert_gradients::<LARGE>();
}

#[test]
fn an_update_of_the_patterns_moves_their_sum_against_its_gradient() {
    let mut random = Rng::with_seed(4);
    let mut patterns = Patterns::<LARGE>::random(&mut random);
    let (rows, gradient) =
        (from_fn(|window| 1000 * window as u16), from_fn(|_| random.f32() - 0.5));
    let sums = |patterns: &Patterns<LARGE>| {
        let mut sums = [[0.0; WIDTH]; LARGE];
        for (block, sum) in sums.iter_mut().enumerate() {
            patterns.sum(Portable, rows, block, &[0.0; WIDTH], sum);
        }
        sums
    };
    let before = sums(&patterns);
    patterns.update(Portable, rows, 1, &gradient, 0.1);
    let after = sums(&patterns);
    assert_eq!(after[0], before[0]);
    let step = |unit: usize| (after[1][unit] - before[1][unit]) / WINDOWS as f32;
    let rate = step(0) / gradient[0];
    assert!(rate < 0.0);
    assert!((0..WIDTH).all(|unit| (step(unit) - rate * gradient[unit]).abs() < 1e-4));
}

fn assert_engine_agrees<const BLOCKS: usize>() {
    let (states, batch) = examples(&mut Rng::with_seed(5));
    let mut learner = trained::<BLOCKS>(&batch, 25);
    let weights = learner.quantised();
    let mut read_back = Learner::continued(&weights.rows, weights.stages.iter());
    let again = read_back.quantised();
    assert!(again.rows == weights.rows);
    assert!(bytemuck::bytes_of(&again.stages[0]) == bytemuck::bytes_of(&weights.stages[0]));

    // The engine also rounds every unit to a thirty-second, which leaves a small difference.
    for (learner, tolerance) in [(&mut read_back, 0.05), (&mut learner, 0.15)] {
        learner.forward(Portable, &batch);
        let (mut difference, mut change) = (0.0, 0.0);
        for (nth, &state) in states.iter().enumerate() {
            let (ours, another) = (learner.outputs(nth), learner.outputs((nth + 1) % BATCH));
            for (head, output) in weights.layers().outputs(Portable, state, 0).iter().enumerate() {
                difference += (*output as f32 / ONE as f32 - ours[head]).abs();
                change += (another[head] - ours[head]).abs();
            }
        }
        assert!(difference < tolerance * change, "{difference} of {change}");
    }
}

#[test]
fn the_engine_computes_what_was_learned() {
    assert_engine_agrees::<SMALL>();
    assert_engine_agrees::<LARGE>();
}

#[test]
fn every_processor_learns_alike_and_lowers_the_loss() {
    let (_, batch) = examples(&mut Rng::with_seed(6));
    let (mut untrained, mut portable) = (trained::<SMALL>(&batch, 0), trained::<SMALL>(&batch, 10));
    let expected = loss(&mut portable, &batch);
    assert!(expected < 0.8 * loss(&mut untrained, &batch));
    if let Some(cpu) = Fused::detect() {
        (0..10).for_each(|_| untrained.learn(cpu, &batch, 1.0));
        assert_eq!(loss(&mut untrained, &batch), expected);
    }
}
