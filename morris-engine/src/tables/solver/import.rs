//! Brings the cube of a neighbouring class into the variable order of another.

use morris_core::internal::bits::{self, indices, transform};

use super::cube::{self, keep_scalar, var_of, words, words_mut};
use super::lanes::{LANE_VARS, Lanes, WORD_MASKS, WORD_VARS};
use crate::tables::index::{Class, POINTS};

/// Scratch space for imports.
#[derive(Default)]
pub struct Importer {
    buffer: Vec<Lanes>,
    /// For each variable of `buffer`, the one it becomes.
    targets: Vec<u32>,
    places: Vec<u32>,
}

impl Importer {
    /// Merges `source`, the cube of `class`, into `cube`, whose free points are `free`.
    ///
    /// The two may each have one point that the other lacks. Only subsets without those points
    /// are read, and words for the other subsets are merged with zeros or left alone.
    #[inline(always)]
    pub fn merge(
        &mut self,
        source: &[Lanes],
        class: Class,
        cube: &mut [Lanes],
        free: u32,
        combine: impl Fn(u64, u64) -> u64,
    ) {
        let back = bits::inverse(class.symmetry);
        let target = |point: u32| {
            let image = transform(1 << point, back);
            if image & free == 0 { POINTS } else { var_of(image.trailing_zeros(), free) }
        };
        self.targets.clear();
        for point in indices(class.free) {
            self.targets.push(target(point));
        }
        self.load(source);

        let added = free & !transform(class.free, back);
        if added != 0 && var_of(added.trailing_zeros(), free) < WORD_VARS {
            self.targets.push(var_of(added.trailing_zeros(), free));
            self.buffer.resize(2 * self.buffer.len(), Lanes::NONE);
        }
        for low in 0..WORD_VARS as usize {
            if let Some(later) = self.targets[low + 1..].iter().position(|&var| var as usize == low)
            {
                self.swap(low, low + 1 + later);
            }
        }
        self.scatter(words_mut(cube), combine);
    }

    /// Copies `source` without the variable that has no target.
    #[inline(always)]
    fn load(&mut self, source: &[Lanes]) {
        self.buffer.clear();
        match self.targets.iter().position(|&var| var == POINTS) {
            None => self.buffer.extend_from_slice(source),
            Some(dropped) if dropped < WORD_VARS as usize => {
                self.buffer.extend_from_slice(source);
                self.swap(dropped, self.targets.len() - 1);
                self.targets.pop();
                self.buffer.truncate(source.len() / 2);
            }
            Some(dropped) => {
                self.targets.remove(dropped);
                self.buffer.resize(source.len() / 2, Lanes::NONE);
                let stride = 1usize << dropped.saturating_sub(LANE_VARS as usize);
                for (nth, lanes) in self.buffer.iter_mut().enumerate() {
                    let ([a, b, c, _], [e, f, g, _]) = (source[2 * nth].0, source[2 * nth + 1].0);
                    *lanes = match dropped {
                        6 => Lanes([a, c, e, g]),
                        7 => Lanes([a, b, e, f]),
                        _ => source[nth + (nth & !(stride - 1))],
                    };
                    keep_scalar();
                }
            }
        }
    }

    /// Exchanges a variable within the word and a later one.
    #[inline(always)]
    fn swap(&mut self, low: usize, high: usize) {
        self.targets.swap(low, high);
        let (shift, has_low) = (1 << low, Lanes::splat(WORD_MASKS[low]));
        let (buffer, high) = (&mut self.buffer[..], high as u32);
        if high < WORD_VARS {
            let (distance, moved) = ((1 << high) - shift, has_low & !Lanes::having(high));
            for lanes in buffer {
                let delta = (lanes.down(distance) ^ *lanes) & moved;
                *lanes = *lanes ^ delta ^ delta.up(distance);
                keep_scalar();
            }
        } else if high < LANE_VARS {
            let moved = Lanes::having(high) & !has_low;
            let across =
                |lanes: Lanes| if high == 6 { lanes.swap_words() } else { lanes.swap_halves() };
            for lanes in buffer {
                let delta = (across(*lanes).down(shift) ^ *lanes) & moved;
                *lanes = *lanes ^ delta ^ across(delta).up(shift);
                keep_scalar();
            }
        } else {
            let stride = 1 << (high - LANE_VARS);
            cube::sweep::<false>(
                high,
                buffer.len(),
                #[inline(always)]
                |at, _, _| {
                    let (without, with) = (buffer[at], buffer[at + stride]);
                    let delta = (without.down(shift) ^ with) & !has_low;
                    (buffer[at], buffer[at + stride]) = (without ^ delta.up(shift), with ^ delta);
                },
            );
        }
    }

    /// Puts each word in its place, now that only the variables between words are out of order.
    #[inline(always)]
    fn scatter(&mut self, cube: &mut [u64], combine: impl Fn(u64, u64) -> u64) {
        const RUN: usize = 8;
        let stride = |var: u32| 1u32 << (var - WORD_VARS);
        let (near, far) = self.targets[WORD_VARS as usize..].split_at(RUN.ilog2() as usize);
        let offsets: [u32; RUN] = std::array::from_fn(|nth| {
            indices(nth as u32).map(|var| stride(near[var as usize])).sum()
        });
        self.places.clear();
        self.places.resize(1 << far.len(), 0);
        for (nth, &var) in far.iter().enumerate() {
            let (known, next) = self.places.split_at_mut(1 << nth);
            for (next, known) in next.iter_mut().zip(known) {
                *next = *known + stride(var);
            }
        }
        for (run, &place) in words(&self.buffer).as_chunks::<RUN>().0.iter().zip(&self.places) {
            for (&word, offset) in run.iter().zip(offsets) {
                let merged = &mut cube[(place + offset) as usize];
                *merged = combine(*merged, word);
            }
        }
    }
}
