//! The network in NEON, which every 64-bit ARM processor has.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::{cast, cast_ref, cast_slice};
use morris_core::internal::State;

use super::inputs::{PARTS, Rings, ring_images, target_part};
use super::model::{
    ACTIVATION_BITS, HIDDEN, HIDDEN_CEILING, OUTPUTS, Row, Rows, SUM_CEILING, Stage, WEIGHT_BITS,
};

/// Two vectors to a part of a row.
type Sum = [[int8x16_t; 2]; PARTS];

#[target_feature(enable = "neon")]
#[inline]
pub fn outputs<const BLOCKS: usize>(
    state: State,
    rows: &Rows<BLOCKS>,
    stage: &Stage<BLOCKS>,
) -> [i32; OUTPUTS] {
    let rows = orient(state).select(rows);
    let mut products = [[vdupq_n_s8(0); PARTS]; BLOCKS];
    for (block, products) in products.iter_mut().enumerate() {
        let row = |window: usize| &rows[window][block];
        let sum = add_row::<0>(cast(stage.row[block]), row(0));
        let sum = add_row::<2>(add_row::<1>(sum, row(1)), row(2));
        let sum = add_row::<4>(add_row::<3>(sum, row(3)), row(4));
        let [a, b, c, d] = add_row::<6>(add_row::<5>(sum, row(5)), row(6));
        *products = [multiply_pairs(a), multiply_pairs(b), multiply_pairs(c), multiply_pairs(d)];
    }
    let [mut first, mut second] = [[[vdupq_n_s8(0); 2]; BLOCKS]; 2];
    for (block, units) in first.iter_mut().enumerate() {
        *units = hidden(&products, cast_slice(&stage.first[block]), &stage.first_bias[block]);
    }
    for (block, units) in second.iter_mut().enumerate() {
        *units = hidden(&first, cast_slice(&stage.second[block]), &stage.second_bias[block]);
    }
    let dot = |output: usize| {
        let (mut sum, weights) = (vdupq_n_s32(0), cast_slice(&stage.last[output]));
        for (&inputs, &weights) in second.as_flattened().iter().zip(weights) {
            let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
            sum = vpadalq_s16(sum, vmlal_high_s8(low, inputs, weights));
        }
        sum
    };
    let sums = vpaddq_s32(vpaddq_s32(dot(0), dot(1)), vpaddq_s32(dot(2), dot(3)));
    cast(vaddq_s32(sums, cast(stage.last_bias)))
}

/// [`Rings::of`], with all eight images in one vector.
#[target_feature(enable = "neon")]
#[inline]
fn orient(state: State) -> Rings {
    let both =
        |[ours, theirs]: [&[u16; 8]; 2]| vaddq_u16(cast(*ours), vshlq_n_u16::<1>(cast(*theirs)));
    let [outer, middle, inner] = ring_images(state);
    let (outer, middle, inner) = (both(outer), both(middle), both(inner));
    // All bits set takes an image out of the running.
    let among = |images, earlier, least| vorrq_u16(images, vcgtq_u16(earlier, vdupq_n_u16(least)));
    let least_middle = vminvq_u16(middle);
    let lower = among(vminq_u16(outer, inner), middle, least_middle);
    let least_outer = vminvq_u16(lower);
    let higher = among(vmaxq_u16(outer, inner), lower, least_outer);
    Rings { outer: least_outer, middle: least_middle, inner: vminvq_u16(higher) }
}

#[target_feature(enable = "neon")]
#[inline]
fn add_row<const WINDOW: usize>(mut sum: Sum, row: &Row) -> Sum {
    for (part, weights) in cast::<Row, Sum>(*row).into_iter().enumerate() {
        let sum = &mut sum[target_part(WINDOW, part)];
        *sum = [vqaddq_s8(sum[0], weights[0]), vqaddq_s8(sum[1], weights[1])];
    }
    sum
}

#[target_feature(enable = "neon")]
#[inline]
fn multiply_pairs([low, high]: [int8x16_t; 2]) -> int8x16_t {
    let clip = |sums| vminq_s8(vmaxq_s8(sums, vdupq_n_s8(0)), vdupq_n_s8(SUM_CEILING));
    let (even, odd) = (clip(vuzp1q_s8(low, high)), clip(vuzp2q_s8(low, high)));
    let first_half = vrshrn_n_s16::<ACTIVATION_BITS>(vmull_s8(vget_low_s8(even), vget_low_s8(odd)));
    vrshrn_high_n_s16::<ACTIVATION_BITS>(first_half, vmull_high_s8(even, odd))
}

