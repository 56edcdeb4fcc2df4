//! The network in AVX2.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;
use morris_core::internal::State;

use super::inputs::{PARTS, Rings, ring_images, target_part};
use super::model::{
    ACTIVATION_BITS, DenseWeights, HIDDEN, HIDDEN_CEILING, OUTPUTS, Row, Rows, SUM_CEILING, Stage,
    WEIGHT_BITS,
};

/// Packing works within each half of a vector, which shuffles the groups of four inputs. These
/// say where each group lands, after one pack and after a horizontal add and a pack.
const PRODUCT_QUADS: [usize; 16] = [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];
const HIDDEN_QUADS: [usize; 8] = [0, 4, 1, 5, 2, 6, 3, 7];

#[target_feature(enable = "avx2")]
#[inline]
pub fn outputs<const BLOCKS: usize>(
    state: State,
    rows: &Rows<BLOCKS>,
    stage: &Stage<BLOCKS>,
) -> [i32; OUTPUTS] {
    let rows = orient(state).select(rows);
    let mut products = [[0; PRODUCT_QUADS.len()]; BLOCKS];
    for (block, products) in products.iter_mut().enumerate() {
        let row = |window: usize| &rows[window][block];
        // Written out, so that the sum stays in registers and the cache misses overlap.
        let sum = add_row::<0>(cast(stage.row[block]), row(0));
        let sum = add_row::<2>(add_row::<1>(sum, row(1)), row(2));
        let sum = add_row::<4>(add_row::<3>(sum, row(3)), row(4));
        let [a, b, c, d] = add_row::<6>(add_row::<5>(sum, row(5)), row(6));
        *products = cast([
            _mm256_packus_epi16(multiply_pairs(a), multiply_pairs(b)),
            _mm256_packus_epi16(multiply_pairs(c), multiply_pairs(d)),
        ]);
    }
    let first = hidden(&products, PRODUCT_QUADS, &stage.first, &stage.first_bias);
    last_layer(hidden(&first, HIDDEN_QUADS, &stage.second, &stage.second_bias), stage)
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
fn hidden<const QUADS: usize, const BLOCKS: usize>(
    inputs: &[[i32; QUADS]; BLOCKS],
    order: [usize; QUADS],
    weights: &DenseWeights<QUADS, BLOCKS>,
    biases: &[[i16; HIDDEN]; BLOCKS],
) -> [[i32; HIDDEN_QUADS.len()]; BLOCKS] {
    // A broadcast from memory is a plain load, where one from a register takes a slow shuffle.
    let inputs = black_box(inputs);
    let mut sums = [[_mm256_setzero_si256(); 4]; BLOCKS];
    for (from, inputs) in inputs.iter().enumerate() {
        for quad in 0..QUADS {
            let four = _mm256_set1_epi32(inputs[order[quad]]);
            for (sums, weights) in sums.iter_mut().zip(weights) {
                let weights: [__m256i; 4] = cast(weights[from][quad]);
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = _mm256_add_epi16(*sum, _mm256_maddubs_epi16(four, weights));
                }
            }
        }
    }
    let finish = |low, high, bias| {
        let bias = _mm256_permute4x64_epi64::<0b11_01_10_00>(bias);
        _mm256_srai_epi16::<WEIGHT_BITS>(_mm256_add_epi16(_mm256_hadd_epi16(low, high), bias))
    };
    let mut units = [[0; _]; BLOCKS];
    for ((units, [a, b, c, d]), &bias) in units.iter_mut().zip(sums).zip(biases) {
        let [low_bias, high_bias]: [__m256i; 2] = cast(bias);
        let positive = _mm256_packus_epi16(finish(a, b, low_bias), finish(c, d, high_bias));
        *units = cast(_mm256_min_epu8(positive, _mm256_set1_epi8(HIDDEN_CEILING)));
    }
    units
}

#[target_feature(enable = "avx2")]
#[inline]
fn last_layer<const BLOCKS: usize>(
    inputs: [[i32; HIDDEN_QUADS.len()]; BLOCKS],
    stage: &Stage<BLOCKS>,
) -> [i32; OUTPUTS] {
    let mut dots = [_mm256_setzero_si256(); OUTPUTS];
    for (block, inputs) in inputs.into_iter().enumerate() {
        let inputs =
            _mm256_permutevar8x32_epi32(cast(inputs), cast(HIDDEN_QUADS.map(|at| at as i32)));
        for (dot, weights) in dots.iter_mut().zip(&stage.last) {
            let pairs = _mm256_maddubs_epi16(inputs, cast(weights[block]));
            *dot = _mm256_add_epi32(*dot, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    let [a, b, c, d] = dots;
    let sums = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    let sums = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    cast(_mm_add_epi32(sums, cast(stage.last_bias)))
}
