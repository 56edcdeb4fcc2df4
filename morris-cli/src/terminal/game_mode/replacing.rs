//! Going on to another game: a new one, a loaded one, or one from the player's list.

use std::path::Path;

use anyhow::Context;
use morris_board::{Error, GameName, PlaySession, words};
use morris_engine::internal::Words;

use super::GameMode;
use crate::terminal::console::{Console, say};
use crate::terminal::files::{self, GameSource};
use crate::terminal::options::GameOptions;
use crate::terminal::{lists, setup};

impl GameMode {
    pub(super) fn replace(
        &mut self,
        next: PlaySession,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        if !self.may_leave(console)? {
            return Ok(());
        }
        let is_put_away = !self.session.is_blank();
        self.save.saves.replace(&mut self.session, next, fastrand::u64(..))?;
        self.go_on_to_another(is_put_away)
    }

    fn may_leave(&self, console: &mut Console) -> anyhow::Result<bool> {
        let Some(warning) = words::leaving_warning(&self.session) else { return Ok(true) };
        confirm(console, &format!("{warning} Go on to another?"))
    }

    fn go_on_to_another(&mut self, is_put_away: bool) -> anyhow::Result<()> {
        if is_put_away {
            say("The last game is put away: games lists it.")?;
        }
        self.listed = None;
        self.begin()
    }

    pub(super) fn load(
        &mut self,
        source: &GameSource,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let loaded =
            files::import(source, &GameOptions::default(), *self.session.choices(), false)?;
        say(format_args!("Read: {}", words::what_was_read(&loaded.session, Words::default())))?;
        if loaded.has_warnings && !self.session.is_blank() && !confirm(console, "Load it anyway?")?
        {
            return Ok(());
        }
        self.replace(loaded.session, console)
    }

    pub(super) fn set_up(&mut self, console: &mut Console) -> anyhow::Result<()> {
        let Some(start) = setup::edit(self.shown().position(), console)? else {
            return self.come_back(console);
        };
        let (choices, id, seed) = (*self.session.choices(), fastrand::u64(..), fastrand::u64(..));
        self.replace(
            PlaySession::from_position(start, choices.opponent, choices, id, seed),
            console,
        )
    }

    pub(super) fn list_games(&mut self) -> anyhow::Result<()> {
        let games = self.save.saves.other_games(&self.save.name());
        say(lists::games(&games))?;
        self.listed = Some(games.into_iter().map(|game| game.name).collect());
        Ok(())
    }

    /// A number means the game that the player saw beside it, whatever other tabs have done since.
    fn listed_name(&mut self, index: usize) -> anyhow::Result<GameName> {
        let names = self.listed.get_or_insert_with(|| {
            let games = self.save.saves.other_games(&self.save.name());
            games.into_iter().map(|game| game.name).collect()
        });
        names.get(index).cloned().with_context(|| format!("there is no game {}", index + 1))
    }

    pub(super) fn reopen(&mut self, index: usize, console: &mut Console) -> anyhow::Result<()> {
        let name = self.listed_name(index)?;
        self.save.saves.listed_game(&name)?;
        if !self.may_leave(console)? {
            return Ok(());
        }
        let is_put_away = !self.session.is_blank();
        self.save.saves.reopen(&mut self.session, &name, fastrand::u64(..))?;
        // If it cannot be saved here it stays in the list, and `go_on` tells of the failure.
        let is_kept = self.save.keep(&mut self.session).is_ok();
        let handed_on = if is_kept { self.save.saves.hand_on(&name) } else { Ok(()) };
        self.go_on_to_another(is_put_away)?;
        Ok(handed_on?)
    }

    pub(super) fn export_listed(&mut self, index: usize, path: &Path) -> anyhow::Result<()> {
        let name = self.listed_name(index)?;
        files::export(&self.save.saves.listed_game(&name)?, path)
    }

    pub(super) fn delete_game(
        &mut self,
        index: usize,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        let name = self.listed_name(index)?;
        let question = match self.save.saves.listed_game(&name) {
            Ok(session) => {
                let cost = if session.leaving_loses() { " It will count as a loss." } else { "" };
                format!("{}.{cost} Delete it for good?", lists::game(&session))
            }
            Err(error @ Error::NotListed) => return Err(error.into()),
            Err(error) => format!("{error}. Delete it for good?"),
        };
        if console.confirm(question)? {
            self.save.saves.delete_game(&name)?;
            self.list_games()?;
        }
        Ok(())
    }
}

fn confirm(console: &mut Console, question: &str) -> anyhow::Result<bool> {
    let is_confirmed = console.confirm(question)?;
    if !is_confirmed {
        say("The game goes on.")?;
    }
    Ok(is_confirmed)
}
