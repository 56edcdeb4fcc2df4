//! The network in WebAssembly's vector instructions, which all current browsers have.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_slice};
use morris_core::internal::State;

use super::inputs::{PARTS, Rings, ring_images, target_part};
use super::model::{
    ACTIVATION_BITS, HIDDEN, HIDDEN_CEILING, OUTPUTS, Row, Rows, SUM_CEILING, Stage, WEIGHT_BITS,
    WideWeights,
};

/// Two vectors to a part of a row.
type Sum = [[v128; 2]; PARTS];

#[target_feature(enable = "simd128")]
#[inline]
pub fn outputs(state: State, rows: &Rows, stage: &Stage, wide: &WideWeights) -> [i32; OUTPUTS] {
    let rows = orient(state).select(rows);
    let sum = add_row::<0>(cast(stage.row), rows[0]);
    let sum = add_row::<2>(add_row::<1>(sum, rows[1]), rows[2]);
    let sum = add_row::<4>(add_row::<3>(sum, rows[3]), rows[4]);
    let mut products: [v128; 2 * PARTS] = cast(add_row::<6>(add_row::<5>(sum, rows[5]), rows[6]));
    for sums in &mut products {
        *sums = multiply_pairs(*sums);
    }
    let first = hidden(&products, &wide.first, &stage.first_bias);
    let second = hidden(&first, &wide.second, &stage.second_bias);
    let mut outputs = stage.last_bias;
    for (output, weights) in outputs.iter_mut().zip(&stage.last) {
        let mut sums = i32x4_splat(0);
        for (&inputs, &weights) in second.iter().zip(weights.as_chunks().0) {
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
fn hidden<const INPUTS: usize>(
    inputs: &[v128],
    weights: &[[i16; HIDDEN]; INPUTS],
    bias: &[i16; HIDDEN],
) -> [v128; 4] {
    let mut active = 0u64;
    for (nth, &[low, high]) in inputs.as_chunks().0.iter().enumerate() {
        let is_active = i8x16_gt(i8x16_narrow_i16x8(low, high), i8x16_splat(0));
        active |= u64::from(i8x16_bitmask(is_active)) << (16 * nth);
    }
    let inputs: &[i16] = cast_slice(inputs);
    let mut sums: [v128; 4] = cast(*bias);
    while active != 0 {
        // The remainder changes nothing, and spares the bounds checks.
        let at = active.trailing_zeros() as usize % INPUTS;
        active &= active - 1; // Clears the lowest bit.
        let input = i16x8_splat(inputs[at]);
        for (sum, &weights) in sums.iter_mut().zip(weights[at].as_chunks::<8>().0) {
            *sum = i16x8_add(*sum, i16x8_mul(input, cast(weights)));
        }
    }
    for sum in &mut sums {
        let positive = i16x8_max(i16x8_shr(*sum, WEIGHT_BITS as u32), i16x8_splat(0));
        *sum = i16x8_min(positive, i16x8_splat(HIDDEN_CEILING.into()));
    }
    sums
}
