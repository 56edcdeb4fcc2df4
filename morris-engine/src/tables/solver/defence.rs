//! Finds the positions of one class in which every quiet move of theirs loses.
//!
//! A few new wins are followed back one by one. Many are cheaper to take in a sweep of the cube.

use morris_core::internal::bits::{self, POINTS, RING, indices};

use super::bits256::one_vector_per_iteration;
use super::cube::{Cube, PaddedCube, bit, points_of, prefetch_bit, set_bit, subset_of};
use super::cube_moves::TheirMoves;
use super::frontier;
use super::layer::{Layer, for_each_subset};
use super::pext::{on_cpu, ones, passing};

/// Following one win back costs about as much as sweeping this many vectors.
const VECTORS_PER_WIN: usize = 4;
/// What a sweep costs whatever the size of the cube, in vectors.
const SWEEP_SETUP: usize = 64;

/// Every slide of `men` as one bit, which indexes [`EDGES`].
#[inline(always)]
fn slides(men: u32, empty: u32, spokes: u32) -> u64 {
    let along = bits::clockwise(men) & empty | bits::clockwise(empty) & men;
    let across = bits::inwards(men, spokes) & empty | bits::inwards(empty, spokes) & men;
    u64::from(along) | u64::from(across) << POINTS
}

/// Each point with the one before it on its ring, then with the one outside it.
static EDGES: [u32; 64] = {
    let (mut edges, mut point) = ([0; 64], 0);
    while point < POINTS as usize {
        edges[point] = 1 << point | bits::anticlockwise(1 << point);
        edges[POINTS as usize + point] = 1 << point | 1 << point >> RING;
        point += 1;
    }
    edges
};

/// A position that may be lost, and its slides that are yet to be tried.
#[derive(Clone, Copy)]
struct Candidate {
    them: u32,
    slides: u64,
}

#[derive(Default)]
pub struct DefenceScratch {
    wins: PaddedCube,
    lost: PaddedCube,
    candidates: Vec<Candidate>,
    /// The candidates whose every quiet slide loses.
    without_escape: Vec<u32>,
}

impl DefenceScratch {
    /// Those of `forced`, in all layers, whose every quiet slide leads into `wins`.
    pub fn lost_by_slides(&mut self, moves: TheirMoves, forced: &Cube, wins: &Cube) -> &mut Cube {
        self.wins.copied_from(wins);
        let lost = self.lost.copied_from(forced);
        moves.for_each_slide(|origin, arrival| {
            moves.try_quiet_move(origin, arrival, &self.wins, lost)
        });
        lost
    }
}

/// Each method marks in `losses`, and appends to `found`, the layer's newly lost positions.
#[derive(Clone, Copy)]
pub struct Defence<'a> {
    pub moves: TheirMoves<'a>,
    pub layer: &'a Layer,
    pub they_fly: bool,
    pub wins: &'a Cube,
    /// Where all their captures and placements lose.
    pub forced: &'a Cube,
}

