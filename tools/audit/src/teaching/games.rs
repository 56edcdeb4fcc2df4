//! Seeded games such as people bring to a review, with the true result of every move.

use anyhow::{Context, Result};
use fastrand::Rng;
use morris_core::{Game, Move, Position};
use morris_engine::tables::Tables;
use morris_engine::{Engine, Limits, Strength, Value};

const RANDOM_PLIES: usize = 2;
/// Longer games are left unfinished, since their moves are only shuffling by then.
const MOST_PLIES: usize = 60;
const MOST_ENDING_PLIES: usize = 12;
/// Hard is one more player beside the steps of the ladder.
const HARD_NODES: u64 = 5000;

pub struct JudgedGame {
    pub game: Game,
    /// For each move that was played: the game before it, and each legal move's result, best first.
    pub turns: Vec<(Game, Vec<(Move, Value)>)>,
}

impl JudgedGame {
    /// A game between two players of random strength.
    pub fn play(tables: &Tables, start: Position, seed: u64) -> Result<Self> {
        let (mut random, mut game) = (Rng::with_seed(seed), Game::from(start));
        let players = [(); 2].map(|()| Strength::new(random.u32(1..=11)));
        let is_whole = start == Position::default();
        let (random_plies, most_plies) =
            if is_whole { (RANDOM_PLIES, MOST_PLIES) } else { (0, MOST_ENDING_PLIES) };
        let (mut engine, mut turns) = (Engine::new(), Vec::new());
        engine.set_seed(random.u64(..));
        while game.outcome().is_none() && game.moves().len() < most_plies {
            let ranking =
                tables.rank_game_moves(&game)?.context("the whole game must be solved")?;
            let results = ranking.into_iter().map(|(mv, verdict)| (mv, verdict.result()));
            turns.push((game.clone(), results.collect()));
            engine.set_strength(players[game.moves().len() % 2]);
            let mv = if game.moves().len() < random_plies {
                random.choice(game.legal_moves().to_vec())
            } else {
                engine.search(&game, &Limits::new().with_nodes(HARD_NODES)).best_move()
            };
            game.play(mv.context("a game that goes on has a move")?)?;
        }
        Ok(Self { game, turns })
    }

    /// The mover's true result before the move at `ply`.
    pub fn best_result(&self, ply: usize) -> Value {
        self.turns[ply].1[0].1
    }

    /// The true result of a legal move at `ply`.
    pub fn result_of(&self, ply: usize, mv: Move) -> Value {
        self.turns[ply].1.iter().find(|(legal, _)| *legal == mv).expect("the move is legal").1
    }
}
