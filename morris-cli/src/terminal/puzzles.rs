//! Posing puzzles: the shipped ones, or the player's own mistakes. The game is untouched.

use std::ops::ControlFlow;

use anyhow::{Context, ensure};
use morris_board::exercises::Solving;
use morris_board::{PuzzleProgress, Saves};
use morris_core::{Game, Move};
use morris_engine::internal::Words;
use morris_engine::puzzles::Feedback;
use morris_engine::review::numbered;

use super::command::{parse_grade, refuse_game_command, split};
use super::console::{Console, Mode, say};
use super::lists;
use super::move_entry::MoveEntry;
use super::picture::{self, BOLD, Seating};
use crate::output::{note, spaced};
use crate::saves::DiskStorage;

const HELP: &str = "\
d6, d6-d5       try a move; after a wrong one, why shows how it fails
hint            name the idea, and where to look
solution        give up, and see the answer; after either, the puzzle does not count
retry           start this puzzle again
next            go on to another
puzzle GRADE    choose the grade, from 1, the easiest
progress        show how many you have solved; clear progress forgets them
board, moves    draw the board again, or list the legal moves
game            go back to your game; puzzle comes back here";

/// The easiest unsolved puzzle, of one grade if that is given.
pub fn shipped(saves: &Saves<DiskStorage>, grade: Option<u32>) -> anyhow::Result<Solving> {
    let progress = saves.puzzle_progress().unwrap_or_else(|error| {
        note(format_args!("warning: {error} (clear progress)"));
        PuzzleProgress::default()
    });
    Solving::shipped(&progress, grade).ok().with_context(|| {
        let grades = spaced(progress.by_grade().iter().map(|row| row.grade));
        format!("no puzzle has that grade: choose among {grades}")
    })
}

/// Poses this puzzle and those that follow it. One that the player leaves unsolved comes back.
pub fn pose(
    saves: &Saves<DiskStorage>,
    solving: Solving,
    console: &mut Console,
) -> anyhow::Result<Option<Solving>> {
    let mut mode =
        PuzzleMode { saves, solving, entry: MoveEntry::default(), refutation: Vec::new() };
    mode.show()?;
    say("Type a move, hint, solution, next, game or help.")?;
    console.run(&mut mode)?;
    Ok((!mode.solving.attempt()?.is_solved()).then_some(mode.solving))
}

pub fn clear_progress(saves: &Saves<DiskStorage>, console: &mut Console) -> anyhow::Result<()> {
    if console.confirm("Forget which puzzles you have solved?")? {
        saves.clear_puzzle_progress()?;
        say("No puzzle counts as solved now.")?;
    }
    Ok(())
}

struct PuzzleMode<'a> {
    saves: &'a Saves<DiskStorage>,
    solving: Solving,
    entry: MoveEntry,
    /// The last wrong try, and the answer to it.
    refutation: Vec<Move>,
}

