//! Move numbers, which show when a move is missing.

use super::token::Number;
use crate::{Color, Position};

#[derive(Clone, Copy, Default)]
pub(super) struct Numbering {
    /// What the record adds to the position's move number.
    offset: i64,
    first: u64,
    last: u32,
    /// The numbers read so far.
    count: usize,
}

impl Numbering {
    pub fn is_used(&self) -> bool {
        self.count > 0
    }

    /// Whether `number` names the move to play in `position`, as PGN counts.
    pub fn names(&self, number: Number, position: &Position) -> bool {
        i64::from(number.value) == i64::from(position.move_number()) + self.offset
            && !(number.is_for_black() && position.side_to_move() == Color::White)
    }

    /// Whether `number` can come next, after `plies` moves that led to `position`. Some people
    /// number every ply, and some number pairs whichever side began.
    pub fn fits(&self, number: Number, position: &Position, plies: usize) -> bool {
        let is_after = |moves: usize| u64::from(number.value) == self.first + moves as u64;
        let may_be_black_s = number.is_for_black() || number.value == self.last || plies == 0;
        self.names(number, position) && (position.side_to_move() == Color::White || may_be_black_s)
            || self.is_used() && self.count == plies && is_after(plies)
            || self.is_used() && plies.is_multiple_of(2) && is_after(plies / 2)
    }

    /// Takes note of a number. After one that does not fit, counting goes on from it.
    pub fn advance(&mut self, number: Number, position: &Position, plies: usize) {
        if !self.fits(number, position, plies) {
            self.offset = i64::from(number.value) - i64::from(position.move_number());
        }
        if !self.is_used() {
            self.first = number.value.into();
        }
        (self.last, self.count) = (number.value, self.count + 1);
    }
}
