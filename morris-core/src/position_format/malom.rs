//! The text that Malom copies to the clipboard. It is only read.

use crate::position_text::parse_count;
use crate::{Color, ParsePositionError, Point, Position, Rules, Setup};

const POINTS: usize = 24;
const RING: usize = 8;
const FIELDS: usize = 38;
/// Empty, White and Black.
const POINT_VALUES: [&str; 3] = ["-1", "0", "1"];
const SIGNATURE: &str = "malom2";

pub(super) fn is_like(text: &str) -> bool {
    let points = text.split(',').take(POINTS + 1).map(str::trim);
    points.filter(|point| POINT_VALUES.contains(point)).count() > POINTS
        || text.trim_end().ends_with(SIGNATURE)
}

/// Its rings run from the outside in, each clockwise from the middle of the left side.
fn point(index: usize) -> Point {
    Point::from_index((index / RING * RING + (index + RING - 1) % RING) as u32)
}

pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let fields: Vec<&str> = text.trim_end_matches([',', ' ']).split(',').map(str::trim).collect();
    let (points, rest) = fields.split_at(POINTS.min(fields.len()));
    let &[
        side,
        _,
        _,
        phase,
        white_placed,
        black_placed,
        white_men,
        black_men,
        pending,
        plies,
        clock,
        _,
        _,
        signature,
    ] = rest
    else {
        return Err(ParsePositionError::FieldCount { expected: FIELDS, found: fields.len() });
    };
    if !signature.eq_ignore_ascii_case(SIGNATURE) {
        return Err(ParsePositionError::field("the last field", signature, SIGNATURE));
    }
    match pending.to_ascii_lowercase().as_str() {
        "false" => {}
        "true" => return Err(ParsePositionError::PendingRemoval),
        _ => {
            return Err(ParsePositionError::field("the pending capture", pending, "True or False"));
        }
    }
    if let Some(point) = points.iter().find(|point| !POINT_VALUES.contains(point)) {
        return Err(ParsePositionError::field("a point", point, "-1, 0 or 1"));
    }
    if !["0", "1"].contains(&side) {
        return Err(ParsePositionError::field("the side to move", side, "0 or 1"));
    }
    let color = |digit| if digit == "0" { Color::White } else { Color::Black };
    let mut setup = Setup::new(rules).with_side_to_move(color(side));
    for (index, &digit) in points.iter().enumerate() {
        setup = setup.with_man(point(index), (digit != "-1").then(|| color(digit)));
    }
    for (digit, placed, men) in [("0", white_placed, white_men), ("1", black_placed, black_men)] {
        super::check_men_on_board(men, points.iter().filter(|&&point| point == digit).count())?;
        const FIELD: &str = "a count of men placed";
        let hand = rules.men().checked_sub(parse_count(FIELD, placed)?);
        let fits = |&hand: &u32| phase == "1" || phase == "2" && hand == 0;
        let refused =
            || ParsePositionError::field(FIELD, placed, "what the rules and the phase allow");
        setup = setup.with_hand(color(digit), hand.filter(fits).ok_or_else(refused)?);
    }
    // A position that was set up, and not played, has a negative clock.
    let clock = if clock.parse().is_ok_and(i32::is_negative) { "0" } else { clock };
    let setup = setup
        .with_quiet_plies(parse_count("the draw clock", clock)?)
        .with_move_number(parse_count("the count of plies", plies)? / 2 + 1);
    Ok(setup.build()?)
}
