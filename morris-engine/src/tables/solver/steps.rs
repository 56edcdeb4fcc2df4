//! One ply of the rules, applied to a whole cube. A set bit always means that *we* win.

use morris_core::internal::bits::{self, MIDPOINTS, indices};
use morris_core::internal::movegen;

use super::cube::{Cubes, keep_scalar, sweep, var_of};
use super::import::Importer;
use super::lanes::{LANE_VARS, Lanes};
use crate::tables::index::Class;
use crate::tables::probe::STANDARD;

/// The subsets that hold some given points.
#[derive(Clone, Copy)]
struct Holding {
    far: usize,
    /// Indexed by whether the far variables match.
    near: [Lanes; 2],
}

impl Holding {
    #[inline(always)]
    fn new(points: u32, free: u32) -> Self {
        let (mut far, mut near) = (0, if points & !free == 0 { Lanes::ALL } else { Lanes::NONE });
        for point in indices(points & free) {
            match var_of(point, free) {
                var @ LANE_VARS.. => far |= 1 << (var - LANE_VARS),
                var => near = near & Lanes::having(var),
            }
        }
        Self { far, near: [Lanes::NONE, near] }
    }

    #[inline(always)]
    fn at(&self, at: usize) -> Lanes {
        self.near[usize::from(at & self.far == self.far)]
    }
}

/// The subsets in which a man on one point makes a mill.
struct Milled([Holding; 2]);

impl Milled {
    #[inline(always)]
    fn new(point: u32, free: u32) -> Self {
        let man = 1 << point;
        let (ahead, behind) = (bits::clockwise(man), bits::anticlockwise(man));
        let (first, second) = if man & MIDPOINTS != 0 {
            (ahead | behind, (0x01_0101 << (point % 8)) ^ man)
        } else {
            (ahead | bits::clockwise(ahead), behind | bits::anticlockwise(behind))
        };
        Self([Holding::new(first, free), Holding::new(second, free)])
    }

    #[inline(always)]
    fn at(&self, at: usize) -> Lanes {
        self.0[0].at(at) | self.0[1].at(at)
    }
}

/// The cubes of one class with us to move: as it stands, and after they take our best man.
#[derive(Clone, Copy)]
pub struct Replies<'a> {
    pub quiet: &'a [Lanes],
    pub captured: &'a [Lanes],
}

/// Scratch space for the steps of one thread.
#[derive(Default)]
pub struct Stepper {
    importer: Importer,
    spare: [Vec<Lanes>; 3],
}

impl Stepper {
    /// Adds to `wins` the positions that we win by moving to `after`, with our man on `arrival`.
    ///
    /// `losses` holds what they lose, with them to move, for classes of that size.
    #[inline(always)]
    pub fn our_move(
        &mut self,
        wins: &mut [Lanes],
        men: u32,
        after: u32,
        arrival: u32,
        losses: &Cubes,
    ) {
        let class = Class::of(after);
        let mut source = losses.get(class.number);
        if bits::in_mills(after, MIDPOINTS) & arrival != 0 {
            source = our_capture(&mut self.spare, source, class.free);
        }
        self.importer.merge(source, class, wins, bits::ALL ^ men, |wins, more| wins | more);
    }

    /// Fills `captured` with what we still win whichever man they take, with us to move then.
    #[inline(always)]
    pub fn their_capture(&mut self, captured: &mut [Lanes], men: u32, smaller_wins: &Cubes) {
        captured.fill(Lanes::ALL);
        for victim in indices(movegen::takeable(men, &STANDARD)) {
            let class = Class::of(men ^ 1 << victim);
            let source = smaller_wins.get(class.number);
            self.importer.merge(source, class, captured, bits::ALL ^ men, |kept, also| kept & also);
        }
    }

    /// The positions in which every slide of theirs loses, which includes having none.
    #[inline(always)]
    pub fn their_slides(&mut self, replies: Replies, free: u32) -> &[Lanes] {
        let [losses, arrived, _] = &mut self.spare;
        let length = replies.quiet.len();
        let losses = refill(losses, length, Lanes::ALL);
        for arrival in indices(free) {
            let origins = bits::neighbours(1 << arrival, MIDPOINTS) & free;
            if origins == 0 {
                continue;
            }
            // A slide is a man lifted, then a man placed.
            let arrived = refill(arrived, length, Lanes::ALL);
            their_placement(arrived, replies, arrival, free);
            for origin in indices(origins) {
                sweep::<true>(
                    var_of(origin, free),
                    length,
                    #[inline(always)]
                    |at, mask, lifted| losses[at] = losses[at] & (lifted.read(arrived, at) | !mask),
                );
            }
        }
        losses
    }
}

#[inline(always)]
fn refill(buffer: &mut Vec<Lanes>, length: usize, lanes: Lanes) -> &mut [Lanes] {
    buffer.resize(length, lanes);
    let buffer = &mut buffer[..length];
    for slot in buffer.iter_mut() {
        *slot = lanes;
        keep_scalar();
    }
    buffer
}

/// Clears from `losses` the positions that they save by placing a man on `point`.
#[inline(always)]
pub fn their_placement(losses: &mut [Lanes], replies: Replies, point: u32, free: u32) {
    let (milled, length) = (Milled::new(point, free), losses.len());
    let (quiet, captured) = (&replies.quiet[..length], &replies.captured[..length]);
    sweep::<false>(
        var_of(point, free),
        length,
        #[inline(always)]
        |at, mask, placed| {
            let closes = milled.at(at);
            let won = placed.read(captured, at) & closes | placed.read(quiet, at) & !closes;
            losses[at] = losses[at] & (won | !mask);
        },
    );
}

/// The subsets from which taking some takeable man leaves one in `losses`.
#[inline(always)]
fn our_capture<'a>(spare: &'a mut [Vec<Lanes>; 3], losses: &[Lanes], free: u32) -> &'a [Lanes] {
    let length = losses.len();
    let [by_loose, by_any, has_loose] = spare;
    let by_loose = refill(by_loose, length, Lanes::NONE);
    let by_any = refill(by_any, length, Lanes::NONE);
    let has_loose = refill(has_loose, length, Lanes::NONE);
    for victim in indices(free) {
        let milled = Milled::new(victim, free);
        sweep::<true>(
            var_of(victim, free),
            length,
            #[inline(always)]
            |at, mask, taken| {
                let (wins, loose) = (taken.read(losses, at) & mask, mask & !milled.at(at));
                by_loose[at] = by_loose[at] | wins & loose;
                by_any[at] = by_any[at] | wins;
                has_loose[at] = has_loose[at] | loose;
            },
        );
    }
    for at in 0..length {
        by_loose[at] = by_loose[at] | by_any[at] & !has_loose[at];
        keep_scalar();
    }
    // A mill with nothing to take takes nothing.
    by_loose[0].0[0] |= losses[0].0[0] & 1;
    by_loose
}