impl Defence<'_> {
    /// For when `new_wins` are the only wins that no earlier call has seen.
    pub fn update(
        self,
        new_wins: &[u32],
        losses: &mut Cube,
        found: &mut Vec<u32>,
        scratch: &mut DefenceScratch,
    ) {
        if self.they_fly || new_wins.len() * VECTORS_PER_WIN > losses.len() + SWEEP_SETUP {
            self.sweep(losses, found, scratch);
        } else {
            self.follow_back(new_wins, losses, found, scratch);
        }
    }

    pub fn sweep(self, losses: &mut Cube, found: &mut Vec<u32>, scratch: &mut DefenceScratch) {
        if self.they_fly {
            return self.sweep_flights(losses, found);
        }
        let lost = scratch.lost_by_slides(self.moves, self.forced, self.wins);
        // Whether a mill of ours is a quiet move is only tested position by position.
        let may_be_cube = !self.moves.rules.may_all_be_safe(self.layer.slice.opponent);
        on_cpu!(self.moves.rules.cpu, |cpu| {
            for (at, (known, new)) in losses.iter_mut().zip(&mut *lost).enumerate() {
                *new = *new & self.layer.mask(at) & !*known;
                *known = *known | *new;
                one_vector_per_iteration();
            }
            frontier::append(cpu, lost, self.moves.free, may_be_cube, found);
        });
    }

    /// The men of theirs that a quiet move cannot have brought to their points.
    #[inline(always)]
    fn capturing_men(self, them: u32, spokes: u32) -> u32 {
        bits::in_mills(them, spokes) & u32::from(self.moves.can_capture).wrapping_neg()
    }

    /// Tries one slide of every candidate in each round, without branching on the answer, so that
    /// the cache misses overlap.
    fn follow_back(
        self,
        new_wins: &[u32],
        losses: &mut Cube,
        found: &mut Vec<u32>,
        scratch: &mut DefenceScratch,
    ) {
        let DefenceScratch { candidates, without_escape, .. } = scratch;
        let (free, spokes) = (self.moves.free, self.moves.rules.spokes);
        on_cpu!(self.moves.rules.cpu, |cpu| {
            candidates.clear();
            for &won in new_wins {
                for edge in ones(slides(won & !self.capturing_men(won, spokes), free ^ won, spokes))
                {
                    let them = won ^ EDGES[edge];
                    let slides = slides(them, free ^ them, spokes) ^ 1 << edge;
                    let first = EDGES[slides.trailing_zeros() as usize % 64];
                    prefetch_bit(self.wins, subset_of(cpu, them ^ first, free));
                    candidates.push(Candidate { them, slides });
                }
            }
            let mut left = &mut candidates[..];
            while !left.is_empty() {
                let mut kept = 0;
                for first in (0..left.len()).step_by(64) {
                    let losing = passing(
                        &left[first..left.len().min(first + 64)],
                        #[inline(always)]
                        |Candidate { them, slides }| {
                            let edge = EDGES[slides.trailing_zeros() as usize % 64];
                            let captures = self.capturing_men(them ^ edge, spokes) & edge != 0;
                            let loses = bit(self.wins, subset_of(cpu, them ^ edge, free));
                            (slides == 0) | captures | loses
                        },
                    );
                    for nth in ones(losing) {
                        let Candidate { them, slides } = left[first + nth];
                        let slides = slides & slides.wrapping_sub(1);
                        left[kept] = Candidate { them, slides };
                        if slides != 0 {
                            kept += 1;
                            continue;
                        }
                        let subset = subset_of(cpu, them, free);
                        prefetch_bit(self.forced, subset);
                        prefetch_bit(losses, subset);
                        without_escape.push(them);
                    }
                }
                left = &mut left[..kept];
            }
            for them in without_escape.drain(..) {
                let subset = subset_of(cpu, them, free);
                if bit(self.forced, subset) && !bit(losses, subset) {
                    set_bit(losses, subset);
                    found.push(them);
                }
            }
        });
    }

    /// A flight is one man lifted and put down anywhere, so it is enough to know, for the at most
    /// two men that stay, the points where a third would escape.
    fn sweep_flights(self, losses: &mut Cube, found: &mut Vec<u32>) {
        let (free, spokes) = (self.moves.free, self.moves.rules.spokes);
        on_cpu!(self.moves.rules.cpu, |cpu| {
            let mut escapes = [0u32; 32 * 32];
            let place = |staying: u32| {
                (staying.trailing_zeros() % 32 * 32 + staying.leading_zeros() % 32) as usize
            };
            for (at, &won) in self.wins.iter().enumerate() {
                for_each_subset(
                    at,
                    !won & self.layer.mask(at),
                    #[inline(always)]
                    |subset| {
                        let them = points_of(cpu, subset, free);
                        for man in indices(them & !self.capturing_men(them, spokes)) {
                            escapes[place(them ^ 1 << man)] |= 1 << man;
                        }
                    },
                );
            }
            for (at, &forced) in self.forced.iter().enumerate() {
                for_each_subset(
                    at,
                    forced & !losses[at] & self.layer.mask(at),
                    #[inline(always)]
                    |subset| {
                        let (them, mut ways_out) = (points_of(cpu, subset, free), 0);
                        for man in indices(them) {
                            ways_out |= escapes[place(them ^ 1 << man)] & !them;
                        }
                        if ways_out == 0 {
                            set_bit(losses, subset);
                            found.push(them);
                        }
                    },
                );
            }
        });
    }
}
