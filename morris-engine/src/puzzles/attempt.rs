use std::fmt;

use morris_core::{Game, IllegalMove, Move, Position};

use super::answers::{Answers, Refuted, after};
use super::puzzle::Puzzle;
use crate::Value;
use crate::review::tactics;

/// A puzzle being solved.
#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    /// For the present position, until the puzzle is solved.
    answers: Option<Answers>,
}

/// What came of a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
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
pub struct Refutation {
    position: Position,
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
}

impl fmt::Display for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tried = self.line[0];
        let harm = match (self.result, self.is_proven) {
            (Value::Win, _) => "still wins, but there is a faster way",
            (Value::Loss, true) => "loses",
            (Value::Loss, false) => "seems to lose",
            (_, true) => "only draws",
            (_, false) => "seems only to draw",
        };
        let Some(&reply) = self.line.get(1) else { return f.pad(&format!("{tried} {harm}.")) };
        let position = self.position.after_unchecked(tried);
        let defender = position.side_to_move();
        let effect = tactics::tactic(&position, reply).map(|tactic| format!(", which {tactic}"));
        f.pad(&format!("{tried} {harm}: {defender} answers {reply}{}.", effect.unwrap_or_default()))
    }
}
