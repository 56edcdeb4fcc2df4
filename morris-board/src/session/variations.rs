//! Playing on from any position, with the game and the tally untouched.
//!
//! A variation is kept as all its moves from the start, so it stays true whatever becomes of the
//! game.

use morris_core::record::Line;
use morris_core::{Color, Move};

use super::PlaySession;
use super::undoable::{UndoableGame, replay, shared_plies};
use crate::error::{Error, Result};

/// How many variations a player can keep, and how many of a loaded record are offered.
pub const MAX_VARIATIONS: usize = 200;
/// A move and its reply. Taking back no more than that mends a slip, which nobody wants listed.
const SLIP_PLIES: usize = 2;

/// A line that leaves the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// How many of the game's moves come before it.
    pub ply: usize,
    /// Its moves from there.
    pub moves: Vec<Move>,
    /// Whether the player made it. The others are part of the loaded record.
    pub is_own: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnVariation {
    /// From the start of the game.
    pub moves: Vec<Move>,
    /// The side that the person played against the computer, or none if they played both.
    pub side: Option<Color>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenVariation {
    pub line: UndoableGame,
    /// Where it left the game when it was opened.
    pub start_ply: usize,
    /// The side that the person plays if the computer replies.
    pub side: Color,
    pub computer_replies: bool,
}

impl PlaySession {
    /// How many of the game's moves come before the open variation, if one is open.
    pub fn variation_start(&self) -> Option<usize> {
        self.open.as_ref().map(|open| open.start_ply)
    }

    /// Opens a variation: the first `ply` moves of what is on the board, and then `moves`. The
    /// person has the move after them. It is kept once a move is played in it.
    pub fn branch(&mut self, ply: usize, moves: &[Move], computer_replies: bool) -> Result<()> {
        let open = self.continuation(ply, moves)?;
        let side = open.line.game.position().side_to_move();
        self.open = Some(OpenVariation { side, computer_replies, ..open });
        Ok(())
    }

    /// Opens a line to look at, as [`branch`](Self::branch) does, but the person keeps their side.
    pub fn show_line(&mut self, ply: usize, moves: &[Move]) -> Result<()> {
        let side = self.computer_side().map(|computer| !computer);
        self.open = Some(self.continuation(ply, moves)?.seating(side));
        Ok(())
    }

    /// Opens one of the [`variations`](Self::variations), by its index, with the sides as they
    /// were when it was played.
    pub fn open_variation(&mut self, index: usize) -> Result<()> {
        let (ply, whole) = self.variation(index)?;
        let side = match self.variations.iter().find(|own| own.moves == whole) {
            Some(own) => own.side,
            None => self.computer_in_game().map(|computer| !computer),
        };
        self.open = Some(self.line_of(&whole, ply)?.seating(side));
        Ok(())
    }

    /// Goes back to the game.
    pub fn close_variation(&mut self) {
        self.open = None;
    }

    /// Sets whether the computer answers the person's moves in the open variation.
    pub fn set_computer_replies(&mut self, computer_replies: bool) {
        if let Some(open) = &mut self.open {
            open.computer_replies = computer_replies;
        }
    }

    /// Removes one of the [`variations`](Self::variations), by its index.
    pub fn delete_variation(&mut self, index: usize) -> Result<()> {
        let (ply, whole) = self.variation(index)?;
        self.variations.retain(|own| own.moves != whole);
        let loaded = self.source_variations();
        if let Some(source) = self.source.as_mut().filter(|_| loaded.contains(&whole)) {
            // The moves that it shares with another line stay.
            let main: Vec<Move> = source.main_line().moves().collect();
            let others = loaded.iter().filter(|&other| *other != whole).chain([&main]);
            let kept = others.map(|other| shared_plies(other, &whole)).fold(ply, usize::max);
            if let Some(removed) = whole.get(..=kept) {
                source.remove_line(removed);
            }
        }
        self.open.take_if(|open| open.line.game.moves() == whole);
        Ok(())
    }

    /// The player's variations and those of the loaded record, the earliest first.
    pub fn variations(&self) -> Vec<Variation> {
        let own = self.variations.iter().map(|own| (own.moves.clone(), true));
        let loaded = self.source_variations().into_iter().map(|whole| (whole, false));
        let leaving = own.chain(loaded).filter_map(|(whole, is_own)| {
            let ply = shared_plies(&whole, self.game().moves());
            (ply < whole.len()).then(|| Variation { ply, moves: whole[ply..].to_vec(), is_own })
        });
        let mut variations: Vec<_> = leaving.collect();
        variations.sort_by_key(|variation| variation.ply);
        variations
    }

    /// Where a variation leaves the game, and all its moves from the start.
    fn variation(&self, index: usize) -> Result<(usize, Vec<Move>)> {
        let variation = self.variations().into_iter().nth(index).ok_or(Error::NoSuchVariation)?;
        Ok((variation.ply, [&self.game().moves()[..variation.ply], &variation.moves].concat()))
    }

    fn continuation(&self, ply: usize, moves: &[Move]) -> Result<OpenVariation> {
        let before = self.line().moves().get(..ply).ok_or(Error::NoSuchPly)?;
        let start_ply = self.variation_start().map_or(ply, |start| start.min(ply));
        self.line_of(&[before, moves].concat(), start_ply)
    }

    fn line_of(&self, whole: &[Move], start_ply: usize) -> Result<OpenVariation> {
        let line = replay(self.game(), whole)?.into();
        Ok(OpenVariation { line, start_ply, side: self.settings.side, computer_replies: false })
    }

    /// Lengthens the open variation, and keeps it. On an error nothing changes.
    pub(super) fn change_variation(
        &mut self,
        change: impl FnOnce(&mut UndoableGame) -> Result<()>,
    ) -> Result<()> {
        let mut open = self.open.clone().ok_or(Error::NoSuchVariation)?;
        if !open.computer_replies {
            open.side = open.line.game.position().side_to_move();
        }
        change(&mut open.line)?;
        self.keep_variation(open.line.game.moves(), open.computer_replies.then_some(open.side))?;
        self.open = Some(open);
        Ok(())
    }

    /// Changes the game itself. Moves that Redo can then no longer play become a variation, unless
    /// they were a slip.
    pub(super) fn change_game(
        &mut self,
        change: impl FnOnce(&mut UndoableGame) -> Result<()>,
    ) -> Result<()> {
        let (whole, taken_back) = (self.main.with_undone(), self.main.undone.len());
        change(&mut self.main)?;
        if taken_back > 0
            && self.main.undone.is_empty()
            && let Ok(line) = replay(self.game(), &whole)
            && (taken_back > SLIP_PLIES || line.outcome().is_some() || self.source.is_some())
        {
            // A full list must not stop the game.
            self.keep_variation(&whole, self.computer_in_game().map(|computer| !computer)).ok();
        }
        Ok(())
    }

    /// Keeps a line in place of any that it continues, unless it is part of a known one.
    fn keep_variation(&mut self, whole: &[Move], side: Option<Color>) -> Result<()> {
        let loaded = self.source_variations();
        let mut known = self.variations.iter().map(|own| &own.moves).chain(&loaded);
        if self.game().moves().starts_with(whole) || known.any(|line| line.starts_with(whole)) {
            return Ok(());
        }
        // It keeps its place, since the player opens and deletes it by its number.
        let place = self.variations.iter().position(|kept| whole.starts_with(&kept.moves));
        self.variations.retain(|kept| !whole.starts_with(&kept.moves));
        if self.variations.len() >= MAX_VARIATIONS {
            return Err(Error::TooManyVariations(MAX_VARIATIONS));
        }
        let place = place.unwrap_or(self.variations.len());
        self.variations.insert(place, OwnVariation { moves: whole.to_vec(), side });
        Ok(())
    }

    /// Each from the start. One that is only the beginning of another line is left out.
    pub(super) fn source_variations(&self) -> Vec<Vec<Move>> {
        let Some(source) = &self.source else { return Vec::new() };
        let mut found = Vec::new();
        collect_variations(source.main_line(), Vec::new(), &mut found);
        let main: Vec<Move> = source.main_line().moves().collect();
        let mut distinct: Vec<Vec<Move>> = Vec::new();
        for line in found {
            if !distinct.iter().chain([&main]).any(|known| known.starts_with(&line)) {
                distinct.retain(|known| !line.starts_with(known));
                distinct.push(line);
            }
        }
        distinct
    }
}

impl OpenVariation {
    /// Seats the person on `side`, or on both. Opening a line never makes the computer move, so
    /// one that stops on its turn is the person's on both sides too.
    fn seating(self, side: Option<Color>) -> Self {
        let Some(side) = side else { return self };
        let game = &self.line.game;
        let computer_replies = game.outcome().is_some() || game.position().side_to_move() == side;
        Self { side, computer_replies, ..self }
    }
}

/// Adds the variations within `line`, which follows `before`.
fn collect_variations(line: &Line, mut before: Vec<Move>, found: &mut Vec<Vec<Move>>) {
    for ply in line.plies() {
        for variation in ply.variations() {
            if found.len() == MAX_VARIATIONS {
                return;
            }
            found.push(before.iter().copied().chain(variation.moves()).collect());
            collect_variations(variation, before.clone(), found);
        }
        before.push(ply.played());
    }
}
