//! A dense layer in floating point, trained with Adam.

use fastrand::Rng;
use morris_core::internal::cpu::Cpu;
use morris_engine::internal::network::model::{ONE, WEIGHT_BITS};

use crate::matrix::{add_product, column_sums};

/// Samples to a step. They share a stage, and so their dense layers.
pub const BATCH: usize = 256;

/// A value, or its gradient, for each sample of a batch and each unit of one block.
#[derive(Clone)]
#[repr(align(64))]
pub struct Batch<const N: usize>(pub [[f32; N]; BATCH]);

impl<const N: usize> Batch<N> {
    pub fn zeros(blocks: usize) -> Vec<Self> {
        vec![Self([[0.0; N]; BATCH]); blocks]
    }
}

const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE;
const LARGEST_BIAS: f32 = 8.0;
/// Keeps the weights small, and so the hidden layers' sums.
const WEIGHT_DECAY: f32 = 0.01;

/// Weights, with the running means of their gradient and of its square.
#[derive(Clone)]
pub struct Adam<const ROWS: usize, const N: usize> {
    pub weights: [[f32; N]; ROWS],
    /// That of the last batch.
    pub gradient: [[f32; N]; ROWS],
    means: [[f32; N]; ROWS],
    squares: [[f32; N]; ROWS],
}

impl<const ROWS: usize, const N: usize> Adam<ROWS, N> {
    pub fn new(weights: [[f32; N]; ROWS]) -> Self {
        // Starting the squares high warms the steps up gently.
        let zeros = [[0.0; N]; ROWS];
        Self { weights, gradient: zeros, means: zeros, squares: [[10.0; N]; ROWS] }
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32, limit: f32) {
        let kept = 1.0 - rate * WEIGHT_DECAY;
        let moments = self.means.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        let weights = self.weights.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened());
        for ((weight, gradient), (mean, square)) in weights.zip(moments) {
            // The small terms keep a dead unit's moments out of the slow subnormal range.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-9;
            *weight = (*weight * kept - rate * *mean / square.sqrt()).clamp(-limit, limit);
        }
    }
}

/// Joins blocks of `INPUTS` to blocks of `UNITS`.
#[derive(Clone)]
pub struct Dense<const INPUTS: usize, const UNITS: usize> {
    /// By the block of units, then by the block of inputs.
    pub weights: Vec<Vec<Adam<INPUTS, UNITS>>>,
    pub biases: Vec<Adam<1, UNITS>>,
}

impl<const INPUTS: usize, const UNITS: usize> Dense<INPUTS, UNITS> {
    pub fn random(input_blocks: usize, unit_blocks: usize, random: &mut Rng) -> Self {
        let range = (3.0 / (input_blocks * INPUTS) as f32).sqrt();
        let mut layer = Self::new(input_blocks, unit_blocks, |_| 0.0, |_| 0.3);
        for (blocks, bias) in layer.weights.iter_mut().zip(&mut layer.biases) {
            for row in blocks.iter_mut().flat_map(|block| &mut block.weights) {
                for (weight, bias) in row.iter_mut().zip(&mut bias.weights[0]) {
                    *weight = range * (2.0 * random.f32() - 1.0);
                    // Centres each unit for inputs of about a third.
                    *bias -= 0.3 * *weight;
                }
            }
        }
        layer
    }

    /// From the quantised weight of each input and unit, and bias of each unit.
    pub fn dequantised(
        input_blocks: usize,
        unit_blocks: usize,
        weight: impl Fn(usize, usize) -> i8,
        bias: impl Fn(usize) -> i32,
    ) -> Self {
        Self::new(
            input_blocks,
            unit_blocks,
            |(input, unit)| f32::from(weight(input, unit)) / WEIGHT_ONE,
            |unit| bias(unit) as f32 / ONE as f32,
        )
    }

    fn new(
        input_blocks: usize,
        unit_blocks: usize,
        weight: impl Fn((usize, usize)) -> f32,
        bias: impl Fn(usize) -> f32,
    ) -> Self {
        use std::array::from_fn;
        let block = |from: usize, to: usize| {
            let row = |input| from_fn(|unit| weight((from * INPUTS + input, to * UNITS + unit)));
            Adam::new(from_fn(row))
        };
        let blocks_into = |to| (0..input_blocks).map(|from| block(from, to)).collect();
        let biases = |to: usize| Adam::new([from_fn(|unit| bias(to * UNITS + unit))]);
        Self {
            weights: (0..unit_blocks).map(blocks_into).collect(),
            biases: (0..unit_blocks).map(biases).collect(),
        }
    }

    pub fn quantised_weight(&self, input: usize, unit: usize) -> i8 {
        let block = &self.weights[unit / UNITS][input / INPUTS];
        (block.weights[input % INPUTS][unit % UNITS] * WEIGHT_ONE).round() as i8
    }

    pub fn quantised_bias(&self, unit: usize) -> i32 {
        (self.biases[unit / UNITS].weights[0][unit % UNITS] * ONE as f32).round() as i32
    }

    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, inputs: &[Batch<INPUTS>], sums: &mut [Batch<UNITS>]) {
        for ((Batch(sums), blocks), bias) in sums.iter_mut().zip(&self.weights).zip(&self.biases) {
            sums.fill(bias.weights[0]);
            for (Batch(inputs), block) in inputs.iter().zip(blocks) {
                add_product(cpu, sums, |sample, input| inputs[sample][input], &block.weights);
            }
        }
    }

    /// From the gradient at the sums, finds those of the weights and at the inputs.
    #[inline(always)]
    pub fn backward(
        &mut self,
        cpu: impl Cpu,
        inputs: &[Batch<INPUTS>],
        at_sums: &[Batch<UNITS>],
        at_inputs: &mut [Batch<INPUTS>],
    ) {
        for Batch(at_inputs) in at_inputs.iter_mut() {
            at_inputs.fill([0.0; INPUTS]);
        }
        let into_units = self.weights.iter_mut().zip(&mut self.biases);
        for ((blocks, bias), Batch(at_sums)) in into_units.zip(at_sums) {
            bias.gradient = [column_sums(at_sums)];
            for ((block, Batch(inputs)), Batch(at_inputs)) in
                blocks.iter_mut().zip(inputs).zip(at_inputs.iter_mut())
            {
                let mut transposed = [[0.0; INPUTS]; UNITS];
                for (input, weights) in block.weights.iter().enumerate() {
                    for (row, &weight) in transposed.iter_mut().zip(weights) {
                        row[input] = weight;
                    }
                }
                add_product(cpu, at_inputs, |sample, unit| at_sums[sample][unit], &transposed);
                block.gradient.fill([0.0; UNITS]);
                let input_of = |input: usize, sample: usize| inputs[sample][input];
                add_product(cpu, &mut block.gradient, input_of, at_sums);
            }
        }
    }

    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        for (blocks, bias) in self.weights.iter_mut().zip(&mut self.biases) {
            for block in blocks {
                block.step(rate, LARGEST_WEIGHT);
            }
            bias.step(rate, LARGEST_BIAS);
        }
    }
}
