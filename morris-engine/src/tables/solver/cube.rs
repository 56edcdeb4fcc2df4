//! Cubes: for one class of our men, a bit for every subset of the free points.
//!
//! The free points are the cube's variables, in order, and a subset stands for the opponent's men.

use memmap2::MmapMut;
use rayon::prelude::*;

use super::lanes::{LANE_VARS, Lanes};
use crate::tables::TableError;
use crate::tables::index::{CLASS_COUNTS, POINTS};

/// One cube for each class of `size` men.
pub struct Cubes {
    pub size: u32,
    memory: MmapMut,
}

/// Zeroed memory on huge pages where the system has them, as the solver strides all over it.
pub fn allocate(bytes: usize) -> Result<MmapMut, TableError> {
    let refused = |_| TableError::TooLarge { resource: "memory", needed: bytes as u64, free: 0 };
    let memory = MmapMut::map_anon(bytes).map_err(refused)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

impl Cubes {
    pub fn zeroed(size: u32) -> Result<Self, TableError> {
        Ok(Self { size, memory: allocate(Self::bytes(size))? })
    }

    pub fn bytes(size: u32) -> usize {
        CLASS_COUNTS[size as usize] * lanes_per_cube(size) * size_of::<Lanes>()
    }

    #[inline(always)]
    pub fn get(&self, class: usize) -> &[Lanes] {
        let length = lanes_per_cube(self.size);
        &bytemuck::cast_slice(&self.memory)[class * length..][..length]
    }

    pub fn par_iter_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [Lanes]> {
        bytemuck::cast_slice_mut(&mut self.memory).par_chunks_mut(lanes_per_cube(self.size))
    }
}

#[inline(always)]
pub fn lanes_per_cube(size: u32) -> usize {
    1 << (POINTS - size - LANE_VARS)
}

#[inline(always)]
pub fn words(cube: &[Lanes]) -> &[u64] {
    bytemuck::cast_slice(cube)
}

#[inline(always)]
pub fn words_mut(cube: &mut [Lanes]) -> &mut [u64] {
    bytemuck::cast_slice_mut(cube)
}

#[inline(always)]
pub fn bit(cube: &[Lanes], subset: usize) -> bool {
    words(cube)[subset / 64] >> (subset % 64) & 1 != 0
}

/// The variable of a free point.
#[inline(always)]
pub fn var_of(point: u32, free: u32) -> u32 {
    (free & ((1 << point) - 1)).count_ones()
}

/// Finds, for each subset, the bit of the subset that differs in one variable.
#[derive(Clone, Copy)]
pub enum Toggle {
    Up(u32),
    Down(u32),
    Words,
    Halves,
    Far(usize),
}

impl Toggle {
    #[inline(always)]
    pub fn read(self, cube: &[Lanes], at: usize) -> Lanes {
        match self {
            Self::Up(bits) => cube[at].up(bits),
            Self::Down(bits) => cube[at].down(bits),
            Self::Words => cube[at].swap_words(),
            Self::Halves => cube[at].swap_halves(),
            Self::Far(stride) => cube[at ^ stride],
        }
    }
}

/// Visits the lanes that hold subsets with `var` (or, unless `WITH`, without it).
///
/// `visit` gets their place, a mask of those subsets, and a toggle that is valid under the mask.
#[inline(always)]
pub fn sweep<const WITH: bool>(
    var: u32,
    length: usize,
    mut visit: impl FnMut(usize, Lanes, Toggle),
) {
    if var >= LANE_VARS {
        let stride = 1 << (var - LANE_VARS);
        for nth in 0..length / 2 {
            let without = nth + (nth & !(stride - 1));
            visit(if WITH { without + stride } else { without }, Lanes::ALL, Toggle::Far(stride));
        }
        return;
    }
    let mask = if WITH { Lanes::having(var) } else { !Lanes::having(var) };
    // One loop for each toggle, so that none decides inside.
    macro_rules! all_lanes {
        ($toggle:expr) => {
            for at in 0..length {
                visit(at, mask, $toggle);
                keep_scalar();
            }
        };
    }
    match var {
        6 => all_lanes!(Toggle::Words),
        7 => all_lanes!(Toggle::Halves),
        _ if WITH => all_lanes!(Toggle::Up(1 << var)),
        _ => all_lanes!(Toggle::Down(1 << var)),
    }
}

/// Stops the compiler from vectorising a loop over [`Lanes`] a second time, across iterations,
/// which only adds shuffles.
#[inline(always)]
pub fn keep_scalar() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}
