//! The quantised networks, laid out as in their file.
//!
//! The rows of the seven patterns are summed, neighbouring sums are multiplied, and the products
//! pass three dense layers that the stage chooses. Every layer is made of blocks: one in the small
//! network, and two in the large one that judges crowded boards.

use bytemuck::{Pod, Zeroable};
use morris_core::internal::State;
use morris_core::internal::cpu::Cpu;

use super::inputs::{ROWS, StageMap};

/// The blocks of each network.
pub const SMALL: usize = 1;
pub const LARGE: usize = 2;

/// The sums, products and hidden units of one block.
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
pub type Rows<const BLOCKS: usize> = [[Row; BLOCKS]; ROWS];
/// By four inputs, then by unit, then by input, as the vector code reads them.
pub type BlockWeights<const QUADS: usize> = [[[i8; 4]; HIDDEN]; QUADS];
/// By the block of units, then by the block of inputs.
pub type DenseWeights<const QUADS: usize, const BLOCKS: usize> =
    [[BlockWeights<QUADS>; BLOCKS]; BLOCKS];

/// Numbers are little-endian.
///
/// Rows are added with saturation, in the order of their windows. The hidden layers' sums wrap at
/// 16 bits, so any order of adding gives the same. Trained weights stay short of that.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Stage<const BLOCKS: usize> {
    pub row: [Row; BLOCKS],
    pub first: DenseWeights<{ PRODUCTS / 4 }, BLOCKS>,
    pub first_bias: [[i16; HIDDEN]; BLOCKS],
    pub second: DenseWeights<{ HIDDEN / 4 }, BLOCKS>,
    pub second_bias: [[i16; HIDDEN]; BLOCKS],
    pub last: [[[i8; HIDDEN]; BLOCKS]; OUTPUTS],
    pub last_bias: [i32; OUTPUTS],
    padding: [i32; 12],
}

// SAFETY: the fields are arrays of integers. Each fills whole cache lines, the last two together,
// so there are no gaps between or after them.
unsafe impl<const BLOCKS: usize> Pod for Stage<BLOCKS> {}

/// The weights of one network.
#[derive(Clone, Copy)]
pub struct Layers<'a, const BLOCKS: usize> {
    pub rows: &'a Rows<BLOCKS>,
    pub stages: &'a [Stage<BLOCKS>],
    #[cfg(target_arch = "wasm32")]
    pub unpacked: &'a [super::simd128::UnpackedStage<BLOCKS>],
}

impl<const BLOCKS: usize> Layers<'_, BLOCKS> {
    /// Every processor gives the same.
    #[inline(always)]
    pub fn outputs<C: Cpu>(&self, _: C, state: State, number: usize) -> [i32; OUTPUTS] {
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
            return super::simd128::outputs(state, self.rows, stage, &self.unpacked[number]);
        }
        super::portable::outputs(state, self.rows, stage)
    }
}

#[derive(Clone, Copy)]
pub struct Model<'a> {
    /// It has every stage.
    pub small: Layers<'a, SMALL>,
    /// It has the [crowded](StageMap::crowded) stages, and judges those.
    pub large: Option<Layers<'a, LARGE>>,
    pub map: StageMap,
}

impl Model<'_> {
    /// Needs three men a side.
    #[inline(always)]
    pub fn outputs<C: Cpu>(&self, cpu: C, state: State) -> [i32; OUTPUTS] {
        if let Some(large) = &self.large
            && let Some(stage) = self.map.crowded().stage(state)
        {
            return large.outputs(cpu, state, stage);
        }
        self.small.outputs(cpu, state, self.map.stage(state).expect("both sides have three men"))
    }
}
