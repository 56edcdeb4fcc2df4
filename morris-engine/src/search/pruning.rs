//! The rules that search some moves less deeply, or not at all.
//!
//! There is no null move: being forced to move is a main way to lose.

use morris_core::Move;

use crate::score::PROVEN;

/// The captures tried at one quiescence node. They mostly differ only in the man taken.
pub const QUIESCENCE_CAPTURES: usize = 3;

const WINNING: i32 = 200;

/// The evaluation is so far above `beta` that a shallow search will hardly bring it down.
#[inline(always)]
pub fn stands_far_above(eval: i32, beta: i32, depth: i32) -> bool {
    depth <= 4 && beta.abs() < PROVEN && eval - 60 - 40 * depth >= beta
}

/// So many moves have failed near the leaves that the quiet rest are not worth trying.
#[inline(always)]
pub fn is_too_late(mv: Move, tried: i32, depth: i32, beta: i32) -> bool {
    // The one move that brings a win nearer often looks like any other.
    let patience = if beta > WINNING { 12 } else { 4 };
    !mv.is_capture() && tried >= patience + depth * depth
}

/// The plies to take off a late move's first search.
#[inline(always)]
pub fn reduction(tried: i32, depth: i32, on_main_line: bool) -> i32 {
    if depth < 3 || tried < 2 {
        return 0;
    }
    let sixteenths = |number: i32| i32::from(LOG2_SIXTEENTHS[number.min(63) as usize]);
    let plies = (sixteenths(depth) * sixteenths(tried) + 600) / 800 - i32::from(on_main_line);
    plies.clamp(0, depth - 2)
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
