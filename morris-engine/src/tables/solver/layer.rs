//! The subsets of one size within a cube, and their packed form in a file.

use morris_core::internal::bits::{self, SYMMETRIES, indices, transform};
use morris_core::internal::cpu::Portable;
use rayon::prelude::*;

use super::bits256::{Bits256, VECTOR_VARS, one_vector_per_iteration};
use super::buffer::Buffer;
use super::cube::{Cube, Cubes, bit, list_unions, subset_of, vectors_per_cube, words, words_mut};
use super::pext::{InstructionSet, on_cpu, ones, pdep, pext};
use crate::tables::error::TableError;
use crate::tables::format::header::FileCounts;
use crate::tables::format::index::{Slice, classes};

/// Bits of one word of the cube that go to one packed word.
#[derive(Clone, Copy)]
struct Part {
    mask: u64,
    word: u32,
    /// The layer's subsets before these.
    rank: u32,
}

pub struct Layer {
    pub slice: Slice,
    /// The layer's bits in a vector, by how many variables beyond the vector are set.
    masks: [Bits256; 32],
    parts: Vec<Part>,
    /// For each word of the cube, the layer's subsets before it.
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
        let mut masks = [Bits256::NONE; _];
        for near in 0..1usize << VECTOR_VARS {
            if let Some(far) = opponent.checked_sub(near.count_ones()) {
                masks[far as usize].0[near / 64] |= 1 << (near % 64);
            }
        }
        let (mut parts, mut ranks, mut rank) = (Vec::new(), Vec::new(), 0);
        for word in 0..4 * vectors_per_cube(mover) as u32 {
            ranks.push(rank);
            let mut left = masks[(word / 4).count_ones() as usize].0[word as usize % 4];
            while left != 0 {
                let mask = pdep::<8>(Portable, u64::MAX >> (rank % 64), left);
                parts.push(Part { mask, word, rank });
                (left, rank) = (left ^ mask, rank + mask.count_ones());
            }
        }
        Self { slice: Slice { mover, opponent }, masks, parts, ranks }
    }

    #[inline(always)]
    pub fn rank(&self, subset: usize) -> usize {
        self.ranks[subset / 64] as usize + usize::from(RANK_IN_WORD[subset % 64])
    }

    /// The layer's bits in the vector at this place.
    #[inline(always)]
    pub fn mask(&self, at: usize) -> Bits256 {
        self.masks[at.count_ones() as usize % 32]
    }

    /// Sets the layer's bits of `cube` that `source` has set.
    pub fn add(&self, cpu: InstructionSet, source: &Cube, cube: &mut Cube) {
        on_cpu!(cpu, |_| {
            for (at, (vector, &more)) in cube.iter_mut().zip(source).enumerate() {
                *vector = *vector | more & self.mask(at);
                one_vector_per_iteration();
            }
        });
    }

    /// Sets all the layer's bits of `cube` to those of `value`.
    pub fn fill(&self, cpu: InstructionSet, value: Bits256, cube: &mut Cube) {
        on_cpu!(cpu, |_| {
            for (at, vector) in cube.iter_mut().enumerate() {
                *vector = *vector ^ (*vector ^ value) & self.mask(at);
                one_vector_per_iteration();
            }
        });
    }

    fn pack_cube(&self, cpu: InstructionSet, cube: &Cube, packed: &mut [u64]) {
        let (parts, cube) = (&self.parts[..], words(cube));
        on_cpu!(cpu, |cpu| {
            let mut pending = 0;
            for &Part { mask, word, rank } in parts {
                let earlier = std::hint::select_unpredictable(rank % 64 == 0, 0, pending);
                pending = earlier | pext::<8>(cpu, cube[word as usize], mask) << (rank % 64);
                packed[rank as usize / 64] = pending;
            }
        });
    }

    fn unpack_cube(&self, cpu: InstructionSet, packed: &[u64], cube: &mut Cube) {
        let (parts, cube) = (&self.parts[..], words_mut(cube));
        on_cpu!(cpu, |cpu| {
            for &Part { mask, word, rank } in parts {
                cube[word as usize] |=
                    pdep::<8>(cpu, packed[rank as usize / 64] >> (rank % 64), mask);
            }
        });
    }

    /// Counts positions, wins and losses, symmetric ones once.
    pub fn count(&self, cpu: InstructionSet, wins: &Cubes, losses: &Cubes) -> FileCounts {
        let count_class = |unions: &mut Vec<u32>, (class, &men): (usize, &u32)| {
            let cubes = [wins.get(class), losses.get(class)];
            let [wins, losses] = cubes.map(|cube| self.count_bits(cpu, cube));
            // By Burnside's lemma, each count is the mean of the subsets that a symmetry fixes.
            let (mut sums, mut symmetries) = ([self.slice.subsets(), wins, losses], 1);
            for symmetry in (1..SYMMETRIES).filter(|&symmetry| transform(men, symmetry) == men) {
                unions.clear();
                list_unions(0, &cycles(symmetry, bits::ALL ^ men), self.slice.opponent, unions);
                for &fixed in
                    unions.iter().filter(|fixed| fixed.count_ones() == self.slice.opponent)
                {
                    let [won, lost] = cubes.map(|cube| u64::from(bit(cube, fixed as usize)));
                    sums = [sums[0] + 1, sums[1] + won, sums[2] + lost];
                }
                symmetries += 1;
            }
            sums.map(|sum| sum / symmetries)
        };
        let classes = classes(self.slice.mover).par_iter().enumerate();
        let add = |a: [u64; 3], b: [u64; 3]| std::array::from_fn(|nth| a[nth] + b[nth]);
        let [positions, wins, opponent_losses] =
            classes.map_init(Vec::new, count_class).reduce(|| [0; 3], add);
        FileCounts { positions, wins, opponent_losses }
    }

    fn count_bits(&self, cpu: InstructionSet, cube: &Cube) -> u64 {
        on_cpu!(cpu, |_| {
            let mut count = 0;
            for (at, &vector) in cube.iter().enumerate() {
                for word in (vector & self.mask(at)).0 {
                    count += u64::from(word.count_ones());
                }
                one_vector_per_iteration();
            }
            count
        })
    }
}

