//! A game in the terminal: the computer moves, or a line is obeyed.

mod replacing;

use std::ops::ControlFlow;

use anyhow::Context;
use morris_board::exercises::{Drilling, Solving};
use morris_board::{Computer, GameName, PlaySession};
use morris_core::{Game, Move};
use morris_engine::Control;
use morris_engine::review::numbered;

use super::analysis::{self, TerminalAnalysis, warn_of};
use super::command::{self, GameCommand};
use super::console::{Console, Mode, say};
use super::cursor::{Cursor, Destination};
use super::move_entry::MoveEntry;
use super::picture::BOLD;
use super::save::{SAVED, TerminalSave, is_to_resume};
use super::{drills, files, lesson, lists, puzzles, screen};
use crate::output::{note, spaced};

pub struct GameMode {
    save: TerminalSave,
    computer: Computer,
    analysis: TerminalAnalysis,
    session: PlaySession,
    /// Where the player has stepped to, if that is not the latest position.
    cursor: Option<Cursor>,
    entry: MoveEntry,
    /// Whether the computer answers in variations, once the player has chosen.
    computer_replies: Option<bool>,
    /// The games as they were last listed.
    listed: Option<Vec<GameName>>,
    /// The puzzle and the drill that the player has left unfinished.
    puzzle: Option<Solving>,
    drill: Option<Drilling>,
}

impl GameMode {
    pub fn new(
        save: TerminalSave,
        computer: Computer,
        session: PlaySession,
        puzzle: Option<Solving>,
    ) -> Self {
        let (analysis, entry) = (TerminalAnalysis::new(computer.clone()), MoveEntry::default());
        Self {
            save,
            computer,
            analysis,
            session,
            cursor: None,
            entry,
            computer_replies: None,
            listed: None,
            puzzle,
            drill: None,
        }
    }

    pub fn run(mut self, console: &mut Console) -> anyhow::Result<()> {
        self.begin()?;
        console.run(&mut self)?;
        self.save.keep(&mut self.session)?;
        if is_to_resume(&self.session) {
            say(SAVED)?;
        }
        Ok(())
    }

    fn begin(&mut self) -> anyhow::Result<()> {
        say(screen::introduction(&self.session))?;
        self.go_on()
    }

    /// The game up to the position on show.
    fn shown(&self) -> Game {
        self.cursor.as_ref().map_or_else(|| self.session.line().clone(), Cursor::game)
    }

    fn cursor(&self) -> Cursor {
        let line = self.session.line();
        self.cursor.clone().unwrap_or_else(|| Cursor::new(line, line.moves().len()))
    }

    fn step_to(&mut self, cursor: Cursor) -> anyhow::Result<()> {
        let is_latest = cursor.follows(self.session.line()) && cursor.ahead().is_empty();
        self.cursor = (!is_latest).then_some(cursor);
        self.entry.cancel();
        self.show()
    }

    fn go(&mut self, destination: Destination) -> anyhow::Result<()> {
        // A move's number means the game or the variation, even from within a best line.
        let from = match destination {
            Destination::Start | Destination::Before { .. } => Cursor::new(self.session.line(), 0),
            _ => self.cursor(),
        };
        self.step_to(from.moved_to(destination)?)
    }

    fn play(&mut self, text: &str) -> anyhow::Result<()> {
        let Some(mv) = self.entry.enter(text, &self.shown())? else { return self.show() };
        match self.cursor {
            Some(_) => self.branch()?,
            None => _ = self.session.turn()?,
        }
        self.session.play(mv)?;
        self.go_on()
    }

    /// Opens a variation at the position on show.
    fn branch(&mut self) -> anyhow::Result<()> {
        let cursor = self.cursor();
        cursor.game().turn()?;
        let shared = cursor.shared_plies(self.session.line());
        self.session.branch(shared, &cursor.behind()[shared..], self.computer_replies())?;
        self.cursor = None;
        Ok(())
    }

    fn try_move(&mut self, text: &str) -> anyhow::Result<()> {
        self.entry.cancel();
        if text.is_empty() {
            return self.change(Self::branch);
        }
        // From a cursor, a move is a variation even in the latest position.
        let before = self.cursor.replace(self.cursor());
        self.play(text).inspect_err(|_| self.cursor = before)
    }

    fn delete_variation(&mut self, index: usize, console: &mut Console) -> anyhow::Result<()> {
        let mut rest = self.session.clone();
        rest.delete_variation(index)?;
        let deleted = &self.session.variations()[index];
        let moves = numbered(&self.session.game().positions()[deleted.ply], &deleted.moves);
        // After `games`, the number may well be meant for a game.
        let question =
            format!("To delete a game, type delete game N. Delete the variation {moves}?");
        if self.listed.is_some() && !console.confirm(question)? {
            return Ok(());
        }
        self.session = rest;
        self.go_on()?;
        Ok(say(format_args!("Deleted: {moves}\n{}", lists::variations(&self.session)))?)
    }

