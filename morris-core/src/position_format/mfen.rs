//! MFEN 1.0, of the Mill Interchange Format.

use super::{leading_fields, letter};
use crate::position_text::{parse_board, parse_count, parse_side};
use crate::{Color, Outcome, ParsePositionError, Position, Reason, Rules};

const VERSION: &str = "MFEN/1.0";
const PROFILE: &str = "mill24-state-v1";

pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let refused = |field, text, expected| Err(ParsePositionError::field(field, text, expected));
    let [version] = leading_fields(text)?;
    if !version.eq_ignore_ascii_case(VERSION) {
        return refused("the version", version, VERSION);
    }
    let [_, profile, board, side, phase, action, hands, removals, clock, plies, outcome] =
        leading_fields(text)?;
    if !profile.eq_ignore_ascii_case(PROFILE) {
        return refused("the state profile", profile, PROFILE);
    }
    let setup = parse_board(board, rules)?;
    if board.contains(['w', 'b']) {
        return Err(ParsePositionError::Unsupported("it has a point marked for a later removal"));
    }
    if action == "r" || removals != "-" {
        return Err(ParsePositionError::PendingRemoval);
    }
    if let Some(letter) = [phase, action].into_iter().find(|text| !["p", "m", "o"].contains(text)) {
        return refused("the phase or action", letter, "p, m or o");
    }
    let Some((white_hand, black_hand)) = hands.split_once(',') else {
        return refused("the field of hands", hands, "two numbers joined by a comma");
    };
    let plies = parse_count("the count of plies", plies)?;
    let side = match side {
        "-" if outcome != "-" => side_at_the_end(outcome, plies),
        _ => parse_side(side)?,
    };
    let black_moves = if side == Color::White { plies.div_ceil(2) } else { plies / 2 };
    let setup = setup
        .with_side_to_move(side)
        .with_hand(Color::White, parse_count("White's hand", white_hand)?)
        .with_hand(Color::Black, parse_count("Black's hand", black_hand)?)
        .with_quiet_plies(parse_count("the draw clock", clock)?)
        .with_move_number(black_moves + 1);
    Ok(setup.build()?)
}

/// A finished game names no side. It is the loser's turn after a loss on the board, and otherwise
/// the plies tell, given that White began.
fn side_at_the_end(outcome: &str, plies: u32) -> Color {
    let (winner, reason) = outcome.split_once(':').unwrap_or_default();
    let on_the_board =
        ["fewer-than", "no-legal", "board-full"].map(|word| reason.starts_with(word));
    match parse_side(winner) {
        Ok(winner) if on_the_board.contains(&true) => !winner,
        _ if plies.is_multiple_of(2) => Color::White,
        _ => Color::Black,
    }
}

pub(super) fn write(position: &Position) -> String {
    let text = position.to_string();
    let board = text.split(' ').next().unwrap_or_default();
    let side = position.side_to_move();
    let (turn, outcome) = match position.outcome() {
        Some(outcome) => ("- o o".into(), outcome_field(outcome, position)),
        None if position.in_hand(side) > 0 => (format!("{} p p", letter(side)), "-".into()),
        None => (format!("{} m m", letter(side)), "-".into()),
    };
    let (white, black) = (position.in_hand(Color::White), position.in_hand(Color::Black));
    let (clock, plies) = (position.quiet_plies(), plies_played(position));
    format!("{VERSION} {PROFILE} {board} {turn} {white},{black} - {clock} {plies} {outcome}")
}

/// White is taken to have begun, unless the hands show that Black did.
fn plies_played(position: &Position) -> u32 {
    let (white, black) = (position.in_hand(Color::White), position.in_hand(Color::Black));
    let black_to_move = u32::from(position.side_to_move() == Color::Black);
    let black_began = white > 0 && white + black_to_move == black + 1;
    let plies = (position.move_number() - 1).saturating_mul(2).saturating_add(black_to_move);
    plies.saturating_sub(black_began.into())
}

fn outcome_field(outcome: Outcome, position: &Position) -> String {
    let reason = match outcome.reason() {
        Reason::TwoMen => "fewer-than-minimum",
        _ if position.empty_points().is_empty() => "board-full",
        _ => "no-legal-move",
    };
    format!("{}:{reason}", outcome.winner().map_or('d', letter))
}
