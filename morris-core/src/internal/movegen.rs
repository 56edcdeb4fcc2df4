//! Move generation for all men at once.
//!
//! Nothing here checks for a side with two men: callers test [`is_decided`] first. Nor is the rule
//! `mill-return` known here: callers filter through [`BarredReturns`](super::BarredReturns).

use super::State;
use super::bits::{self, Gaps, RING, indices};
use crate::moves::HAND;
use crate::{MillProtection, Move, Rules};

/// The fewest men, board plus hand, with which a side plays on. With just these it may fly.
pub const MIN_MEN: u32 = 3;

/// A side is down to two men.
#[inline(always)]
pub fn is_decided(state: State) -> bool {
    state.our_total() < MIN_MEN || state.their_total() < MIN_MEN
}

/// The mover may move a man that is already on the board.
#[inline(always)]
pub fn may_move(state: State, rules: &Rules) -> bool {
    state.our_hand() == 0 || rules.moves_while_placing()
}

#[inline(always)]
pub fn flies(state: State, rules: &Rules) -> bool {
    rules.flying() && state.our_total() == MIN_MEN && may_move(state, rules)
}

#[inline(always)]
pub fn is_blocked(state: State, rules: &Rules) -> bool {
    bits::neighbours(state.us(), rules.spokes()) & state.empty() == 0
        && state.our_hand() == 0
        && !flies(state, rules)
}

/// Those of `men` that a mill may take.
#[inline(always)]
pub fn takeable(men: u32, rules: &Rules) -> u32 {
    let loose = men & !bits::in_mills(men, rules.spokes());
    match rules.mill_protection() {
        MillProtection::UnlessAllInMills if loose != 0 => loose,
        MillProtection::Always => loose,
        _ => men,
    }
}

/// Moves that share one way of finding their origin.
#[derive(Clone, Copy)]
struct MoveGroup {
    targets: u32,
    /// The targets that close a mill, and those that close two.
    closing: u32,
    closing_two: u32,
    /// Added to the bits of a target under `wrap` to give its origin. With no `wrap`, the origin.
    step: u32,
    wrap: u32,
}

/// The bits of a point's index that a slide changes: its place on the ring, or all of them.
const ALONG_RING: u32 = RING - 1;
const ACROSS_RINGS: u32 = 4 * RING - 1;

impl MoveGroup {
    #[inline(always)]
    fn from_one_origin(origin: u32, targets: u32, gaps: Gaps) -> Self {
        let (closing, closing_two) = (gaps.any() & targets, gaps.double() & targets);
        Self { targets, closing, closing_two, step: origin, wrap: 0 }
    }

    /// A slide breaks the line it runs along, which leaves two lines that it can close.
    #[inline(always)]
    fn sliding(targets: u32, lines: (u32, u32), step: i32, wrap: u32) -> Self {
        let (closing, closing_two) = ((lines.0 | lines.1) & targets, lines.0 & lines.1 & targets);
        Self { targets, closing, closing_two, step: step as u32, wrap }
    }

    #[inline(always)]
    fn origin(&self, target: u32) -> u32 {
        if self.wrap == 0 {
            self.step
        } else {
            target.wrapping_add(self.step) & self.wrap | target & !self.wrap
        }
    }
}

#[inline(always)]
fn for_each_group(state: State, rules: &Rules, mut visit: impl FnMut(MoveGroup)) {
    let (us, empty, spokes) = (state.us(), state.empty(), rules.spokes());
    let gaps = Gaps::of(us, spokes);
    if state.our_hand() > 0 {
        visit(MoveGroup::from_one_origin(HAND, empty, gaps));
        if !rules.moves_while_placing() {
            return;
        }
    }
    if flies(state, rules) {
        for origin in indices(us) {
            visit(MoveGroup::from_one_origin(origin, empty, Gaps::of(us ^ 1 << origin, spokes)));
        }
        return;
    }
    let ring_lines = (gaps.behind | gaps.between, gaps.ahead);
    visit(MoveGroup::sliding(
        bits::clockwise(us) & empty,
        (gaps.ahead, gaps.across),
        -1,
        ALONG_RING,
    ));
    visit(MoveGroup::sliding(
        bits::anticlockwise(us) & empty,
        (gaps.behind, gaps.across),
        1,
        ALONG_RING,
    ));
    visit(MoveGroup::sliding(
        bits::inwards(us, spokes) & empty,
        ring_lines,
        -(RING as i32),
        ACROSS_RINGS,
    ));
    visit(MoveGroup::sliding(
        bits::outwards(us, spokes) & empty,
        ring_lines,
        RING as i32,
        ACROSS_RINGS,
    ));
}

