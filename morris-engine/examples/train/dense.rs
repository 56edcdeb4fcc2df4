//! A dense layer in floating point, trained with Adam.

use fastrand::Rng;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, Axis};

use crate::network::model::{ACTIVE, WEIGHT_BITS};

const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;

/// The running means of a gradient and of its square.
#[derive(Clone)]
pub struct Adam(Vec<f32>, Vec<f32>);

impl Adam {
    pub fn new(length: usize) -> Self {
        // Starting the squares high warms the steps up gently.
        Self(vec![0.0; length], vec![1.0; length])
    }

    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32, limit: f32) {
        let moments = self.0.iter_mut().zip(&mut self.1);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            // The small terms keep a dead unit's moments out of the slow subnormal range.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-9;
            *weight = (*weight - rate * *mean / square.sqrt()).clamp(-limit, limit);
        }
    }
}

#[derive(Clone)]
pub struct Dense {
    /// By input, then output.
    weights: Array2<f32>,
    bias: Array1<f32>,
    adam: (Adam, Adam),
    limit: f32,
}

pub fn flat<D: ndarray::Dimension>(array: &ndarray::Array<f32, D>) -> &[f32] {
    array.as_slice().expect("arrays are made in standard layout")
}

pub fn flat_mut<D: ndarray::Dimension>(array: &mut ndarray::Array<f32, D>) -> &mut [f32] {
    array.as_slice_mut().expect("arrays are made in standard layout")
}

impl Dense {
    /// No weight grows beyond `largest` once quantised.
    pub fn new(inputs: usize, outputs: usize, largest: i8, random: &mut Rng) -> Self {
        let range = (3.0 / inputs as f32).sqrt();
        let weights =
            Array2::from_shape_simple_fn((inputs, outputs), || range * (2.0 * random.f32() - 1.0));
        // Centres each unit for inputs of about a third.
        let bias = 0.3 - 0.3 * weights.sum_axis(Axis(0));
        Self {
            weights,
            bias,
            adam: (Adam::new(inputs * outputs), Adam::new(outputs)),
            limit: f32::from(largest) / WEIGHT_ONE,
        }
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &Array2<f32>, outputs: &mut Array2<f32>) {
        for row in flat_mut(outputs).chunks_exact_mut(self.bias.len()) {
            row.copy_from_slice(flat(&self.bias));
        }
        general_mat_mul(1.0, inputs, &self.weights, 1.0, outputs);
    }

    /// Learns from the gradient at the outputs, and gives that before the inputs were clipped.
    #[inline(always)]
    pub fn backward(
        &mut self,
        inputs: &Array2<f32>,
        gradient: &Array2<f32>,
        earlier: &mut Array2<f32>,
        rate: f32,
    ) {
        general_mat_mul(1.0, gradient, &self.weights.t(), 0.0, earlier);
        for (earlier, &input) in flat_mut(earlier).iter_mut().zip(flat(inputs)) {
            *earlier = if (input > 0.0) & (input < 1.0) { *earlier } else { 0.0 };
        }
        let mut change = Array2::zeros(self.weights.raw_dim());
        general_mat_mul(1.0, &inputs.t(), gradient, 0.0, &mut change);
        self.adam.0.step(flat_mut(&mut self.weights), flat(&change), rate, self.limit);
        self.adam.1.step(flat_mut(&mut self.bias), &column_sums(gradient), rate, 100.0);
    }

    pub fn quantise<const N: usize>(&self, weights: &mut [[[i8; 4]; N]], bias: &mut [i32; N]) {
        for ((input, output), weight) in self.weights.indexed_iter() {
            weights[input / 4][output][input % 4] = (weight * WEIGHT_ONE).round() as i8;
        }
        for (quantised, bias) in bias.iter_mut().zip(&self.bias) {
            // Half a step makes the engine's shift round to nearest.
            *quantised = (((bias * ACTIVE as f32 + 0.5) * WEIGHT_ONE).round() as i32).to_le();
        }
    }
}

#[inline(always)]
pub fn column_sums(matrix: &Array2<f32>) -> Vec<f32> {
    let mut sums = vec![0.0; matrix.ncols()];
    for row in flat(matrix).chunks_exact(sums.len()) {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
    sums
}

#[inline(always)]
pub fn clip(activations: &mut Array2<f32>) {
    flat_mut(activations).iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0));
}
