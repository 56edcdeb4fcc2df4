//! Moves, variations, values and the tally, as lines of text.

use morris_board::{PlaySession, Tally};
use morris_core::{Color, Game};
use morris_engine::internal::{Words, line_start};
use morris_engine::review::MoveValue;

/// The moves played, one numbered pair to a line.
pub fn history(game: &Game) -> String {
    let mut text = String::new();
    for (position, mv) in game.positions().iter().zip(game.moves()) {
        let number = position.move_number();
        text += &match position.side_to_move() {
            Color::White => format!("\n{number:>3}. {:<12}", mv.to_string()),
            Color::Black if text.is_empty() => format!("\n{number:>3}. {:<12}{mv}", "..."),
            Color::Black => mv.to_string(),
        };
    }
    text.get(1..).unwrap_or("No moves yet.").trim_end().into()
}

pub fn variations(session: &PlaySession) -> String {
    let rows = (1..).zip(session.variations()).map(|(number, variation)| {
        let moves = line_start(&session.game().positions()[variation.ply], &variation.moves);
        format!(
            "{number:>3})  {moves}{}\n",
            if variation.is_own { "" } else { "  (in the record)" }
        )
    });
    match rows.collect::<String>() {
        rows if rows.is_empty() => {
            "No variations yet. A move after prev or goto starts one.".into()
        }
        rows => rows + "variation N opens one.",
    }
}

/// Moves that have the same value and remark share a row.
pub fn values(values: &[MoveValue], mover: Color) -> String {
    const MOVES_TO_A_LINE: usize = 7;
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for value in values {
        let (heading, mv) = (Words::default().move_value(value, mover), value.mv().to_string());
        match groups.iter_mut().find(|group| group.0 == heading) {
            Some(group) => group.1.push(mv),
            None => groups.push((heading, vec![mv])),
        }
    }
    let rows = groups.iter().flat_map(|(heading, moves)| {
        let lines = moves.chunks(MOVES_TO_A_LINE).map(|moves| format!("    {}", moves.join(" ")));
        [heading.clone()].into_iter().chain(lines)
    });
    rows.collect::<Vec<_>>().join("\n")
}

pub fn tally(tally: &Tally) -> String {
    let rows = tally.rows().into_iter().map(|row| {
        let opponent = row.opponent.to_string();
        format!("\n{opponent:<7}{:>5}{:>7}{:>8}", row.wins, row.draws, row.losses)
    });
    format!("Level   Wins  Draws  Losses{}", rows.collect::<String>())
}
