//! Rules and their board.

use std::mem::MaybeUninit;

use morris_core::{Color, Rules};

use crate::status::{MorrisStatus, Result, bad_argument, give};
use crate::text::{MorrisString, MorrisText};

/// MORRIS_WHITE, MORRIS_BLACK or, for an empty point, MORRIS_NOBODY.
pub type MorrisColor = i32;

pub const MORRIS_NOBODY: MorrisColor = 0;
pub const MORRIS_WHITE: MorrisColor = 1;
pub const MORRIS_BLACK: MorrisColor = 2;

pub fn color_from(number: MorrisColor) -> Result<Color> {
    match number {
        MORRIS_WHITE => Ok(Color::White),
        MORRIS_BLACK => Ok(Color::Black),
        _ => Err(bad_argument(format_args!("{number} is neither MORRIS_WHITE nor MORRIS_BLACK"))),
    }
}

pub fn color_number(color: Option<Color>) -> MorrisColor {
    match color {
        None => MORRIS_NOBODY,
        Some(Color::White) => MORRIS_WHITE,
        Some(Color::Black) => MORRIS_BLACK,
    }
}

/// Lists the points of the board. The letter of a point is its column, and the digit its row.
#[unsafe(no_mangle)]
pub extern "C" fn morris_rules_points(
    rules: MorrisText,
    points: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(points, || Ok(MorrisString::list(rules.parse::<Rules>("rules")?.board().points())))
}

/// Lists the points that are one step along a line from a point.
#[unsafe(no_mangle)]
pub extern "C" fn morris_rules_neighbours(
    rules: MorrisText,
    point: MorrisText,
    points: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(points, || {
        let board = rules.parse::<Rules>("rules")?.board();
        Ok(MorrisString::list(board.neighbours(point.parse("point")?)))
    })
}

/// Gives every line of three points, as a JSON array of arrays.
#[unsafe(no_mangle)]
pub extern "C" fn morris_rules_mills(
    rules: MorrisText,
    json: Option<&mut MaybeUninit<MorrisString>>,
) -> MorrisStatus {
    give(json, || {
        Ok(MorrisString::json(Vec::from_iter(rules.parse::<Rules>("rules")?.board().mills())))
    })
}
