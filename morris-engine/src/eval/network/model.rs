//! The quantised network, laid out as in `weights.bin`. The trainer compiles this file too.
//!
//! The rows of the seven patterns are summed, then pass three dense layers chosen by the stage.

use bytemuck::{Pod, Zeroable};
use morris_core::internal::cpu::Cpu;

use super::inputs::{Inputs, PARTS, ROWS, STAGES, target_part};

pub const WIDTH: usize = 128;
pub const HIDDEN: usize = 32;
/// Win, loss, progress and pressure, padded to one vector.
pub const OUTPUTS: usize = 8;
/// An activation of 1, and a pattern weight of 1.
pub const ACTIVE: i32 = 127;
/// A dense weight of 1 is `1 << WEIGHT_BITS`.
pub const WEIGHT_BITS: i32 = 6;

/// Numbers are little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    pub rows: [[i8; WIDTH]; ROWS],
    pub stages: [Stage; STAGES],
}

/// Dense weights go by four inputs, then by output, then by input, as the vector code reads them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Stage {
    pub row: [i16; WIDTH],
    /// From -64 to 64.
    pub first: [[[i8; 4]; HIDDEN]; WIDTH / 4],
    pub first_bias: [i32; HIDDEN],
    pub second: [[[i8; 4]; HIDDEN]; HIDDEN / 4],
    pub second_bias: [i32; HIDDEN],
    pub last: [[[i8; 4]; OUTPUTS]; HIDDEN / 4],
    pub last_bias: [i32; OUTPUTS],
    padding: [i32; 8],
}

impl Model {
    /// The outputs, in which 1 is `ACTIVE << WEIGHT_BITS`. Every path gives the same.
    #[inline(always)]
    pub fn outputs<C: Cpu>(&self, _: C, inputs: Inputs) -> [i32; OUTPUTS] {
        let stage = &self.stages[usize::from(inputs.stage)];
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a value of `C` proves that the processor has AVX2.
            return unsafe { super::avx2::outputs(&self.rows, stage, inputs) };
        }
        let mut sum = stage.row.map(i16::from_le);
        let parts = sum.as_chunks_mut::<{ WIDTH / PARTS }>().0;
        for (window, row) in inputs.rows.into_iter().enumerate() {
            for (part, weights) in
                self.rows[usize::from(row)].chunks_exact(WIDTH / PARTS).enumerate()
            {
                for (sum, &weight) in parts[target_part(window, part)].iter_mut().zip(weights) {
                    *sum += i16::from(weight);
                }
            }
        }
        let activate = |sum: i32| (sum >> WEIGHT_BITS).clamp(0, ACTIVE) as i16;
        let first =
            dense(&sum.map(|sum| sum.clamp(0, ACTIVE as i16)), &stage.first, stage.first_bias);
        let second = dense(&first.map(activate), &stage.second, stage.second_bias);
        dense(&second.map(activate), &stage.last, stage.last_bias)
    }
}

#[inline(always)]
fn dense<const N: usize>(inputs: &[i16], weights: &[[[i8; 4]; N]], bias: [i32; N]) -> [i32; N] {
    let mut sums = bias.map(i32::from_le);
    for (inputs, weights) in inputs.as_chunks::<4>().0.iter().zip(weights) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let product = |nth: usize| i32::from(inputs[nth] * i16::from(weights[nth]));
            *sum += product(0) + product(1) + product(2) + product(3);
        }
    }
    sums
}
