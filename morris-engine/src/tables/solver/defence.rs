//! Finds the moving-phase positions that they lose, given those that we win, for one class.
//!
//! A few new wins are followed back one by one. Many are cheaper to take in a sweep of the cube.

use morris_core::internal::bits::{self, MIDPOINTS, indices};
use morris_core::internal::cpu::Cpu;

use super::cube::{bit, words, words_mut};
use super::gather::{deposit, extract, ones};
use super::lanes::Lanes;
use super::layer::Layer;
use super::steps::{Replies, Stepper};

/// Following one win back costs about as much as sweeping this many lanes.
const LANES_PER_WIN: usize = 4;

/// Every slide of `men` as one bit, which indexes [`SLIDES`].
#[inline(always)]
fn slides(men: u32, empty: u32) -> u64 {
    let across = (bits::inwards(men, MIDPOINTS) & empty) >> 8
        | (bits::outwards(men, MIDPOINTS) & empty) >> 1;
    u64::from(bits::clockwise(men) & empty)
        | u64::from(bits::anticlockwise(men) & empty) << 24
        | u64::from(across) << 48
}

/// The two points of each slide.
static SLIDES: [u32; 64] = {
    let mut slides = [0; 64];
    let mut point = 0;
    while point < 24 {
        let man = 1 << point;
        slides[point] = man | bits::anticlockwise(man);
        slides[24 + point] = man | bits::clockwise(man);
        if point < 16 {
            slides[48 + point] = 0x101 << (point | 1);
        }
        point += 1;
    }
    slides
};

pub struct Defence<'a, C> {
    pub cpu: C,
    pub layer: &'a Layer,
    pub free: u32,
    pub replies: Replies<'a>,
}

impl<C: Cpu> Defence<'_, C> {
    /// Marks in `losses`, and lists in `found`, what is lost now that we also win `new_wins`.
    #[inline(always)]
    pub fn update(
        &self,
        new_wins: &[u32],
        losses: &mut [Lanes],
        found: &mut Vec<u32>,
        stepper: &mut Stepper,
    ) {
        let few = if self.they_fly() {
            self.layer.slice.subsets() as usize / 64
        } else {
            losses.len() / LANES_PER_WIN
        };
        if new_wins.len() > few {
            return self.sweep(losses, found, stepper);
        }
        for &them in new_wins {
            // A man in a mill did not arrive by a quiet move.
            let (movable, empty) = (them & !bits::in_mills(them, MIDPOINTS), self.free ^ them);
            if self.they_fly() {
                for man in indices(movable) {
                    for origin in indices(empty) {
                        self.examine(them ^ 1 << man ^ 1 << origin, losses, found);
                    }
                }
            } else {
                for slide in ones(slides(movable, empty)) {
                    self.examine(them ^ SLIDES[slide], losses, found);
                }
            }
        }
    }

    /// As [`update`](Self::update), whatever the new wins are.
    #[inline(always)]
    pub fn sweep(&self, losses: &mut [Lanes], found: &mut Vec<u32>, stepper: &mut Stepper) {
        if self.they_fly() {
            return self.layer.for_each(
                |_| !0,
                #[inline(always)]
                |subset| self.examine(self.men_of(subset), losses, found),
            );
        }
        let (lost, known) = (words(stepper.their_slides(self.replies, self.free)), words(losses));
        self.layer.for_each(
            #[inline(always)]
            |word| lost[word] & !known[word],
            #[inline(always)]
            |subset| found.push(self.men_of(subset)),
        );
        self.layer.add(losses, |word| lost[word]);
    }

    #[inline(always)]
    fn they_fly(&self) -> bool {
        self.layer.slice.opponent == 3
    }

    #[inline(always)]
    fn men_of(&self, subset: usize) -> u32 {
        deposit(self.cpu, subset as u64, self.free.into()) as u32
    }

    #[inline(always)]
    fn subset_of(&self, them: u32) -> usize {
        extract(self.cpu, them.into(), self.free.into()) as usize
    }

    #[inline(always)]
    fn examine(&self, them: u32, losses: &mut [Lanes], found: &mut Vec<u32>) {
        let subset = self.subset_of(them);
        if !bit(losses, subset) && self.is_lost(them) {
            words_mut(losses)[subset / 64] |= 1 << (subset % 64);
            found.push(them);
        }
    }

    #[inline(always)]
    fn is_lost(&self, them: u32) -> bool {
        let empty = self.free ^ them;
        if self.they_fly() {
            for man in indices(them) {
                for arrival in indices(empty) {
                    if !self.we_win_after(them, 1 << man | 1 << arrival) {
                        return false;
                    }
                }
            }
        } else {
            for slide in ones(slides(them, empty)) {
                if !self.we_win_after(them, SLIDES[slide]) {
                    return false;
                }
            }
        }
        true
    }

    #[inline(always)]
    fn we_win_after(&self, them: u32, path: u32) -> bool {
        let after = them ^ path;
        let closes = bits::in_mills(after, MIDPOINTS) & path != 0;
        bit(
            std::hint::select_unpredictable(closes, self.replies.captured, self.replies.quiet),
            self.subset_of(after),
        )
    }
}
