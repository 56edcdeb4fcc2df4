//! What cut off before: killer moves, and history by move, by reply and by the man taken.

use bytemuck::Zeroable;
use morris_core::Move;
use morris_core::internal::{move_bits, move_code, move_indices};

use super::node::Node;
use super::params;
use crate::score::MAX_PLY;

/// An entry stays within this of zero.
pub const RANGE: i32 = 1 << 13;
/// The points and the hand, rounded up so that an index needs no check.
const INDICES: usize = 32;

type ByPath = [[i16; INDICES]; INDICES];

/// All by the colour that moves.
#[derive(Zeroable)]
pub struct History {
    /// By origin and destination.
    quiet: [ByPath; 2],
    /// The same, after each point that the opponent has just reached.
    continuation: [[ByPath; INDICES]; 2],
    /// By the man taken.
    capture: [[i16; INDICES]; 2],
    /// The code of the last quiet move that cut off at each ply.
    killers: [u32; MAX_PLY + 1],
    root_colour: u32,
}

/// The entries that bear on one node.
#[derive(Clone, Copy)]
pub struct NodeHistory<'a> {
    quiet: &'a ByPath,
    continuation: &'a ByPath,
    capture: &'a [i16; INDICES],
    killer: u32,
}

#[inline(always)]
fn path(mv: Move) -> (usize, usize) {
    let (origin, destination) = move_indices(mv);
    (origin as usize % INDICES, destination as usize % INDICES)
}

#[inline(always)]
fn victim(mv: Move) -> usize {
    move_bits(mv).2.trailing_zeros() as usize % INDICES
}

impl NodeHistory<'_> {
    /// From `-2 * RANGE` to `2 * RANGE`.
    #[inline(always)]
    pub fn of_quiet(self, mv: Move) -> i32 {
        let (origin, destination) = path(mv);
        i32::from(self.quiet[origin][destination])
            + i32::from(self.continuation[origin][destination])
    }

    #[inline(always)]
    pub fn of_capture(self, mv: Move) -> i32 {
        self.capture[victim(mv)].into()
    }

    #[inline(always)]
    pub fn is_killer(self, mv: Move) -> bool {
        move_code(mv) == self.killer
    }
}

impl History {
    /// Keeps all but the killers, whose plies have moved.
    pub fn start_search(&mut self, root_colour: u32) {
        self.killers.fill(0);
        self.root_colour = root_colour;
    }

    #[inline(always)]
    fn colour(&self, node: Node) -> usize {
        (self.root_colour ^ node.ply) as usize % 2
    }

    #[inline(always)]
    pub fn at(&self, node: Node) -> NodeHistory<'_> {
        let colour = self.colour(node);
        NodeHistory {
            quiet: &self.quiet[colour],
            continuation: &self.continuation[colour][path(node.last_move).1],
            capture: &self.capture[colour],
            killer: self.killers[node.ply as usize],
        }
    }

    /// Rewards the move that cut off, and marks down those that `failed` to.
    #[inline(always)]
    pub fn learn(&mut self, node: Node, best: Move, failed: &[Move], depth: i32) {
        let bonus = (depth * params::HISTORY_BONUS_PER_PLY).min(params::MOST_HISTORY_BONUS);
        if !best.is_capture() {
            self.killers[node.ply as usize] = move_code(best);
        }
        for &mv in failed {
            self.adjust(node, mv, -bonus);
        }
        self.adjust(node, best, bonus);
    }

    #[inline(always)]
    fn adjust(&mut self, node: Node, mv: Move, bonus: i32) {
        // The nearer an entry is to its bound, the less it moves towards it.
        let nudge =
            |entry: &mut i16| *entry += (bonus - i32::from(*entry) * bonus.abs() / RANGE) as i16;
        let (colour, (origin, destination)) = (self.colour(node), path(mv));
        if mv.is_capture() {
            nudge(&mut self.capture[colour][victim(mv)]);
        } else {
            nudge(&mut self.quiet[colour][origin][destination]);
            nudge(&mut self.continuation[colour][path(node.last_move).1][origin][destination]);
        }
    }
}
