//! The text after `position`.

use morris_core::{Game, Move, Position, Rules};

use super::words::{Parsed, quote, split_at_word, split_word};

pub fn parse(text: &str, rules: Rules) -> Parsed<Game> {
    let (start, moves) = split_at_word(text, "moves").unwrap_or((text, ""));
    let mut game = Game::from(match split_word(start) {
        // cutegames puts `fen` before any opening, and adds its own `moves` to the opening's.
        ("startpos", "") | ("fen", "startpos") => Position::new(rules),
        ("fen" | "pos", text) => Position::parse_any(text, rules)
            .map_err(|cause| format!("cannot set up {}: {cause}", quote(text)))?,
        _ => return Err(format!("position takes startpos or fen TEXT, not {}", quote(start))),
    });
    let moves = split_at_word(moves, "moves").map_or(moves.into(), |(a, b)| format!("{a} {b}"));
    play_list(&mut game, &moves)?;
    Ok(game)
}

fn play_list(game: &mut Game, text: &str) -> Parsed<()> {
    let moves = Move::parse_list(text).map_err(|error| error.to_string())?;
    (1..).zip(moves).try_for_each(|(ply, mv)| {
        game.play_past_draw(mv).map_err(|cause| format!("illegal move {mv} at ply {ply}: {cause}"))
    })
}
