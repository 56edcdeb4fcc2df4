//! The loop of a terminal game: the computer moves, or a line is read and obeyed.

use std::io;
use std::ops::ControlFlow;

use anyhow::Context;
use morris_core::{Move, Turn};
use morris_engine::Control;

use super::command::{self, Command};
use super::desk::{self, Desk};
use super::input::{Input, Line};
use super::picture::{self, BOLD};
use super::{FAREWELL, GameOptions, say};
use crate::output::{is_broken_pipe, note, spaced};
use crate::sitting::{Choice, Computer, Sitting, words};

pub struct Session {
    desk: Desk,
    computer: Computer,
    sitting: Sitting,
    input: Input,
    /// A move that has closed a mill, and waits for a man to take.
    half_made: Option<(Move, Turn)>,
}

impl Session {
    pub fn new(desk: Desk, computer: Computer, sitting: Sitting) -> anyhow::Result<Self> {
        Ok(Self { desk, computer, sitting, input: Input::open()?, half_made: None })
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        self.introduce()?;
        self.go_on()?;
        loop {
            let outcome = match self.input.read(&self.prompt())? {
                Line::Text(line) => self.obey(line.trim()),
                Line::TooLong => Err(anyhow::anyhow!("the line is too long")),
                Line::End => break,
            };
            match outcome {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => break,
                Err(error) if is_broken_pipe(&error) => return Err(error),
                Err(error) => note(format_args!("error: {error:#}")),
            }
        }
        self.desk.keep(&mut self.sitting)?;
        if self.sitting.is_under_way() {
            say(FAREWELL)?;
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        let game = self.sitting.game();
        match (&self.half_made, game.outcome()) {
            (Some(_), _) => "take> ".into(),
            (None, Some(_)) => "> ".into(),
            (None, None) => format!("{}> ", game.position().side_to_move()),
        }
    }

    fn obey(&mut self, line: &str) -> anyhow::Result<ControlFlow<()>> {
        if line.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        match command::parse(line, self.half_made.as_ref().map(|(mv, _)| *mv))? {
            Command::Play(mv) => self.step(mv)?,
            Command::Undo if self.half_made.is_some() => self.go_on()?,
            Command::Undo => self.sitting.undo().and_then(|()| self.go_on())?,
            Command::Resign => {
                self.sitting.resign()?;
                self.go_on()?;
            }
            Command::Hint => {
                let hint = heed(self.computer.hint(&self.sitting, &Control::new())?);
                say(format_args!("Hint: {hint}"))?;
            }
            Command::New(options) => self.replace(options.start(*self.sitting.settings())?)?,
            Command::Load(path) => {
                let options = GameOptions::default();
                self.replace(desk::import(&path, &options, *self.sitting.settings())?)?;
            }
            Command::Save(Some(path)) => {
                desk::export(&self.sitting, &path)?;
                say(format_args!("Saved to {}.", path.display()))?;
            }
            Command::Save(None) => {
                self.desk.keep(&mut self.sitting)?;
                say(format_args!("{FAREWELL} save FILE writes it as PGN."))?;
            }
            Command::Moves => say(spaced(self.sitting.turn()?.position().legal_moves()))?,
            Command::History => say(picture::history(self.sitting.game()))?,
            Command::Board => self.show()?,
            Command::Tally => say(picture::tally(&self.desk.store.tally()?))?,
            Command::Help(text) => say(text.trim_end())?,
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn step(&mut self, mv: Move) -> anyhow::Result<()> {
        self.half_made = self.sitting.step(mv)?.map(|turn| (mv, turn));
        if self.half_made.is_some() { self.show() } else { self.go_on() }
    }

    fn replace(&mut self, next: Sitting) -> anyhow::Result<()> {
        if let Some(warning) = words::leaving_warning(&self.sitting) {
            say(format_args!("{warning} Start another? (y/n)"))?;
            let yes = |answer: &str| ["y", "yes"].contains(&answer.trim().to_lowercase().as_str());
            if !matches!(self.input.read("> ")?, Line::Text(answer) if yes(&answer)) {
                return Ok(say("The game goes on.")?);
            }
        }
        self.desk.store.replace(&mut self.sitting, next)?;
        self.introduce()?;
        self.go_on()
    }

    fn introduce(&self) -> io::Result<()> {
        let game = self.sitting.game();
        say(format_args!("Rules: {}. Type a move such as d6 or d6-d5, or help.", game.rules()))?;
        match self.sitting.dice().filter(|_| game.moves().is_empty()) {
            Some([white, black]) => {
                let first = game.start().side_to_move();
                say(format_args!("The die: White throws {white}, Black {black}. {first} begins."))
            }
            None => Ok(()),
        }
    }

    /// Saves the game, lets the computer move if it is its turn, and shows where that leaves it.
    fn go_on(&mut self) -> anyhow::Result<()> {
        self.half_made = None;
        self.desk.keep(&mut self.sitting).context("the game is not saved")?;
        if self.sitting.computer_to_move() {
            say("The computer is thinking...")?;
            let mv = heed(self.computer.reply(&self.sitting, &Control::new())?);
            self.sitting.play(mv)?;
            self.desk.keep(&mut self.sitting).context("the game is not saved")?;
            say(format_args!("The computer plays {BOLD}{mv}{BOLD:#}."))?;
        }
        self.show()
    }

    fn show(&self) -> anyhow::Result<()> {
        let turn = self.half_made.as_ref().map(|(_, turn)| turn);
        say(picture::board(&self.sitting, turn))?;
        if let Some(turn) = turn {
            let men = spaced(turn.takeable());
            say(format_args!("{BOLD}Mill!{BOLD:#} Take one of {men}, or undo."))?;
        }
        if let Some((headline, reason)) = words::announcement(&self.sitting, ["White", "Black"]) {
            say(format_args!("{BOLD}{headline}.{BOLD:#} {reason}"))?;
            let tally = self.desk.store.tally()?;
            if let Some(note) = words::tally_note(&self.sitting, tally.result_of(&self.sitting)) {
                say(note)?;
            }
            if self.sitting.settings().level.is_some() {
                say(picture::tally(&tally))?;
            }
            say("Type new, undo, save FILE or quit.")?;
        }
        Ok(())
    }
}

fn heed(choice: Choice) -> Move {
    if let Some(warning) = choice.warning {
        note(format_args!("warning: {warning}"));
    }
    choice.mv
}