    fn computer_replies(&self) -> bool {
        self.computer_replies.unwrap_or(self.session.settings().opponent.is_some())
    }

    fn set_computer_replies(&mut self, replies: bool) -> anyhow::Result<()> {
        self.computer_replies = Some(replies);
        self.session.set_computer_replies(replies);
        say(match replies {
            true => "In variations, the computer answers with its best move.",
            false => "In variations, you play both sides.",
        })?;
        if self.session.computer_to_move() { self.go_on() } else { Ok(()) }
    }

    fn review(&mut self) -> anyhow::Result<()> {
        let Some(ply) = self.analysis.present_review(&self.session)? else { return Ok(()) };
        self.session.close_variation();
        self.step_to(Cursor::new(self.session.game(), ply))?;
        Ok(say("mistakes poses the marked moves as puzzles.")?)
    }

    /// The review's remark on the move that the game goes on with, and the better line.
    fn remark(&self) -> Option<(String, &[Move])> {
        let cursor = self.cursor.as_ref()?;
        let ply = cursor.behind().len();
        let is_in_game = cursor.shared_plies(self.session.game()) == ply;
        self.analysis.remark_on(self.session.game(), ply).filter(|_| is_in_game)
    }

    /// Shows the game again after a puzzle or a set-up, unless the player has quit.
    fn come_back(&self, console: &Console) -> anyhow::Result<()> {
        if console.is_closed() { Ok(()) } else { self.show() }
    }

    /// Lists the moves of the position on show, after a step into `text` if that is a move.
    fn explore(&mut self, text: &str) -> anyhow::Result<()> {
        if !text.is_empty() {
            let mv = MoveEntry::default().enter(text, &self.cursor().game())?;
            let mv = mv.context("name the man to take too, as in explore g7xb6")?;
            self.branch()?;
            self.session.set_computer_replies(false);
            self.session.play(mv)?;
            self.go_on()?;
        }
        self.analysis.explore(&self.cursor().game())
    }

    fn quit(&mut self, console: &mut Console) -> anyhow::Result<()> {
        if let Err(error) = self.save.keep(&mut self.session) {
            note(format_args!("error: {error:#}"));
            if !console.confirm("save FILE can write the game elsewhere. Quit anyway?")? {
                return Ok(());
            }
        }
        console.close();
        Ok(())
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        change(self)?;
        self.go_on()
    }

    /// Saves the game, lets the computer move if it is its turn, and shows where that leaves it.
    fn go_on(&mut self) -> anyhow::Result<()> {
        self.cursor = None;
        self.entry.cancel();
        let mut kept = self.save.keep(&mut self.session);
        if self.session.computer_to_move() {
            say("The computer is thinking...")?;
            let choice = self.computer.reply(&self.session, &Control::new())?;
            warn_of(choice.warning.as_deref());
            self.session.play(choice.mv)?;
            kept = self.save.keep(&mut self.session);
            say(format_args!("The computer plays {BOLD}{}{BOLD:#}.", choice.mv))?;
        }
        self.show()?;
        // A failed save must not stop the game.
        if let Err(error) = kept {
            note(format_args!("error: {error:#}. Play goes on, and each move tries again."));
        }
        Ok(())
    }

    fn show(&self) -> anyhow::Result<()> {
        let (session, half_made) = (&self.session, self.entry.half_made());
        if let Some(cursor) = &self.cursor {
            let remark = self.remark().map(|(sentence, _)| sentence);
            return Ok(say(screen::stepped_to(session, cursor, half_made, remark))?);
        }
        say(screen::latest(session, half_made))?;
        if session.variation_start().is_none() && session.game().outcome().is_some() {
            say(screen::epilogue(session, self.save.saves.tally().ok().as_ref()))?;
        }
        Ok(())
    }
}

