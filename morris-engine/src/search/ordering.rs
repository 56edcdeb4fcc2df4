//! Guesses which moves are best, from the board and from what cut off before.

use morris_core::internal::bits::{self, Gaps};
use morris_core::internal::{State, move_bits, move_code, move_from_code, movegen, spokes};
use morris_core::{Move, Rules};

use crate::score::MAX_PLY;

const CAPTURE: i32 = 1 << 24;
const BLOCK: i32 = 1 << 15;
const KILLER: i32 = 1 << 14;
const HISTORY_RANGE: i32 = 1 << 13;
const PATHS: usize = 1 << 10;

/// A move under its rank, so that the largest number is the move to try first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(rank: i32, mv: Move) -> Self {
        Self(i64::from(rank) << 32 | i64::from(move_code(mv)))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        move_from_code(self.0 as u32)
    }
}

pub struct Ordering {
    /// The moves of every node on the path, one node after another.
    pub stack: Vec<Ranked>,
    killers: [Option<Move>; MAX_PLY + 1],
    /// By side, then origin and destination.
    history: Box<[[i16; PATHS]; 2]>,
    /// By side, the point that the opponent just reached, then origin and destination.
    replies: Box<[[i16; PATHS]]>,
    /// By side, then the first man taken.
    victims: [[i16; 32]; 2],
}

/// Where in the tree a move is tried.
#[derive(Clone, Copy)]
pub struct Context {
    pub ply: usize,
    pub last_move: Move,
}

impl Context {
    #[inline(always)]
    fn side(self) -> usize {
        self.ply & 1
    }

    #[inline(always)]
    fn reply_row(self) -> usize {
        self.side() << 5 | move_code(self.last_move) as usize & 31
    }
}

#[inline(always)]
fn path(mv: Move) -> usize {
    move_code(mv) as usize % PATHS
}

#[inline(always)]
fn victim(mv: Move) -> usize {
    move_code(mv) as usize >> 10 & 31
}

impl Ordering {
    pub fn new() -> Self {
        Self {
            stack: Vec::with_capacity(4096),
            killers: [None; MAX_PLY + 1],
            history: Box::new([[0; PATHS]; 2]),
            replies: vec![[0; PATHS]; 64].into(),
            victims: [[0; 32]; 2],
        }
    }

    #[inline(always)]
    pub fn push_captures(&mut self, state: State, rules: &Rules, context: Context) {
        let (spokes, them) = (spokes(rules), state.them());
        let threats = movegen::closing_points(state.passed(), rules);
        let threatening =
            lines_through(threats, spokes) & them | bits::neighbours(threats, spokes) & them;
        let in_our_way = Gaps::of(state.us(), spokes).any();
        let (stack, victims) = (&mut self.stack, &self.victims[context.side()]);
        movegen::for_each_capture(
            state,
            rules,
            #[inline(always)]
            |mv| {
                let (_, _, taken) = move_bits(mv);
                let rank = CAPTURE
                    + i32::from(taken & threatening != 0) * 8192
                    + i32::from(taken & in_our_way != 0) * 4096
                    + i32::from(victims[victim(mv)]);
                stack.push(Ranked::new(rank, mv));
            },
        );
    }

    #[inline(always)]
    pub fn push_quiet_moves(&mut self, state: State, rules: &Rules, context: Context) {
        let threats = movegen::closing_points(state.passed(), rules);
        let killer = self.killers[context.ply].map_or(0, move_code);
        let (history, replies) =
            (&self.history[context.side()], &self.replies[context.reply_row()]);
        let stack = &mut self.stack;
        movegen::for_each_quiet_move(
            state,
            rules,
            #[inline(always)]
            |mv| {
                let rank = i32::from(history[path(mv)])
                    + i32::from(replies[path(mv)])
                    + i32::from(move_bits(mv).1 & threats != 0) * BLOCK
                    + i32::from(move_code(mv) == killer) * KILLER;
                stack.push(Ranked::new(rank, mv));
            },
        );
    }

    /// Swaps the best move from `next` on into that place, and returns it.
    #[inline(always)]
    pub fn pick(&mut self, next: usize) -> Option<Move> {
        let rest = &mut self.stack[next..];
        let mut best = *rest.first()?;
        let mut best_index = 0;
        for (index, &ranked) in rest.iter().enumerate().skip(1) {
            if ranked > best {
                (best, best_index) = (ranked, index);
            }
        }
        rest.swap(0, best_index);
        Some(best.mv())
    }

    /// Rewards the move that cut off, and marks down those in `tried` that did not.
    #[inline(always)]
    pub fn learn(
        &mut self,
        best: Move,
        tried: std::ops::Range<usize>,
        depth: i32,
        context: Context,
    ) {
        let bonus = (depth * 160).min(1600);
        if !best.is_capture() {
            self.killers[context.ply] = Some(best);
        }
        for index in tried {
            let mv = self.stack[index].mv();
            if move_code(mv) != move_code(best) {
                self.adjust(mv, -bonus, context);
            }
        }
        self.adjust(best, bonus, context);
    }

    #[inline(always)]
    fn adjust(&mut self, mv: Move, bonus: i32, context: Context) {
        let nudge = |entry: &mut i16| {
            *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_RANGE) as i16;
        };
        if mv.is_capture() {
            nudge(&mut self.victims[context.side()][victim(mv)]);
        } else {
            nudge(&mut self.history[context.side()][path(mv)]);
            nudge(&mut self.replies[context.reply_row()][path(mv)]);
        }
    }
}

/// The points that share a mill with one of `points`.
#[inline(always)]
fn lines_through(points: u32, spokes: u32) -> u32 {
    let centres =
        (points | bits::clockwise(points) | bits::anticlockwise(points)) & bits::MIDPOINTS;
    let across = (points | points >> 8 | points >> 16) & spokes & 0xFF;
    centres | bits::clockwise(centres) | bits::anticlockwise(centres) | (across * 0x01_0101)
}
