//! GBGP: the side to move, each side's men and the move number.

use super::{PositionFormat, PositionFormatError, letter};
use crate::position_text::{parse_count, parse_side};
use crate::{Color, ParsePositionError, Point, Points, Position, Rules, Setup};

const NO_HANDS_IN_LASKER: &str = "it does not give the hands, which Lasker Morris needs";

pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let fields: Vec<&str> = text.split(':').map(str::trim).collect();
    let [side, first, second, move_number] = fields[..] else {
        return Err(ParsePositionError::FieldCount { expected: 4, found: fields.len() });
    };
    if rules.moves_while_placing() {
        return Err(ParsePositionError::Unsupported(NO_HANDS_IN_LASKER));
    }
    let (side, move_number) = (parse_side(side)?, parse_count("the move number", move_number)?);
    let (first_color, first_men) = parse_men(first, Points::default())?;
    let (second_color, second_men) = parse_men(second, first_men)?;
    if first_color == second_color {
        return Err(ParsePositionError::field("a list of men", second, "for the other side"));
    }
    let mut setup = Setup::new(rules).with_side_to_move(side).with_move_number(move_number);
    for (color, men) in [(first_color, first_men), (second_color, second_men)] {
        setup = men.iter().fold(setup, |setup, point| setup.with_man(point, Some(color)));
        setup = setup.with_hand(color, implied_hand(color, side, move_number, rules));
    }
    Ok(setup.build()?)
}

fn parse_men(text: &str, occupied: Points) -> Result<(Color, Points), ParsePositionError> {
    let refused = |expected| ParsePositionError::field("a list of men", text, expected);
    let malformed = || refused("w or b, then points joined by commas");
    let (color, names) = text.split_at_checked(1).ok_or_else(malformed)?;
    let mut men = Points::default();
    for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
        let point: Point = name.parse().map_err(|_| malformed())?;
        if (men | occupied).contains(point) {
            return Err(refused("free of points that were named before"));
        }
        men = men | point.into();
    }
    Ok((parse_side(color).map_err(|_| malformed())?, men))
}

/// White began, and each side has placed a man on each of its turns.
fn implied_hand(color: Color, side_to_move: Color, move_number: u32, rules: Rules) -> u32 {
    let has_moved = color == Color::White && side_to_move == Color::Black;
    rules.men().saturating_sub(move_number.saturating_sub(u32::from(!has_moved)))
}

pub(super) fn write(position: &Position) -> Result<String, PositionFormatError> {
    let refused = |reason| PositionFormatError::CannotHold { format: PositionFormat::Gbgp, reason };
    let (rules, side) = (position.rules(), position.side_to_move());
    if rules.moves_while_placing() {
        return Err(refused(NO_HANDS_IN_LASKER));
    }
    if super::last_mills(position) != [None; 2] {
        return Err(refused("it cannot say that the return to a mill is barred"));
    }
    let implies_the_hands = |&number: &u32| {
        let fits = |color| implied_hand(color, side, number, rules) == position.in_hand(color);
        fits(Color::White) && fits(Color::Black)
    };
    let mut candidates = [position.move_number()].into_iter().chain(1..=rules.men() + 1);
    let move_number = candidates
        .find(implies_the_hands)
        .ok_or_else(|| refused("its hands must come from White beginning and placing in turn"))?;
    let men = |color| {
        let mut names: Vec<String> = position.men(color).iter().map(|p| p.to_string()).collect();
        names.sort();
        names.join(",")
    };
    Ok(format!("{}:w{}:b{}:{move_number}", letter(side), men(Color::White), men(Color::Black)))
}
