//! The draws that depend on how a position was reached.

use morris_core::Game;
use morris_core::internal::{State, state_of};

use crate::score::MAX_PLY;

#[derive(Clone)]
pub struct Draws {
    /// The draw limit in plies, or `i32::MAX`.
    limit: i32,
    repetition: bool,
    /// Sorted marks of the positions that the game has seen twice since the clock was reset.
    seen_twice: Vec<u64>,
    path: [State; MAX_PLY + 1],
}

/// A state does not say which colour moves, but the parity of its ply does.
#[inline(always)]
fn mark(state: State, plies_from_root: usize) -> u64 {
    state.word() | (plies_from_root as u64) << 63
}

impl Draws {
    pub fn new(game: &Game) -> Self {
        let (root, rules) = (game.position(), game.rules());
        let since_reset = (root.quiet_plies() as usize).saturating_add(1);
        let history = game.positions().iter().rev().take(since_reset).enumerate();
        let mut marks: Vec<u64> = history.map(|(back, seen)| mark(state_of(seen), back)).collect();
        marks.sort_unstable();
        let repeated = marks.chunk_by(|a, b| a == b).filter(|same| same.len() >= 2);
        Self {
            limit: rules.draw_limit().map_or(i32::MAX, |limit| limit as i32),
            repetition: rules.repetition(),
            seen_twice: repeated.map(|same| same[0]).collect(),
            path: [state_of(root); MAX_PLY + 1],
        }
    }

    /// The quiet plies that may still be played before the game is drawn.
    #[inline(always)]
    pub fn plies_left(&self, clock: i32) -> i32 {
        self.limit - clock
    }

    /// Notes `state` as the position at `ply`, and tells whether it is drawn.
    ///
    /// One return within the search counts: whoever could force it can force it again.
    #[inline(always)]
    pub fn enter(&mut self, state: State, clock: i32, ply: usize) -> bool {
        self.path[ply] = state;
        if clock == 0 {
            return false;
        }
        if clock >= self.limit {
            return true;
        }
        if !self.repetition {
            return false;
        }
        let mut back = 4;
        while back <= ply.min(clock as usize) {
            if self.path[ply - back] == state {
                return true;
            }
            back += 2;
        }
        !self.seen_twice.is_empty() && self.seen_twice.binary_search(&mark(state, ply)).is_ok()
    }

    /// Shrinks an evaluation as the clock runs out, so that the side ahead gets on with it. Any
    /// earlier, that would drown the small steps of a slow win.
    #[inline(always)]
    pub fn fade(&self, eval: i32, clock: i32) -> i32 {
        (eval * (self.plies_left(clock).min(48) + 80)) / 128
    }
}
