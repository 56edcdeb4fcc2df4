//! Brings the cube of a neighbouring class into the variable order of another.
//!
//! After a move or a capture our men are the image of some class under a symmetry. Reading that
//! class's cube takes up to three steps: drop the variable of a point that we left, reorder the
//! variables by the symmetry, and insert the variable of a point that we reached.

use morris_core::internal::bits::{self, POINTS, indices, transform};

use super::bits256::{Bits256, VECTOR_VARS, WORD_MASKS, WORD_VARS, one_vector_per_iteration};
use super::cube::{Cube, PaddedCube, words, words_mut};
use super::pext::{InstructionSet, on_cpu};
use crate::tables::format::index::Class;

/// Which `u32` of a word is its lower half.
const LOWER_HALF: usize = cfg!(target_endian = "big") as usize;

/// Scratch space for permutations.
#[derive(Default)]
pub struct Permuter {
    cubes: [PaddedCube; 2],
    places: Vec<u32>,
}

impl Permuter {
    /// For a move of ours: adds `source`, the cube of `class`, to `cube`, which has the `free`
    /// points. Subsets that hold the point which we reach are left alone.
    pub fn or_into(
        &mut self,
        cpu: InstructionSet,
        source: &Cube,
        class: Class,
        cube: &mut Cube,
        free: u32,
    ) {
        let reached = free & !transform(class.free, bits::inverse(class.symmetry));
        let source = self.aligned(cpu, source, class, free);
        on_cpu!(cpu, |_| insert_var(source, var_of(reached, free), cube));
    }

    /// For a capture of theirs: keeps of `cube` what `source` has too.
    pub fn and_into(
        &mut self,
        cpu: InstructionSet,
        source: &Cube,
        class: Class,
        cube: &mut Cube,
        free: u32,
    ) {
        let source = self.aligned(cpu, source, class, free);
        on_cpu!(cpu, |_| {
            for (kept, &also) in words_mut(cube).iter_mut().zip(words(source)) {
                *kept &= also;
            }
        });
    }

    /// `source` over the points that it shares with `free`, in their order there.
    fn aligned<'a>(
        &'a mut self,
        cpu: InstructionSet,
        source: &'a Cube,
        class: Class,
        free: u32,
    ) -> &'a Cube {
        let Self { cubes: [first, second], places } = self;
        let shared = class.free & transform(free, class.symmetry);
        let (left, is_in_order) = (class.free ^ shared, class.symmetry == 0);
        if left == 0 && is_in_order {
            return source;
        }
        let cube = if left == 0 {
            first.copied_from(source)
        } else {
            let half = first.resized(source.len() / 2);
            let out = &mut *half;
            on_cpu!(cpu, |_| drop_var(source, var_of(left, class.free), out));
            half
        };
        if is_in_order {
            return cube;
        }
        let out = second.resized(cube.len());
        on_cpu!(cpu, |_| reorder(cube, shared, bits::inverse(class.symmetry), places, out));
        second.cube()
    }
}

/// The variable of the one free point in `point`.
#[inline(always)]
fn var_of(point: u32, free: u32) -> u32 {
    (free & (point - 1)).count_ones()
}

/// Calls `$within` for a variable within the word and `$between` for a later one, with the variable
/// as a constant where that lets the loop be vectorised.
macro_rules! by_var {
    ($var:expr, $within:ident, $between:ident, $source:expr, $out:expr) => {
        match $var {
            0 => $within::<0>($source, $out),
            1 => $within::<1>($source, $out),
            2 => $within::<2>($source, $out),
            3 => $within::<3>($source, $out),
            4 => $within::<4>($source, $out),
            5 => $within::<5>($source, $out),
            var => $between(var, $source, $out),
        }
    };
}

/// Copies the subsets without `var`.
#[inline(always)]
fn drop_var(source: &Cube, var: u32, out: &mut Cube) {
    by_var!(var, drop_within_words, drop_between_words, source, out);
}

#[inline(always)]
fn drop_within_words<const VAR: usize>(source: &Cube, out: &mut Cube) {
    let halves = &mut bytemuck::cast_slice_mut::<_, u32>(out)[..words(source).len()];
    for (nth, word) in words(source).iter().enumerate() {
        // Each step moves the next variable down one place.
        let mut packed = word & !WORD_MASKS[VAR];
        for var in VAR..WORD_MASKS.len() - 1 {
            packed = (packed | packed >> (1 << var)) & !WORD_MASKS[var + 1];
        }
        halves[nth ^ LOWER_HALF] = packed as u32;
    }
}

#[inline(always)]
fn drop_between_words(var: u32, source: &Cube, out: &mut Cube) {
    if var >= VECTOR_VARS {
        for (nth, vector) in out.iter_mut().enumerate() {
            *vector = source[with_zero_at(var - VECTOR_VARS, nth)];
        }
        return;
    }
    for (vector, [first, second]) in out.iter_mut().zip(source.as_chunks().0) {
        let ([a, b, c, _], [e, f, g, _]) = (first.0, second.0);
        *vector = Bits256(if var == WORD_VARS { [a, c, e, g] } else { [a, b, e, f] });
        one_vector_per_iteration();
    }
}

