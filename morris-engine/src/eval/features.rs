//! What the hand-written evaluation counts. The tuner compiles this file too.

use morris_core::Rules;
use morris_core::internal::bits::{self, Gaps};
use morris_core::internal::{State, movegen, spokes};

/// The counts of one side, in the order of [`count`].
pub const FEATURES: usize = 10;
pub const STAGES: usize = 4;

/// Placing, moving, the mover has three men, or only the opponent has.
#[inline(always)]
pub fn stage(state: State) -> usize {
    match (state.our_total(), state.their_total()) {
        _ if state.our_hand() > 0 => 0,
        (3, _) => 2,
        (_, 3) => 3,
        _ => 1,
    }
}

/// The features of the side to move in `state`.
#[inline(always)]
pub fn count(state: State, rules: &Rules) -> [i32; FEATURES] {
    let (men, empty, spokes) = (state.us(), state.empty(), spokes(rules));
    let size = |set: u32| set.count_ones() as i32;
    let total = state.our_total() as i32;

    let slides = size(bits::clockwise(men) & empty)
        + size(bits::anticlockwise(men) & empty)
        + size(bits::inwards(men, spokes) & empty)
        + size(bits::outwards(men, spokes) & empty);
    let room = slides + 2 * state.our_hand() as i32;
    let cramp = if movegen::flies(state, rules) { 0 } else { (5 - room).max(0) };

    let in_mills = bits::in_mills(men, spokes);
    let open_twos = Gaps::of(men, spokes).any() & empty;
    let threats = movegen::closing_points(state, rules);
    let guarded = bits::neighbours(state.them(), spokes);
    // A mill that can be opened without the opponent stepping into the gap.
    let openable = in_mills & bits::neighbours(empty, spokes) & !guarded;
    [
        total,
        (6 - total).max(0),
        slides,
        cramp * cramp,
        size(in_mills),
        size(open_twos),
        (threats != 0).into(),
        (threats & threats.wrapping_sub(1) != 0).into(),
        size(open_twos & !guarded),
        (openable != 0).into(),
    ]
}
