#[cfg(feature = "serde")]
mod stored;

use morris_core::{Game, IllegalMove, Move, Position};

use super::answers::{Answers, Refuted, after};
use super::puzzle::Puzzle;
use crate::Value;
use crate::review::{HintReason, tactics};

/// A puzzle being solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::StoredAttempt", try_from = "stored::StoredAttempt")
)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    /// For the present position, until the puzzle is solved.
    answers: Option<Answers>,
}

/// What came of a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(tag = "kind", rename_all = "kebab-case")
)]
pub enum Feedback {
    /// The move was right. It has been played, and so has the defence.
    Correct {
        /// The best defence.
        reply: Move,
    },
    /// The move was right, and the puzzle is over.
    Solved,
    /// The move fails, and has not been played.
    Wrong(Refutation),
}

/// Why a move fails. It prints as a sentence, as in
/// `d7 only draws: Black answers a7, which blocks a mill.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "stored::StoredRefutation", try_from = "stored::StoredRefutation")
)]
pub struct Refutation {
    pub(crate) position: Position,
    line: Vec<Move>,
    result: Value,
    is_proven: bool,
}

impl Attempt {
    /// An attempt at the puzzle's first position.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { game: puzzle.position.into(), answers: Some(puzzle.answers.clone()), puzzle }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The right moves so far, with the defence.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// A right move in the present position, until the puzzle is solved.
    pub fn next_move(&self) -> Option<Move> {
        Some(self.answers.as_ref()?.accepted.first()?.mv)
    }

    /// What the [next move](Self::next_move) does.
    pub fn reason(&self) -> Option<HintReason> {
        let (position, line) = (self.game.position(), self.answers.as_ref()?.main_line());
        let plan = || tactics::plan(position, &line, self.puzzle.goal);
        Some(tactics::tactic(position, line[0]).unwrap_or_else(plan))
    }

    /// Whether the last right move has been played.
    pub fn is_solved(&self) -> bool {
        self.answers.is_none()
    }

    /// Tries a move. Every move that wins as fast as the solution is right.
    ///
    /// Once the puzzle is solved, a legal move changes nothing and gives [`Feedback::Solved`].
    pub fn play(&mut self, mv: Move) -> Result<Feedback, IllegalMove> {
        let position = *self.game.position();
        position.after(mv)?;
        let Some(answers) = &self.answers else { return Ok(Feedback::Solved) };
        if let Some(&Refuted { result, reply, .. }) = answers.refuted.iter().find(|r| r.mv == mv) {
            let (line, is_proven) =
                ([mv].into_iter().chain(reply).collect(), self.puzzle.is_proven);
            return Ok(Feedback::Wrong(Refutation { position, line, result, is_proven }));
        }
        let accepted = answers.accepted.iter().find(|accepted| accepted.mv == mv);
        let (reply, answers) = accepted.and_then(|accepted| accepted.sequel.clone()).unzip();
        self.game =
            [mv].into_iter().chain(reply).fold(self.game.clone(), |game, mv| after(&game, mv));
        self.answers = answers;
        Ok(reply.map_or(Feedback::Solved, |reply| Feedback::Correct { reply }))
    }
}

impl Refutation {
    /// The move that was tried, then the reply, unless the move ends the game.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The solver's result after the move. A win is one that takes longer than the solution.
    pub fn result(&self) -> Value {
        self.result
    }

    /// Whether that result is certain. If not, it is a search's estimate.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// What the reply does at once, such as closing or blocking a mill.
    pub fn reason(&self) -> Option<HintReason> {
        tactics::tactic(&self.position.after_unchecked(self.line[0]), *self.line.get(1)?)
    }
}
