//! One game between two engines.

use morris_core::{Color, Game, Outcome};

use super::fault::Fault;
use super::player::Player;

pub struct Played {
    pub game: Game,
    pub end: End,
}

pub enum End {
    ByTheRules(Outcome),
    /// Drawn at the match's limit on plies.
    TooLong,
    Forfeit(Color, Fault),
}

/// Plays on from `opening`. The players are White, then Black.
pub fn play(
    mut players: [&mut Player; 2],
    opening: &Game,
    max_plies: Option<usize>,
) -> anyhow::Result<Played> {
    let mut game = opening.clone();
    for (side, player) in [Color::White, Color::Black].into_iter().zip(&mut players) {
        if let Err(fault) = player.new_game() {
            return Ok(Played { game, end: End::Forfeit(side, fault) });
        }
    }
    let mut clocks = players.each_ref().map(|player| player.entrant.spec.pace.tc);
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(Played { game, end: End::ByTheRules(outcome) });
        }
        if max_plies.is_some_and(|most| game.moves().len() >= most) {
            return Ok(Played { game, end: End::TooLong });
        }
        let side = game.position().side_to_move();
        let (player, seat) = (&mut players[side as usize], side as usize);
        match player.think(&game, &player.entrant.speech.position(&game)?, clocks) {
            Ok((mv, spent)) => {
                game.play(mv)?;
                clocks[seat] = clocks[seat].map(|clock| clock.after(spent));
            }
            Err(fault) => return Ok(Played { game, end: End::Forfeit(side, fault) }),
        }
    }
}
