use morris_core::Move;
use morris_engine::internal::Words;
use morris_engine::puzzles::{Attempt, Feedback, Puzzle};
use serde::{Deserialize, Serialize};

use super::mistakes::Mistakes;
use crate::error::{Error, Result};
use crate::saves::{PuzzleProgress, Saves, Storage};

/// A puzzle as far as it is solved, and the series that it belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solving {
    puzzle: Puzzle,
    /// The player's right moves so far.
    found: Vec<Move>,
    /// Whether the player has seen a hint or the solution.
    is_helped: bool,
    series: Series,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Series {
    Shipped {
        grade: Option<u32>,
    },
    Own {
        mistakes: Mistakes,
        index: usize,
        /// The indices of those that were solved with no help.
        unaided: Vec<usize>,
    },
}

impl Solving {
    /// The easiest shipped puzzle that is unsolved, of one grade if that is given.
    pub fn shipped(progress: &PuzzleProgress, grade: Option<u32>) -> Result<Self> {
        let puzzle = progress.next_of_grade(None, grade).ok_or(Error::NoPuzzle)?;
        Ok(Self::new(puzzle, Series::Shipped { grade }))
    }

    /// The first of the player's own mistakes.
    pub fn own(mistakes: Mistakes) -> Self {
        let first = mistakes.puzzles[0].0.clone();
        Self::new(&first, Series::Own { mistakes, index: 0, unaided: Vec::new() })
    }

    fn new(puzzle: &Puzzle, series: Series) -> Self {
        Self { puzzle: puzzle.clone(), found: Vec::new(), is_helped: false, series }
    }

    /// The next puzzle of the series. The shipped ones come round again, and the player's own end.
    pub fn following(&self, progress: &PuzzleProgress) -> Option<Self> {
        let mut series = self.series.clone();
        let puzzle = match &mut series {
            Series::Shipped { grade } => progress.next_of_grade(Some(&self.puzzle), *grade)?,
            Series::Own { mistakes, index, .. } => {
                *index = index.saturating_add(1);
                &mistakes.puzzles.get(*index)?.0
            }
        };
        let puzzle = puzzle.clone();
        Some(Self::new(&puzzle, series))
    }

    /// The puzzle with the right moves so far.
    pub fn attempt(&self) -> Result<Attempt> {
        let mut attempt = Attempt::new(self.puzzle.clone());
        self.found.iter().try_for_each(|&mv| attempt.play(mv).map(drop))?;
        Ok(attempt)
    }

    /// Tries a move. The second result tells whether a puzzle that now counts as solved is saved.
    pub fn play(
        &mut self,
        mv: Move,
        saves: &Saves<impl Storage>,
    ) -> Result<(Feedback, Result<()>)> {
        let feedback = self.unsolved()?.play(mv)?;
        if !matches!(feedback, Feedback::Wrong(_)) {
            self.found.push(mv);
        }
        let mut saved = Ok(());
        if feedback == Feedback::Solved && !self.is_helped {
            match &mut self.series {
                Series::Shipped { .. } => saved = saves.mark_solved(&self.puzzle),
                Series::Own { index, unaided, .. } if unaided.contains(index) => {}
                Series::Own { index, unaided, .. } => unaided.push(*index),
            }
        }
        Ok((feedback, saved))
    }

    /// The idea and where to look, without the move. The puzzle then no longer counts.
    pub fn hint(&mut self, words: Words) -> Result<String> {
        let clue = words.clue(&self.unsolved()?).unwrap_or_default();
        self.is_helped = true;
        Ok(format!("{}{clue}", self.ideas()))
    }

    /// The puzzle played to its end from the moves found so far. It then no longer counts.
    pub fn solution(&mut self) -> Result<Self> {
        let mut attempt = self.attempt()?;
        self.is_helped |= !attempt.is_solved();
        let mut finished = self.clone();
        while let Some(mv) = attempt.next_move() {
            attempt.play(mv)?;
            finished.found.push(mv);
        }
        Ok(finished)
    }

    /// The same puzzle at its first position. Help that was seen is not forgotten.
    pub fn restarted(&self) -> Self {
        Self { found: Vec::new(), ..self.clone() }
    }

    /// Whether the player has seen a hint or the solution.
    pub fn is_helped(&self) -> bool {
        self.is_helped
    }

    /// The grade that the player chose to stay in.
    pub fn chosen_grade(&self) -> Option<u32> {
        if let Series::Shipped { grade } = self.series { grade } else { None }
    }

    /// The themes as a sentence with a space after it, or nothing.
    pub fn ideas(&self) -> String {
        let themes: Vec<_> = self.puzzle.themes().iter().map(ToString::to_string).collect();
        if themes.is_empty() { String::new() } else { format!("The idea: {}. ", themes.join(", ")) }
    }

    /// For a mistake of the player's: its place, as in `Mistake 2 of 5`, and the move played.
    pub fn mistake(&self) -> Option<(String, &str)> {
        let Series::Own { mistakes, index, .. } = &self.series else { return None };
        let (_, played) = mistakes.puzzles.get(*index)?;
        Some((format!("Mistake {} of {}", index + 1, mistakes.puzzles.len()), played))
    }

    /// What the answers rest on, and which of the player's mistakes are not posed.
    pub fn basis(&self, words: Words) -> String {
        let left_out = match &self.series {
            Series::Shipped { .. } => 0,
            Series::Own { mistakes, .. } => mistakes.left_out,
        };
        format!("{} {}", words.puzzle_basis(&self.puzzle), words.left_out(left_out))
            .trim_end()
            .into()
    }

    /// How the practice went, if this is the last of the player's mistakes.
    pub fn closing(&self) -> Option<String> {
        let Series::Own { mistakes, index, unaided } = &self.series else { return None };
        let (found, total) = (unaided.len(), mistakes.puzzles.len());
        (index.saturating_add(1) >= total)
            .then(|| format!("That was the last one. You solved {found} of {total} without help."))
    }

    fn unsolved(&self) -> Result<Attempt> {
        Some(self.attempt()?).filter(|attempt| !attempt.is_solved()).ok_or(Error::PuzzleIsOver)
    }
}
