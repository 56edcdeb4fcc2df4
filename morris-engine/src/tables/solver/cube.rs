//! Cubes: for one class of our men, a bit for every subset of the free points.
//!
//! The free points are the cube's *variables*, in order, and a subset stands for their men. Its
//! number, which is its bit's place, is the sum of 2^v over its variables v.

use morris_core::internal::bits::POINTS;
use morris_core::internal::cpu::{Cpu, prefetch};
use rayon::prelude::*;

use super::bits256::{Bits256, VECTOR_VARS};
use super::buffer::Buffer;
use super::pext::{pdep, pext};
use crate::tables::error::TableError;
use crate::tables::format::index::{CLASS_COUNTS, classes};

pub type Cube = [Bits256];

/// One cube for each class of `size` men.
pub struct Cubes {
    pub size: u32,
    vectors: Buffer<Bits256>,
}

impl Cubes {
    pub fn zeroed(size: u32) -> Result<Self, TableError> {
        Ok(Self { size, vectors: Buffer::zeroed(Self::bytes(size) / size_of::<Bits256>())? })
    }

    pub fn bytes(size: u32) -> usize {
        CLASS_COUNTS[size as usize] * vectors_per_cube(size) * size_of::<Bits256>()
    }

    #[inline(always)]
    pub fn get(&self, class: usize) -> &Cube {
        let length = vectors_per_cube(self.size);
        &self.vectors[class * length..][..length]
    }

    /// The cubes in runs of `classes`.
    pub fn par_runs_mut(
        &mut self,
        classes: usize,
    ) -> impl IndexedParallelIterator<Item = &mut Cube> {
        self.vectors.par_chunks_mut(classes * vectors_per_cube(self.size))
    }

    /// Gives `update` some scratch space, and each class's number, men and cube.
    pub fn update<S: Default>(&mut self, update: impl Fn(&mut S, usize, u32, &mut Cube) + Sync) {
        let men = classes(self.size);
        let cubes = self.par_runs_mut(1).enumerate();
        cubes.for_each_init(S::default, |scratch, (class, cube)| {
            update(scratch, class, men[class], cube)
        });
    }
}

#[inline(always)]
pub fn vectors_per_cube(size: u32) -> usize {
    1 << (POINTS - size - VECTOR_VARS)
}

#[inline(always)]
pub fn words(cube: &Cube) -> &[u64] {
    bytemuck::cast_slice(cube)
}

#[inline(always)]
pub fn words_mut(cube: &mut Cube) -> &mut [u64] {
    bytemuck::cast_slice_mut(cube)
}

#[inline(always)]
pub fn bit(cube: &Cube, subset: usize) -> bool {
    words(cube)[subset / 64] >> (subset % 64) & 1 != 0
}

#[inline(always)]
pub fn prefetch_bit(cube: &Cube, subset: usize) {
    prefetch(&words(cube)[subset / 64]);
}

#[inline(always)]
pub fn set_bit(cube: &mut Cube, subset: usize) {
    words_mut(cube)[subset / 64] |= 1 << (subset % 64);
}

#[inline(always)]
pub fn clear_bit(cube: &mut Cube, subset: usize) {
    words_mut(cube)[subset / 64] &= !(1 << (subset % 64));
}

const BOARD_BYTES: usize = POINTS as usize / 8;

/// The number of the subset that has these `points`.
#[inline(always)]
pub fn subset_of(cpu: impl Cpu, points: u32, free: u32) -> usize {
    pext::<BOARD_BYTES>(cpu, points.into(), free.into()) as usize
}

#[inline(always)]
pub fn points_of(cpu: impl Cpu, subset: usize, free: u32) -> u32 {
    pdep::<BOARD_BYTES>(cpu, subset as u64, free.into()) as u32
}

/// Lists `held` joined with each choice of `parts`, up to `most` members. Parts that overlap may
/// give a union twice.
pub fn list_unions(held: u32, parts: &[u32], most: u32, unions: &mut Vec<u32>) {
    unions.push(held);
    for (nth, part) in parts.iter().enumerate() {
        if part & !held != 0 && (held | part).count_ones() <= most {
            list_unions(held | part, &parts[nth + 1..], most, unions);
        }
    }
}

/// A cube of scratch space, with a spare vector at each end for reads that a shift pushes over.
#[derive(Default)]
pub struct PaddedCube {
    vectors: Vec<Bits256>,
}

impl PaddedCube {
    /// Sets the length, and leaves the contents arbitrary.
    #[inline]
    pub fn resized(&mut self, length: usize) -> &mut Cube {
        self.vectors.resize(length + 2, Bits256::NONE);
        &mut self.vectors[1..=length]
    }

    #[inline]
    pub fn copied_from(&mut self, cube: &Cube) -> &mut Cube {
        let copy = self.resized(cube.len());
        copy.copy_from_slice(cube);
        copy
    }

    #[inline]
    pub fn filled(&mut self, length: usize, value: Bits256) -> &mut Cube {
        let cube = self.resized(length);
        cube.fill(value);
        cube
    }

    #[inline(always)]
    pub fn cube(&self) -> &Cube {
        &self.vectors[1..self.vectors.len() - 1]
    }

    /// The cube from this word on, which may lie in the padding before it.
    #[inline(always)]
    pub fn starting_at_word(&self, word: isize) -> &[[u64; 4]] {
        words(&self.vectors)[(word + 4) as usize..].as_chunks().0
    }
}
