//! Setting up a position. The page holds the draft, so that the tab's game is untouched.

use morris_core::{Color, Point};
use serde::Deserialize;

use crate::draft::Draft;
use crate::settings::Side;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// Turns a point from empty to light to dark, and back to empty.
    Cycle(Point),
    AddToHand(Side, i32),
    Mover(Side),
    Clear,
}

pub fn apply(draft: &mut Draft, edit: Edit) {
    match edit {
        Edit::Cycle(point) => {
            let next = match draft.man_at(point) {
                None => Some(Color::White),
                Some(Color::White) => Some(Color::Black),
                Some(Color::Black) => None,
            };
            draft.put(point, next);
        }
        Edit::AddToHand(Side(color), men) => {
            draft.set_hand(color, draft.in_hand(color).saturating_add_signed(men));
        }
        Edit::Mover(Side(color)) => draft.set_mover(color),
        Edit::Clear => draft.clear(),
    }
}
