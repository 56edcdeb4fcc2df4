//! Posing puzzles: the shipped ones, or the player's own mistakes. The game is untouched.

use std::ops::ControlFlow;
use std::vec;

use anyhow::{Context, bail, ensure};
use morris_board::Saves;
use morris_core::Move;
use morris_engine::internal::Words;
use morris_engine::puzzles::{Attempt, Feedback, Puzzle};
use morris_engine::review::numbered;

use super::command::{parse_grade, split};
use super::console::{Console, Mode, say};
use super::move_entry::MoveEntry;
use super::picture::{self, BOLD, Seating};
use crate::output::{note, spaced};
use crate::saves::DiskStorage;

const HELP: &str = "\
d6, d6-d5       try a move; after a wrong one, why shows how it fails
hint            name the idea, and where to look
solution        give up, and see the answer
retry           start this puzzle again
next            go on to another
puzzle GRADE    choose the grade, from 1, the easiest
progress        show how many you have solved
board, moves    draw the board again, or list the legal moves
game            go back to your game";

pub struct OwnMistakes {
    /// Each position in which the player went wrong, and the move played, as in `3... f2??`.
    pub to_pose: vec::IntoIter<(Puzzle, String)>,
    /// The number of those that make no puzzle.
    pub left_out: usize,
}

/// Poses the easiest unsolved puzzles, of one grade if that is given.
pub fn pose_shipped(
    saves: &Saves<DiskStorage>,
    grade: Option<u32>,
    console: &mut Console,
) -> anyhow::Result<()> {
    pose(saves, PuzzleSource::Shipped { grade }, console)
}

pub fn pose_mistakes(
    saves: &Saves<DiskStorage>,
    mistakes: OwnMistakes,
    console: &mut Console,
) -> anyhow::Result<()> {
    pose(saves, PuzzleSource::Mistakes(mistakes), console)
}

fn pose(
    saves: &Saves<DiskStorage>,
    mut source: PuzzleSource,
    console: &mut Console,
) -> anyhow::Result<()> {
    let (puzzle, title) = source.next(saves, None)?;
    let mut mode = PuzzleMode {
        saves,
        source,
        title,
        attempt: Attempt::new(puzzle),
        entry: MoveEntry::default(),
        refutation: Vec::new(),
        has_seen_solution: false,
    };
    mode.show()?;
    say("Type a move, hint, solution, next, game or help.")?;
    console.run(&mut mode)
}

enum PuzzleSource {
    Shipped { grade: Option<u32> },
    Mistakes(OwnMistakes),
}

impl PuzzleSource {
    /// A puzzle and its title.
    fn next(
        &mut self,
        saves: &Saves<DiskStorage>,
        after: Option<&Puzzle>,
    ) -> anyhow::Result<(Puzzle, String)> {
        match self {
            Self::Shipped { grade } => {
                let progress = saves.puzzle_progress()?;
                let puzzle = progress.next_of_grade(after, *grade).with_context(|| {
                    let grades = spaced(progress.by_grade().iter().map(|row| row.grade));
                    format!("no puzzle has that grade: choose among {grades}")
                })?;
                let grade = puzzle.grade().map(|grade| format!(" of grade {}", grade.step()));
                let again = if progress.is_solved(puzzle) { ", solved before" } else { "" };
                Ok((puzzle.clone(), format!("A puzzle{}{again}", grade.unwrap_or_default())))
            }
            Self::Mistakes(mistakes) => {
                let (puzzle, played) = mistakes
                    .to_pose
                    .next()
                    .context("no mistake is left to practise: game goes back")?;
                let basis = Words::default().puzzle_basis(&puzzle);
                let preface = format!("{basis} {}", Words::default().left_out(mistakes.left_out));
                Ok((puzzle, format!("{}\nHere the game went {played}", preface.trim_end())))
            }
        }
    }
}

struct PuzzleMode<'a> {
    saves: &'a Saves<DiskStorage>,
    source: PuzzleSource,
    title: String,
    attempt: Attempt,
    entry: MoveEntry,
    /// The last wrong try, and the answer to it.
    refutation: Vec<Move>,
    has_seen_solution: bool,
}

