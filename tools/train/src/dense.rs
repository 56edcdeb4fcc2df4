//! A dense layer in floating point, trained with Adam.

use fastrand::Rng;
use morris_core::internal::cpu::Cpu;
use morris_engine::internal::network::model::{ONE, WEIGHT_BITS};

use crate::matrix::{add_product, column_sums};

/// Samples to a step. They share a stage, and so their dense layers.
pub const BATCH: usize = 256;
pub type Batch<const N: usize> = [[f32; N]; BATCH];

const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE;
const LARGEST_BIAS: f32 = 8.0;
/// Keeps the hidden layers' sums far from where 16 bits wrap.
const WEIGHT_DECAY: f32 = 0.01;

/// The running means of a gradient and of its square.
#[derive(Clone)]
pub struct Adam(Vec<f32>, Vec<f32>);

impl Adam {
    pub fn new(length: usize) -> Self {
        // Starting the squares high warms the steps up gently.
        Self(vec![0.0; length], vec![10.0; length])
    }

    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32, limit: f32) {
        let moments = self.0.iter_mut().zip(&mut self.1);
        let kept = 1.0 - rate * WEIGHT_DECAY;
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            // The small terms keep a dead unit's moments out of the slow subnormal range.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-9;
            *weight = (*weight * kept - rate * *mean / square.sqrt()).clamp(-limit, limit);
        }
    }
}

#[derive(Clone)]
pub struct Dense<const INPUTS: usize, const UNITS: usize> {
    weights: [[f32; UNITS]; INPUTS],
    bias: [f32; UNITS],
    adam: (Adam, Adam),
}

impl<const INPUTS: usize, const UNITS: usize> Dense<INPUTS, UNITS> {
    pub fn random(random: &mut Rng) -> Self {
        let range = (3.0 / INPUTS as f32).sqrt();
        let weights =
            [[(); UNITS]; INPUTS].map(|row| row.map(|()| range * (2.0 * random.f32() - 1.0)));
        // Centres each unit for inputs of about a third.
        Self::new(weights, column_sums(&weights).map(|sum| 0.3 - 0.3 * sum))
    }

    /// From the quantised weight of each input and unit, and bias of each unit.
    pub fn dequantised(weight: impl Fn(usize, usize) -> i8, bias: impl Fn(usize) -> i32) -> Self {
        let row = |input| std::array::from_fn(|unit| f32::from(weight(input, unit)) / WEIGHT_ONE);
        Self::new(
            std::array::from_fn(row),
            std::array::from_fn(|unit| bias(unit) as f32 / ONE as f32),
        )
    }

    fn new(weights: [[f32; UNITS]; INPUTS], bias: [f32; UNITS]) -> Self {
        Self { weights, bias, adam: (Adam::new(INPUTS * UNITS), Adam::new(UNITS)) }
    }

    pub fn quantised_weight(&self, input: usize, unit: usize) -> i8 {
        (self.weights[input][unit] * WEIGHT_ONE).round() as i8
    }

    pub fn quantised_bias(&self, unit: usize) -> i32 {
        (self.bias[unit] * ONE as f32).round() as i32
    }

    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, inputs: &Batch<INPUTS>, outputs: &mut Batch<UNITS>) {
        outputs.fill(self.bias);
        add_product(cpu, outputs, |sample, input| inputs[sample][input], &self.weights);
    }

    /// Learns from the gradient at the outputs, and gives that at the inputs.
    #[inline(always)]
    pub fn backward(
        &mut self,
        cpu: impl Cpu,
        inputs: &Batch<INPUTS>,
        gradient: &Batch<UNITS>,
        at_inputs: &mut Batch<INPUTS>,
        rate: f32,
    ) {
        let mut transposed = [[0.0; INPUTS]; UNITS];
        for (input, weights) in self.weights.iter().enumerate() {
            transposed.iter_mut().zip(weights).for_each(|(row, &weight)| row[input] = weight);
        }
        at_inputs.fill([0.0; INPUTS]);
        add_product(cpu, at_inputs, |sample, unit| gradient[sample][unit], &transposed);

        let mut change = [[0.0; UNITS]; INPUTS];
        add_product(cpu, &mut change, |input, sample| inputs[sample][input], gradient);
        self.adam.0.step(
            self.weights.as_flattened_mut(),
            change.as_flattened(),
            rate,
            LARGEST_WEIGHT,
        );
        self.adam.1.step(&mut self.bias, &column_sums(gradient), rate, LARGEST_BIAS);
    }
}
