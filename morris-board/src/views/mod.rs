//! What the page draws. `page/types.d.ts` describes the same shapes.

mod exercise;
mod explorer;
mod game;
mod game_list;
mod line;
mod review;
mod rules;
mod wording;

pub use exercise::{Exercise, ExerciseView, drill, lesson, puzzle};
pub use explorer::exploration;
pub use game::GameView;
pub use game_list::{listed_game, preview};
pub use line::{draft, half_move};
pub use review::{hint, move_values, review};
pub use rules::choices;
pub use wording::{WORDS, refusal};
