//! The dense layers of one stage in floating point, and their form in the engine.

use std::array::from_fn;

use bytemuck::Zeroable;
use fastrand::Rng;
use morris_engine::internal::network::model::{
    DenseWeights, HIDDEN, OUTPUTS, PRODUCTS, Stage, WEIGHT_BITS, WIDTH,
};
use morris_engine::internal::network::scoring::{PROGRESS, PROGRESS_RANGE};

use crate::dense::{Adam, Dense};
use crate::matrix::VECTOR;
use crate::patterns;

/// In a hidden layer's bias, half a step makes the engine's shift round to nearest.
const ROUNDING: i32 = 1 << (WEIGHT_BITS - 1);

#[derive(Clone)]
pub struct FloatStage<const BLOCKS: usize> {
    /// Added to the rows of the patterns.
    pub row: Adam<BLOCKS, WIDTH>,
    pub first: Dense<PRODUCTS, HIDDEN>,
    pub second: Dense<HIDDEN, HIDDEN>,
    /// The outputs are padded to a vector.
    pub last: Dense<HIDDEN, VECTOR>,
}

impl<const BLOCKS: usize> FloatStage<BLOCKS> {
    pub fn random(random: &mut Rng) -> Self {
        let mut last = Dense::random(BLOCKS, 1, random);
        // The placing phase has no distances to learn, so there progress keeps its first value.
        for weights in last.weights[0].iter_mut().flat_map(|block| &mut block.weights) {
            weights[PROGRESS] = 0.0;
        }
        last.biases[0].weights[0][PROGRESS] = PROGRESS_RANGE as f32 / 2.0;
        Self {
            row: Adam::new([[0.55; WIDTH]; BLOCKS]),
            first: Dense::random(BLOCKS, BLOCKS, random),
            second: Dense::random(BLOCKS, BLOCKS, random),
            last,
        }
    }

    pub fn quantised(&self) -> Stage<BLOCKS> {
        let mut stage = Stage::zeroed();
        stage.row = self.row.weights.each_ref().map(|row| patterns::quantised(row, 1));
        (stage.first, stage.first_bias) = quantised_hidden(&self.first);
        (stage.second, stage.second_bias) = quantised_hidden(&self.second);
        for output in 0..OUTPUTS {
            let weight = |input| self.last.quantised_weight(input, output);
            stage.last[output] = from_fn(|block| from_fn(|input| weight(block * HIDDEN + input)));
            stage.last_bias[output] = self.last.quantised_bias(output).to_le();
        }
        stage
    }

    pub fn dequantised(stage: &Stage<BLOCKS>) -> Self {
        let last_weight = |input: usize, output: usize| {
            stage.last.get(output).map_or(0, |weights| weights.as_flattened()[input])
        };
        let last_bias = |output| stage.last_bias.get(output).map_or(0, |&bias| i32::from_le(bias));
        Self {
            row: Adam::new(stage.row.each_ref().map(patterns::dequantised)),
            first: dequantised_hidden(&stage.first, &stage.first_bias),
            second: dequantised_hidden(&stage.second, &stage.second_bias),
            last: Dense::dequantised(BLOCKS, 1, last_weight, last_bias),
        }
    }
}

fn quantised_hidden<const INPUTS: usize, const QUADS: usize, const BLOCKS: usize>(
    layer: &Dense<INPUTS, HIDDEN>,
) -> (DenseWeights<QUADS, BLOCKS>, [[i16; HIDDEN]; BLOCKS]) {
    let four = |first: usize, unit| from_fn(|nth| layer.quantised_weight(first + nth, unit));
    let block = |to: usize, from: usize| {
        from_fn(|quad| from_fn(|unit| four(from * INPUTS + 4 * quad, to * HIDDEN + unit)))
    };
    let bias = |unit| ((layer.quantised_bias(unit) + ROUNDING) as i16).to_le();
    (
        from_fn(|to| from_fn(|from| block(to, from))),
        from_fn(|to| from_fn(|unit| bias(to * HIDDEN + unit))),
    )
}

fn dequantised_hidden<const INPUTS: usize, const QUADS: usize, const BLOCKS: usize>(
    weights: &DenseWeights<QUADS, BLOCKS>,
    bias: &[[i16; HIDDEN]; BLOCKS],
) -> Dense<INPUTS, HIDDEN> {
    Dense::dequantised(
        BLOCKS,
        BLOCKS,
        |input, unit| weights[unit / HIDDEN].as_flattened()[input / 4][unit % HIDDEN][input % 4],
        |unit| i32::from(i16::from_le(bias.as_flattened()[unit])) - ROUNDING,
    )
}
