//! Lists a node's moves and hands them out best first, by guesses from the board and the history.

use morris_core::internal::bits::{self, Gaps};
use morris_core::internal::{
    MOVE_CODE_BITS, move_bits, move_code, move_from_code, movegen, spokes,
};
use morris_core::{Move, Rules};

use super::history::{self, NodeHistory};
use super::node::Node;
use super::params;

/// More than the moves of any position, and a chunk besides.
const WINDOW: usize = 2048;
/// The moves that one step of a pick compares, in vector registers.
const CHUNK: usize = 16;

/// A rank fills the bits above a move's code, and is never 0.
pub const HIGHEST_RANK: i32 = (1 << (u32::BITS - MOVE_CODE_BITS)) - 2;
const HISTORY_PER_RANK: i32 = 32;
const LEAST_HISTORY_RANK: i32 = 2 * history::RANGE / HISTORY_PER_RANK + 1;
/// For taking a man that threatens to close a mill, and one that blocks ours.
const TAKES_THREAT_RANK: i32 = 256;
const TAKES_BLOCKER_RANK: i32 = 128;

/// The ranked moves of every node on the path, one node after another.
#[derive(Default)]
pub struct MoveStack(Vec<u32>);

/// Some moves on the stack. Picking changes nothing there: it finds the best below the last.
#[derive(Clone, Copy)]
pub struct MoveList {
    start: usize,
    end: usize,
    last: u32,
}

impl MoveList {
    pub const fn empty_at(start: usize) -> Self {
        Self { start, end: start, last: u32::MAX }
    }

    /// Where the lists of deeper nodes may start.
    #[inline(always)]
    pub fn end(self) -> usize {
        self.end
    }
}

struct Appender<'a> {
    window: &'a mut [u32; WINDOW],
    length: usize,
    node: Node,
    rules: &'a Rules,
}

impl Appender<'_> {
    #[inline(always)]
    fn push(&mut self, rank: i32, mv: Move) {
        self.window[self.length % WINDOW] = (rank as u32) << MOVE_CODE_BITS | move_code(mv);
        self.length += usize::from(self.rules.mill_return() || !self.node.barred.forbids(mv));
    }

    /// Pads the last chunk with zeros, which are never picked.
    #[inline(always)]
    fn finish(self, start: usize) -> MoveList {
        self.window[self.length..][..CHUNK].fill(0);
        MoveList { start, end: start + self.length.next_multiple_of(CHUNK), last: u32::MAX }
    }
}

impl MoveStack {
    #[inline(always)]
    fn appender<'a>(&'a mut self, start: usize, node: Node, rules: &'a Rules) -> Appender<'a> {
        if self.0.len() < start + WINDOW {
            self.grow(start);
        }
        let window = self.0[start..].first_chunk_mut().expect("the stack has just grown");
        Appender { window, length: 0, node, rules }
    }

    #[cold]
    fn grow(&mut self, start: usize) {
        self.0.resize(start + 2 * WINDOW, 0);
    }

    /// `threats` are the points on which the opponent could close a mill.
    #[inline(always)]
    pub fn list_captures(
        &mut self,
        start: usize,
        node: Node,
        rules: &Rules,
        threats: u32,
        history: NodeHistory,
    ) -> MoveList {
        let spokes = spokes(rules);
        let threatening = bits::lines_through(threats, spokes) | bits::neighbours(threats, spokes);
        let blocking = Gaps::of(node.state.us(), spokes).any();
        let mut list = self.appender(start, node, rules);
        movegen::for_each_capture(
            node.state,
            rules,
            #[inline(always)]
            |mv| {
                let (_, _, taken) = move_bits(mv);
                let rank = LEAST_HISTORY_RANK
                    + history.of_capture(mv) / HISTORY_PER_RANK
                    + i32::from(taken & threatening != 0) * TAKES_THREAT_RANK
                    + i32::from(taken & blocking != 0) * TAKES_BLOCKER_RANK;
                list.push(rank, mv);
            },
        );
        list.finish(start)
    }

    #[inline(always)]
    pub fn list_quiet_moves(
        &mut self,
        start: usize,
        node: Node,
        rules: &Rules,
        threats: u32,
        history: NodeHistory,
    ) -> MoveList {
        let mut list = self.appender(start, node, rules);
        movegen::for_each_quiet_move(
            node.state,
            rules,
            #[inline(always)]
            |mv| {
                let rank = LEAST_HISTORY_RANK
                    + (history.of_quiet(mv) >> HISTORY_PER_RANK.ilog2())
                    + i32::from(move_bits(mv).1 & threats != 0) * params::BLOCK_RANK
                    + i32::from(history.is_killer(mv)) * params::KILLER_RANK;
                list.push(rank, mv);
            },
        );
        list.finish(start)
    }

    /// The `nth` move of a list in the order in which it was made, and its rank.
    #[inline(always)]
    pub fn get(&self, list: MoveList, nth: usize) -> Option<(Move, i32)> {
        let ranked = *self.0[list.start..list.end].get(nth)?;
        (ranked != 0).then(|| (unranked(ranked), (ranked >> MOVE_CODE_BITS) as i32))
    }

    #[inline(always)]
    pub fn set_rank(&mut self, list: MoveList, nth: usize, rank: i32) {
        let ranked = &mut self.0[list.start + nth];
        *ranked =
            (rank.clamp(1, HIGHEST_RANK) as u32) << MOVE_CODE_BITS | move_code(unranked(*ranked));
    }

    /// The best move that has not been picked.
    #[inline(always)]
    pub fn pick(&self, list: &mut MoveList) -> Option<Move> {
        // What was picked before wraps round to a large gap.
        let (below_last, mut least_gap) = (list.last - 1, list.last - 1);
        for chunk in self.0[list.start..list.end].as_chunks::<CHUNK>().0 {
            for ranked in chunk {
                least_gap = least_gap.min(below_last.wrapping_sub(*ranked));
            }
        }
        let best = Some(below_last - least_gap).filter(|&best| best != 0)?;
        list.last = best;
        Some(unranked(best))
    }
}

#[inline(always)]
fn unranked(ranked: u32) -> Move {
    move_from_code(ranked & ((1 << MOVE_CODE_BITS) - 1))
}
