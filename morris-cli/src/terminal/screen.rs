//! What is drawn in a game: the board, and what the player should know about it.

use morris_board::{PlaySession, Tally, words};
use morris_core::{Color, Turn};
use morris_engine::internal::{Words, line_start};
use morris_engine::review::numbered;

use super::cursor::Cursor;
use super::lists;
use super::picture::{self, BOLD, Seating};

pub fn introduction(session: &PlaySession) -> String {
    let game = session.game();
    let rules = format!("Rules: {}. Type a move such as d6 or d6-d5, or help.", game.rules());
    match session.dice().filter(|_| game.moves().is_empty()) {
        Some([white, black]) => {
            let first = game.start().side_to_move();
            format!("{rules}\nThe die: White throws {white}, Black {black}. {first} begins.")
        }
        None => rules,
    }
}

/// The latest position of the game, or of the open variation.
pub fn latest(session: &PlaySession, half_made: Option<&Turn>) -> String {
    let line = session.line();
    let computer = [Color::White, Color::Black].into_iter().find(|&c| session.is_computer(c));
    let name = session.opponent().map(|opponent| format!("the computer, {opponent}"));
    let seating = Seating { near: session.settings().side, computer: computer.zip(name) };
    let mut text = picture::game(line, half_made, &seating);
    if half_made.is_some() {
        return text;
    }
    if let Some((headline, reason)) = words::announcement(session, Words::default()) {
        text += &format!("\n{BOLD}{headline}.{BOLD:#} {reason}");
    }
    if let Some(start) = session.variation_start() {
        let moves = match &line.moves()[start..] {
            [] => "no move yet".into(),
            moves => numbered(&line.positions()[start], moves),
        };
        text += &format!("\nVariation: {moves}. Type game to go back.");
    } else if let Some(result) = session.stated_result() {
        text += &format!("\nThe record ends here, with {result}. Type review, or play on.");
    }
    text
}

/// What follows the end of the game. There is no `tally` if it could not be read.
pub fn epilogue(session: &PlaySession, tally: Option<&Tally>) -> String {
    let note = tally.and_then(|tally| words::tally_note(session, tally.result_of(session)));
    let rows = tally.filter(|_| session.settings().opponent.is_some()).map(lists::tally);
    let offer = (!session.game().moves().is_empty())
        .then(|| format!("Type {BOLD}review{BOLD:#} to see the mistakes, and the better moves."));
    let lines = [note, rows, offer, Some("Type new, undo, save FILE or quit.".into())];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// A position that the player has stepped to, with the review's `remark` on the move that follows.
pub fn stepped_to(
    session: &PlaySession,
    cursor: &Cursor,
    half_made: Option<&Turn>,
    remark: Option<String>,
) -> String {
    let game = cursor.game();
    let seating = Seating { near: session.settings().side, computer: None };
    let picture = picture::game(&game, half_made, &seating);
    if half_made.is_some() {
        return picture;
    }
    let place = match cursor.behind().len().checked_sub(1) {
        Some(ply) => format!("After {}.", numbered(&game.positions()[ply], &game.moves()[ply..])),
        None => "The start.".into(),
    };
    let line = match session.variation_start() {
        _ if !cursor.follows(session.line()) => "The best line",
        Some(_) => "The variation",
        None => "The game",
    };
    let sequel = match cursor.ahead() {
        [] => "ends here.".into(),
        ahead => format!("goes on {}", line_start(game.position(), ahead)),
    };
    let choices = match remark {
        Some(remark) => format!("{BOLD}{remark}{BOLD:#}\nType better, next"),
        None => "Type next".into(),
    };
    format!("{picture}\n{place} {line} {sequel}\n{choices}, prev, a move to try, or game.")
}
