//! The network in floating point, and one step of learning.

use fastrand::Rng;
use morris_core::internal::cpu::prefetch;
use morris_engine::Value;
use ndarray::Array2;

use crate::dense::{Adam, Dense, clip, column_sums, flat, flat_mut};
use crate::network::inputs::{PARTS, ROWS, STAGES, target_part};
use crate::network::model::{ACTIVE, HIDDEN, Model, WIDTH};
use crate::network::scoring::{LOSS, PRESSURE, PROGRESS, WIN};
use crate::sample::Sample;

/// Samples to a step. They share a stage, and so their dense layers.
pub const BATCH: usize = 256;
/// How many samples ahead the rows are fetched, as they do not fit the near caches.
const LOOK_AHEAD: usize = 2;
const HEADS: usize = 4;
const PART: usize = WIDTH / PARTS;
const DENSE_RATE: f32 = 0.002;
const PATTERN_RATE: f32 = 0.25;
const PROGRESS_WEIGHT: f32 = 1.2;
const PRESSURE_WEIGHT: f32 = 1.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([[f32; PART]; PARTS]);

#[derive(Clone)]
struct Stage {
    row: [f32; WIDTH],
    row_adam: Adam,
    layers: [Dense; 3],
}

pub struct Student {
    rows: Vec<Row>,
    /// The summed squared gradient of each row, which slows the common patterns (AdaGrad).
    row_history: Vec<f32>,
    stages: Vec<Stage>,
    activations: [Array2<f32>; 4],
    gradients: [Array2<f32>; 4],
}

impl Student {
    pub fn new(random: &mut Rng) -> Self {
        // Each row starts as a sum over its points, so that like patterns start alike.
        let by_point: Vec<[f32; WIDTH]> =
            (0..27).map(|_| std::array::from_fn(|_| 0.12 * (random.f32() - 0.5))).collect();
        let row = |number: usize| {
            let points = (0..9).filter(|_| number < 3usize.pow(9));
            let vectors: Vec<_> = points
                .map(|point| &by_point[3 * point + number / 3usize.pow(point as u32) % 3])
                .collect();
            Row(bytemuck::cast::<[f32; WIDTH], _>(std::array::from_fn(|unit| {
                vectors.iter().map(|vector| vector[unit]).sum()
            })))
        };
        let layers = [(WIDTH, HIDDEN, 64), (HIDDEN, HIDDEN, 127), (HIDDEN, HEADS, 127)]
            .map(|(inputs, outputs, largest)| Dense::new(inputs, outputs, largest, random));
        let buffers = || [WIDTH, HIDDEN, HIDDEN, HEADS].map(|width| Array2::zeros((BATCH, width)));
        Self {
            rows: (0..ROWS).map(row).collect(),
            row_history: vec![0.2; ROWS],
            stages: vec![Stage { row: [0.25; WIDTH], row_adam: Adam::new(WIDTH), layers }; STAGES],
            activations: buffers(),
            gradients: buffers(),
        }
    }

    /// One step on a batch, at `pace` times the full learning rates.
    #[inline(always)]
    pub fn learn(&mut self, batch: &[Sample; BATCH], pace: f32) {
        let stage = &mut self.stages[usize::from(batch[0].inputs.stage)];
        let [sums, first, second, outputs] = &mut self.activations;
        for (nth, sum) in flat_mut(sums).as_chunks_mut().0.iter_mut().enumerate() {
            for row in batch[(nth + LOOK_AHEAD) % BATCH].inputs.rows {
                self.rows[usize::from(row)].0.iter().for_each(prefetch);
            }
            *sum = sum_patterns(&self.rows, stage.row, &batch[nth]);
        }
        clip(sums);
        stage.layers[0].forward(sums, first);
        clip(first);
        stage.layers[1].forward(first, second);
        clip(second);
        stage.layers[2].forward(second, outputs);

        let [at_sums, at_first, at_second, at_outputs] = &mut self.gradients;
        let heads = flat(outputs).as_chunks().0.iter().zip(batch);
        for (gradient, (outputs, sample)) in
            flat_mut(at_outputs).as_chunks_mut().0.iter_mut().zip(heads)
        {
            *gradient = loss_gradient(outputs, sample);
        }
        let rate = pace * DENSE_RATE;
        stage.layers[2].backward(second, at_outputs, at_second, rate);
        stage.layers[1].backward(first, at_second, at_first, rate);
        stage.layers[0].backward(sums, at_first, at_sums, rate);
        stage.row_adam.step(&mut stage.row, &column_sums(at_sums), rate, 8.0);
        for (gradient, sample) in flat(at_sums).as_chunks::<WIDTH>().0.iter().zip(batch) {
            update_patterns(
                &mut self.rows,
                &mut self.row_history,
                gradient,
                sample,
                pace * PATTERN_RATE,
            );
        }
    }

