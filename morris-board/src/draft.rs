//! A position that is being set up, and need not be playable yet.

use std::collections::BTreeMap;

use morris_core::{Color, Point, Position, Rules, Setup, Variant};
use morris_engine::internal::Words;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::settings::Side;

const SIDES: [Color; 2] = [Color::White, Color::Black];
const FEWEST_MEN: u32 = 3;

/// The men, the hands and the side to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    rules: Rules,
    men: BTreeMap<Point, Side>,
    /// As they were set. A hand shows fewer while the board needs its men, and then gets them back.
    hands: [u32; 2],
    mover: Side,
}

impl From<&Position> for Draft {
    fn from(position: &Position) -> Self {
        let points = position.rules().board().points().iter();
        Self {
            rules: position.rules(),
            men: points.filter_map(|point| Some((point, Side(position.man_at(point)?)))).collect(),
            hands: SIDES.map(|color| position.in_hand(color)),
            mover: Side(position.side_to_move()),
        }
    }
}

impl Draft {
    /// The position to begin with. An empty board gets empty hands, since most set-ups are endings.
    pub fn to_edit(position: &Position) -> Self {
        let mut draft = Self::from(position);
        if draft.men.is_empty() {
            draft.clear();
        }
        draft
    }

    /// The rules of the position that it began with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side of the man on a point.
    pub fn man_at(&self, point: Point) -> Option<Color> {
        self.men.get(&point).map(|side| side.0)
    }

    /// How many men a side has on the board.
    pub fn on_board(&self, color: Color) -> u32 {
        self.men.values().filter(|side| side.0 == color).count() as u32
    }

    /// How many men a side has yet to place.
    pub fn in_hand(&self, color: Color) -> u32 {
        self.hands[color as usize].min(self.rules.men().saturating_sub(self.on_board(color)))
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Color {
        self.mover.0
    }

    /// Puts a man on a point, or clears it.
    pub fn put(&mut self, point: Point, man: Option<Color>) {
        match man {
            Some(color) => self.men.insert(point, Side(color)),
            None => self.men.remove(&point),
        };
    }

    /// Gives a side men to place, as many as the rules leave it.
    pub fn set_hand(&mut self, color: Color, men: u32) {
        self.hands[color as usize] = men;
        self.hands[color as usize] = self.in_hand(color);
    }

    /// Sets whose turn it is.
    pub fn set_mover(&mut self, color: Color) {
        self.mover = Side(color);
    }

    /// Empties the board and the hands.
    pub fn clear(&mut self) {
        (self.men, self.hands) = Default::default();
    }

    /// The position, if a game can be played from it.
    pub fn build(&self) -> Result<Position> {
        let mut setup = Setup::new(self.rules).with_side_to_move(self.mover());
        for color in SIDES {
            if self.on_board(color) + self.in_hand(color) < FEWEST_MEN {
                return Err(Error::TooFewMen(color));
            }
            setup = setup.with_hand(color, self.in_hand(color));
        }
        for (&point, side) in &self.men {
            setup = setup.with_man(point, Some(side.0));
        }
        let position = setup.build()?;
        if position.outcome().is_some() { Err(Error::NoMoveAtStart) } else { Ok(position) }
    }

    /// Says so if placing in turns cannot leave these hands. Such a position can still be played.
    pub fn doubt(&self, words: Words) -> Option<String> {
        let (own, other) = (self.in_hand(self.mover()), self.in_hand(!self.mover()));
        let may_keep_men = self.rules.variant() == Variant::Lasker;
        (!may_keep_men && own != other && own != other + 1).then(|| {
            let mover = words.side(self.mover());
            format!("No game leaves {mover} to move with {own} in hand against {other}.")
        })
    }
}
