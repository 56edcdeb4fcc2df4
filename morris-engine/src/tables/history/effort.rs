//! How much work may go into counting a game's repetitions.

use crate::Limits;

/// The positions that may be looked up for each side, before the rest is left unproven.
const MOST_LOOK_UPS: u64 = 200_000;
/// Even the shortest search may take these, so that it seldom walks into a repetition.
const FEWEST_LOOK_UPS: u64 = 1000;
/// So that a search of everyday size may take them all.
const LOOK_UPS_PER_NODE: u64 = 16;
const GROWTH_PER_PLY: u64 = 4;

pub struct Effort<'a> {
    look_ups: u64,
    /// How many of the best moves are wanted. Those that cannot be among them are left unproven.
    pub moves: usize,
    must_stop: Box<dyn FnMut() -> bool + 'a>,
}

impl<'a> Effort<'a> {
    /// All that is ever spent, on every move.
    pub fn full() -> Self {
        Self { look_ups: MOST_LOOK_UPS, moves: usize::MAX, must_stop: Box::new(|| false) }
    }

    /// Less for a very short search. `must_stop` minds the time and the caller's stop.
    pub fn within(limits: &Limits, must_stop: impl FnMut() -> bool + 'a) -> Self {
        let by_nodes = limits.nodes.map(|nodes| nodes.saturating_mul(LOOK_UPS_PER_NODE));
        let growth = limits.depth.map(|depth| GROWTH_PER_PLY.saturating_pow(depth));
        let by_depth = growth.map(|growth| growth.saturating_mul(FEWEST_LOOK_UPS));
        let look_ups = by_nodes.into_iter().chain(by_depth).min().unwrap_or(MOST_LOOK_UPS);
        Self {
            look_ups: look_ups.clamp(FEWEST_LOOK_UPS, MOST_LOOK_UPS),
            moves: usize::MAX,
            must_stop: Box::new(must_stop),
        }
    }

    pub fn for_best(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    pub fn is_spent(&mut self, look_ups: usize) -> bool {
        look_ups as u64 > self.look_ups || (self.must_stop)()
    }
}
