//! The network in floating point, and one step of learning.

use bytemuck::Zeroable;
use fastrand::Rng;
use morris_core::Rules;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{MIN_MEN, State};
use morris_engine::internal::network::inputs::StageMap;
use morris_engine::internal::network::model::{
    ACTIVATION_BITS, DenseWeights, HIDDEN, HIDDEN_CEILING, Model, OUTPUTS, PRODUCTS, Rows,
    SUM_CEILING, Stage, WEIGHT_BITS, WIDTH,
};

use crate::dense::{Adam, BATCH, Batch, Dense};
use crate::matrix::{VECTOR, column_sums};
use crate::patterns::{self, FloatRow, Patterns};
use crate::sample::Sample;

/// How many samples ahead the rows are fetched, as they do not fit the near caches.
const LOOK_AHEAD: usize = 2;
const DENSE_RATE: f32 = 0.0015;
const PATTERN_RATE: f32 = 0.1;
const SUM_TOP: f32 = SUM_CEILING as f32 / (1 << ACTIVATION_BITS) as f32;
const HIDDEN_TOP: f32 = HIDDEN_CEILING as f32 / (1 << ACTIVATION_BITS) as f32;
/// In a hidden layer's bias, half a step makes the engine's shift round to nearest.
const ROUNDING: i32 = 1 << (WEIGHT_BITS - 1);

/// The quantised weights, as the engine has them.
pub struct Weights {
    pub rows: Box<Rows>,
    pub stages: Vec<Stage>,
    map: StageMap,
}

impl Weights {
    pub fn model(&self) -> Model<'_> {
        Model { rows: &self.rows, stages: &self.stages, map: self.map }
    }
}

#[derive(Clone)]
struct FloatStage {
    row: FloatRow,
    row_adam: Adam,
    first: Dense<PRODUCTS, HIDDEN>,
    second: Dense<HIDDEN, HIDDEN>,
    /// The outputs are padded to a vector.
    last: Dense<HIDDEN, VECTOR>,
}

/// A value, or its gradient, for each unit and each sample of a batch.
#[repr(align(64))]
struct Layers {
    sums: Batch<WIDTH>,
    products: Batch<PRODUCTS>,
    first: Batch<HIDDEN>,
    second: Batch<HIDDEN>,
    outputs: Batch<VECTOR>,
}

pub struct Learner {
    patterns: Patterns,
    pub trains_patterns: bool,
    /// The quantised pattern weights are multiples of this.
    pub pattern_step: i8,
    stages: Vec<FloatStage>,
    map: StageMap,
    values: Box<Layers>,
    gradients: Box<Layers>,
}

impl Learner {
    pub fn random(rules: &Rules, random: &mut Rng) -> Self {
        let stage = FloatStage {
            row: [0.55; WIDTH],
            row_adam: Adam::new(WIDTH),
            first: Dense::random(random),
            second: Dense::random(random),
            last: Dense::random(random),
        };
        let map = StageMap::new(rules);
        Self::new(Patterns::random(random), vec![stage; map.stages()], map)
    }

    /// Starts from a network that may have learned other rules. Each stage copies the nearest.
    pub fn from_model(rules: &Rules, model: Model) -> Self {
        let (map, men) = (StageMap::new(rules), rules.men());
        let pairs = |least| {
            (least..=men).flat_map(move |ours| (least..=men).map(move |theirs| (ours, theirs)))
        };
        let moving =
            pairs(MIN_MEN).map(|(us, them)| State::new((1 << us) - 1, (1 << them) - 1, 0, 0));
        let placing = pairs(0).skip(1).map(|(ours, theirs)| State::new(0, 0, ours, theirs));
        let mut sources = vec![0; map.stages()];
        for state in moving.chain(placing).filter(|&state| map.covers(state)) {
            sources[map.stage(state)] = model.map.stage(state);
        }
        let stages =
            sources.into_iter().map(|source| FloatStage::dequantised(&model.stages[source]));
        Self::new(Patterns::dequantised(model.rows), stages.collect(), map)
    }

    fn new(patterns: Patterns, stages: Vec<FloatStage>, map: StageMap) -> Self {
        let layers = || {
            Box::new(Layers {
                sums: [[0.0; _]; _],
                products: [[0.0; _]; _],
                first: [[0.0; _]; _],
                second: [[0.0; _]; _],
                outputs: [[0.0; _]; _],
            })
        };
        Self {
            patterns,
            trains_patterns: true,
            pattern_step: 1,
            stages,
            map,
            values: layers(),
            gradients: layers(),
        }
    }