/// Visits every legal move.
#[inline(always)]
pub fn for_each_move(state: State, rules: &Rules, visit: impl FnMut(Move)) {
    generate::<true, true>(state, rules, visit);
}

/// Visits the legal moves that take a man.
#[inline(always)]
pub fn for_each_capture(state: State, rules: &Rules, visit: impl FnMut(Move)) {
    generate::<true, false>(state, rules, visit);
}

/// Visits the legal moves that take nothing.
#[inline(always)]
pub fn for_each_quiet_move(state: State, rules: &Rules, visit: impl FnMut(Move)) {
    generate::<false, true>(state, rules, visit);
}

#[inline(always)]
fn generate<const CAPTURES: bool, const QUIETS: bool>(
    state: State,
    rules: &Rules,
    mut visit: impl FnMut(Move),
) {
    for_each_group(
        state,
        rules,
        #[inline(always)]
        |group| {
            let mut quiet = group.targets;
            let victims = if group.closing == 0 { 0 } else { takeable(state.them(), rules) };
            if victims != 0 {
                quiet ^= group.closing;
                for target in indices(if CAPTURES { group.closing } else { 0 }) {
                    let mv = Move::from_indices(group.origin(target), target);
                    if rules.double_capture() && group.closing_two >> target & 1 != 0 {
                        for_each_double_capture(mv, state.them(), rules, &mut visit);
                    } else {
                        for victim in indices(victims) {
                            visit(mv.with_first_capture(victim));
                        }
                    }
                }
            }
            for target in indices(if QUIETS { quiet } else { 0 }) {
                visit(Move::from_indices(group.origin(target), target));
            }
        },
    );
}

/// Visits each pair of victims once, in an order that is legal.
#[inline(always)]
fn for_each_double_capture(mv: Move, them: u32, rules: &Rules, visit: &mut impl FnMut(Move)) {
    let firsts = takeable(them, rules);
    for first in indices(firsts) {
        let mv = mv.with_first_capture(first);
        let seconds = takeable(them ^ 1 << first, rules);
        if seconds == 0 {
            visit(mv);
        }
        for second in indices(seconds) {
            let seen_in_reverse = second < first
                && firsts >> second & 1 != 0
                && takeable(them ^ 1 << second, rules) >> first & 1 != 0;
            if !seen_in_reverse {
                visit(mv.with_second_capture(second));
            }
        }
    }
}

/// Visits each state from which a slide or a flight that takes nothing leads to `state`.
pub fn for_each_quiet_predecessor(state: State, rules: &Rules, mut visit: impl FnMut(State)) {
    let (before, spokes) = (state.passed(), rules.spokes());
    if !may_move(before, rules) {
        return;
    }
    let men = before.us();
    // A man in a mill has not just moved, or he would have taken.
    let could_take = takeable(before.them(), rules) != 0;
    let moved = if could_take { men & !bits::in_mills(men, spokes) } else { men };
    for to in indices(moved).map(|index| 1 << index) {
        let reach = if flies(before, rules) { bits::ALL } else { bits::neighbours(to, spokes) };
        for from in indices(reach & before.empty()) {
            let men = men ^ to ^ (1 << from);
            visit(State::new(men, before.them(), before.our_hand(), before.their_hand()));
        }
    }
}

/// The number of legal moves, found without listing them.
#[inline(always)]
pub fn count_moves(state: State, rules: &Rules) -> u32 {
    let mut count = 0;
    if rules.double_capture() {
        for_each_move(state, rules, |_| count += 1);
        return count;
    }
    let mut closing = 0;
    for_each_group(
        state,
        rules,
        #[inline(always)]
        |group| {
            count += group.targets.count_ones();
            closing += group.closing.count_ones();
        },
    );
    // A move that closes a mill counts once for each victim, or just once if there is none.
    count + closing * takeable(state.them(), rules).count_ones().saturating_sub(1)
}

/// The empty points on which the mover can close a mill this turn.
#[inline(always)]
pub fn closing_points(state: State, rules: &Rules) -> u32 {
    let mut points = 0;
    for_each_group(
        state,
        rules,
        #[inline(always)]
        |group| points |= group.closing,
    );
    points
}
