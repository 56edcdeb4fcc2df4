//! The board as text. Colour is added here, and dropped on the way out where it is not wanted.

use anstyle::{AnsiColor, Style};
use morris_board::Draft;
use morris_core::{Board, Color, Game, Phase, Point, Turn};

use crate::output::spaced;

pub const BOLD: Style = Style::new().bold();
const TAKEABLE: Style = AnsiColor::Red.on_default().bold().invert();
/// The two lines beside the board for a side, and the line of file letters below them.
const NEAR_LABEL_FROM_END: usize = 3;

/// Who sits where.
pub struct Seating {
    /// The side that is named at the bottom.
    pub near: Color,
    /// Who plays White and who plays Black, where there is more to say than that.
    pub players: [Option<String>; 2],
}

impl Seating {
    pub fn unnamed(near: Color) -> Self {
        Self { near, players: [None, None] }
    }

    pub fn against(person: Color, opponent: &str) -> Self {
        let player = |color| Some(if color == person { "you" } else { opponent }.into());
        Self { near: person, players: [Color::White, Color::Black].map(player) }
    }

    fn name(&self, color: Color) -> String {
        let style = style_of(color);
        let player = self.players[color as usize].as_ref().map(|name| format!(": {name}"));
        format!("{style}{color}{style:#}{}", player.unwrap_or_default())
    }

    /// The board with a man and his style on each point, and each side's `men` in words beside it.
    fn draw(
        &self,
        board: Board,
        man_at: impl Fn(Point) -> Option<(Color, Style)>,
        men: impl Fn(Color) -> String,
    ) -> String {
        let diagram = board.diagram(|point| match man_at(point) {
            Some((Color::White, style)) => format!("{style}W{style:#}"),
            Some((Color::Black, style)) => format!("{style}B{style:#}"),
            None => ".".into(),
        });
        let mut lines: Vec<String> = diagram.lines().map(String::from).collect();
        for (row, color) in [(0, !self.near), (lines.len() - NEAR_LABEL_FROM_END, self.near)] {
            for (line, text) in lines[row..].iter_mut().zip([self.name(color), men(color)]) {
                *line += &format!("    {text}");
            }
        }
        format!("\n{}\n", lines.join("\n"))
    }
}

fn style_of(color: Color) -> Style {
    match color {
        Color::White => AnsiColor::Yellow.on_default().bold(),
        Color::Black => AnsiColor::BrightBlue.on_default().bold(),
    }
}

/// The last move is in reverse video, and mills are underlined. A half-made move gets its question.
pub fn game(game: &Game, half_made: Option<&Turn>, seating: &Seating) -> String {
    let position = *game.position();
    let turn = half_made.cloned().unwrap_or_else(|| Turn::new(position));
    let last = turn.dropped().or(game.moves().last().map(|mv| mv.destination()));
    let man_at = |point: Point| {
        let color = turn.man_at(point)?;
        let style = match style_of(color) {
            _ if turn.takeable().contains(point) => TAKEABLE,
            style if last == Some(point) => style.invert(),
            style if position.men_in_mills(color).contains(point) => style.underline(),
            style => style,
        };
        Some((color, style))
    };
    let picture = seating.draw(position.rules().board(), man_at, |color| men(&turn, color));
    let question = half_made.map(|turn| {
        format!("\n{BOLD}Mill!{BOLD:#} Take one of {}, or undo.", spaced(turn.takeable()))
    });
    picture + &question.unwrap_or_default()
}

pub fn draft(draft: &Draft) -> String {
    let man_at = |point| draft.man_at(point).map(|color| (color, style_of(color)));
    Seating::unnamed(Color::White).draw(draft.rules().board(), man_at, |color| {
        format!("{} on the board, {} in hand", draft.on_board(color), draft.in_hand(color))
    })
}

fn men(turn: &Turn, color: Color) -> String {
    let position = turn.position();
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
    format!("{on_board} on the board{state}")
}
