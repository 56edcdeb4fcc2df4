//! A model of a fallible opponent: a short search that counts only men and free slides.
//!
//! It foretells the errors of an ordinary engine better than a search with our own evaluations.

use morris_core::internal::cpu::{Avx2, Cpu};
use morris_core::internal::{MIN_MEN, State, movegen};
use morris_core::{Move, Rules};

use super::budget::Budget;
use crate::eval::features::free_slides;

/// Scores are in free slides.
const MAN: i32 = 5;
const WIN: i32 = 100;
/// A move that falls this far short of the best is as unlikely as any worse one.
const MOST_SHORTFALL: i32 = 6;
const MOST_DEPTH: usize = 7;
const QUIESCENCE_PLIES: i32 = 2;
/// The shortfalls of so many depths are mixed, since the opponent's own depth is not known.
const MIXED_DEPTHS: i32 = 3;
/// Keeps fractions of a slide in that mix.
const MIX_SCALE: i32 = 4;

pub struct PlainPlayer<'a> {
    rules: Rules,
    cpu: Option<Avx2>,
    pub budget: Budget<'a>,
    /// The moves of each node on the path.
    moves: Vec<Move>,
    /// The last move that caused a cutoff at each depth.
    killers: [Option<Move>; MOST_DEPTH + 1],
}

struct Candidate {
    mv: Move,
    score: i32,
    shortfall: i32,
}

impl<'a> PlainPlayer<'a> {
    pub fn new(rules: Rules, budget: Budget<'a>) -> Self {
        Self { rules, cpu: Avx2::detect(), budget, moves: Vec::new(), killers: [None; _] }
    }

    /// Each move, with how many slides it seems worse than the best when searched `depth` plies on.
    /// The depth is at most [`MOST_DEPTH`]. There are none if the budget runs out.
    pub fn shortfalls(&mut self, state: State, depth: i32) -> Option<Vec<(Move, u32)>> {
        let mut candidates = Vec::new();
        movegen::for_each_move(state, &self.rules, |mv| {
            candidates.push(Candidate { mv, score: 0, shortfall: 0 });
        });
        for depth in (depth + 1 - MIXED_DEPTHS).max(0)..=depth {
            let mut best = -WIN;
            for Candidate { mv, score, .. } in &mut candidates {
                *score = -self.search(state.after(*mv), depth, -WIN, MOST_SHORTFALL - best)?;
                best = best.max(*score);
            }
            for Candidate { score, shortfall, .. } in &mut candidates {
                *shortfall = *shortfall / 2 + MIX_SCALE * (best - *score).min(MOST_SHORTFALL);
            }
            candidates.sort_by_key(|candidate| -candidate.score);
        }
        Some(candidates.iter().map(|it| (it.mv, (it.shortfall / MIX_SCALE) as u32)).collect())
    }

    fn search(&mut self, state: State, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        match self.cpu {
            Some(cpu) => cpu.run(
                #[inline(always)]
                move || self.search_node(state, depth, alpha, beta),
            ),
            None => self.search_node(state, depth, alpha, beta),
        }
    }

    #[inline(always)]
    fn search_node(&mut self, state: State, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.budget.spend_node()?;
        if state.our_total() < MIN_MEN || movegen::is_blocked(state, &self.rules) {
            return Some(-WIN);
        }
        let mut best = if depth > 0 { -WIN } else { self.evaluate(state) };
        let is_quiet = || depth <= 0 && movegen::closing_points(state, &self.rules) == 0;
        if best >= beta || depth <= -QUIESCENCE_PLIES || is_quiet() {
            return Some(best);
        }
        let start = self.moves.len();
        self.list_moves(state, depth);
        for index in start..self.moves.len() {
            let mv = self.moves[index];
            best = best.max(-self.search(state.after(mv), depth - 1, -beta, -alpha.max(best))?);
            if best >= beta {
                self.killers[depth.max(0) as usize] = Some(mv);
                break;
            }
        }
        self.moves.truncate(start);
        Some(best)
    }

    /// Captures, then blocks and the killer, then the rest. At the leaves there are only captures.
    #[inline(always)]
    fn list_moves(&mut self, state: State, depth: i32) {
        let Self { rules, moves, killers, .. } = self;
        movegen::for_each_capture(state, rules, |mv| moves.push(mv));
        if depth <= 0 {
            return;
        }
        let (threats, mut front) = (movegen::closing_points(state.passed(), rules), moves.len());
        movegen::for_each_quiet_move(state, rules, |mv| {
            let last = moves.len();
            moves.push(mv);
            if killers[depth as usize] == Some(mv) || state.after(mv).them() & threats != 0 {
                moves.swap(front, last);
                front += 1;
            }
        });
    }

    #[inline(always)]
    fn evaluate(&self, state: State) -> i32 {
        let men = state.our_total() as i32 - state.their_total() as i32;
        MAN * men + free_slides(state, &self.rules) - free_slides(state.passed(), &self.rules)
    }
}
