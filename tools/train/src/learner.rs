//! A network in floating point, and one step of learning.

use fastrand::Rng;
use morris_core::internal::cpu::Cpu;
use morris_engine::internal::network::model::{
    ACTIVATION_BITS, HIDDEN, HIDDEN_CEILING, Layers, OUTPUTS, PRODUCTS, Rows, SUM_CEILING, Stage,
    WIDTH,
};

use crate::dense::{BATCH, Batch};
use crate::float_stage::FloatStage;
use crate::matrix::{VECTOR, column_sums};
use crate::patterns::{self, FloatRow, Patterns};
use crate::sample::Sample;

#[cfg(test)]
mod tests;

/// How many samples ahead the rows are fetched, as they do not fit the near caches.
const LOOK_AHEAD: usize = 2;
const DENSE_RATE: f32 = 0.0012;
const PATTERN_RATE: f32 = 0.1;
const SUM_TOP: f32 = SUM_CEILING as f32 / (1 << ACTIVATION_BITS) as f32;
const HIDDEN_TOP: f32 = HIDDEN_CEILING as f32 / (1 << ACTIVATION_BITS) as f32;
/// The engine's sums for the hidden layers wrap at 16, so the loss grows beyond this.
const LARGEST_SUM: f32 = 11.0;
const LOSS_PER_EXCESS: f32 = 0.02;

/// The quantised weights, as the engine has them.
pub struct Weights<const BLOCKS: usize> {
    pub rows: Box<Rows<BLOCKS>>,
    pub stages: Vec<Stage<BLOCKS>>,
}

impl<const BLOCKS: usize> Weights<BLOCKS> {
    pub fn layers(&self) -> Layers<'_, BLOCKS> {
        Layers { rows: &self.rows, stages: &self.stages }
    }
}

/// The values of each layer for a batch, or their gradients.
struct Activations {
    sums: Vec<Batch<WIDTH>>,
    products: Vec<Batch<PRODUCTS>>,
    first: Vec<Batch<HIDDEN>>,
    second: Vec<Batch<HIDDEN>>,
    outputs: Vec<Batch<VECTOR>>,
}

impl Activations {
    fn new(blocks: usize) -> Self {
        Self {
            sums: Batch::zeros(blocks),
            products: Batch::zeros(blocks),
            first: Batch::zeros(blocks),
            second: Batch::zeros(blocks),
            outputs: Batch::zeros(1),
        }
    }
}

pub struct Learner<const BLOCKS: usize> {
    patterns: Patterns<BLOCKS>,
    pub trains_patterns: bool,
    /// The quantised pattern weights are multiples of this.
    pub pattern_step: i8,
    stages: Vec<FloatStage<BLOCKS>>,
    values: Activations,
    /// The sums of the two hidden layers, before they are clipped.
    hidden_sums: [Vec<Batch<HIDDEN>>; 2],
    gradients: Activations,
}

impl<const BLOCKS: usize> Learner<BLOCKS> {
    pub fn random(stages: usize, random: &mut Rng) -> Self {
        let stage = FloatStage::random(random);
        Self::new(Patterns::random(random), vec![stage; stages])
    }

