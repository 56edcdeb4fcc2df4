//! Moves, variations, values, games and the tally, as lines of text.

use std::time::{Duration, UNIX_EPOCH};

use morris_board::{ListedGame, PlaySession, Tally, words};
use morris_core::Color;
use morris_engine::internal::{Words, line_start};
use morris_engine::review::MoveValue;

/// The moves on the board, one numbered pair to a line, and a loaded record's comments below them.
pub fn history(session: &PlaySession) -> String {
    let (game, mut lines) = (session.line(), Vec::new());
    let comments = session.comments(game.moves());
    let remark =
        |ply: usize| Some(format!("     {}", comments[ply])).filter(|_| !comments[ply].is_empty());
    lines.extend(remark(0));
    for (ply, (position, mv)) in game.positions().iter().zip(game.moves()).enumerate() {
        let number = position.move_number();
        match (position.side_to_move(), lines.last_mut()) {
            (Color::White, _) => lines.push(format!("{number:>3}. {:<12}", mv.to_string())),
            (Color::Black, Some(line)) if ply > 0 && comments[ply].is_empty() => {
                *line += &mv.to_string()
            }
            (Color::Black, _) => lines.push(format!("{number:>3}. {:<12}{mv}", "...")),
        }
        lines.extend(remark(ply + 1));
    }
    if lines.is_empty() { "No moves yet.".into() } else { lines.join("\n").trim_end().into() }
}

/// The latest is number 1, and comes last, next to the prompt.
pub fn games(games: &[ListedGame]) -> String {
    if games.is_empty() {
        return "No other games yet. A game is listed here once you go on to another.".into();
    }
    let rows = games.iter().enumerate().rev().map(|(index, listed)| {
        let saved_at = UNIX_EPOCH + Duration::from_millis(listed.saved_at.unwrap_or_default());
        let day = humantime::format_rfc3339_seconds(saved_at).to_string();
        let about = listed.session.as_ref().map_or_else(ToString::to_string, game);
        format!("{:>3})  {day:.10}  {about}\n", index + 1)
    });
    rows.collect::<String>() + "Type open N, export N FILE or delete game N."
}

pub fn game(session: &PlaySession) -> String {
    let names = Words::default();
    format!("{}: {}", words::players(session, names), words::standing(session, names))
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
