//! The pattern rows in floating point, trained with AdaGrad.

use std::array::from_fn;

use fastrand::Rng;
use morris_core::internal::cpu::{Cpu, prefetch};
use morris_engine::internal::network::inputs::{PARTS, ROWS, SIDE_PATTERNS, WINDOWS, target_part};
use morris_engine::internal::network::model::{ACTIVATION_BITS, Row, Rows, WIDTH};

use crate::matrix::{VECTOR, Vector, add_scaled};

/// The vectors of one part of a row.
const PART: usize = WIDTH / PARTS / VECTOR;
const ROW_ONE: f32 = (1 << ACTIVATION_BITS) as f32;
pub const LARGEST_WEIGHT: f32 = 1.5;

pub type FloatRow = [f32; WIDTH];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct AlignedRow([[Vector; PART]; PARTS]);

/// Where the trainer keeps the engine's sum number `unit`. The engine multiplies neighbouring
/// sums, and the trainer neighbouring vectors.
fn place_of(unit: usize) -> usize {
    let (product, factor) = (unit / 2, unit % 2);
    (product / VECTOR * 2 + factor) * VECTOR + product % VECTOR
}

#[inline(always)]
pub fn quantised(row: &FloatRow, step: i8) -> Row {
    let (mut bytes, scale) = ([0; WIDTH], ROW_ONE / f32::from(step));
    for (unit, byte) in bytes.iter_mut().enumerate() {
        *byte = (row[place_of(unit)] * scale).round_ties_even() as i8 * step;
    }
    bytes
}

pub fn dequantised(row: &Row) -> FloatRow {
    let mut floats = [0.0; WIDTH];
    (0..WIDTH).for_each(|unit| floats[place_of(unit)] = f32::from(row[unit]) / ROW_ONE);
    floats
}

pub struct Patterns<const BLOCKS: usize> {
    rows: Vec<[AlignedRow; BLOCKS]>,
    /// The summed squared gradient of each block of a row, which slows the common patterns.
    history: Vec<[f32; BLOCKS]>,
}

impl<const BLOCKS: usize> Patterns<BLOCKS> {
    /// Each side's row starts as a sum over its points, so that like patterns start alike.
    pub fn random(random: &mut Rng) -> Self {
        const POINTS: usize = 9;
        let mut random_row = || from_fn(|_| from_fn(|_| 0.16 * (random.f32() - 0.5)));
        let by_point: Vec<[FloatRow; BLOCKS]> = (0..3 * POINTS).map(|_| random_row()).collect();
        let row = |number: usize| {
            let points = (0..POINTS).filter(|_| number < SIDE_PATTERNS);
            let terms: Vec<_> = points
                .map(|point| &by_point[3 * point + number / 3usize.pow(point as u32) % 3])
                .collect();
            from_fn(|block| from_fn(|unit| terms.iter().map(|term| term[block][unit]).sum()))
        };
        Self::new((0..ROWS).map(row), 0.2)
    }

    /// Trained rows start with a long history, so that the first steps do not undo them.
    pub fn dequantised(rows: &Rows<BLOCKS>) -> Self {
        Self::new(rows.iter().map(|row| row.each_ref().map(dequantised)), 5.0)
    }

    fn new(rows: impl Iterator<Item = [FloatRow; BLOCKS]>, history: f32) -> Self {
        Self {
            rows: rows.map(|row| row.map(|block| AlignedRow(bytemuck::cast(block)))).collect(),
            history: vec![[history; BLOCKS]; ROWS],
        }
    }

    #[inline(always)]
    pub fn quantise(&self, step: i8, rows: &mut Rows<BLOCKS>) {
        for (bytes, row) in rows.as_flattened_mut().iter_mut().zip(self.rows.as_flattened()) {
            *bytes = quantised(bytemuck::cast_ref(&row.0), step);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, rows: [u16; WINDOWS]) {
        for row in rows {
            for AlignedRow(parts) in &self.rows[usize::from(row)] {
                parts.as_flattened().as_chunks::<2>().0.iter().for_each(prefetch);
            }
        }
    }

    /// Adds one block of these rows to `start`.
    #[inline(always)]
    pub fn sum(
        &self,
        cpu: impl Cpu,
        rows: [u16; WINDOWS],
        block: usize,
        start: &FloatRow,
        sum: &mut FloatRow,
    ) {
        let (start, sum) = (as_parts(start), sum.as_chunks_mut().0.as_chunks_mut::<PART>().0);
        for part in 0..PARTS {
            let mut vectors = start[part];
            for (window, row) in rows.into_iter().enumerate() {
                let weights = &self.rows[usize::from(row)][block].0[SOURCE_PARTS[window][part]];
                for nth in 0..PART {
                    vectors[nth] = add_scaled(cpu, vectors[nth], 1.0, weights[nth]);
                }
            }
            sum[part] = vectors;
        }
    }

    /// Learns from the gradient at one block of the rows' sum.
    #[inline(always)]
    pub fn update(
        &mut self,
        cpu: impl Cpu,
        rows: [u16; WINDOWS],
        block: usize,
        gradient: &FloatRow,
        rate: f32,
    ) {
        let mut squares = [0.0; VECTOR];
        for vector in gradient.as_chunks::<VECTOR>().0 {
            squares.iter_mut().zip(vector).for_each(|(square, value)| *square += value * value);
        }
        let mean_square = squares.iter().sum::<f32>() / WIDTH as f32;
        for (window, row) in rows.into_iter().map(usize::from).enumerate() {
            self.history[row][block] += mean_square;
            let step = -rate / self.history[row][block].sqrt();
            for (part, weights) in self.rows[row][block].0.iter_mut().enumerate() {
                let gradient = &as_parts(gradient)[target_part(window, part)];
                for nth in 0..PART {
                    weights[nth] = add_scaled(cpu, weights[nth], step, gradient[nth]);
                }
            }
        }
    }

    /// Keeps the sum of a position's rows from saturating. Once a round is often enough.
    #[inline(always)]
    pub fn limit_weights(&mut self) {
        for row in self.rows.as_flattened_mut() {
            for weight in row.0.as_flattened_mut().as_flattened_mut() {
                *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }
}

#[inline(always)]
fn as_parts(row: &FloatRow) -> &[[Vector; PART]; PARTS] {
    bytemuck::cast_ref(row)
}

/// For each window, the part of its row that goes to each part of the sum.
const SOURCE_PARTS: [[usize; PARTS]; WINDOWS] = {
    let mut sources = [[0; PARTS]; WINDOWS];
    let mut cell = 0;
    while cell < WINDOWS * PARTS {
        let (window, part) = (cell / PARTS, cell % PARTS);
        sources[window][target_part(window, part)] = part;
        cell += 1;
    }
    sources
};
