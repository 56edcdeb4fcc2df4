//! The game as text. Colour is added here, and dropped on the way out where it is not wanted.

use anstyle::{AnsiColor, Style};
use morris_core::{Color, Game, Phase, Point, Turn};

use crate::sitting::{Sitting, Tally};

pub const BOLD: Style = Style::new().bold();
const TAKEABLE: Style = AnsiColor::Red.on_default().bold().invert();

fn style_of(color: Color) -> Style {
    match color {
        Color::White => AnsiColor::Yellow.on_default().bold(),
        Color::Black => AnsiColor::BrightBlue.on_default().bold(),
    }
}

fn letter(color: Color) -> char {
    if color == Color::White { 'W' } else { 'B' }
}

/// The board, with each side's men beside it. The last move is in reverse video, and mills are
/// underlined.
pub fn board(sitting: &Sitting, half_made: Option<&Turn>) -> String {
    let position = *sitting.game().position();
    let turn = half_made.cloned().unwrap_or_else(|| Turn::new(position));
    let last = turn.dropped().or(sitting.game().moves().last().map(|mv| mv.destination()));
    let mark = |point: Point| {
        let Some(color) = turn.man_at(point) else { return String::from(".") };
        let style = match style_of(color) {
            _ if turn.takeable().contains(point) => TAKEABLE,
            style if last == Some(point) => style.invert(),
            style if position.men_in_mills(color).contains(point) => style.underline(),
            style => style,
        };
        format!("{style}{}{style:#}", letter(color))
    };
    let drawn = position.rules().board().diagram(mark);
    let mut lines: Vec<String> = drawn.lines().map(String::from).collect();
    let near = sitting.settings().side;
    for (row, color) in [(0, !near), (lines.len() - 3, near)] {
        for (line, text) in lines[row..].iter_mut().zip(tray(sitting, &turn, color)) {
            *line += &format!("    {text}");
        }
    }
    format!("\n{}\n", lines.join("\n"))
}

fn tray(sitting: &Sitting, turn: &Turn, color: Color) -> [String; 2] {
    let (position, style) = (turn.position(), style_of(color));
    let player = match sitting.settings().level {
        Some(level) if sitting.is_computer(color) => format!(": the computer, {level}"),
        Some(_) => ": you".into(),
        None => String::new(),
    };
    let points = position.rules().board().points();
    let on_board = points.iter().filter(|&point| turn.man_at(point) == Some(color)).count();
    let state = match position.phase(color) {
        Phase::Placing => {
            let just_placed = on_board.saturating_sub(position.men(color).len());
            format!(", {} in hand", position.in_hand(color) as usize - just_placed)
        }
        Phase::Flying => ", flying".into(),
        _ => String::new(),
    };
    [format!("{style}{color}{style:#}{player}"), format!("{on_board} on the board{state}")]
}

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

pub fn tally(tally: &Tally) -> String {
    let rows = tally
        .rows()
        .into_iter()
        .map(|row| format!("\n{:<7}{:>5}{:>7}{:>8}", row.level, row.wins, row.draws, row.losses));
    format!("Level   Wins  Draws  Losses{}", rows.collect::<String>())
}
