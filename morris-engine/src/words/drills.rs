use std::fmt;

use super::Words;
use crate::drills::{Drill, DrillAnswer, DrillStatus};
use crate::{Source, Value};

impl Words {
    /// As [`Drill::task`].
    pub fn drill_task(self, drill: &Drill) -> String {
        let (player, men) = (drill.player(), |side| drill.position().men(side).len());
        let goal = match drill.moves_to_hold() {
            Some(moves) => format!("hold the draw for {moves} moves"),
            None => "win".into(),
        };
        let side = self.side(player);
        format!("{side} to play and {goal}, with {} men against {}", men(player), men(!player))
    }

    /// How the player stands, as a [`DrillAnswer`] prints. An estimate is worded as one.
    pub fn drill_answer(self, answer: &DrillAnswer) -> &'static str {
        let (result, source) = (answer.outlook().result(), answer.outlook().source());
        let is_passed = answer.status() == DrillStatus::Passed;
        match (result, source.is_some()) {
            (Value::Win, _) if is_passed && source == Some(Source::ForcedEnd) => {
                if answer.goal() == Value::Win { "You have won." } else { "You have held on." }
            }
            (_, true) if is_passed => "You have held the draw.",
            (_, false) if is_passed => "You have held on, and the game still looks safe.",
            (Value::Win, true) => "You are winning.",
            (Value::Win, false) => "You seem to be winning.",
            (Value::Loss, true) => "The game is lost.",
            (Value::Loss, false) => "The game seems to be lost.",
            (_, true) if answer.keeps_goal() => "The draw holds.",
            (_, false) if answer.keeps_goal() => "The draw seems to hold.",
            (_, true) => "The win is gone: the game is a draw.",
            (_, false) => "The win seems to be gone.",
        }
    }
}

impl fmt::Display for DrillAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Words::default().drill_answer(self))
    }
}
