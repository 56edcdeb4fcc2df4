//! The network in plain Rust, which defines what every vector path must give.

use morris_core::internal::State;

use super::inputs::{PARTS, Rings, WINDOWS, target_part};
use super::model::{
    ACTIVATION_BITS, BlockWeights, HIDDEN, HIDDEN_CEILING, OUTPUTS, PRODUCTS, Row, Rows,
    SUM_CEILING, Stage, WEIGHT_BITS, WIDTH,
};

#[inline(always)]
pub fn outputs<const BLOCKS: usize>(
    state: State,
    rows: &Rows<BLOCKS>,
    stage: &Stage<BLOCKS>,
) -> [i32; OUTPUTS] {
    use std::array::from_fn;
    let rows = Rings::of(state).select(rows);
    let products = from_fn(|block| products(stage.row[block], rows.map(|row| &row[block])));
    let first = from_fn(|block| hidden(&products, &stage.first[block], stage.first_bias[block]));
    let second: [_; BLOCKS] =
        from_fn(|block| hidden(&first, &stage.second[block], stage.second_bias[block]));
    let mut outputs = stage.last_bias.map(i32::from_le);
    for (output, weights) in outputs.iter_mut().zip(&stage.last) {
        for (&input, &weight) in second.as_flattened().iter().zip(weights.as_flattened()) {
            *output = output.wrapping_add(i32::from(input) * i32::from(weight));
        }
    }
    outputs
}

#[inline(always)]
fn products(mut sum: Row, rows: [&Row; WINDOWS]) -> [i16; PRODUCTS] {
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
    products
}

#[inline(always)]
fn hidden<const INPUTS: usize, const QUADS: usize, const BLOCKS: usize>(
    inputs: &[[i16; INPUTS]; BLOCKS],
    weights: &[BlockWeights<QUADS>; BLOCKS],
    bias: [i16; HIDDEN],
) -> [i16; HIDDEN] {
    let mut partial = [[0i16; 4]; HIDDEN];
    let quads = inputs.as_flattened().as_chunks::<4>().0;
    for (inputs, weights) in quads.iter().zip(weights.as_flattened()) {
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
