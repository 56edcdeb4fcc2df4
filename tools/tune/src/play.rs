//! Self-play with weights that change at run time, which the engine's own search does not allow.

use fastrand::Rng;
use morris_core::internal::{State, movegen, state_of};
use morris_core::{Game, Move, Rules};

use crate::fit::logistic;
use morris_engine::internal::features::{Weights, weighted_sum};

const WIN: i32 = 30_000;
/// The nodes after which no deeper search starts.
const NODES: u64 = 400;
const RANDOM_MOVES: f64 = 0.04;
const RANDOM_OPENING_PLIES: usize = 4;
/// How much of a target comes from later in the game, and not from the search at hand.
const LAMBDA: f64 = 0.85;

struct Searcher<'a> {
    weights: &'a Weights,
    rules: Rules,
    nodes: u64,
}

impl Searcher<'_> {
    fn score(&mut self, state: State, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        let rules = self.rules;
        if state.our_total() < 3 || movegen::is_blocked(state, &rules) {
            return if state.empty() == 0 && rules.full_board_draws() { 0 } else { -WIN - depth };
        }
        if depth <= 0 {
            alpha = alpha.max(weighted_sum(self.weights, state, &rules));
        }
        let mut visit = |mv: Move| {
            if alpha < beta {
                alpha = alpha.max(-self.score(state.after(mv), depth - 1, -beta, -alpha));
            }
        };
        if depth > -2 {
            movegen::for_each_capture(state, &rules, &mut visit);
        }
        if depth > 0 {
            movegen::for_each_quiet_move(state, &rules, &mut visit);
        }
        alpha
    }

    /// Deepens, keeping the best move at the front, and gives its score.
    fn choose(&mut self, state: State, moves: &mut [Move]) -> i32 {
        let mut best = 0;
        self.nodes = 0;
        for depth in 0..8 {
            best = -2 * WIN;
            for index in 0..moves.len() {
                let score = -self.score(state.after(moves[index]), depth, -2 * WIN, -best);
                if score > best {
                    best = score;
                    moves[..=index].rotate_right(1);
                }
            }
            if self.nodes > NODES {
                break;
            }
        }
        best
    }
}

/// The positions of one game, each with the share of a point that its mover can expect.
pub fn game(weights: &Weights, rules: Rules, scale: f64, seed: u64) -> Vec<(State, f64)> {
    let (mut game, mut random) = (Game::new(rules), Rng::with_seed(seed));
    let mut searcher = Searcher { weights, rules, nodes: 0 };
    let mut line = Vec::new();
    while game.outcome().is_none() && game.position().quiet_plies() < 40 {
        let (state, mut moves) = (state_of(game.position()), game.legal_moves());
        random.shuffle(&mut moves);
        let expected = logistic(f64::from(searcher.choose(state, &mut moves)) / scale);
        let explores = line.len() < RANDOM_OPENING_PLIES || random.f64() < RANDOM_MOVES;
        line.push((state, expected, explores));
        let mv = moves[if explores { random.usize(..moves.len()) } else { 0 }];
        game.play(mv).expect("the move is from the legal list");
    }
    // A side that has lost is always the one to move.
    let mut later =
        if game.outcome().and_then(|outcome| outcome.winner()).is_some() { 0.0 } else { 0.5 };
    let target = |(state, expected, explores)| {
        later =
            if explores { expected } else { LAMBDA * (1.0 - later) + (1.0 - LAMBDA) * expected };
        (state, later)
    };
    line.into_iter().rev().map(target).collect()
}
