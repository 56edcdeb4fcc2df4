//! The network in WebAssembly's vector instructions, which all current browsers have.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_slice};
use morris_core::internal::State;

use super::inputs::{PARTS, Rings, ring_images, target_part};
use super::model::{
    ACTIVATION_BITS, DenseWeights, HIDDEN, HIDDEN_CEILING, OUTPUTS, PRODUCTS, Row, Rows,
    SUM_CEILING, Stage, WEIGHT_BITS,
};

/// Two vectors to a part of a row.
type Sum = [[v128; 2]; PARTS];
/// By the block of inputs, the input, the block of units and the unit.
type Unpacked<const INPUTS: usize, const BLOCKS: usize> =
    [[[[i16; HIDDEN]; BLOCKS]; INPUTS]; BLOCKS];

/// A stage's hidden weights in 16 bits, since WebAssembly cannot multiply bytes.
#[repr(align(64))]
pub struct UnpackedStage<const BLOCKS: usize> {
    first: Unpacked<PRODUCTS, BLOCKS>,
    second: Unpacked<HIDDEN, BLOCKS>,
}

impl<const BLOCKS: usize> UnpackedStage<BLOCKS> {
    pub fn of(stage: &Stage<BLOCKS>) -> Self {
        Self { first: unpacked(&stage.first), second: unpacked(&stage.second) }
    }
}

fn unpacked<const INPUTS: usize, const QUADS: usize, const BLOCKS: usize>(
    weights: &DenseWeights<QUADS, BLOCKS>,
) -> Unpacked<INPUTS, BLOCKS> {
    use std::array::from_fn;
    let of_input = |from: usize, input: usize| {
        from_fn(|to| weights[to][from][input / 4].map(|four| four[input % 4].into()))
    };
    from_fn(|from| from_fn(|input| of_input(from, input)))
}

#[target_feature(enable = "simd128")]
#[inline]
pub fn outputs<const BLOCKS: usize>(
    state: State,
    rows: &Rows<BLOCKS>,
    stage: &Stage<BLOCKS>,
    unpacked: &UnpackedStage<BLOCKS>,
) -> [i32; OUTPUTS] {
    let rows = orient(state).select(rows);
    let mut products = [[i16x8_splat(0); 2 * PARTS]; BLOCKS];
    for (block, products) in products.iter_mut().enumerate() {
        let row = |window: usize| &rows[window][block];
        let sum = add_row::<0>(cast(stage.row[block]), row(0));
        let sum = add_row::<2>(add_row::<1>(sum, row(1)), row(2));
        let sum = add_row::<4>(add_row::<3>(sum, row(3)), row(4));
        let sum = add_row::<6>(add_row::<5>(sum, row(5)), row(6));
        for (products, &sums) in products.iter_mut().zip(sum.as_flattened()) {
            *products = multiply_pairs(sums);
        }
    }
    let first = hidden(&products, &unpacked.first, &stage.first_bias);
    let second = hidden(&first, &unpacked.second, &stage.second_bias);
    let mut outputs = stage.last_bias;
    for (output, weights) in outputs.iter_mut().zip(&stage.last) {
        let (mut sums, weights) = (i32x4_splat(0), weights.as_flattened().as_chunks().0);
        for (&inputs, &weights) in second.as_flattened().iter().zip(weights) {
            sums = i32x4_add(sums, i32x4_dot_i16x8(inputs, widened(weights)));
        }
        *output = cast::<_, [i32; 4]>(sums).into_iter().fold(*output, i32::wrapping_add);
    }
    outputs
}