impl PuzzleMode<'_> {
    fn progress(&self) -> PuzzleProgress {
        self.saves.puzzle_progress().unwrap_or_default()
    }

    fn next(&mut self) -> anyhow::Result<()> {
        match self.solving.following(&self.progress()) {
            Some(next) => self.start(next),
            None => {
                let closing = self.solving.closing().unwrap_or_default();
                Ok(say(format_args!("{closing} Type game to go back."))?)
            }
        }
    }

    fn start(&mut self, solving: Solving) -> anyhow::Result<()> {
        self.solving = solving;
        self.entry.cancel();
        self.refutation.clear();
        self.show()
    }

    fn try_move(&mut self, text: &str) -> anyhow::Result<()> {
        let attempt = self.solving.attempt()?;
        ensure!(!attempt.is_solved(), "this one is solved: type next, retry or game");
        let Some(mv) = self.entry.enter(text, attempt.game())? else { return self.show() };
        self.refutation.clear();
        let (feedback, saved) = self.solving.play(mv, self.saves)?;
        if let Err(error) = saved {
            note(format_args!("error: your progress is not saved: {error}"));
        }
        match feedback {
            Feedback::Wrong(refutation) => {
                self.refutation = refutation.line().to_vec();
                return Ok(say(format_args!("{refutation} Try again, or type why to see it."))?);
            }
            Feedback::Correct { reply } => {
                say(format_args!("Right. The best defence is {BOLD}{reply}{BOLD:#}."))?;
            }
            Feedback::Solved => {}
        }
        self.show()
    }

    fn reveal(&mut self) -> anyhow::Result<()> {
        let finished = self.solving.solution()?.attempt()?;
        let game = finished.game();
        Ok(say(format_args!("Solution: {}", numbered(game.start(), game.moves())))?)
    }

    fn show_refutation(&self) -> anyhow::Result<()> {
        ensure!(!self.refutation.is_empty(), "there is no wrong move to explain: try a move first");
        let mut game = self.solving.attempt()?.game().clone();
        let line = numbered(game.position(), &self.refutation);
        self.refutation.iter().try_for_each(|&mv| game.play(mv))?;
        say(picture::game(&game, None, &seating(&game)))?;
        Ok(say(format_args!("After {line}. Try again; board shows the puzzle."))?)
    }

    fn show_progress(&self) -> anyhow::Result<()> {
        let rows = self.saves.puzzle_progress()?.by_grade();
        let rows =
            rows.iter().map(|row| format!("\n{:>5}{:>8} of {}", row.grade, row.solved, row.total));
        Ok(say(format_args!("Grade  Solved{}", rows.collect::<String>()))?)
    }

    fn show(&self) -> anyhow::Result<()> {
        let (solving, half_made) = (&self.solving, self.entry.half_made());
        let attempt = solving.attempt()?;
        let (game, puzzle) = (attempt.game(), attempt.puzzle());
        say(picture::game(game, half_made, &seating(game)))?;
        if attempt.is_solved() {
            let help = if solving.is_helped() { "With help, it does not count. " } else { "" };
            let sequel =
                solving.closing().map_or("Type next, or game.".into(), |it| it + " Type game.");
            say(format_args!("{BOLD}Solved.{BOLD:#} {help}{}{sequel}", solving.ideas()))?;
        } else if half_made.is_none() {
            let title = match solving.mistake() {
                Some((place, played)) => {
                    format!(
                        "{place}. {}\nHere the game went {played}",
                        solving.basis(Words::default())
                    )
                }
                None => {
                    let grade = puzzle.grade().map(|grade| format!(" of grade {}", grade.step()));
                    let again =
                        if self.progress().is_solved(puzzle) { ", solved before" } else { "" };
                    format!("A puzzle{}{again}", grade.unwrap_or_default())
                }
            };
            say(format_args!("{title}. {BOLD}{}.{BOLD:#}", puzzle.task()))?;
        }
        Ok(())
    }
}

fn seating(game: &Game) -> Seating {
    Seating::against(game.start().side_to_move(), "the best defence")
}

impl Mode for PuzzleMode<'_> {
    fn prompt(&self) -> String {
        if self.entry.half_made().is_some() { "take> " } else { "puzzle> " }.into()
    }

    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>> {
        let (word, rest) = split(line);
        match (word.as_str(), rest) {
            ("hint", "") => say(format_args!("Hint: {}", self.solving.hint(Words::default())?))?,
            ("why", "") => self.show_refutation()?,
            ("solution", "") => self.reveal()?,
            ("undo", "") if self.entry.cancel() => self.show()?,
            ("undo" | "retry", "") => self.start(self.solving.restarted())?,
            ("next", "") => self.next()?,
            ("puzzle", grade) => self.start(shipped(self.saves, parse_grade(grade)?)?)?,
            ("progress", "") => self.show_progress()?,
            ("clear", "progress") => clear_progress(self.saves, console)?,
            ("tally", "") => say(lists::tally(&self.saves.tally()?))?,
            ("board", "") => self.show()?,
            ("moves", "") => say(spaced(self.solving.attempt()?.game().legal_moves()))?,
            ("help", _) => say(HELP)?,
            ("game", "") => return Ok(ControlFlow::Break(())),
            ("quit", "") => console.close(),
            _ => {
                refuse_game_command(line, "a puzzle")?;
                self.try_move(line)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
