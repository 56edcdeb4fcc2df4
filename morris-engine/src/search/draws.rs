//! The draws that depend on how a position was reached.

use morris_core::internal::{barred_returns_of, draw_limit, seen_twice, state_of};
use morris_core::{Game, Position, Rules};

use super::node::{Node, identity};
use super::transposition::mix;
use crate::score::MAX_PLY;

/// No position can return in fewer plies.
const SHORTEST_CYCLE: u32 = 4;
/// The earlier positions of the path that each is compared with, all at once. Longer cycles are
/// too rare to matter.
const CYCLES: usize = 8;
const PADDING: usize = CYCLES + 1;
/// An evaluation shrinks by a 128th for each of the last so many plies of the draw clock.
const FADING_PLIES: i32 = 48;
const FADE_SCALE: i32 = 128;
const NO_LIMIT: i32 = i32::MAX;

#[derive(Clone)]
pub struct Draws {
    rules: Rules,
    /// The draw limit in plies, unless it changes in the endgame.
    fixed_limit: Option<i32>,
    /// The positions that the game has seen twice since the clock was reset, sorted, by the parity
    /// of their distance from the root.
    seen_twice: [Vec<u64>; 2],
    /// Differs for any two sets of those, and is 0 for none.
    history_key: u64,
    /// The positions from the root on, by the parity of their ply.
    path: [[u64; PADDING + MAX_PLY / 2 + 1]; 2],
}

impl Draws {
    pub fn new(game: &Game) -> Self {
        let (root, rules) = (game.position(), game.rules());
        let of = |position: &Position| identity(state_of(position), barred_returns_of(position));
        let repeated = seen_twice(game);
        let seen_twice = [root.side_to_move(), !root.side_to_move()].map(|side| {
            let own = repeated.iter().filter(|position| position.side_to_move() == side);
            let mut seen: Vec<u64> = own.map(of).collect();
            seen.sort_unstable();
            seen
        });
        let by_colour = seen_twice.iter().cycle().skip(root.side_to_move() as usize).take(2);
        let history_key =
            by_colour.fold(0, |key, seen| seen.iter().fold(mix(key), |key, &seen| mix(key ^ seen)));
        let mut path = [[0; _]; 2];
        path[0][PADDING] = of(root);
        let fixed_limit = rules.endgame_draw_limit().is_none().then(|| plies(rules.draw_limit()));
        Self { rules, fixed_limit, seen_twice, history_key, path }
    }

    #[inline(always)]
    fn limit(&self, node: Node) -> i32 {
        match self.fixed_limit {
            Some(limit) => limit,
            None => plies(draw_limit(node.state, &self.rules)),
        }
    }

    /// The quiet plies that may still be played before the game is drawn.
    #[inline(always)]
    pub fn plies_left(&self, node: Node) -> i32 {
        self.limit(node) - node.clock as i32
    }

    /// Whether `node` can still return to a position of the game.
    #[inline(always)]
    fn is_linked_to_root(node: Node) -> bool {
        node.clock >= node.ply
    }

    /// Keeps hash entries apart that were found under other repetitions, since a win that runs
    /// through a position which has stood twice is no longer one.
    #[inline(always)]
    pub fn history_key(&self, node: Node) -> u64 {
        if Self::is_linked_to_root(node) { self.history_key } else { 0 }
    }

    /// Notes `node` as the position at its ply, and tells whether it is drawn.
    ///
    /// One return within the search counts: whoever could force it can force it again.
    #[inline(always)]
    pub fn enter(&mut self, node: Node) -> bool {
        let (parity, turn, identity) =
            (node.ply as usize % 2, node.ply as usize / 2, node.identity());
        self.path[parity][PADDING + turn] = identity;
        if self.plies_left(node) <= 0 {
            return true;
        }
        if node.clock < SHORTEST_CYCLE || !self.rules.repetition() {
            return false;
        }
        // Those before a capture or placement cannot match, so they need not be left out.
        let earlier = &self.path[parity][turn..][..CYCLES];
        earlier.iter().fold(false, |repeats, &earlier| repeats | (earlier == identity))
            || self.history_key(node) != 0
                && self.seen_twice[parity].binary_search(&identity).is_ok()
    }

    /// Shrinks an evaluation as the clock runs out, so that the side ahead gets on with it. Any
    /// earlier, that would drown the small steps of a slow win.
    #[inline(always)]
    pub fn fade(&self, eval: i32, node: Node) -> i32 {
        let faded = (FADING_PLIES - self.plies_left(node)).clamp(0, node.clock as i32);
        eval * (FADE_SCALE - faded) / FADE_SCALE
    }
}

#[inline(always)]
fn plies(limit: Option<u32>) -> i32 {
    limit.map_or(NO_LIMIT, |limit| limit as i32)
}
