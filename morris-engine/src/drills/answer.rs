//! Judges the player's move in a drill, and replies to it.

#[cfg(feature = "serde")]
use morris_core::internal::serde_text::Version;
use morris_core::{Game, Move};

use super::drill::Drill;
use crate::review::{Analyst, Outlook, game_until};
use crate::{Control, Source, Value};

/// Whether a drill goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum DrillStatus {
    /// It goes on after the reply.
    Playing,
    /// The game has ended with the goal reached, or the draw has been held for
    /// [long enough](Drill::moves_to_hold).
    Passed,
    /// It is certain that the goal is out of reach. An estimate never fails a drill.
    Failed,
}

/// What the computer makes of the player's last move. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DrillAnswer {
    #[cfg(feature = "serde")]
    version: Version<1>,
    goal: Value,
    status: DrillStatus,
    outlook: Outlook,
    reply: Option<Move>,
}

impl DrillAnswer {
    /// The drill's goal.
    pub fn goal(&self) -> Value {
        self.goal
    }

    /// Whether the drill goes on, once the reply is played.
    pub fn status(&self) -> DrillStatus {
        self.status
    }

    /// The player's result from here. It is certain if it has a [source](Outlook::source).
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// Whether the goal is still in reach, for certain or by the estimate.
    pub fn keeps_goal(&self) -> bool {
        self.outlook.result() >= self.goal
    }

    /// The computer's move, for the caller to play. There is none if the player's move has ended
    /// the game, or held the draw for long enough.
    pub fn reply(&self) -> Option<Move> {
        self.reply
    }
}

impl Analyst<'_> {
    /// Judges the last move of `game`, and picks the best defence or attack against it.
    ///
    /// There is no answer unless the game starts at the drill's position and the player has just
    /// moved, nor if `control` was stopped.
    pub fn answer_drill(
        &mut self,
        drill: &Drill,
        game: &Game,
        control: &Control,
    ) -> Option<DrillAnswer> {
        if game.start() != drill.position() || game.position().side_to_move() == drill.player() {
            return None;
        }
        let mut game = game_until(game, game.moves().len());
        let moves_played = game.moves().len().div_ceil(2);
        let assessment = self.assess(&game, control)?;
        let (goal, mut outlook) = (drill.goal(), assessment.outlook().for_opponent());
        let is_held = outlook.result() >= goal
            && drill.moves_to_hold().is_some_and(|moves| moves_played >= moves as usize);
        let reply = assessment.lines().first().filter(|_| !is_held).map(|line| line.first_move());
        if let Some(reply) = reply {
            game.play_past_draw(reply).expect("the search gives a legal move");
        }
        if let Some(outcome) = game.outcome() {
            let result = |winner| if winner == drill.player() { Value::Win } else { Value::Loss };
            let result = outcome.winner().map_or(Value::Draw, result);
            outlook = Outlook::certain(result, Source::ForcedEnd);
        }
        let status = if outlook.result() < goal && outlook.source().is_some() {
            DrillStatus::Failed
        } else if is_held || game.outcome().is_some() {
            DrillStatus::Passed
        } else {
            DrillStatus::Playing
        };
        Some(DrillAnswer {
            #[cfg(feature = "serde")]
            version: Version,
            goal,
            status,
            outlook,
            reply,
        })
    }
}
