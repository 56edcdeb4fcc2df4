//! What the page draws. `page/types.d.ts` describes the same shapes.

mod game;
mod line;
mod puzzle;
mod review;
mod rules;
mod wording;

pub use game::GameView;
pub use line::half_move;
pub use puzzle::puzzle;
pub use review::{hint, move_values, review};
pub use rules::choices;
pub use wording::refusal;
