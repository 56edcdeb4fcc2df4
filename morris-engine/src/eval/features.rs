//! What the hand-written evaluation counts. The tuner compiles this file too.

use morris_core::Rules;
use morris_core::internal::bits::{self, Gaps};
use morris_core::internal::{State, movegen, spokes};

/// The counts of one side, in the order of [`count`].
pub const FEATURES: usize = 14;
pub const STAGES: usize = 12;

/// For each stage: the worth of the move, the mover's weights, and the opponent's.
pub type Weights = [(i32, [i32; FEATURES], [i32; FEATURES]); STAGES];

/// Four spans of placing, each split by who places last; moving with many men or few; and the
/// mover, or only the opponent, with three men.
#[inline(always)]
pub fn stage(state: State) -> usize {
    let span = match state.our_hand() {
        0 => {
            return match (state.our_total(), state.their_total()) {
                (3, _) => 10,
                (_, 3) => 11,
                (ours, theirs) => 8 + usize::from(ours + theirs < 14),
            };
        }
        1 => 0,
        2..=3 => 1,
        4..=6 => 2,
        _ => 3,
    };
    2 * span + usize::from(state.our_hand() > state.their_hand())
}

/// The features of the side to move in `state`.
#[inline(always)]
pub fn count(state: State, rules: &Rules) -> [i32; FEATURES] {
    let (men, empty, spokes) = (state.us(), state.empty(), spokes(rules));
    let size = |set: u32| set.count_ones() as i32;
    let (total, hand) = (state.our_total() as i32, state.our_hand() as i32);

    let slides = size(bits::clockwise(men) & empty)
        + size(bits::anticlockwise(men) & empty)
        + size(bits::inwards(men, spokes) & empty)
        + size(bits::outwards(men, spokes) & empty);
    let cramp = if movegen::flies(state, rules) { 0 } else { (5 - slides - hand).max(0) };
    let guarded = bits::neighbours(state.them(), spokes);
    // Points to shuttle through, which keep a side from being blocked.
    let territory = bits::neighbours(men, spokes) & empty & !guarded;

    let in_mills = bits::in_mills(men, spokes);
    let open_twos = Gaps::of(men, spokes).any() & empty;
    let threats = movegen::closing_points(state, rules);
    // A mill that can be opened without the opponent stepping into the gap.
    let openable = in_mills & bits::neighbours(empty, spokes) & !guarded;
    // Without a capture twelve men a side fill the board, which decides the game.
    let fills_the_board = total + state.their_total() as i32 == 24;
    [
        total - rules.men() as i32,
        (6 - total).max(0),
        if rules.moves_while_placing() { hand } else { 0 },
        slides,
        cramp * cramp,
        size(territory).min(4),
        size(men & 0xFF00 & spokes),
        size(in_mills),
        size(open_twos),
        (threats != 0).into(),
        (threats & threats.wrapping_sub(1) != 0).into(),
        size(open_twos & !guarded),
        (openable != 0).into(),
        fills_the_board.into(),
    ]
}

#[inline(always)]
pub fn weighted_sum(weights: &Weights, state: State, rules: &Rules) -> i32 {
    let (tempo, our_weights, their_weights) = &weights[stage(state)];
    let (ours, theirs) = (count(state, rules), count(state.passed(), rules));
    let mut score = *tempo;
    for feature in 0..FEATURES {
        score += ours[feature] * our_weights[feature] - theirs[feature] * their_weights[feature];
    }
    score
}
