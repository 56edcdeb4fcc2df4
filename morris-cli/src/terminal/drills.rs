//! Drilling an ending against the computer. The game is untouched.

use std::ops::ControlFlow;

use morris_board::Computer;
use morris_board::exercises::Drilling;
use morris_engine::Control;
use morris_engine::drills::DrillStatus;

use super::analysis;
use super::command::{parse_drill, refuse_game_command, split};
use super::console::{Console, Mode, say};
use super::move_entry::MoveEntry;
use super::picture::{self, BOLD, Seating};
use crate::output::spaced;

const HELP: &str = "\
d6-d5           play a move
hint            suggest a move, and say why
undo, retry     take back your last move, or start this ending again
next            go on to the next ending of this kind
drill 4v3 hold  choose another kind
board, moves    draw the board again, or list the legal moves
game            go back to your game; drill comes back here";

/// Gives the drill back as the player left it.
pub fn drill(
    drilling: Drilling,
    computer: &Computer,
    console: &mut Console,
) -> anyhow::Result<Drilling> {
    let mut mode = DrillMode { drilling, computer, entry: MoveEntry::default() };
    mode.show()?;
    say("Type a move, hint, undo, next, game or help.")?;
    console.run(&mut mode)?;
    Ok(mode.drilling)
}

struct DrillMode<'a> {
    drilling: Drilling,
    computer: &'a Computer,
    entry: MoveEntry,
}

impl DrillMode<'_> {
    fn play(&mut self, text: &str) -> anyhow::Result<()> {
        if let Some(mv) = self.entry.enter(text, &self.drilling.game()?)? {
            self.drilling.play(mv)?;
            self.drilling.reply(self.computer, &Control::new())?;
            if let Some(reply) = self.drilling.answer().and_then(|answer| answer.reply()) {
                say(format_args!("The computer plays {BOLD}{reply}{BOLD:#}."))?;
            }
        }
        self.show()
    }

    fn start(&mut self, drilling: Drilling) -> anyhow::Result<()> {
        self.drilling = drilling;
        self.entry.cancel();
        self.show()
    }

    fn show(&self) -> anyhow::Result<()> {
        let (drill, half_made) = (self.drilling.drill()?, self.entry.half_made());
        let seating = Seating::against(drill.player(), "the computer");
        say(picture::game(&self.drilling.game()?, half_made, &seating))?;
        if half_made.is_some() {
            return Ok(());
        }
        let Some(answer) = self.drilling.answer() else {
            return Ok(say(format_args!(
                "{}. {BOLD}{}.{BOLD:#}",
                self.drilling.title(),
                drill.task()
            ))?);
        };
        let advice = match (answer.status(), self.drilling.moves_left()) {
            (DrillStatus::Passed, _) => " Type next, or game.".into(),
            (DrillStatus::Failed, _) => " Type undo, retry or next.".into(),
            (_, Some(left)) => format!(" Moves to go: {left}."),
            (_, None) => String::new(),
        };
        Ok(say(format_args!("{BOLD}{answer}{BOLD:#}{advice}"))?)
    }
}

impl Mode for DrillMode<'_> {
    fn prompt(&self) -> String {
        if self.entry.half_made().is_some() { "take> " } else { "drill> " }.into()
    }

    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>> {
        let (word, rest) = split(line);
        match (word.as_str(), rest) {
            ("hint", "") => analysis::hint(self.computer, &self.drilling.game()?)?,
            ("undo", "") => {
                if !self.entry.cancel() {
                    self.drilling.undo()?;
                }
                self.show()?;
            }
            ("retry", "") => self.start(self.drilling.restarted())?,
            ("next", "") => self.start(self.drilling.following()?)?,
            ("drill", choice) => self.start(parse_drill(choice)?)?,
            ("board", "") => self.show()?,
            ("moves", "") => say(spaced(self.drilling.game()?.legal_moves()))?,
            ("position", "") => say(self.drilling.game()?.position())?,
            ("help", _) => say(HELP)?,
            ("game", "") => return Ok(ControlFlow::Break(())),
            ("quit", "") => console.close(),
            _ => {
                refuse_game_command(line, "a drill")?;
                self.play(line)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
