use std::collections::{BTreeMap, BTreeSet};

use morris_engine::puzzles::{self, Puzzle};
use serde::{Deserialize, Serialize};

use super::documents::{Document, Shared};

/// The grade of a puzzle that no step of the ladder solves.
const ABOVE_THE_LADDER: u32 = 11;

/// Which of the shipped puzzles the player has solved.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PuzzleProgress {
    /// By id. Those of another release's puzzles stay.
    solved: BTreeSet<String>,
}

impl Document for PuzzleProgress {
    const VERSION: u64 = 1;
}

impl Shared for PuzzleProgress {
    const NAME: &str = "puzzles.json";
    const WHAT: &str = "your progress";
}

/// The progress among the puzzles of one grade.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct GradeProgress {
    /// The step of the ladder that solves them, or 11 if none does.
    pub grade: u32,
    /// How many the player has solved.
    pub solved: usize,
    /// How many there are.
    pub total: usize,
}

impl PuzzleProgress {
    pub(super) fn enter(&mut self, puzzle: &Puzzle) {
        self.solved.insert(puzzle.id());
    }

    /// Whether the player has solved it.
    pub fn is_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id())
    }

    /// The easiest grade first.
    pub fn by_grade(&self) -> Vec<GradeProgress> {
        let mut grades = BTreeMap::new();
        for puzzle in puzzles::shipped() {
            let grade = grade_of(puzzle);
            let row = grades.entry(grade).or_insert(GradeProgress { grade, solved: 0, total: 0 });
            row.solved += usize::from(self.is_solved(puzzle));
            row.total += 1;
        }
        grades.into_values().collect()
    }

    /// The easiest unsolved puzzle that follows `after`, within one grade if that is given. When
    /// all are solved, they come round again.
    pub fn next_of_grade(
        &self,
        after: Option<&Puzzle>,
        grade: Option<u32>,
    ) -> Option<&'static Puzzle> {
        let graded = following(after).filter(|puzzle| grade.is_none_or(|g| g == grade_of(puzzle)));
        graded.min_by_key(|puzzle| self.is_solved(puzzle))
    }
}

/// Every shipped puzzle once, by grade, beginning with the one that follows `after`.
fn following(after: Option<&Puzzle>) -> impl Iterator<Item = &'static Puzzle> + use<> {
    let mut puzzles: Vec<_> = puzzles::shipped().iter().collect();
    puzzles.sort_by_key(|puzzle| grade_of(puzzle));
    let last = after.and_then(|after| puzzles.iter().position(|puzzle| puzzle.id() == after.id()));
    puzzles.rotate_left(last.map_or(0, |index| index + 1));
    puzzles.into_iter()
}

fn grade_of(puzzle: &Puzzle) -> u32 {
    puzzle.grade().map_or(ABOVE_THE_LADDER, |strength| strength.step())
}