    /// One step on a batch of one stage, at `share` of the full learning rates.
    #[inline(always)]
    pub fn learn(&mut self, cpu: impl Cpu, batch: &[Sample; BATCH], share: f32) {
        let stage = &mut self.stages[usize::from(batch[0].stage)];
        let (values, gradients) = (&mut *self.values, &mut *self.gradients);
        for (nth, sample) in batch.iter().enumerate() {
            self.patterns.prefetch(batch[(nth + LOOK_AHEAD) % BATCH].rows);
            self.patterns.sum(cpu, &stage.row, sample.rows, &mut values.sums[nth]);
            clip(&mut values.sums[nth], SUM_TOP);
            multiply_pairs(&values.sums[nth], &mut values.products[nth]);
        }
        stage.first.forward(cpu, &values.products, &mut values.first);
        clip(values.first.as_flattened_mut(), HIDDEN_TOP);
        stage.second.forward(cpu, &values.first, &mut values.second);
        clip(values.second.as_flattened_mut(), HIDDEN_TOP);
        stage.last.forward(cpu, &values.second, &mut values.outputs);

        for (nth, sample) in batch.iter().enumerate() {
            let outputs = values.outputs[nth].as_chunks().0[0];
            gradients.outputs[nth][..OUTPUTS].copy_from_slice(&sample.loss_gradient(outputs));
        }
        let rate = share * DENSE_RATE;
        stage.last.backward(cpu, &values.second, &gradients.outputs, &mut gradients.second, rate);
        unclip(values.second.as_flattened(), gradients.second.as_flattened_mut(), HIDDEN_TOP);
        stage.second.backward(cpu, &values.first, &gradients.second, &mut gradients.first, rate);
        unclip(values.first.as_flattened(), gradients.first.as_flattened_mut(), HIDDEN_TOP);
        stage.first.backward(
            cpu,
            &values.products,
            &gradients.first,
            &mut gradients.products,
            rate,
        );
        for (nth, sample) in batch.iter().enumerate() {
            let at_sums = &mut gradients.sums[nth];
            unmultiply_pairs(&values.sums[nth], &gradients.products[nth], at_sums);
            unclip(&values.sums[nth], at_sums, SUM_TOP);
            if self.trains_patterns {
                self.patterns.prefetch(batch[(nth + LOOK_AHEAD) % BATCH].rows);
                self.patterns.update(cpu, sample.rows, at_sums, share * PATTERN_RATE);
            }
        }
        let at_row = column_sums(&gradients.sums);
        stage.row_adam.step(&mut stage.row, &at_row, rate, patterns::LARGEST_WEIGHT);
    }

    #[inline(always)]
    pub fn quantised(&mut self) -> Weights {
        self.patterns.limit_weights();
        let mut rows = bytemuck::zeroed_box();
        self.patterns.quantise(self.pattern_step, &mut rows);
        Weights {
            rows,
            stages: self.stages.iter().map(FloatStage::quantised).collect(),
            map: self.map,
        }
    }
}

impl FloatStage {
    fn quantised(&self) -> Stage {
        let mut stage = Stage::zeroed();
        stage.row = patterns::quantised(&self.row, 1);
        (stage.first, stage.first_bias) = quantised_hidden(&self.first);
        (stage.second, stage.second_bias) = quantised_hidden(&self.second);
        for output in 0..OUTPUTS {
            stage.last[output] =
                std::array::from_fn(|input| self.last.quantised_weight(input, output));
            stage.last_bias[output] = self.last.quantised_bias(output).to_le();
        }
        stage
    }

    fn dequantised(stage: &Stage) -> Self {
        Self {
            row: patterns::dequantised(&stage.row),
            row_adam: Adam::new(WIDTH),
            first: dequantised_hidden(&stage.first, stage.first_bias),
            second: dequantised_hidden(&stage.second, stage.second_bias),
            last: Dense::dequantised(
                |input, output| stage.last.get(output).map_or(0, |weights| weights[input]),
                |output| stage.last_bias.get(output).map_or(0, |&bias| i32::from_le(bias)),
            ),
        }
    }
}

fn quantised_hidden<const INPUTS: usize, const QUADS: usize>(
    layer: &Dense<INPUTS, HIDDEN>,
) -> (DenseWeights<QUADS>, [i16; HIDDEN]) {
    use std::array::from_fn;
    (
        from_fn(|quad| from_fn(|unit| from_fn(|nth| layer.quantised_weight(4 * quad + nth, unit)))),
        from_fn(|unit| ((layer.quantised_bias(unit) + ROUNDING) as i16).to_le()),
    )
}

fn dequantised_hidden<const INPUTS: usize, const QUADS: usize>(
    weights: &DenseWeights<QUADS>,
    bias: [i16; HIDDEN],
) -> Dense<INPUTS, HIDDEN> {
    Dense::dequantised(
        |input, unit| weights[input / 4][unit][input % 4],
        |unit| i32::from(i16::from_le(bias[unit])) - ROUNDING,
    )
}

#[inline(always)]
fn clip(values: &mut [f32], top: f32) {
    values.iter_mut().for_each(|value| *value = value.clamp(0.0, top));
}

/// Stops the gradient where a value was clipped.
#[inline(always)]
fn unclip(values: &[f32], gradients: &mut [f32], top: f32) {
    for (gradient, &value) in gradients.iter_mut().zip(values) {
        *gradient = if (value > 0.0) & (value < top) { *gradient } else { 0.0 };
    }
}

#[inline(always)]
fn multiply_pairs(sums: &FloatRow, products: &mut [f32; PRODUCTS]) {
    let pairs = sums.as_chunks::<VECTOR>().0.as_chunks::<2>().0;
    for (products, [one, other]) in products.as_chunks_mut::<VECTOR>().0.iter_mut().zip(pairs) {
        let (one, other) = (*one, *other);
        (0..VECTOR).for_each(|nth| products[nth] = one[nth] * other[nth]);
    }
}

/// Takes the gradient back through [`multiply_pairs`].
#[inline(always)]
fn unmultiply_pairs(sums: &FloatRow, at_products: &[f32; PRODUCTS], at_sums: &mut FloatRow) {
    let (sums, at_products) = (sums.as_chunks::<VECTOR>().0, at_products.as_chunks::<VECTOR>().0);
    for (vector, at_sums) in at_sums.as_chunks_mut::<VECTOR>().0.iter_mut().enumerate() {
        let (at_product, other) = (at_products[vector / 2], sums[vector ^ 1]);
        (0..VECTOR).for_each(|nth| at_sums[nth] = at_product[nth] * other[nth]);
    }
}