    pub fn quantise(&self) -> Box<Model> {
        let mut model: Box<Model> = bytemuck::zeroed_box();
        let scaled = |weight: &f32| (weight * ACTIVE as f32).round();
        for (quantised, row) in model.rows.iter_mut().zip(&self.rows) {
            quantised
                .iter_mut()
                .zip(row.0.as_flattened())
                .for_each(|(byte, weight)| *byte = scaled(weight) as i8);
        }
        for (quantised, stage) in model.stages.iter_mut().zip(&self.stages) {
            quantised.row = stage.row.map(|weight| (scaled(&weight) as i16).to_le());
            stage.layers[0].quantise(&mut quantised.first, &mut quantised.first_bias);
            stage.layers[1].quantise(&mut quantised.second, &mut quantised.second_bias);
            stage.layers[2].quantise(&mut quantised.last, &mut quantised.last_bias);
        }
        model
    }
}

#[inline(always)]
fn sum_patterns(rows: &[Row], start: [f32; WIDTH], sample: &Sample) -> [f32; WIDTH] {
    let mut sum: [[f32; PART]; PARTS] = bytemuck::cast(start);
    for (window, &row) in sample.inputs.rows.iter().enumerate() {
        for (part, weights) in rows[usize::from(row)].0.iter().enumerate() {
            sum[target_part(window, part)]
                .iter_mut()
                .zip(weights)
                .for_each(|(sum, weight)| *sum += weight);
        }
    }
    bytemuck::cast(sum)
}

#[inline(always)]
fn update_patterns(
    rows: &mut [Row],
    history: &mut [f32],
    gradient: &[f32; WIDTH],
    sample: &Sample,
    rate: f32,
) {
    let parts = gradient.as_chunks::<PART>().0;
    let mut squares = [0.0; PART];
    for part in parts {
        squares.iter_mut().zip(part).for_each(|(square, value)| *square += value * value);
    }
    let mean_square = squares.iter().sum::<f32>() / WIDTH as f32;
    for (window, row) in sample.inputs.rows.into_iter().map(usize::from).enumerate() {
        history[row] += mean_square;
        let step = rate / history[row].sqrt();
        for (part, weights) in rows[row].0.iter_mut().enumerate() {
            for (weight, value) in weights.iter_mut().zip(parts[target_part(window, part)]) {
                *weight = (*weight - step * value).clamp(-1.0, 1.0);
            }
        }
    }
}

pub fn logistic(logit: f32) -> f32 {
    // Cutting the tails off keeps gradients out of the slow subnormal range.
    1.0 / (1.0 + (-logit.clamp(-16.0, 16.0)).exp())
}

/// Cross-entropy for the win and the loss, and squared error for whichever extra applies.
#[inline(always)]
fn loss_gradient(outputs: &[f32; HEADS], sample: &Sample) -> [f32; HEADS] {
    let mut gradient = [0.0; HEADS];
    gradient[WIN] = logistic(outputs[WIN]) - f32::from(sample.value == Value::Win);
    gradient[LOSS] = logistic(outputs[LOSS]) - f32::from(sample.value == Value::Loss);
    if let Some(extra) = sample.extra {
        let (head, weight) = if sample.value == Value::Draw {
            (PRESSURE, PRESSURE_WEIGHT)
        } else {
            (PROGRESS, PROGRESS_WEIGHT)
        };
        gradient[head] = weight * (outputs[head] - extra);
    }
    gradient
}
