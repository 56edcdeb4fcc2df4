//! One game between two engines.

use morris_core::{Color, Game, Outcome};
use morris_engine::tables::Tables;

use super::adjudication::{Adjudication, Ruling};
use super::engines::failure::EngineFailure;
use super::engines::player::{EngineMove, EnginePlayer};
use super::engines::time_control::GameClock;

pub struct PlayedGame {
    pub game: Game,
    /// The moves after the opening.
    pub engine_moves: Vec<EngineMove>,
    pub termination: Termination,
}

pub enum Termination {
    ByTheRules(Outcome),
    Adjudicated(Ruling),
    Forfeit(Color, EngineFailure),
}

/// Plays on from `opening`. The players are White, then Black.
pub fn play(
    mut players: [&mut EnginePlayer; 2],
    opening: &Game,
    adjudication: &Adjudication,
    tables: Option<&Tables>,
) -> anyhow::Result<PlayedGame> {
    let (mut game, mut engine_moves) = (opening.clone(), Vec::new());
    let mut sides = [Color::White, Color::Black].into_iter().zip(&mut players);
    if let Some((side, failure)) = sides.find_map(|(side, p)| Some((side, p.new_game().err()?))) {
        return Ok(PlayedGame {
            game,
            engine_moves,
            termination: Termination::Forfeit(side, failure),
        });
    }
    let mut clocks = players.each_ref().map(|p| p.config.spec.limits.tc.map(GameClock::new));
    let termination = loop {
        if let Some(outcome) = game.outcome() {
            break Termination::ByTheRules(outcome);
        }
        if let Some(ruling) = adjudication.rule(&game, &engine_moves, tables)? {
            break Termination::Adjudicated(ruling);
        }
        let side = game.position().side_to_move();
        match players[side as usize].think(&game, clocks)? {
            Ok(played) => {
                game.play(played.mv)?;
                clocks[side as usize].iter_mut().for_each(|clock| clock.finish_move(played.time));
                engine_moves.push(played);
            }
            Err(failure) => break Termination::Forfeit(side, failure),
        }
    };
    Ok(PlayedGame { game, engine_moves, termination })
}
