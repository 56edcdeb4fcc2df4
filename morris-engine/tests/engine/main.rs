//! The engine through its public API.

mod draws;
mod levels;
mod limits;
mod mates;
mod networks;
mod wins;

use morris_core::{Game, Move, Position};
use morris_engine::{Engine, Limits, Report};

const MIDDLE_GAME: &str = "WW.WBBBW/.W....../BW.B..BB w 0 0 0 13";

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::from(position.parse::<Position>().unwrap());
    for mv in Move::parse_list(moves).unwrap() {
        game.play_past_draw(mv).unwrap();
    }
    game
}

fn search(game: &Game, depth: u32) -> Report {
    Engine::new().search(game, &Limits::new().with_depth(depth))
}

fn best(report: &Report) -> String {
    report.best_move().unwrap().to_string()
}
