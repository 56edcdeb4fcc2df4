//! The losses that a pass has found, which the next one follows back.

use morris_core::internal::cpu::Cpu;

use super::class_lists::ClassLists;
use super::cube::{Cube, points_of, words};
use super::layer::for_each_subset;

/// For each class, what [`Lost::read`] reads.
pub type Frontier = ClassLists<u32>;

/// From this many losses for each of its vectors, a cube is quicker to follow back than a list.
const LOSSES_PER_VECTOR: usize = 4;
/// Stands before a cube. No set of men has these bits.
const CUBE_MARK: u32 = u32::MAX;

/// The losses of one class.
pub enum Lost<'a> {
    /// Their men in each position.
    Few(&'a [u32]),
    /// The bytes of a cube.
    Many(&'a [u8]),
}

impl<'a> Lost<'a> {
    #[inline(always)]
    pub fn read(items: &'a [u32], cube_bytes: usize) -> Self {
        // The length is tested first, which spares a short list a cache miss.
        if size_of_val(items) != size_of_val(&CUBE_MARK) + cube_bytes {
            return Self::Few(items);
        }
        match items {
            [CUBE_MARK, cube @ ..] => Self::Many(bytemuck::cast_slice(cube)),
            list => Self::Few(list),
        }
    }
}

/// Appends the positions of `lost` to a class's empty part of a frontier, in the quicker form.
#[inline(always)]
pub fn append(cpu: impl Cpu, lost: &Cube, free: u32, may_be_cube: bool, items: &mut Vec<u32>) {
    let count: u32 = words(lost).iter().map(|word| word.count_ones()).sum();
    if may_be_cube && count as usize >= LOSSES_PER_VECTOR * lost.len() {
        items.push(CUBE_MARK);
        items.extend_from_slice(bytemuck::cast_slice(lost));
    } else if count > 0 {
        let start = items.len();
        items.resize(start + count as usize, 0);
        list(cpu, lost, free, &mut items[start..]);
    }
}

/// Writes their men in each position of `cube` to the front of `out`, and counts them.
#[inline(always)]
pub fn list(cpu: impl Cpu, cube: &Cube, free: u32, out: &mut [u32]) -> usize {
    let mut count = 0;
    for (at, &vector) in cube.iter().enumerate() {
        for_each_subset(
            at,
            vector,
            #[inline(always)]
            |subset| {
                out[count] = points_of(cpu, subset, free);
                count += 1;
            },
        );
    }
    count
}