/// [`Rings::of`], with all eight images in one vector.
#[target_feature(enable = "simd128")]
#[inline]
fn orient(state: State) -> Rings {
    let both = |[ours, theirs]: [&[u16; 8]; 2]| i16x8_add(cast(*ours), i16x8_shl(cast(*theirs), 1));
    let [outer, middle, inner] = ring_images(state);
    let (outer, middle, inner) = (both(outer), both(middle), both(inner));
    let least = |images| {
        let halves = u16x8_min(images, i32x4_shuffle::<2, 3, 0, 1>(images, images));
        let quarters = u16x8_min(halves, i32x4_shuffle::<1, 0, 3, 2>(halves, halves));
        u16x8_min(quarters, i16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(quarters, quarters))
    };
    // All bits set takes an image out of the running.
    let among = |images, earlier, least| v128_or(images, i16x8_ne(earlier, least));
    let least_middle = least(middle);
    let lower = among(u16x8_min(outer, inner), middle, least_middle);
    let least_outer = least(lower);
    let higher = among(u16x8_max(outer, inner), lower, least_outer);
    let first = |images| u16x8_extract_lane::<0>(images);
    Rings { outer: first(least_outer), middle: first(least_middle), inner: first(least(higher)) }
}

#[target_feature(enable = "simd128")]
#[inline]
fn widened(weights: [i8; 8]) -> v128 {
    i16x8_extend_low_i8x16(u64x2(cast(weights), 0))
}

#[target_feature(enable = "simd128")]
#[inline]
fn add_row<const WINDOW: usize>(mut sum: Sum, row: &Row) -> Sum {
    for (part, weights) in cast::<Row, Sum>(*row).into_iter().enumerate() {
        let sum = &mut sum[target_part(WINDOW, part)];
        *sum = [i8x16_add_sat(sum[0], weights[0]), i8x16_add_sat(sum[1], weights[1])];
    }
    sum
}

#[target_feature(enable = "simd128")]
#[inline]
fn multiply_pairs(sums: v128) -> v128 {
    let clipped = i8x16_min(i8x16_max(sums, i8x16_splat(0)), i8x16_splat(SUM_CEILING));
    let product = i16x8_mul(v128_and(clipped, i16x8_splat(0xFF)), u16x8_shr(clipped, 8));
    u16x8_shr(i16x8_add(product, i16x8_splat(1 << (ACTIVATION_BITS - 1))), ACTIVATION_BITS as u32)
}

/// Skips the inputs that are zero, which are nearly half.
#[target_feature(enable = "simd128")]
#[inline]
fn hidden<const VECTORS: usize, const INPUTS: usize, const BLOCKS: usize>(
    inputs: &[[v128; VECTORS]; BLOCKS],
    weights: &Unpacked<INPUTS, BLOCKS>,
    biases: &[[i16; HIDDEN]; BLOCKS],
) -> [[v128; 4]; BLOCKS] {
    let mut sums = [[i16x8_splat(0); 4]; BLOCKS];
    for (sums, &bias) in sums.iter_mut().zip(biases) {
        *sums = cast(bias);
    }
    for (inputs, weights) in inputs.iter().zip(weights) {
        let mut active = 0u64;
        for (nth, &[low, high]) in inputs.as_chunks().0.iter().enumerate() {
            let is_active = i8x16_gt(i8x16_narrow_i16x8(low, high), i8x16_splat(0));
            active |= u64::from(i8x16_bitmask(is_active)) << (16 * nth);
        }
        let inputs: &[i16] = cast_slice(inputs);
        while active != 0 {
            // The remainder changes nothing, and spares the bounds checks.
            let at = active.trailing_zeros() as usize % INPUTS;
            active &= active - 1; // Clears the lowest bit.
            let (input, weights) = (i16x8_splat(inputs[at]), weights[at].as_flattened());
            for (sum, &weights) in
                sums.as_flattened_mut().iter_mut().zip(weights.as_chunks::<8>().0)
            {
                *sum = i16x8_add(*sum, i16x8_mul(input, cast(weights)));
            }
        }
    }
    for sum in sums.as_flattened_mut() {
        let positive = i16x8_max(i16x8_shr(*sum, WEIGHT_BITS as u32), i16x8_splat(0));
        *sum = i16x8_min(positive, i16x8_splat(HIDDEN_CEILING.into()));
    }
    sums
}
