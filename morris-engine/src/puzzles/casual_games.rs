//! Quick games of uneven quality, in which to look for puzzles.

use std::ops::RangeInclusive;

use fastrand::Rng;
use morris_core::{Color, Game, Phase, Position, Rules};

use crate::evaluate;

const MOST_PLIES: usize = 200;
/// The most that chance adds to a move's score. Each game draws its own from this range.
const NOISE: RangeInclusive<i32> = 40..=400;

/// A game between players who look one move ahead, played as far as `phase` needs.
///
/// Few such games reach an ending. So in some, and in all that are to reach the flying, the side
/// with more men plays at random and avoids captures, while the other takes all that it can.
pub fn casual_game(rules: Rules, phase: Phase, random: &mut Rng) -> Game {
    let (noise, leader_relents) =
        (random.i32(NOISE), phase == Phase::Flying || random.u32(..4) == 0);
    let mut game = Game::new(rules);
    while game.moves().len() < MOST_PLIES {
        let position = *game.position();
        let mover = position.side_to_move();
        if phase == Phase::Placing && position.phase(mover) != phase {
            break;
        }
        let relents = leader_relents && men(&position, mover) > men(&position, !mover);
        let best = game.legal_moves().into_iter().max_by_key(|&mv| {
            let merit = match relents {
                true if mv.is_capture() => -noise,
                true => 0,
                false if leader_relents && mv.is_capture() => i32::from(i16::MAX),
                false => -evaluate(&position.after_unchecked(mv)),
            };
            merit + random.i32(0..noise)
        });
        if best.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}

fn men(position: &Position, side: Color) -> usize {
    position.men(side).len() + position.in_hand(side) as usize
}