/// Takes the inputs four at a time.
#[target_feature(enable = "neon")]
#[inline]
fn hidden<const VECTORS: usize, const BLOCKS: usize>(
    inputs: &[[int8x16_t; VECTORS]; BLOCKS],
    weights: &[[int8x16_t; 8]],
    bias: &[i16; HIDDEN],
) -> [int8x16_t; 2] {
    let sums = if is_aarch64_feature_detected!("dotprod") {
        // SAFETY: the processor has just been found to have those instructions.
        unsafe { sums_by_dot_products(inputs, weights) }
    } else {
        sums_by_products(inputs.as_flattened(), weights)
    };
    let bias: &[[i16; 8]; 4] = cast_ref(bias);
    let eight_units =
        |nth: usize| vqshrun_n_s16::<WEIGHT_BITS>(vaddq_s16(sums[nth], cast(bias[nth])));
    let clip = |low, high| {
        vreinterpretq_s8_u8(vminq_u8(vcombine_u8(low, high), vdupq_n_u8(HIDDEN_CEILING as u8)))
    };
    [clip(eight_units(0), eight_units(1)), clip(eight_units(2), eight_units(3))]
}

/// Until the end, each sum has four lanes for each of two units.
#[target_feature(enable = "neon")]
fn sums_by_products(inputs: &[int8x16_t], weights: &[[int8x16_t; 8]]) -> [int16x8_t; 4] {
    let mut sums = [[vdupq_n_s16(0); 2]; 8];
    for (&four, weights) in cast_slice::<_, i32>(inputs).iter().zip(weights) {
        let four = vreinterpretq_s8_s32(vdupq_n_s32(four));
        for ([low, high], &weights) in sums.iter_mut().zip(weights) {
            *low = vmlal_s8(*low, vget_low_s8(four), vget_low_s8(weights));
            *high = vmlal_high_s8(*high, four, weights);
        }
    }
    let eight_units = |nth: usize| {
        let ([a, b], [c, d]) = (sums[2 * nth], sums[2 * nth + 1]);
        vpaddq_s16(vpaddq_s16(a, b), vpaddq_s16(c, d))
    };
    [eight_units(0), eight_units(1), eight_units(2), eight_units(3)]
}

/// The same in under half the instructions, on most processors since ARMv8.2.
#[target_feature(enable = "neon,dotprod")]
fn sums_by_dot_products<const VECTORS: usize, const BLOCKS: usize>(
    inputs: &[[int8x16_t; VECTORS]; BLOCKS],
    weights: &[[int8x16_t; 8]],
) -> [int16x8_t; 4] {
    let mut sums = [vdupq_n_s32(0); 8];
    let weights = &weights.as_chunks().0[..VECTORS * BLOCKS];
    for (&inputs, [a, b, c, d]) in inputs.as_flattened().iter().zip(weights) {
        add_dot_products::<0>(&mut sums, a, inputs);
        add_dot_products::<1>(&mut sums, b, inputs);
        add_dot_products::<2>(&mut sums, c, inputs);
        add_dot_products::<3>(&mut sums, d, inputs);
    }
    // The low halves wrap as sums of 16 bits do.
    let eight_units = |nth: usize| vuzp1q_s16(cast(sums[2 * nth]), cast(sums[2 * nth + 1]));
    [eight_units(0), eight_units(1), eight_units(2), eight_units(3)]
}

/// Adds what the four inputs of one `LANE` give to each unit. The intrinsic is not yet stable.
#[target_feature(enable = "neon,dotprod")]
#[inline]
fn add_dot_products<const LANE: usize>(
    sums: &mut [int32x4_t; 8],
    weights: &[int8x16_t; 8],
    inputs: int8x16_t,
) {
    for (sum, &weights) in sums.iter_mut().zip(weights) {
        // SAFETY: this function requires the instruction, which touches only these registers.
        unsafe {
            asm!(
                "sdot {sum:v}.4s, {weights:v}.16b, {inputs:v}.4b[{lane}]",
                sum = inout(vreg) *sum,
                weights = in(vreg) weights,
                inputs = in(vreg) inputs,
                lane = const LANE,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
    }
}