/// Adds `source` to the subsets of `out` without `var`.
#[inline(always)]
fn insert_var(source: &Cube, var: u32, out: &mut Cube) {
    by_var!(var, insert_within_words, insert_between_words, source, out);
}

#[inline(always)]
fn insert_within_words<const VAR: usize>(source: &Cube, out: &mut Cube) {
    let halves = &bytemuck::cast_slice::<_, u32>(source)[..words(out).len()];
    for (nth, word) in words_mut(out).iter_mut().enumerate() {
        // Each step moves the next variable up one place.
        let mut spread = u64::from(halves[nth ^ LOWER_HALF]);
        for var in (VAR..WORD_MASKS.len() - 1).rev() {
            spread = (spread | spread << (1 << var)) & !WORD_MASKS[var];
        }
        *word |= spread;
    }
}

#[inline(always)]
fn insert_between_words(var: u32, source: &Cube, out: &mut Cube) {
    if var >= VECTOR_VARS {
        for (nth, &vector) in source.iter().enumerate() {
            let at = with_zero_at(var - VECTOR_VARS, nth);
            out[at] = out[at] | vector;
        }
        return;
    }
    for (vector, &[a, b]) in out.iter_mut().zip(words(source).as_chunks().0) {
        *vector = *vector | Bits256(if var == WORD_VARS { [a, 0, b, 0] } else { [a, b, 0, 0] });
        one_vector_per_iteration();
    }
}

/// `number` with a zero pushed in at bit `place`.
#[inline(always)]
fn with_zero_at(place: u32, number: usize) -> usize {
    number + (number & usize::MAX << place)
}

/// Writes `cube`, whose variables are `points`, over their images under `symmetry`.
/// It spoils `cube`.
#[inline(always)]
fn reorder(cube: &mut Cube, points: u32, symmetry: u8, places: &mut Vec<u32>, out: &mut Cube) {
    let (images, mut targets) = (transform(points, symmetry), [0; POINTS as usize]);
    for (target, point) in targets.iter_mut().zip(indices(points)) {
        *target = var_of(transform(1 << point, symmetry), images);
    }
    let targets = &mut targets[..points.count_ones() as usize];
    for low in 0..WORD_VARS as usize {
        if let Some(high) = (low + 1..targets.len()).find(|&high| targets[high] as usize == low) {
            targets.swap(low, high);
            swap_vars(cube, low as u32, high as u32);
        }
    }
    // Now only whole words are out of order. `strides` has the source of each of their variables.
    const RUN: usize = 8;
    let mut strides = [0; POINTS as usize];
    for (var, &target) in targets[WORD_VARS as usize..].iter().enumerate() {
        strides[(target - WORD_VARS) as usize] = 1 << var;
    }
    let (near, far) = strides[..targets.len() - WORD_VARS as usize].split_at(RUN.ilog2() as usize);
    let offsets: [u32; RUN] =
        std::array::from_fn(|nth| indices(nth as u32).map(|var| near[var as usize]).sum());
    places.resize(1 << far.len(), 0);
    for (nth, stride) in far.iter().enumerate() {
        let (known, next) = places.split_at_mut(1 << nth);
        for (next, known) in next.iter_mut().zip(known) {
            *next = *known + stride;
        }
    }
    // The mask changes nothing, but spares the bounds checks.
    let last = words(cube).len() - 1;
    let source = &words(cube)[..=last];
    for (run, &place) in words_mut(out).as_chunks_mut::<RUN>().0.iter_mut().zip(&*places) {
        for (word, offset) in run.iter_mut().zip(offsets) {
            *word = source[(place + offset) as usize & last];
        }
        one_vector_per_iteration();
    }
}

/// Exchanges a variable within the word and a later one, by delta swaps.
#[inline(always)]
fn swap_vars(cube: &mut Cube, low: u32, high: u32) {
    let (shift, has_low) = (1 << low, Bits256::holding(1 << low));
    if high < WORD_VARS {
        let (distance, moved) = ((1 << high) - shift, has_low & !Bits256::holding(1 << high));
        for vector in cube {
            let delta = (*vector >> distance ^ *vector) & moved;
            *vector = *vector ^ delta ^ delta << distance;
            one_vector_per_iteration();
        }
    } else if high < VECTOR_VARS {
        let moved = Bits256::holding(1 << high) & !has_low;
        let across =
            |bits: Bits256| if high == WORD_VARS { bits.swap_words() } else { bits.swap_halves() };
        for vector in cube {
            let delta = (across(*vector) >> shift ^ *vector) & moved;
            *vector = *vector ^ delta ^ across(delta) << shift;
            one_vector_per_iteration();
        }
    } else {
        let stride = 1 << (high - VECTOR_VARS);
        for nth in 0..cube.len() / 2 {
            let at = with_zero_at(high - VECTOR_VARS, nth);
            let (without, with) = (cube[at], cube[at + stride]);
            let delta = (without >> shift ^ with) & !has_low;
            (cube[at], cube[at + stride]) = (without ^ delta << shift, with ^ delta);
        }
    }
}
