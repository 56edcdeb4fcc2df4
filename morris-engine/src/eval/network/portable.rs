//! The network in plain Rust, which defines what every vector path must give.

use morris_core::internal::State;

use super::inputs::{PARTS, Rings, target_part};
use super::model::{
    ACTIVATION_BITS, DenseWeights, HIDDEN, HIDDEN_CEILING, OUTPUTS, PRODUCTS, Rows, SUM_CEILING,
    Stage, WEIGHT_BITS, WIDTH,
};

#[inline(always)]
pub fn outputs(state: State, rows: &Rows, stage: &Stage) -> [i32; OUTPUTS] {
    let rows = Rings::of(state).select(rows);
    let mut sum = stage.row;
    let parts = sum.as_chunks_mut::<{ WIDTH / PARTS }>().0;
    for (window, row) in rows.into_iter().enumerate() {
        for (part, weights) in row.chunks_exact(WIDTH / PARTS).enumerate() {
            for (sum, &weight) in parts[target_part(window, part)].iter_mut().zip(weights) {
                *sum = sum.saturating_add(weight);
            }
        }
    }
    let mut products = [0; PRODUCTS];
    for (product, pair) in products.iter_mut().zip(sum.as_chunks::<2>().0) {
        let [one, other] = pair.map(|sum| i16::from(sum.clamp(0, SUM_CEILING)));
        *product = (one * other + (1 << (ACTIVATION_BITS - 1))) >> ACTIVATION_BITS;
    }
    let first = hidden(&products, &stage.first, stage.first_bias);
    let second = hidden(&first, &stage.second, stage.second_bias);
    let mut outputs = stage.last_bias.map(i32::from_le);
    for (output, weights) in outputs.iter_mut().zip(&stage.last) {
        for (&input, &weight) in second.iter().zip(weights) {
            *output = output.wrapping_add(i32::from(input) * i32::from(weight));
        }
    }
    outputs
}

#[inline(always)]
fn hidden<const QUADS: usize>(
    inputs: &[i16],
    weights: &DenseWeights<QUADS>,
    bias: [i16; HIDDEN],
) -> [i16; HIDDEN] {
    let mut partial = [[0i16; 4]; HIDDEN];
    for (inputs, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
        for (partial, weights) in partial.iter_mut().zip(weights) {
            for nth in 0..4 {
                partial[nth] = partial[nth].wrapping_add(inputs[nth] * i16::from(weights[nth]));
            }
        }
    }
    let mut units = bias.map(i16::from_le);
    for (unit, partial) in units.iter_mut().zip(partial) {
        let sum = partial.into_iter().fold(*unit, i16::wrapping_add);
        *unit = (sum >> WEIGHT_BITS).clamp(0, HIDDEN_CEILING.into());
    }
    units
}
