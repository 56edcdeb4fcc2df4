//! Scores as text, reviews, hints, the explorer, puzzles, drills, and exact values that count a
//! game's history.

mod drills;
mod explorer;
mod games;
mod hints;
#[cfg(feature = "tables")]
mod history;
#[cfg(feature = "tables")]
mod limits;
mod puzzles;
mod text;
#[cfg(feature = "tables")]
mod with_tables;

use morris_core::record::Record;
use morris_core::{Game, Move};
use morris_engine::review::{Analyst, Review};
use morris_engine::{Engine, Limits};

/// Black could take a third man from White and win, but lets White win instead.
const THROWN: &str = "[FEN \"WW..W.../BB...B../........ b 0 0 0 30\"] 30... d2-d3 31. g1-g7xd3 1-0";

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::from(position.parse::<morris_core::Position>().unwrap());
    Move::parse_list(moves).unwrap().into_iter().for_each(|mv| game.play(mv).unwrap());
    game
}

fn analyst(engine: &mut Engine) -> Analyst<'_> {
    Analyst::new(engine, Limits::new().with_nodes(20_000))
}

fn review(game: &Game) -> Review {
    analyst(&mut Engine::new()).review(game)
}

#[cfg(feature = "tables")]
mod solved {
    use std::path::Path;
    use std::sync::OnceLock;

    use morris_engine::Engine;
    use morris_engine::tables::{Solver, Tables};

    pub fn fresh(name: &str, configure: impl Fn(Solver) -> Solver) -> Tables {
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = std::fs::remove_dir_all(&dir);
        configure(Solver::new(&dir)).solve().unwrap();
        Tables::open(dir).unwrap()
    }

    pub fn four_men() -> &'static Tables {
        static TABLES: OnceLock<Tables> = OnceLock::new();
        TABLES.get_or_init(|| fresh("review-four-men", |solver| solver.with_max_men(4)))
    }

    /// For the tests that run only on request.
    pub fn whole_game() -> Tables {
        Tables::open(std::env::var_os("MORRIS_TABLES").expect("MORRIS_TABLES is not set")).unwrap()
    }

    pub fn engine() -> Engine {
        let mut engine = Engine::new();
        engine.set_tables(Some(four_men().clone()));
        engine
    }
}
