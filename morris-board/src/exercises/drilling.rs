use morris_core::{Game, Move};
use morris_engine::drills::{self, Drill, DrillAnswer, DrillStatus, Material};
use morris_engine::{Control, Value};
use serde::{Deserialize, Serialize};

use crate::computer::Computer;
use crate::error::{Error, Result};
use crate::session::replay;

/// A kind of drill.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    /// The men of the two sides.
    pub material: Material,
    /// Whether the task is to hold the draw, and not to win.
    pub is_to_hold: bool,
}

impl Ending {
    fn drills(self) -> Vec<Drill> {
        let goal = if self.is_to_hold { Value::Draw } else { Value::Win };
        let fits = |drill: &Drill| drill.material() == self.material && drill.goal() == goal;
        drills::shipped().iter().copied().filter(fits).collect()
    }
}

/// One of the shipped endings, as far as it is played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drilling {
    ending: Ending,
    index: usize,
    moves: Vec<Move>,
    /// What the computer made of each of the player's moves.
    answers: Vec<DrillAnswer>,
}

impl Drilling {
    /// Drill `number` of an ending, from 1. The wins grow longer with their numbers.
    pub fn new(ending: Ending, number: usize) -> Result<Self> {
        let drilling =
            Self { ending, index: number.wrapping_sub(1), moves: Vec::new(), answers: Vec::new() };
        drilling.drill().map(|_| drilling)
    }

    /// The next drill of the ending. After the last comes the first.
    pub fn following(&self) -> Result<Self> {
        Self::new(self.ending, self.index.saturating_add(2)).or_else(|_| Self::new(self.ending, 1))
    }

    /// The position and the task.
    pub fn drill(&self) -> Result<Drill> {
        let drills = self.ending.drills();
        drills.get(self.index).copied().ok_or_else(|| match drills.len() {
            0 => {
                let names: Vec<_> = drills::materials().iter().map(ToString::to_string).collect();
                Error::NoDrill(names.join(", "))
            }
            count => Error::NoSuchDrill(count),
        })
    }

    /// As in `Ending 2 of 20`.
    pub fn title(&self) -> String {
        format!("Ending {} of {}", self.index + 1, self.ending.drills().len())
    }

    /// The moves so far.
    pub fn game(&self) -> Result<Game> {
        replay(&Game::from(*self.drill()?.position()), &self.moves)
    }

    /// What the computer made of the player's last move.
    pub fn answer(&self) -> Option<&DrillAnswer> {
        self.answers.last()
    }

    /// Whether the player's last move has yet to be answered.
    pub fn awaits_reply(&self) -> bool {
        self.answers.len() < self.moves.len().div_ceil(2)
    }

    /// Whether the drill is passed or failed.
    pub fn is_over(&self) -> bool {
        self.answer().is_some_and(|answer| answer.status() != DrillStatus::Playing)
    }

    /// How many more moves the draw has to be held for, while that is the task.
    pub fn moves_left(&self) -> Option<usize> {
        let moves = self.drill().ok()?.moves_to_hold().filter(|_| !self.is_over())?;
        (moves as usize).checked_sub(self.answers.len()).filter(|&left| left > 0)
    }

    /// Plays the player's move.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        if self.is_over() {
            return Err(Error::DrillIsOver);
        }
        if self.awaits_reply() {
            return Err(Error::ComputersTurn);
        }
        self.game()?.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Lets the computer judge the player's move, and play its best against it.
    pub fn reply(&mut self, computer: &Computer, control: &Control) -> Result<()> {
        let (drill, game) = (self.drill()?, self.game()?);
        let answer = computer.think(|analyst| analyst.answer_drill(&drill, &game, control));
        let answer = answer.ok_or(Error::PersonsTurn)?;
        self.moves.extend(answer.reply());
        self.answers.push(answer);
        Ok(())
    }

    /// Takes back the player's last move, and the reply to it.
    pub fn undo(&mut self) -> Result<()> {
        let kept = self.moves.len().div_ceil(2).checked_sub(1).ok_or(Error::NothingToUndo)?;
        self.moves.truncate(2 * kept);
        self.answers.truncate(kept);
        Ok(())
    }

    /// The same drill at its first position.
    pub fn restarted(&self) -> Self {
        Self { moves: Vec::new(), answers: Vec::new(), ..*self }
    }
}
