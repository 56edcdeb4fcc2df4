//! Weights of the hand-written evaluation.

use super::features::{FEATURES, STAGES};

/// For each stage: the worth of the move, the mover's weights, and the opponent's.
pub type Weights = [(i32, [i32; FEATURES], [i32; FEATURES]); STAGES];

pub static NINE: Weights = [
    (10, [100, 10, 9, 3, 0, 5, 30, 10, 0, 5], [100, 10, 9, 3, 0, 5, 5, 50, 0, 5]),
    (0, [100, 10, 9, 4, 2, 3, 40, 10, 8, 25], [100, 10, 9, 4, 2, 3, 15, 40, 8, 25]),
    (0, [100, 10, 0, 0, 0, 5, 60, 10, 0, 0], [100, 10, 1, 2, 2, 8, 15, 80, 0, 10]),
    (0, [100, 10, 1, 2, 2, 8, 60, 10, 0, 10], [100, 10, 0, 0, 0, 5, 20, 40, 0, 0]),
];
pub static TWELVE: Weights = NINE;
pub static MORABARABA: Weights = NINE;
pub static LASKER: Weights = NINE;