/// Visits the subsets whose bits are set in the vector at this place.
#[inline(always)]
pub fn for_each_subset(at: usize, vector: Bits256, mut visit: impl FnMut(usize)) {
    let [a, b, c, d] = vector.0;
    if a | b | c | d != 0 {
        for (nth, word) in vector.0.into_iter().enumerate() {
            for bit in ones(word) {
                visit(256 * at + 64 * nth + bit);
            }
        }
    }
}

/// The subsets in which a symmetry carries the free points round.
fn cycles(symmetry: u8, free: u32) -> Vec<u32> {
    // No symmetry takes more than four steps to come round.
    let cycle = |point: u32| (0..3).fold(1 << point, |cycle, _| cycle | transform(cycle, symmetry));
    let firsts = indices(free).filter(|&point| cycle(point).trailing_zeros() == point);
    firsts.map(|point| subset_of(Portable, cycle(point), free) as u32).collect()
}

/// The bits of each layer, as a file has them. Each cube is read from memory only once.
pub fn pack(
    cpu: InstructionSet,
    layers: &[Layer],
    cubes: &Cubes,
) -> Result<Vec<Buffer<u64>>, TableError> {
    const CLASSES_PER_TASK: usize = 16;
    let mut packed = layers
        .iter()
        .map(|layer| Buffer::zeroed(layer.slice.words()))
        .collect::<Result<Vec<_>, _>>()?;
    let class_count = classes(cubes.size).len();
    let mut tasks: Vec<Vec<&mut [u64]>> =
        (0..class_count.div_ceil(CLASSES_PER_TASK)).map(|_| Vec::new()).collect();
    for (layer, packed) in layers.iter().zip(&mut packed) {
        let runs = packed.chunks_mut(CLASSES_PER_TASK * layer.slice.stride());
        tasks.iter_mut().zip(runs).for_each(|(task, run)| task.push(run));
    }
    tasks.into_par_iter().enumerate().for_each(|(task, mut runs)| {
        for (nth, class) in
            (task * CLASSES_PER_TASK..class_count).take(CLASSES_PER_TASK).enumerate()
        {
            for (layer, run) in layers.iter().zip(&mut runs) {
                layer.pack_cube(cpu, cubes.get(class), &mut run[nth * layer.slice.stride()..]);
            }
        }
    });
    Ok(packed)
}

/// Adds packed layers to the cubes.
pub fn unpack(cpu: InstructionSet, layers: &[Layer], packed: &[Buffer<u64>], cubes: &mut Cubes) {
    cubes.update(|(), class, _, cube| {
        for (layer, packed) in layers.iter().zip(packed) {
            layer.unpack_cube(cpu, &packed[class * layer.slice.stride()..], cube);
        }
    });
}