    pub fn continued<'a>(
        rows: &Rows<BLOCKS>,
        stages: impl Iterator<Item = &'a Stage<BLOCKS>>,
    ) -> Self {
        Self::new(Patterns::dequantised(rows), stages.map(FloatStage::dequantised).collect())
    }

    fn new(patterns: Patterns<BLOCKS>, stages: Vec<FloatStage<BLOCKS>>) -> Self {
        Self {
            patterns,
            trains_patterns: true,
            pattern_step: 1,
            stages,
            values: Activations::new(BLOCKS),
            hidden_sums: [Batch::zeros(BLOCKS), Batch::zeros(BLOCKS)],
            gradients: Activations::new(BLOCKS),
        }
    }

    /// One step on a batch of one stage, at `share` of the full learning rates.
    #[inline(always)]
    pub fn learn(&mut self, cpu: impl Cpu, batch: &[Sample; BATCH], share: f32) {
        self.forward(cpu, batch);
        self.backward(cpu, batch);
        let stage = &mut self.stages[usize::from(batch[0].stage)];
        let rate = share * DENSE_RATE;
        stage.row.step(rate, patterns::LARGEST_WEIGHT);
        stage.first.step(rate);
        stage.second.step(rate);
        stage.last.step(rate);
        if self.trains_patterns {
            for (nth, sample) in batch.iter().enumerate() {
                self.patterns.prefetch(batch[(nth + LOOK_AHEAD) % BATCH].rows);
                for (block, Batch(at_sums)) in self.gradients.sums.iter().enumerate() {
                    let rate = share * PATTERN_RATE;
                    self.patterns.update(cpu, sample.rows, block, &at_sums[nth], rate);
                }
            }
        }
    }

    #[inline(always)]
    fn forward(&mut self, cpu: impl Cpu, batch: &[Sample; BATCH]) {
        let (stage, values) = (&self.stages[usize::from(batch[0].stage)], &mut self.values);
        for (nth, sample) in batch.iter().enumerate() {
            self.patterns.prefetch(batch[(nth + LOOK_AHEAD) % BATCH].rows);
            for block in 0..BLOCKS {
                let sums = &mut values.sums[block].0[nth];
                self.patterns.sum(cpu, sample.rows, block, &stage.row.weights[block], sums);
                sums.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, SUM_TOP));
                multiply_pairs(sums, &mut values.products[block].0[nth]);
            }
        }
        let [first_sums, second_sums] = &mut self.hidden_sums;
        stage.first.forward(cpu, &values.products, first_sums);
        clip(first_sums, &mut values.first);
        stage.second.forward(cpu, &values.first, second_sums);
        clip(second_sums, &mut values.second);
        stage.last.forward(cpu, &values.second, &mut values.outputs);
    }

    #[inline(always)]
    fn outputs(&self, nth: usize) -> [f32; OUTPUTS] {
        self.values.outputs[0].0[nth].as_chunks().0[0]
    }

    /// Finds the gradient of the batch's loss for the stage's weights, and at the rows' sums.
    #[inline(always)]
    fn backward(&mut self, cpu: impl Cpu, batch: &[Sample; BATCH]) {
        for (nth, sample) in batch.iter().enumerate() {
            let gradient = sample.loss_gradient(self.outputs(nth));
            self.gradients.outputs[0].0[nth][..OUTPUTS].copy_from_slice(&gradient);
        }
        let stage = &mut self.stages[usize::from(batch[0].stage)];
        let (values, gradients) = (&self.values, &mut self.gradients);
        stage.last.backward(cpu, &values.second, &gradients.outputs, &mut gradients.second);
        unclip(&self.hidden_sums[1], &mut gradients.second);
        stage.second.backward(cpu, &values.first, &gradients.second, &mut gradients.first);
        unclip(&self.hidden_sums[0], &mut gradients.first);
        stage.first.backward(cpu, &values.products, &gradients.first, &mut gradients.products);
        for block in 0..BLOCKS {
            let Batch(at_sums) = &mut gradients.sums[block];
            let (Batch(sums), Batch(at_products)) =
                (&values.sums[block], &gradients.products[block]);
            for nth in 0..BATCH {
                unmultiply_pairs(&sums[nth], &at_products[nth], &mut at_sums[nth]);
            }
            stage.row.gradient[block] = column_sums(at_sums);
        }
    }

    #[inline(always)]
    pub fn quantised(&mut self) -> Weights<BLOCKS> {
        self.patterns.limit_weights();
        let mut rows = bytemuck::zeroed_box();
        self.patterns.quantise(self.pattern_step, &mut rows);
        Weights { rows, stages: self.stages.iter().map(FloatStage::quantised).collect() }
    }
}

#[inline(always)]
fn clip(sums: &[Batch<HIDDEN>], units: &mut [Batch<HIDDEN>]) {
    for (Batch(sums), Batch(units)) in sums.iter().zip(units) {
        for (unit, sum) in units.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            *unit = sum.clamp(0.0, HIDDEN_TOP);
        }
    }
}

/// Takes the gradient back through [`clip`], and adds that of a sum which has grown too large.
#[inline(always)]
fn unclip(sums: &[Batch<HIDDEN>], gradients: &mut [Batch<HIDDEN>]) {
    for (Batch(sums), Batch(gradients)) in sums.iter().zip(gradients) {
        for (gradient, &sum) in gradients.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            let excess = sum - sum.clamp(-LARGEST_SUM, LARGEST_SUM);
            let passed = if (sum > 0.0) & (sum < HIDDEN_TOP) { *gradient } else { 0.0 };
            *gradient = passed + LOSS_PER_EXCESS * excess;
        }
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

/// Takes the gradient back through [`multiply_pairs`], and stops it where a sum was clipped.
#[inline(always)]
fn unmultiply_pairs(sums: &FloatRow, at_products: &[f32; PRODUCTS], at_sums: &mut FloatRow) {
    let (vectors, at_products) =
        (sums.as_chunks::<VECTOR>().0, at_products.as_chunks::<VECTOR>().0);
    for (vector, at_sums) in at_sums.as_chunks_mut::<VECTOR>().0.iter_mut().enumerate() {
        let (at_product, other) = (at_products[vector / 2], vectors[vector ^ 1]);
        (0..VECTOR).for_each(|nth| at_sums[nth] = at_product[nth] * other[nth]);
    }
    for (gradient, &sum) in at_sums.iter_mut().zip(sums) {
        *gradient = if (sum > 0.0) & (sum < SUM_TOP) { *gradient } else { 0.0 };
    }
}
