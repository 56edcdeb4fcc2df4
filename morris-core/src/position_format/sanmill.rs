//! Sanmill's seventeen fields.

use super::{PositionFormat, PositionFormatError, leading_fields, letter};
use crate::position_text::{parse_count, parse_side};
use crate::{Color, ParsePositionError, Point, Position, Rules, Setup};

/// Sanmill keeps the plies played in sixteen signed bits.
const LARGEST_COUNTER: u32 = 16_383;

/// Its rings run from the inside out, each clockwise from the middle of the top.
fn point(index: usize) -> Point {
    Point::from_index(((2 - index / 8) * 8 + (index + 1) % 8) as u32)
}

pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let fields: [&str; 17] = leading_fields(text)?;
    let [board, side, phase, action, .., quiet_plies, move_number] = fields;
    let mut setup = parse_board(board, rules)?.with_side_to_move(parse_side(side)?);
    if !["r", "p", "m", "o", "n"].contains(&phase) {
        return Err(ParsePositionError::field("the phase", phase, "r, p, m or o"));
    }
    if !["p", "s", "r", "?"].contains(&action) {
        return Err(ParsePositionError::field("the action", action, "p, s or r"));
    }
    let removals = parse_count("White's removals", fields[8].trim_start_matches('-'))?
        | parse_count("Black's removals", fields[9].trim_start_matches('-'))?;
    if phase != "o" && (action == "r" || removals > 0) {
        return Err(ParsePositionError::PendingRemoval);
    }
    for (color, man, on_board, hand) in
        [(Color::White, 'O', fields[4], fields[5]), (Color::Black, '@', fields[6], fields[7])]
    {
        const FIELD: &str = "a count of men on the board";
        if parse_count(FIELD, on_board)? as usize != board.matches(man).count() {
            return Err(ParsePositionError::field(FIELD, on_board, "what the board shows"));
        }
        setup = setup.with_hand(color, parse_count("a hand", hand)?);
    }
    let setup = setup
        .with_quiet_plies(parse_count("the draw clock", quiet_plies)?)
        .with_move_number(parse_count("the move number", move_number)?.max(1));
    Ok(setup.build()?)
}

fn parse_board(text: &str, rules: Rules) -> Result<Setup, ParsePositionError> {
    let refused = || {
        ParsePositionError::field("the board", text, "three groups of eight O, @ or * joined by /")
    };
    if !text.split('/').map(str::len).eq([8; 3]) {
        return Err(refused());
    }
    let mut letters = text.bytes().filter(|&letter| letter != b'/').enumerate();
    letters.try_fold(Setup::new(rules), |setup, (index, letter)| match letter {
        b'O' => Ok(setup.with_man(point(index), Some(Color::White))),
        b'@' => Ok(setup.with_man(point(index), Some(Color::Black))),
        b'*' => Ok(setup),
        b'X' => Err(ParsePositionError::Unsupported("it has a point marked for a later removal")),
        _ => Err(refused()),
    })
}

pub(super) fn write(position: &Position) -> Result<String, PositionFormatError> {
    let (clock, move_number) = (position.quiet_plies(), position.move_number());
    if clock.max(move_number) > LARGEST_COUNTER {
        let reason = "its counters stop at 16383";
        return Err(PositionFormatError::CannotHold { format: PositionFormat::Sanmill, reason });
    }
    let man = |index| match position.man_at(point(index)) {
        Some(Color::White) => 'O',
        Some(Color::Black) => '@',
        None => '*',
    };
    let board = [0..8, 8..16, 16..24].map(|ring| ring.map(man).collect::<String>()).join("/");
    let side = position.side_to_move();
    let phase = if position.in_hand(side) > 0 { "p p" } else { "m s" };
    let [white, black] = [Color::White, Color::Black]
        .map(|color| format!("{} {}", position.men(color).len(), position.in_hand(color)));
    let side = letter(side);
    Ok(format!(
        "{board} {side} {phase} {white} {black} 0 0 -1 -1 -1 -1 0 {clock} {move_number} ids:nodes"
    ))
}
