//! The subsets of one size within a cube, and their packed form in a file.

use morris_core::internal::bits::{self, SYMMETRIES, transform};
use morris_core::internal::cpu::Cpu;
use rayon::prelude::*;

use super::cube::{Cubes, lanes_per_cube, words, words_mut};
use super::gather::{deposit, extract, ones};
use super::lanes::Lanes;
use crate::tables::index::{Slice, classes};

/// A word of the cube that has subsets of the layer's size.
#[derive(Clone, Copy)]
struct Part {
    word: usize,
    mask: u64,
}

pub struct Layer {
    pub slice: Slice,
    parts: Vec<Part>,
    /// For each word of the cube, the subsets of this size before it.
    ranks: Vec<u32>,
}

/// For each bit of a word, the earlier ones with as many variables.
static RANK_IN_WORD: [u8; 64] = {
    let (mut ranks, mut seen) = ([0; 64], [0; 7]);
    let mut bit = 0usize;
    while bit < 64 {
        ranks[bit] = seen[bit.count_ones() as usize];
        seen[bit.count_ones() as usize] += 1;
        bit += 1;
    }
    ranks
};

impl Layer {
    pub fn new(mover: u32, opponent: u32) -> Self {
        let mut masks = [0u64; 32];
        (0..64u32).for_each(|bit| masks[bit.count_ones() as usize] |= 1 << bit);
        let (mut parts, mut ranks, mut rank) = (Vec::new(), Vec::new(), 0);
        for word in 0..4 * lanes_per_cube(mover) {
            let mask =
                opponent.checked_sub(word.count_ones()).map_or(0, |near| masks[near as usize]);
            parts.extend((mask != 0).then_some(Part { word, mask }));
            ranks.push(rank);
            rank += mask.count_ones();
        }
        Self { slice: Slice { mover, opponent }, parts, ranks }
    }

    #[inline(always)]
    pub fn rank(&self, subset: usize) -> usize {
        self.ranks[subset / 64] as usize + usize::from(RANK_IN_WORD[subset % 64])
    }

    /// Visits the layer's subsets whose bit is set in the words that `select` gives.
    #[inline(always)]
    pub fn for_each(&self, mut select: impl FnMut(usize) -> u64, mut visit: impl FnMut(usize)) {
        for part in &self.parts {
            for bit in ones(select(part.word) & part.mask) {
                visit(part.word * 64 + bit);
            }
        }
    }

    /// Sets the layer's bits of `cube` that are set in the words that `source` gives.
    #[inline(always)]
    pub fn add(&self, cube: &mut [Lanes], source: impl Fn(usize) -> u64) {
        let cube = words_mut(cube);
        for part in &self.parts {
            cube[part.word] |= source(part.word) & part.mask;
        }
    }

    pub fn pack<C: Cpu>(&self, cpu: C, cubes: &Cubes) -> Vec<u64> {
        let mut packed = vec![0; self.slice.words()];
        packed.par_chunks_mut(self.slice.stride()).enumerate().for_each(|(class, packed)| {
            cpu.run(
                #[inline(always)]
                || self.pack_cube(cpu, words(cubes.get(class)), packed),
            );
        });
        packed
    }

    #[inline(always)]
    fn pack_cube<C: Cpu>(&self, cpu: C, cube: &[u64], packed: &mut [u64]) {
        let (mut pending, mut filled, mut next) = (0, 0, 0);
        for part in &self.parts {
            let (bits, count) = (extract(cpu, cube[part.word], part.mask), part.mask.count_ones());
            pending |= bits << filled;
            filled += count;
            if filled >= 64 {
                packed[next] = pending;
                (filled, next) = (filled - 64, next + 1);
                pending = bits >> (count - filled);
            }
        }
        if filled > 0 {
            packed[next] = pending;
        }
    }

    pub fn unpack<C: Cpu>(&self, cpu: C, packed: &[u64], cubes: &mut Cubes) {
        cubes.par_iter_mut().zip(packed.par_chunks(self.slice.stride())).for_each(
            |(cube, packed)| {
                cpu.run(
                    #[inline(always)]
                    || {
                        let cube = words_mut(cube);
                        for part in &self.parts {
                            let rank = self.ranks[part.word] as usize;
                            let next = packed.get(rank / 64 + 1).copied().unwrap_or(0);
                            let window = (u128::from(next) << 64 | u128::from(packed[rank / 64]))
                                >> (rank % 64);
                            cube[part.word] |= deposit(cpu, window as u64, part.mask);
                        }
                    },
                );
            },
        );
    }

    /// Counts the positions that `select` gives by class and word, symmetric ones once.
    pub fn count<C: Cpu>(&self, cpu: C, select: impl Fn(usize, usize) -> u64 + Sync) -> u64 {
        let classes = classes(self.slice.mover).par_iter().enumerate();
        let count_class = |(class, &men): (usize, &u32)| {
            cpu.run(
                #[inline(always)]
                || self.count_cube(cpu, men, |word| select(class, word)),
            )
        };
        classes.map(count_class).sum()
    }

    #[inline(always)]
    fn count_cube<C: Cpu>(&self, cpu: C, men: u32, select: impl Fn(usize) -> u64) -> u64 {
        let fixing: Vec<u8> =
            (1..SYMMETRIES).filter(|&symmetry| transform(men, symmetry) == men).collect();
        let mut count = 0;
        if fixing.is_empty() {
            for part in &self.parts {
                count += u64::from((select(part.word) & part.mask).count_ones());
            }
            return count;
        }
        self.for_each(
            select,
            #[inline(always)]
            |subset| {
                let them = deposit(cpu, subset as u64, (bits::ALL ^ men).into()) as u32;
                count +=
                    u64::from(fixing.iter().all(|&symmetry| transform(them, symmetry) >= them));
            },
        );
        count
    }
}
