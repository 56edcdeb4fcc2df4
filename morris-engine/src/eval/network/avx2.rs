//! The network in AVX2.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::{cast, cast_ref, cast_slice};
use morris_core::internal::State;

use super::inputs::{PARTS, Rings, ring_images, target_part};
use super::model::{
    ACTIVATION_BITS, HIDDEN, HIDDEN_CEILING, OUTPUTS, Row, Rows, SUM_CEILING, Stage, WEIGHT_BITS,
};

/// Packing works within each half of a vector, which shuffles the groups of four inputs. These
/// say where each group lands, after one pack and after a horizontal add and a pack.
const PRODUCT_QUADS: [usize; 16] = [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];
const HIDDEN_QUADS: [usize; 8] = [0, 4, 1, 5, 2, 6, 3, 7];

#[target_feature(enable = "avx2")]
#[inline]
pub fn outputs(state: State, rows: &Rows, stage: &Stage) -> [i32; OUTPUTS] {
    let rows = orient(state).select(rows);
    // Written out, so that the sum stays in registers and the cache misses overlap.
    let sum = add_row::<0>(cast(stage.row), rows[0]);
    let sum = add_row::<2>(add_row::<1>(sum, rows[1]), rows[2]);
    let sum = add_row::<4>(add_row::<3>(sum, rows[3]), rows[4]);
    let [a, b, c, d] = add_row::<6>(add_row::<5>(sum, rows[5]), rows[6]);
    let products = [
        _mm256_packus_epi16(multiply_pairs(a), multiply_pairs(b)),
        _mm256_packus_epi16(multiply_pairs(c), multiply_pairs(d)),
    ];
    let first =
        hidden(cast_ref(&products), PRODUCT_QUADS, cast_slice(&stage.first), &stage.first_bias);
    let second =
        hidden(cast_ref(&first), HIDDEN_QUADS, cast_slice(&stage.second), &stage.second_bias);
    last_layer(_mm256_permutevar8x32_epi32(second, cast(HIDDEN_QUADS.map(|at| at as i32))), stage)
}

/// [`Rings::of`], with all eight images in one vector.
#[target_feature(enable = "avx2")]
#[inline]
fn orient(state: State) -> Rings {
    let both = |[ours, theirs]: [&[u16; 8]; 2]| {
        _mm_add_epi16(cast(*ours), _mm_slli_epi16::<1>(cast(*theirs)))
    };
    let [outer, middle, inner] = ring_images(state);
    let (outer, middle, inner) = (both(outer), both(middle), both(inner));
    let least = |images| _mm_broadcastw_epi16(_mm_minpos_epu16(images));
    // The largest signed number takes an image out of the running.
    let among = |images, earlier, least| {
        _mm_or_si128(images, _mm_srli_epi16::<1>(_mm_cmpgt_epi16(earlier, least)))
    };
    let least_middle = least(middle);
    let lower = among(_mm_min_epu16(outer, inner), middle, least_middle);
    let least_outer = least(lower);
    let higher = among(_mm_max_epu16(outer, inner), lower, least_outer);
    let first = |images| _mm_cvtsi128_si32(images) as u16;
    Rings {
        outer: first(least_outer),
        middle: first(least_middle),
        inner: first(_mm_minpos_epu16(higher)),
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn add_row<const WINDOW: usize>(mut sum: [__m256i; PARTS], row: &Row) -> [__m256i; PARTS] {
    for (part, &weights) in row.as_chunks::<32>().0.iter().enumerate() {
        let sum = &mut sum[target_part(WINDOW, part)];
        *sum = _mm256_adds_epi8(*sum, cast(weights));
    }
    sum
}

#[target_feature(enable = "avx2")]
#[inline]
fn multiply_pairs(sums: __m256i) -> __m256i {
    let positive = _mm256_max_epi8(sums, _mm256_setzero_si256());
    let clipped = _mm256_min_epi8(positive, _mm256_set1_epi8(SUM_CEILING));
    // The product is rounded and shifted by 15. The high byte brings 8 of those, the low the rest.
    let low = _mm256_maddubs_epi16(clipped, _mm256_set1_epi16(1 << (15 - 8 - ACTIVATION_BITS)));
    _mm256_mulhrs_epi16(low, _mm256_and_si256(clipped, _mm256_set1_epi16(!0xFF)))
}

/// Takes the inputs four at a time, and gives its units in the order of [`HIDDEN_QUADS`].
#[target_feature(enable = "avx2")]
#[inline]
fn hidden<const QUADS: usize>(
    inputs: &[i32; QUADS],
    order: [usize; QUADS],
    weights: &[[__m256i; 4]],
    bias: &[i16; HIDDEN],
) -> __m256i {
    // A broadcast from memory is a plain load, where one from a register takes a slow shuffle.
    let inputs = black_box(inputs);
    let mut sums = [_mm256_setzero_si256(); 4];
    for quad in 0..QUADS {
        let four = _mm256_set1_epi32(inputs[order[quad]]);
        for (sum, &weights) in sums.iter_mut().zip(&weights[quad]) {
            *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(four, weights));
        }
    }
    let finish = |low, high, bias| {
        let bias = _mm256_permute4x64_epi64::<0b11_01_10_00>(bias);
        _mm256_srai_epi16::<WEIGHT_BITS>(_mm256_add_epi16(_mm256_hadd_epi16(low, high), bias))
    };
    let bias: [__m256i; 2] = cast(*bias);
    let units =
        _mm256_packus_epi16(finish(sums[0], sums[1], bias[0]), finish(sums[2], sums[3], bias[1]));
    _mm256_min_epu8(units, _mm256_set1_epi8(HIDDEN_CEILING))
}

#[target_feature(enable = "avx2")]
#[inline]
fn last_layer(inputs: __m256i, stage: &Stage) -> [i32; OUTPUTS] {
    let dot = |output: usize| {
        let pairs = _mm256_maddubs_epi16(inputs, cast(stage.last[output]));
        _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))
    };
    let sums =
        _mm256_hadd_epi32(_mm256_hadd_epi32(dot(0), dot(1)), _mm256_hadd_epi32(dot(2), dot(3)));
    let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    cast(_mm_add_epi32(sums, cast(stage.last_bias)))
}
