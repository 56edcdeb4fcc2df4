//! Puzzles: won positions with one winning first move, and a player's own mistakes.
//!
//! A [`Puzzle`] holds the answer to every move, so posing it needs no engine and no tables.
//!
//! ```
//! use morris_engine::puzzles::{self, Attempt, Feedback};
//!
//! let puzzle = &puzzles::shipped()[0];
//! let mut attempt = Attempt::new(puzzle.clone());
//! let wrong = attempt.game().legal_moves().into_iter().find(|&mv| Some(mv) != attempt.next_move());
//! assert!(matches!(attempt.play(wrong.unwrap())?, Feedback::Wrong(_)));
//! while let Some(mv) = attempt.next_move() {
//!     attempt.play(mv)?;
//! }
//! assert!(attempt.is_solved());
//! assert_eq!(attempt.game().moves(), puzzle.solution());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod attempt;
mod casual_games;
mod finder;
mod practice;
mod puzzle;
mod solution;
mod text;
mod theme;

use std::sync::LazyLock;

pub use attempt::{Attempt, Feedback, Refutation};
pub use finder::Finder;
pub use puzzle::Puzzle;
pub use text::ParsePuzzleError;
pub use theme::Theme;

/// A few hundred puzzles of the standard game, proved by the tables, the easiest first.
///
/// A later release may bring others, so remember a puzzle by its [`id`](Puzzle::id).
pub fn shipped() -> &'static [Puzzle] {
    static SHIPPED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("shipped.txt").lines();
        let mut puzzles: Vec<Puzzle> =
            lines.map(|line| line.parse().expect("a test reads every shipped puzzle")).collect();
        puzzles.sort_by_key(|puzzle| puzzle.grade().map(|grade| grade.step()));
        puzzles
    });
    &SHIPPED
}
