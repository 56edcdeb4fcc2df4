//! The rules that search some moves less deeply, or not at all.
//!
//! There is no null move: being forced to move is a main way to lose.

use super::params;
use crate::eval::StaticEval;
use crate::eval::network::scoring::WON;

/// A ply of reduction.
pub const PLY: i32 = 16;

#[inline(always)]
pub fn futility_depth(heeds_certainty: bool) -> i32 {
    if heeds_certainty { params::FUTILITY_DEPTH_WITH_CERTAINTY } else { params::FUTILITY_DEPTH }
}

/// How far an evaluation must be above beta for a shallow search hardly to bring it down.
#[inline(always)]
pub fn futility_margin(depth: i32, certainty: i32) -> i32 {
    let margin = params::FUTILITY_MARGIN + params::FUTILITY_MARGIN_PER_PLY * depth;
    margin - params::FUTILITY_MARGIN_PER_CERTAINTY * certainty
}

/// How far an evaluation must be below alpha for the search hardly to bring it up.
#[inline(always)]
pub fn razoring_margin(depth: i32, certainty: i32) -> i32 {
    let margin = params::RAZORING_MARGIN + params::RAZORING_MARGIN_PER_PLY * depth;
    (margin - params::RAZORING_MARGIN_PER_CERTAINTY * certainty).max(0)
}

/// The moves that must have failed before the quiet rest are not worth trying.
#[inline(always)]
pub fn late_move_count(depth: i32, beta: i32) -> i32 {
    depth * depth + if beta > WON { params::LATE_MOVES_WHEN_WINNING } else { params::LATE_MOVES }
}

#[inline(always)]
pub fn may_reduce(tried: i32, depth: i32) -> bool {
    depth >= params::REDUCTION_DEPTH && tried >= params::UNREDUCED_MOVES
}

/// What a move's evaluation adds to its reduction: more if it is far below alpha, and less if the
/// network is in doubt.
#[inline(always)]
pub fn reduction_by_evaluation(eval: StaticEval, alpha: i32, heeds_certainty: bool) -> i32 {
    let deficit = (alpha - eval.score) / params::DEFICIT_PER_REDUCTION;
    let certainty = if heeds_certainty { eval.certainty - params::HIGH_CERTAINTY } else { 0 };
    deficit.clamp(0, params::MOST_DEFICIT_REDUCTION) + params::REDUCTION_PER_CERTAINTY * certainty
}

/// The plies to take off a late move's first search. `extra` is in sixteenths.
#[inline(always)]
pub fn late_move_reduction(tried: i32, depth: i32, on_main_line: bool, extra: i32) -> i32 {
    let log = |number: i32| i32::from(LOG2_SIXTEENTHS[number.min(63) as usize]);
    let sixteenths = params::REDUCTION_BASE
        + log(depth) * log(tried) / params::REDUCTION_DIVISOR
        + i32::from(on_main_line) * params::REDUCTION_ON_MAIN_LINE
        + extra;
    (sixteenths / PLY).min(depth - 2).max(0)
}

/// Integer logarithms, so that every machine reduces alike.
static LOG2_SIXTEENTHS: [u8; 64] = {
    let mut table = [0; 64];
    let mut number = 1;
    while number < 64 {
        table[number] = (number as u128).pow(16).ilog2() as u8;
        number += 1;
    }
    table
};
