//! The network in AVX2. The trainer compiles this file too.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref, cast_slice};

use super::inputs::{Inputs, PARTS, ROWS, target_part};
use super::model::{HIDDEN, OUTPUTS, Stage, WEIGHT_BITS, WIDTH};

type Hidden = [__m256i; HIDDEN / 8];

#[target_feature(enable = "avx2")]
#[inline]
pub fn outputs(rows: &[[i8; WIDTH]; ROWS], stage: &Stage, inputs: Inputs) -> [i32; OUTPUTS] {
    let row = |window: usize| &rows[usize::from(inputs.rows[window])];
    // Written out, so that the sum stays in registers and the cache misses overlap.
    let sum = add_row::<0>(cast(stage.row), row(0));
    let sum = add_row::<2>(add_row::<1>(sum, row(1)), row(2));
    let sum = add_row::<4>(add_row::<3>(sum, row(3)), row(4));
    let sum = add_row::<6>(add_row::<5>(sum, row(5)), row(6));
    let mut active = [_mm256_setzero_si256(); PARTS / 2];
    for (active, pair) in active.iter_mut().zip(sum.as_chunks::<2>().0) {
        // Packing works within each half, so the quarters need sorting afterwards.
        *active = _mm256_permute4x64_epi64::<0b11_01_10_00>(clip(pair[0], pair[1]));
    }
    let first = activate(first_layer(cast_slice(&active), stage));
    let second = activate(dense(&first, cast_slice(&stage.second), cast(stage.second_bias)));
    cast(dense::<1>(&second, cast_slice(&stage.last), cast(stage.last_bias)))
}

#[target_feature(enable = "avx2")]
#[inline]
fn add_row<const WINDOW: usize>(mut sum: [__m256i; PARTS], row: &[i8; WIDTH]) -> [__m256i; PARTS] {
    for (part, &weights) in row.as_chunks::<16>().0.iter().enumerate() {
        let sum = &mut sum[target_part(WINDOW, part)];
        *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(cast(weights)));
    }
    sum
}

/// Packs words into bytes from 0 to 127.
#[target_feature(enable = "avx2")]
#[inline]
fn clip(low: __m256i, high: __m256i) -> __m256i {
    _mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256())
}

#[target_feature(enable = "avx2")]
#[inline]
fn activate([a, b, c, d]: Hidden) -> __m256i {
    let narrow = |low, high| {
        _mm256_packs_epi32(
            _mm256_srai_epi32::<WEIGHT_BITS>(low),
            _mm256_srai_epi32::<WEIGHT_BITS>(high),
        )
    };
    _mm256_permutevar8x32_epi32(
        clip(narrow(a, b), narrow(c, d)),
        _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7),
    )
}

/// As [`dense`], but its weights are small enough for four products to share a word.
#[target_feature(enable = "avx2")]
#[inline]
fn first_layer(inputs: &[[i32; 2]], stage: &Stage) -> Hidden {
    let mut sums: Hidden = cast(stage.first_bias);
    for (&[one, other], weights) in inputs.iter().zip(cast_slice::<_, [Hidden; 2]>(&stage.first)) {
        for (nth, sum) in sums.iter_mut().enumerate() {
            let words = _mm256_add_epi16(
                _mm256_maddubs_epi16(_mm256_set1_epi32(one), weights[0][nth]),
                _mm256_maddubs_epi16(_mm256_set1_epi32(other), weights[1][nth]),
            );
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(words, _mm256_set1_epi16(1)));
        }
    }
    sums
}

/// Takes the activations four at a time. Two products of at most 127 × 127 cannot saturate a word.
#[target_feature(enable = "avx2")]
#[inline]
fn dense<const N: usize>(
    inputs: &__m256i,
    weights: &[__m256i],
    mut sums: [__m256i; N],
) -> [__m256i; N] {
    for (&four, weights) in cast_ref::<_, [i32; 8]>(inputs).iter().zip(weights.as_chunks::<N>().0) {
        for (sum, &weights) in sums.iter_mut().zip(weights) {
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    sums
}
