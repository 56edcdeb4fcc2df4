use morris_core::record::Record;
use morris_core::{Game, Move, Phase, Position};

use super::answers::{Answers, after};
use super::theme::Theme;
use crate::words::Words;
use crate::{Strength, Value};

/// A position with a task, the moves that fulfil it, and why each other move fails.
///
/// It prints as one line, which parses again. An [`Attempt`](super::Attempt) poses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) position: Position,
    pub(super) goal: Value,
    pub(super) is_proven: bool,
    pub(super) grade: Option<Strength>,
    pub(super) themes: Vec<Theme>,
    pub(super) answers: Answers,
}

impl Puzzle {
    /// A name that stays the same between releases: the text of the position.
    pub fn id(&self) -> String {
        self.position.to_string()
    }

    /// The start, with the solver to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The solver's phase at the start.
    pub fn phase(&self) -> Phase {
        self.position.phase(self.position.side_to_move())
    }

    /// The result to reach: a win or, in a puzzle from a mistake, perhaps a draw.
    pub fn goal(&self) -> Value {
        self.goal
    }

    /// The goal in words, as in `White to play and win`.
    pub fn task(&self) -> String {
        Words::default().task(self)
    }

    /// Whether every answer is certain. If not, they are a search's estimates.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// The weakest step of the ladder that finds the first move. A puzzle from a mistake has none.
    pub fn grade(&self) -> Option<Strength> {
        self.grade
    }

    /// The ideas in the solution. A puzzle from a mistake has none.
    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }

    /// The main line, with the best defence. It begins and ends with a move of the solver's.
    pub fn solution(&self) -> Vec<Move> {
        self.answers.main_line()
    }

    /// The solution as a record from the position, with the tags `Phase`, `Grade` and `Themes`.
    pub fn to_record(&self) -> Record {
        let start = Game::from(self.position);
        let mut record =
            Record::from(&self.solution().iter().fold(start, |game, &mv| after(&game, mv)));
        let themes: Vec<String> = self.themes.iter().map(Theme::to_string).collect();
        let tags = [
            ("Event", self.task()),
            ("Phase", self.phase().to_string()),
            ("Grade", self.grade.map(|grade| grade.step().to_string()).unwrap_or_default()),
            ("Themes", themes.join(", ")),
        ];
        for (name, value) in tags.iter().filter(|(_, value)| !value.is_empty()) {
            record.set_tag(name, value).expect("these names are those of plain tags");
        }
        record
    }
}