impl PuzzleMode<'_> {
    fn next(&mut self) -> anyhow::Result<()> {
        let (puzzle, title) = self.source.next(self.saves, Some(self.attempt.puzzle()))?;
        (self.title, self.has_seen_solution) = (title, false);
        self.start(puzzle)
    }

    fn choose_grade(&mut self, grade: Option<u32>) -> anyhow::Result<()> {
        let old = std::mem::replace(&mut self.source, PuzzleSource::Shipped { grade });
        self.next().inspect_err(|_| self.source = old)
    }

    fn start(&mut self, puzzle: Puzzle) -> anyhow::Result<()> {
        self.attempt = Attempt::new(puzzle);
        self.entry.cancel();
        self.refutation.clear();
        self.show()
    }

    fn try_move(&mut self, text: &str) -> anyhow::Result<()> {
        self.unsolved()?;
        let Some(mv) = self.entry.enter(text, self.attempt.game())? else { return self.show() };
        self.refutation.clear();
        match self.attempt.play(mv)? {
            Feedback::Wrong(refutation) => {
                self.refutation = refutation.line().to_vec();
                return Ok(say(format_args!("{refutation} Try again, or type why to see it."))?);
            }
            Feedback::Correct { reply } => {
                say(format_args!("Right. The best defence is {BOLD}{reply}{BOLD:#}."))?;
            }
            Feedback::Solved => {
                let counts = matches!(self.source, PuzzleSource::Shipped { .. });
                if counts
                    && !self.has_seen_solution
                    && let Err(error) = self.saves.mark_solved(self.attempt.puzzle())
                {
                    note(format_args!("error: your progress is not saved: {error}"));
                }
            }
        }
        self.show()
    }

    fn unsolved(&self) -> anyhow::Result<()> {
        ensure!(!self.attempt.is_solved(), "this one is solved: type next, retry or game");
        Ok(())
    }

    fn hint(&self) -> anyhow::Result<()> {
        self.unsolved()?;
        let clue = Words::default().clue(&self.attempt).unwrap_or_default();
        Ok(say(format_args!("Hint: {}{clue}", self.ideas()))?)
    }

    fn ideas(&self) -> String {
        let themes = self.attempt.puzzle().themes().iter().map(ToString::to_string);
        match themes.collect::<Vec<_>>().join(", ") {
            themes if themes.is_empty() => themes,
            themes => format!("The idea: {themes}. "),
        }
    }

    /// The solution goes on from the moves that the player has found.
    fn reveal(&mut self) -> anyhow::Result<()> {
        self.has_seen_solution |= !self.attempt.is_solved();
        let mut finished = self.attempt.clone();
        while let Some(mv) = finished.next_move() {
            finished.play(mv)?;
        }
        let game = finished.game();
        Ok(say(format_args!("Solution: {}", numbered(game.start(), game.moves())))?)
    }

    fn show_refutation(&self) -> anyhow::Result<()> {
        ensure!(!self.refutation.is_empty(), "why follows a wrong try");
        let mut game = self.attempt.game().clone();
        let line = numbered(game.position(), &self.refutation);
        self.refutation.iter().try_for_each(|&mv| game.play(mv))?;
        say(picture::game(&game, None, &self.seating()))?;
        Ok(say(format_args!("After {line}. Try again; board shows the puzzle."))?)
    }

    fn show_progress(&self) -> anyhow::Result<()> {
        let rows = self.saves.puzzle_progress()?.by_grade();
        let rows =
            rows.iter().map(|row| format!("\n{:>5}{:>8} of {}", row.grade, row.solved, row.total));
        Ok(say(format_args!("Grade  Solved{}", rows.collect::<String>()))?)
    }

    fn seating(&self) -> Seating {
        let solver = self.attempt.puzzle().position().side_to_move();
        Seating { near: solver, computer: Some((!solver, "the best defence".into())) }
    }

    fn show(&self) -> anyhow::Result<()> {
        let (game, half_made) = (self.attempt.game(), self.entry.half_made());
        say(picture::game(game, half_made, &self.seating()))?;
        if self.attempt.is_solved() {
            say(format_args!("{BOLD}Solved.{BOLD:#} {}Type next, or game.", self.ideas()))?;
        } else if half_made.is_none() {
            say(format_args!("{}. {BOLD}{}.{BOLD:#}", self.title, self.attempt.puzzle().task()))?;
        }
        Ok(())
    }
}

impl Mode for PuzzleMode<'_> {
    fn prompt(&self) -> String {
        if self.entry.half_made().is_some() { "take> " } else { "puzzle> " }.into()
    }

    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>> {
        let (word, rest) = split(line);
        match (word.as_str(), rest) {
            ("hint", "") => self.hint()?,
            ("why", "") => self.show_refutation()?,
            ("solution", "") => self.reveal()?,
            ("undo", "") if self.entry.cancel() => self.show()?,
            ("undo" | "retry", "") => self.start(self.attempt.puzzle().clone())?,
            ("next", "") => self.next()?,
            ("puzzle", grade) => self.choose_grade(parse_grade(grade)?)?,
            ("progress", "") => self.show_progress()?,
            ("board", "") => self.show()?,
            ("moves", "") => say(spaced(self.attempt.game().legal_moves()))?,
            ("help", _) => say(HELP)?,
            ("game", "") => return Ok(ControlFlow::Break(())),
            ("quit", "") => console.close(),
            ("new" | "review" | "mistakes" | "save" | "load" | "setup", _) => {
                bail!("this is a puzzle: type game first")
            }
            _ => self.try_move(line)?,
        }
        Ok(ControlFlow::Continue(()))
    }
}
