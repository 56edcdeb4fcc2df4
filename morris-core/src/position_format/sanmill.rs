//! Sanmill's position text, which has grown from eleven fields to seventeen.

use super::{
    PositionFormat, PositionFormatError, check_men_on_board, last_mills, letter, with_last_mill,
};
use crate::position_text::{parse_count, parse_side};
use crate::{Color, ParsePositionError, Point, Position, Reason, Rules, Setup};

/// Sanmill keeps the plies played in sixteen signed bits.
const LARGEST_COUNTER: u32 = 16_383;

const RING: usize = 8;
const RINGS: usize = 3;
const POINTS: usize = RINGS * RING;
const FIELDS: usize = 17;
/// Its squares are numbered from 8, and 0 is none.
const FIRST_SQUARE: usize = 8;
/// Marks text in which they are numbered from 0 instead, and -1 is none.
const NODE_IDS: &str = "ids:nodes";

/// Its rings run from the inside out, each clockwise from the middle of the top.
fn point(index: usize) -> Point {
    Point::from_index(((RINGS - 1 - index / RING) * RING + (index + 1) % RING) as u32)
}

pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let (extensions, fields): (Vec<&str>, Vec<&str>) =
        text.split_whitespace().partition(|field| field.contains(':'));
    let miscounted = ParsePositionError::FieldCount { expected: FIELDS, found: fields.len() };
    let [
        board,
        side,
        phase,
        action,
        white_men,
        white_hand,
        black_men,
        black_hand,
        ref middle @ ..,
        quiet_plies,
        move_number,
    ] = fields[..]
    else {
        return Err(miscounted);
    };
    // Older releases have fewer fields here.
    let (removals, last_mills) = match middle {
        [_] | [_, _] => (middle, &[][..]),
        [_, _, _, _, _, _] | [_, _, _, _, _, _, _] => (&middle[..2], &middle[2..6]),
        _ => return Err(miscounted),
    };
    // `p:` only says which man the engine would like to take.
    if let Some(unknown) =
        extensions.iter().find(|&&field| field != NODE_IDS && !field.starts_with("p:"))
    {
        return Err(ParsePositionError::field("an extension", unknown, NODE_IDS));
    }
    let mut setup = parse_board(board, rules)?.with_side_to_move(parse_side(side)?);
    if !["r", "p", "m", "o", "n"].contains(&phase) {
        return Err(ParsePositionError::field("the phase", phase, "r, p, m or o"));
    }
    if !["p", "s", "r", "?"].contains(&action) {
        return Err(ParsePositionError::field("the action", action, "p, s or r"));
    }
    for removals in removals {
        let removals = parse_count("a count of removals", removals.trim_start_matches('-'))?;
        if phase != "o" && (action == "r" || removals > 0) {
            return Err(ParsePositionError::PendingRemoval);
        }
    }
    for (color, man, on_board, hand) in
        [(Color::White, 'O', white_men, white_hand), (Color::Black, '@', black_men, black_hand)]
    {
        check_men_on_board(on_board, board.matches(man).count())?;
        setup = setup.with_hand(color, parse_count("a hand", hand)?);
    }
    let first_square = if extensions.contains(&NODE_IDS) { 0 } else { FIRST_SQUARE };
    let square = |text: &str| {
        text.parse::<usize>()
            .ok()?
            .checked_sub(first_square)
            .filter(|&index| index < POINTS)
            .map(point)
    };
    for slide in last_mills.chunks(2) {
        if let (Some(from), Some(to)) = (square(slide[0]), square(slide[1])) {
            setup = with_last_mill(setup, from, to);
        }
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
    if !text.split('/').map(str::len).eq([RING; RINGS]) {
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
    let board = [0, RING, 2 * RING]
        .map(|first| (first..first + RING).map(man).collect::<String>())
        .join("/");
    let side = position.side_to_move();
    let phase = match position.outcome() {
        // Sanmill refuses two men in a game that goes on.
        Some(outcome) if outcome.reason() == Reason::TwoMen => "o s",
        _ if position.in_hand(side) > 0 => "p p",
        _ => "m s",
    };
    let square =
        |at| (0..POINTS).find(|&index| point(index) == at).map_or(0, |index| index + FIRST_SQUARE);
    let mills = last_mills(position).map(|slide| {
        slide.map_or("0 0".into(), |(from, to)| format!("{} {}", square(from), square(to)))
    });
    let mills = mills.join(" ");
    let [white, black] = [Color::White, Color::Black]
        .map(|color| format!("{} {}", position.men(color).len(), position.in_hand(color)));
    let side = letter(side);
    Ok(format!("{board} {side} {phase} {white} {black} 0 0 {mills} 0 {clock} {move_number}"))
}
