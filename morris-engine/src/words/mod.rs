//! The English for all that an analysis finds. It is written for players, so the tables and the
//! opening book are both "the solved game", and a search is the computer "looking ahead".

mod drills;
mod explorer;
mod hints;
mod puzzles;
mod report;
mod reviews;
mod values;

use morris_core::{Color, Move, Position};

/// Words the facts of an analysis, with a front end's names for the sides. Not public API.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    sides: [&'static str; 2],
}

impl Default for Words {
    fn default() -> Self {
        Self::new(["White", "Black"])
    }
}

impl Words {
    /// With these names for White and Black.
    pub const fn new(sides: [&'static str; 2]) -> Self {
        Self { sides }
    }

    /// The name of a side.
    pub fn side(self, color: Color) -> &'static str {
        self.sides[color as usize]
    }
}

/// Moves from `position` with their numbers: `7... d3 8. a1xg7`. It stops before an illegal one.
pub fn numbered(position: &Position, moves: &[Move]) -> String {
    let mut position = *position;
    let words = moves.iter().enumerate().map_while(|(index, &mv)| {
        let word = match position.side_to_move() {
            Color::White => format!("{}. {mv}", position.move_number()),
            Color::Black if index == 0 => format!("{}... {mv}", position.move_number()),
            Color::Black => mv.to_string(),
        };
        position = position.after(mv).ok()?;
        Some(word)
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The first few of `moves`, with their numbers.
pub fn line_start(position: &Position, moves: &[Move]) -> String {
    const LISTED_PLIES: usize = 8;
    match moves.split_at_checked(LISTED_PLIES) {
        Some((listed, [_, ..])) => format!("{} ...", numbered(position, listed)),
        _ => numbered(position, moves),
    }
}

/// The sentences that are not empty, as one text.
fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    let sentences = sentences.into_iter().filter(|sentence| !sentence.is_empty());
    sentences.collect::<Vec<_>>().join(" ")
}
