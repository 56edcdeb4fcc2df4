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
        let before = self.line().moves().get(..ply).ok_or(Error::NoSuchPly)?;
        let start_ply = self.variation_start().map_or(ply, |start| start.min(ply));
        self.open_line(&[before, moves].concat(), start_ply, computer_replies)
    }

    /// Opens one of the [`variations`](Self::variations), by its index.
    pub fn open_variation(&mut self, index: usize, computer_replies: bool) -> Result<()> {
        let Variation { ply, moves, .. } = self.variation(index)?;
        self.open_line(&[&self.game().moves()[..ply], &moves].concat(), ply, computer_replies)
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

    /// Removes one of the player's own [`variations`](Self::variations), by its index.
    pub fn delete_variation(&mut self, index: usize) -> Result<()> {
        let Variation { ply, moves, is_own: true } = self.variation(index)? else {
            return Err(Error::NoSuchVariation);
        };
        let whole = [&self.game().moves()[..ply], &moves].concat();
        self.variations.retain(|kept| *kept != whole);
        self.open.take_if(|open| open.line.game.moves() == whole);
        Ok(())
    }

    /// The player's variations and those of the loaded record, the earliest first.
    pub fn variations(&self) -> Vec<Variation> {
        let own = self.variations.iter().map(|whole| (whole.clone(), true));
        let loaded = self.source_variations().into_iter().map(|whole| (whole, false));
        let leaving = own.chain(loaded).filter_map(|(whole, is_own)| {
            let ply = shared_plies(&whole, self.game().moves());
            (ply < whole.len()).then(|| Variation { ply, moves: whole[ply..].to_vec(), is_own })
        });
        let mut variations: Vec<_> = leaving.collect();
        variations.sort_by_key(|variation| variation.ply);
        variations
    }

    fn variation(&self, index: usize) -> Result<Variation> {
        self.variations().into_iter().nth(index).ok_or(Error::NoSuchVariation)
    }

    fn open_line(
        &mut self,
        whole: &[Move],
        start_ply: usize,
        computer_replies: bool,
    ) -> Result<()> {
        let game = replay(self.game(), whole)?;
        let side = game.position().side_to_move();
        self.open = Some(OpenVariation { line: game.into(), start_ply, side, computer_replies });
        Ok(())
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
        self.keep_variation(open.line.game.moves())?;
        self.open = Some(open);
        Ok(())
    }

    pub(super) fn shorten_variation(&mut self, plies: usize) -> Result<()> {
        let open = self.open.as_mut().ok_or(Error::NoSuchVariation)?;
        let kept = self.variations.iter().position(|whole| whole == open.line.game.moves());
        open.line.undo_to(plies);
        let shorter = open.line.game.moves().to_vec();
        match kept {
            Some(index) => {
                self.variations.remove(index);
                self.keep_variation(&shorter)
            }
            None => Ok(()),
        }
    }

    /// Keeps a line in place of any that it continues, unless it is part of a known one.
    fn keep_variation(&mut self, whole: &[Move]) -> Result<()> {
        let loaded = self.source_variations();
        let mut known = self.variations.iter().chain(&loaded);
        if self.game().moves().starts_with(whole) || known.any(|line| line.starts_with(whole)) {
            return Ok(());
        }
        self.variations.retain(|kept| !whole.starts_with(kept));
        if self.variations.len() >= MAX_VARIATIONS {
            return Err(Error::TooManyVariations(MAX_VARIATIONS));
        }
        self.variations.push(whole.to_vec());
        Ok(())
    }

    fn source_variations(&self) -> Vec<Vec<Move>> {
        let mut found = Vec::new();
        if let Some(source) = &self.source {
            collect_variations(source.main_line(), Vec::new(), &mut found);
        }
        found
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
