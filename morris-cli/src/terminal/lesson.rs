//! The lesson for a newcomer. The game is untouched.

use std::ops::ControlFlow;

use morris_board::exercises::Lesson;
use morris_board::words;
use morris_core::Color;

use super::command::{refuse_game_command, split};
use super::console::{Console, Mode, say};
use super::move_entry::MoveEntry;
use super::picture::{self, BOLD, Seating};

pub fn teach(console: &mut Console) -> anyhow::Result<()> {
    let mut mode = LessonMode { lesson: Lesson::default(), entry: MoveEntry::default() };
    say(format_args!("{} You are W. Type game to leave the lesson.", words::AIM))?;
    mode.show()?;
    console.run(&mut mode)
}

struct LessonMode {
    lesson: Lesson,
    entry: MoveEntry,
}

impl LessonMode {
    fn try_move(&mut self, text: &str) -> anyhow::Result<ControlFlow<()>> {
        let Some(mv) = self.entry.enter(text, &self.lesson.game()?)? else {
            return self.show().map(ControlFlow::Continue);
        };
        self.lesson.play(mv)?;
        self.show()?;
        self.next()
    }

    fn next(&mut self) -> anyhow::Result<ControlFlow<()>> {
        let Some(lesson) = self.lesson.following() else { return Ok(ControlFlow::Break(())) };
        self.lesson = lesson;
        self.entry.cancel();
        self.show().map(ControlFlow::Continue)
    }

    fn show(&self) -> anyhow::Result<()> {
        let (lesson, half_made) = (&self.lesson, self.entry.half_made());
        say(picture::game(&lesson.game()?, half_made, &Seating::unnamed(Color::White)))?;
        if lesson.is_done() {
            say(lesson.text())?;
        } else if half_made.is_none() {
            let example = lesson.example().to_string();
            let step = example.split('x').next().unwrap_or_default();
            say(format_args!("{BOLD}{}.{BOLD:#} {} Type {step}.", lesson.title(), lesson.text()))?;
        }
        Ok(())
    }
}

impl Mode for LessonMode {
    fn prompt(&self) -> String {
        if self.entry.half_made().is_some() { "take> " } else { "lesson> " }.into()
    }

    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>> {
        let (word, rest) = split(line);
        match (word.as_str(), rest) {
            ("game" | "skip", "") => return Ok(ControlFlow::Break(())),
            ("next", "") => return self.next(),
            ("quit", "") => console.close(),
            ("undo" | "board" | "hint", "") => {
                if word == "undo" {
                    self.entry.cancel();
                }
                self.show()?;
            }
            ("help", _) => {
                say("Type a move, next to skip this step, or game to leave the lesson.")?
            }
            _ => {
                refuse_game_command(line, "the lesson")?;
                return self.try_move(line);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
