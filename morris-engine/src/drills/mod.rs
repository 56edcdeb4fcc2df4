//! Ending drills: a won ending to win, or a barely held one to hold, against the computer.
//!
//! The tables have proved the result of each [`Drill`]'s first position. From there the player may
//! play any move, in an ordinary [`Game`](morris_core::Game), and can take moves back. After each,
//! [`Analyst::answer_drill`](crate::review::Analyst::answer_drill) judges it and picks the reply.
//! That is exact with tables. Without them it is a search's estimate, and says so.
//!
//! ```
//! use morris_core::Game;
//! use morris_engine::drills::{self, DrillStatus};
//! use morris_engine::review::Analyst;
//! use morris_engine::{Control, Engine, Limits, Value};
//!
//! let material = "7v4".parse()?;
//! let mut all = drills::shipped().iter();
//! let drill = all.find(|drill| drill.material() == material && drill.goal() == Value::Win).unwrap();
//! let (mut engine, control) = (Engine::new(), Control::new());
//! let mut analyst = Analyst::new(&mut engine, Limits::new().with_nodes(20_000));
//!
//! let mut game = Game::from(*drill.position());
//! game.play(analyst.hint(&game, &control).unwrap().best_move())?;
//! let answer = analyst.answer_drill(drill, &game, &control).unwrap();
//! assert_eq!(answer.status(), DrillStatus::Playing);
//! game.play(answer.reply().unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod drill;
pub(crate) mod finder;
mod material;

use std::sync::LazyLock;

pub use answer::{DrillAnswer, DrillStatus};
pub use drill::{Drill, ParseDrillError};
pub use material::Material;

/// Drills of the standard game. Those of one material and goal stand together, and the wins are
/// ordered from the shortest to the longest.
///
/// A later release may bring others, so remember a drill by its [`id`](Drill::id).
pub fn shipped() -> &'static [Drill] {
    static SHIPPED: LazyLock<Vec<Drill>> = LazyLock::new(|| {
        let lines = include_str!("shipped.txt").lines();
        lines.map(|line| line.parse().expect("a test reads every shipped drill")).collect()
    });
    &SHIPPED
}

/// The materials of the [`shipped`] drills. Each has drills to win and drills to hold.
pub fn materials() -> Vec<Material> {
    let mut materials: Vec<Material> = shipped().iter().map(Drill::material).collect();
    materials.dedup();
    materials
}
