//! What is drawn in a game: the board, and what the player should know about it.

use morris_board::{PlaySession, Tally, words};
use morris_core::{Color, Move, Turn};
use morris_engine::internal::{Words, line_start};
use morris_engine::review::numbered;

use super::cursor::Cursor;
use super::lists;
use super::picture::{self, BOLD, Seating};

const SIDES: [Color; 2] = [Color::White, Color::Black];

pub fn introduction(session: &PlaySession) -> String {
    let game = session.game();
    let mut rules = format!("Rules: {}. Type a move such as d6 or d6-d5, or help.", game.rules());
    if session.is_blank() {
        rules += &format!("\n{}\nNew to the game? Type lesson.", words::AIM);
    }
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
    let mut text = picture::game(line, half_made, &seating(session));
    if half_made.is_some() {
        return text;
    }
    text += &comment(session, line.moves());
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

/// A loaded game keeps the names of its players, and says who has taken over from them.
fn seating(session: &PlaySession) -> Seating {
    let is_history = session.is_played_by_others() && session.line().outcome().is_some();
    let player = |color| {
        let role = session.opponent().filter(|_| !is_history).map(|opponent| {
            if session.is_computer(color) {
                format!("the computer, {opponent}")
            } else {
                "you".into()
            }
        });
        match (session.player_name(color), role) {
            (Some(name), Some(role)) => Some(format!("{name} (now {role})")),
            (name, role) => name.or(role),
        }
    };
    Seating { near: session.settings().side, players: SIDES.map(player) }
}

/// The loaded record's comment on the position after `moves`, on a line of its own, or nothing.
fn comment(session: &PlaySession, moves: &[Move]) -> String {
    let comment = session.comments(moves).pop().filter(|comment| !comment.is_empty());
    comment.map(|comment| format!("\nComment: {comment}")).unwrap_or_default()
}

/// What follows the end of the game. There is no `tally` if it could not be read.
pub fn epilogue(session: &PlaySession, tally: Option<&Tally>) -> String {
    let note = tally.and_then(|tally| words::tally_note(session, tally.result_of(session)));
    let rows = tally.filter(|_| session.settings().opponent.is_some()).map(lists::tally);
    let offer = (!session.game().moves().is_empty())
        .then(|| format!("Type {BOLD}review{BOLD:#} to see the mistakes, and the better moves."));
    let climb = session.next_step().map(|next| {
        let name = next.to_string().to_lowercase().replace("step ", "");
        format!("Ready for {next}? Type {BOLD}new {name}{BOLD:#}.")
    });
    let lines = [note, rows, climb, offer, Some("Type new, undo, save FILE or quit.".into())];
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
    let players = SIDES.map(|color| session.player_name(color));
    let picture =
        picture::game(&game, half_made, &Seating { near: session.settings().side, players });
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
    let comment = comment(session, cursor.behind());
    format!("{picture}{comment}\n{place} {line} {sequel}\n{choices}, prev, a move to try, or game.")
}
