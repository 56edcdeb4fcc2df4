//! What takes the game's place on the board while the game waits: the lesson, puzzles and drills.
//!
//! None is saved. Each is a small value, which the terminal holds and the page sends back.

mod drilling;
mod lesson;
mod mistakes;
mod solving;

pub use drilling::{Drilling, Ending};
pub use lesson::Lesson;
pub use mistakes::Mistakes;
pub use solving::Solving;
