use std::fmt;

use super::hints::deed_in_words;
use super::values::ESTIMATE;
use super::{Words, paragraph};
use crate::Value;
use crate::puzzles::{Attempt, Puzzle, Refutation};
use crate::review::tactics::tactic;

impl Words {
    /// As [`Puzzle::task`].
    pub fn task(self, puzzle: &Puzzle) -> String {
        let goal = if puzzle.goal() == Value::Win { "win" } else { "hold the draw" };
        format!("{} to play and {goal}", self.side(puzzle.position().side_to_move()))
    }

    /// What the answers of a puzzle rest on.
    pub fn puzzle_basis(self, puzzle: &Puzzle) -> String {
        if puzzle.is_proven() {
            "The answers are exact.".into()
        } else {
            format!("The answers are {ESTIMATE}.")
        }
    }

    /// Why practice does not pose this many mistakes. It is empty for none.
    pub fn left_out(self, mistakes: usize) -> String {
        let subject = match mistakes {
            0 => return String::new(),
            1 => "1 mistake is".into(),
            _ => format!("{mistakes} mistakes are"),
        };
        format!("{subject} left out, because the computer is not sure of every answer.")
    }

    /// What to look for in an unsolved puzzle, without the move. It names only a tactic, since a
    /// plan fits losing moves too, and only if the puzzle has no theme to name instead.
    pub fn clue(self, attempt: &Attempt) -> Option<String> {
        let mv = attempt.next_move()?;
        let place = match mv.origin() {
            Some(origin) => format!("Move the man on {origin}."),
            None => format!("Look at row {}.", mv.destination().rank() + 1),
        };
        let idea = tactic(attempt.game().position(), mv)
            .filter(|_| attempt.puzzle().themes().is_empty())
            .map(|tactic| format!("Find a move that {tactic}."));
        Some(paragraph([idea.unwrap_or_default(), place]))
    }

    /// The next right move of an unsolved puzzle, and what it does.
    pub fn answer(self, attempt: &Attempt) -> Option<String> {
        let puzzle = attempt.puzzle();
        let deed = deed_in_words(attempt.reason()?, puzzle.goal(), puzzle.is_proven());
        Some(format!("{} {deed}.", attempt.next_move()?))
    }

    /// Why a move fails, as a [`Refutation`] prints.
    pub fn refutation(self, refutation: &Refutation) -> String {
        let harm = match (refutation.result(), refutation.is_proven()) {
            (Value::Win, _) => "still wins, but there is a faster way",
            (Value::Loss, true) => "loses",
            (Value::Loss, false) => "seems to lose",
            (_, true) => "only draws",
            (_, false) => "seems only to draw",
        };
        let tried = refutation.line()[0];
        let Some(reply) = refutation.line().get(1) else { return format!("{tried} {harm}.") };
        let defender = self.side(!refutation.position.side_to_move());
        let effect = refutation.reason().map(|reason| format!(", which {reason}"));
        format!("{tried} {harm}: {defender} answers {reply}{}.", effect.unwrap_or_default())
    }
}

impl fmt::Display for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Words::default().refutation(self))
    }
}
