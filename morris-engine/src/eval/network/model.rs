//! The quantised network, laid out as in its file.
//!
//! The rows of the seven patterns are summed, neighbouring sums are multiplied, and the products
//! pass three dense layers that the stage chooses.

use bytemuck::{Pod, Zeroable};
use morris_core::internal::State;
use morris_core::internal::cpu::Cpu;

use super::inputs::{ROWS, StageMap};

pub const WIDTH: usize = 128;
pub const PRODUCTS: usize = WIDTH / 2;
pub const HIDDEN: usize = 32;
/// Win, loss, progress and pressure.
pub const OUTPUTS: usize = 4;

/// A pattern weight of 1, and an activation of 1, are `1 << ACTIVATION_BITS`.
pub const ACTIVATION_BITS: i32 = 5;
/// A dense weight of 1 is `1 << WEIGHT_BITS`.
pub const WEIGHT_BITS: i32 = 6;
/// An output of 1.
pub const ONE: i32 = 1 << (ACTIVATION_BITS + WEIGHT_BITS);
/// Where the sum of the rows is clipped, and where a hidden unit is.
pub const SUM_CEILING: i8 = 48;
pub const HIDDEN_CEILING: i8 = 64;

pub type Row = [i8; WIDTH];
pub type Rows = [Row; ROWS];
/// By four inputs, then by output, then by input, as the vector code reads them.
pub type DenseWeights<const QUADS: usize> = [[[i8; 4]; HIDDEN]; QUADS];

/// Numbers are little-endian.
///
/// Rows are added with saturation, in the order of their windows. The hidden layers' sums wrap at
/// 16 bits, so any order of adding gives the same. Trained weights stay well short of both.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Stage {
    pub row: Row,
    pub first: DenseWeights<{ PRODUCTS / 4 }>,
    pub first_bias: [i16; HIDDEN],
    pub second: DenseWeights<{ HIDDEN / 4 }>,
    pub second_bias: [i16; HIDDEN],
    pub last: [[i8; HIDDEN]; OUTPUTS],
    pub last_bias: [i32; OUTPUTS],
    padding: [i32; 12],
}

/// A stage's hidden weights by input and in 16 bits, since WebAssembly cannot multiply bytes.
#[cfg(target_arch = "wasm32")]
#[repr(align(64))]
pub struct WideWeights {
    pub first: [[i16; HIDDEN]; PRODUCTS],
    pub second: [[i16; HIDDEN]; HIDDEN],
}

#[cfg(target_arch = "wasm32")]
impl WideWeights {
    pub fn of(stage: &Stage) -> Self {
        use std::array::from_fn;
        Self {
            first: from_fn(|input| stage.first[input / 4].map(|four| four[input % 4].into())),
            second: from_fn(|input| stage.second[input / 4].map(|four| four[input % 4].into())),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub rows: &'a Rows,
    pub stages: &'a [Stage],
    #[cfg(target_arch = "wasm32")]
    pub wide: &'a [WideWeights],
    pub map: StageMap,
}

impl Model<'_> {
    /// Needs three men a side. Every processor gives the same.
    #[inline(always)]
    pub fn outputs<C: Cpu>(&self, _: C, state: State) -> [i32; OUTPUTS] {
        let number = self.map.stage(state);
        let stage = &self.stages[number];
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a value of `C` proves that the processor has AVX2.
            return unsafe { super::avx2::outputs(state, self.rows, stage) };
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if cfg!(target_feature = "neon") {
            // SAFETY: the whole program is compiled for processors that have NEON.
            return unsafe { super::neon::outputs(state, self.rows, stage) };
        }
        #[cfg(target_arch = "wasm32")]
        if cfg!(target_family = "wasm") {
            return super::simd128::outputs(state, self.rows, stage, &self.wide[number]);
        }
        super::portable::outputs(state, self.rows, stage)
    }
}
