//! What the hand-written evaluation counts.

use bytemuck::{Pod, Zeroable};
use morris_core::Rules;
use morris_core::internal::bits::{self, Gaps};
use morris_core::internal::{State, movegen, spokes};

/// The counts of one side, in the order of [`Features`].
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

/// A side with fewer men than this is short of them.
const ENOUGH_MEN: i32 = 6;
/// A side with fewer slides and placements than this is cramped.
const ENOUGH_MOVES: i32 = 5;
const MOST_TERRITORY: i32 = 4;

/// The counts of one side, in the order of their weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Features {
    /// Board plus hand, less the men at the start.
    pub men: i32,
    pub men_short: i32,
    /// Only where a side may move instead of placing.
    pub men_in_hand: i32,
    pub slides: i32,
    pub cramp_squared: i32,
    /// Empty points that only this side can reach, which keep it from being blocked.
    pub territory: i32,
    /// Men on the middle ring's spokes, where the most lines meet.
    pub crossings: i32,
    pub men_in_mills: i32,
    /// Empty points that would complete a mill.
    pub open_twos: i32,
    pub can_close_a_mill: i32,
    pub can_close_on_two_points: i32,
    /// Those that no opposing man stands next to.
    pub unguarded_open_twos: i32,
    /// A mill can be opened without the opponent stepping into the gap.
    pub can_open_a_mill: i32,
    /// Without a capture twelve men a side fill the board, which decides the game.
    pub board_will_fill: i32,
}

/// The features of the side to move in `state`.
#[inline(always)]
pub fn count(state: State, rules: &Rules) -> [i32; FEATURES] {
    let (men, empty, spokes) = (state.us(), state.empty(), spokes(rules));
    let size = |set: u32| set.count_ones() as i32;
    let (total, hand) = (state.our_total() as i32, state.our_hand() as i32);

    let slides = free_slides(state, rules);
    let cramp =
        if movegen::flies(state, rules) { 0 } else { (ENOUGH_MOVES - slides - hand).max(0) };
    let guarded = bits::neighbours(state.them(), spokes);
    let territory = bits::neighbours(men, spokes) & empty & !guarded;

    let in_mills = bits::in_mills(men, spokes);
    let open_twos = Gaps::of(men, spokes).any() & empty;
    let threats = movegen::closing_points(state, rules);
    let openable = in_mills & bits::neighbours(empty, spokes) & !guarded;
    bytemuck::cast(Features {
        men: total - rules.men() as i32,
        men_short: (ENOUGH_MEN - total).max(0),
        men_in_hand: if rules.moves_while_placing() { hand } else { 0 },
        slides,
        cramp_squared: cramp * cramp,
        territory: size(territory).min(MOST_TERRITORY),
        crossings: size(men & bits::OUTER_RING << bits::RING & spokes),
        men_in_mills: size(in_mills),
        open_twos: size(open_twos),
        can_close_a_mill: (threats != 0).into(),
        can_close_on_two_points: (size(threats) > 1).into(),
        unguarded_open_twos: size(open_twos & !guarded),
        can_open_a_mill: (openable != 0).into(),
        board_will_fill: (state.our_total() + state.their_total() == bits::POINTS).into(),
    })
}

/// The slides that the side to move could make to an empty point.
#[inline(always)]
pub fn free_slides(state: State, rules: &Rules) -> i32 {
    let (men, spokes) = (state.us(), spokes(rules));
    let free = |points: u32| (points & state.empty()).count_ones() as i32;
    free(bits::clockwise(men))
        + free(bits::anticlockwise(men))
        + free(bits::inwards(men, spokes))
        + free(bits::outwards(men, spokes))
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