impl Mode for GameMode {
    fn prompt(&self) -> String {
        let shown = self.shown();
        let place = match (&self.cursor, self.session.variation_start()) {
            _ if self.entry.half_made().is_some() => return "take> ".into(),
            (Some(_), _) => "(looking) ",
            (None, Some(_)) => "(variation) ",
            (None, None) => "",
        };
        match shown.outcome() {
            Some(_) => format!("{place}> "),
            None => format!("{place}{}> ", shown.position().side_to_move()),
        }
    }

    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>> {
        let (choices, is_looking) = (*self.session.choices(), self.cursor.is_some());
        match command::parse(line)? {
            GameCommand::Move(text) => self.play(text)?,
            GameCommand::Hint => analysis::hint(&self.computer, &self.shown())?,
            GameCommand::Undo if self.entry.cancel() => self.show()?,
            // While the player looks around, nothing that they cannot see is taken back.
            GameCommand::Undo if is_looking => self.go(Destination::Previous)?,
            GameCommand::Redo if is_looking => self.go(Destination::Next)?,
            GameCommand::Undo => self.change(|mode| Ok(mode.session.undo()?))?,
            GameCommand::Redo => self.change(|mode| Ok(mode.session.redo()?))?,
            GameCommand::Resign => self.change(|mode| Ok(mode.session.resign()?))?,
            GameCommand::AgreeDraw => self.change(|mode| Ok(mode.session.agree_draw()?))?,
            GameCommand::New(options) => self.replace(options.start(choices)?, console)?,
            GameCommand::Review => self.review()?,
            GameCommand::Go(destination) => self.go(destination)?,
            GameCommand::Better => {
                let (_, line) = self.remark().context("review has marked no move here")?;
                self.step_to(Cursor::entering(&self.shown(), line)?)?;
            }
            GameCommand::Lines => self.analysis.list_lines(&self.cursor().game())?,
            GameCommand::Line(index) => {
                let game = self.cursor().game();
                let line = self.analysis.best_line(&game, index)?;
                self.step_to(Cursor::entering(&game, &line)?)?;
            }
            GameCommand::Values => self.analysis.list_values(&self.cursor().game())?,
            GameCommand::Explore(text) => self.explore(text)?,
            GameCommand::BackToGame => {
                self.session.close_variation();
                self.go_on()?;
            }
            GameCommand::Try(text) => self.try_move(text)?,
            GameCommand::ComputerReplies(replies) => self.set_computer_replies(replies)?,
            GameCommand::Variations => say(lists::variations(&self.session))?,
            GameCommand::OpenVariation(index) => {
                self.session.open_variation(index)?;
                if self.computer_replies == Some(false) {
                    self.session.set_computer_replies(false);
                }
                self.go_on()?;
            }
            GameCommand::DeleteVariation(index) => self.delete_variation(index, console)?,
            GameCommand::Puzzle(grade) => {
                let solving = match self.puzzle.take_if(|_| grade.is_none()) {
                    Some(unfinished) => unfinished,
                    None => puzzles::shipped(&self.save.saves, grade)?,
                };
                self.puzzle = puzzles::pose(&self.save.saves, solving, console)?;
                self.come_back(console)?;
            }
            GameCommand::Mistakes => {
                let mistakes = self.analysis.own_mistakes(&self.session)?;
                puzzles::pose(&self.save.saves, Solving::own(mistakes), console)?;
                self.come_back(console)?;
            }
            GameCommand::Lesson => {
                lesson::teach(console)?;
                self.come_back(console)?;
            }
            GameCommand::Drill(choice) => {
                let drilling = match self.drill.take_if(|_| choice.is_empty()) {
                    Some(unfinished) => unfinished,
                    None => command::parse_drill(choice)?,
                };
                self.drill = Some(drills::drill(drilling, &self.computer, console)?);
                self.come_back(console)?;
            }
            GameCommand::SetUp => self.set_up(console)?,
            GameCommand::Board => self.show()?,
            GameCommand::Moves => say(spaced(self.shown().turn()?.position().legal_moves()))?,
            GameCommand::History => say(lists::history(&self.session))?,
            GameCommand::Position => say(self.shown().position())?,
            GameCommand::Tally => say(lists::tally(&self.save.saves.tally()?))?,
            GameCommand::Save(Some(path)) => files::export(&self.session, &path)?,
            GameCommand::Save(None) => {
                self.save.keep(&mut self.session)?;
                say(format_args!("{SAVED} save FILE writes it as PGN."))?;
            }
            GameCommand::Load(source) => self.load(&source, console)?,
            GameCommand::Games => self.list_games()?,
            GameCommand::OpenGame(index) => self.reopen(index, console)?,
            GameCommand::ExportGame(index, path) => self.export_listed(index, &path)?,
            GameCommand::DeleteGame(index) => self.delete_game(index, console)?,
            GameCommand::ClearTally => {
                if console.confirm("Forget every result in the tally?")? {
                    self.save.saves.clear_tally()?;
                    say(lists::tally(&self.save.saves.tally()?))?;
                }
            }
            GameCommand::ClearProgress => puzzles::clear_progress(&self.save.saves, console)?,
            GameCommand::Help(text) => say(text.trim_end())?,
            GameCommand::Quit => self.quit(console)?,
        }
        Ok(ControlFlow::Continue(()))
    }
}
