//! MFEN 1.0, of the Mill Interchange Format.

use super::{last_mills, leading_fields, letter, with_last_mill};
use crate::position_text::{parse_board, parse_count, parse_side};
use crate::{Color, Outcome, ParsePositionError, Position, Reason, Rules, Setup};

const VERSION: &str = "MFEN/1.0";
const PROFILE: &str = "mill24-state-v1";
const FIELDS: usize = 11;
/// The reasons for an end that the board shows.
const ON_THE_BOARD: [&str; 4] =
    ["fewer-than-minimum", "no-legal-move", "no-legal-primary-action", "board-full"];

pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParsePositionError> {
    let refused = |field, text, expected| Err(ParsePositionError::field(field, text, expected));
    let [version] = leading_fields(text)?;
    if !version.eq_ignore_ascii_case(VERSION) {
        return refused("the version", version, VERSION);
    }
    let [_, profile, board, side, phase, action, hands, removals, clock, plies, outcome] =
        leading_fields::<FIELDS>(text)?;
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
    let is_over = outcome != "-";
    if !is_over && [phase, action].contains(&"o") {
        return refused("the outcome", outcome, "given when the game is over");
    }
    let winner = if is_over { parse_winner(outcome)? } else { None };
    let side = match side {
        // A finished game names no side. It is the loser's turn, and after a draw the plies tell.
        "-" if is_over => match winner {
            Some(winner) => !winner,
            None if plies.is_multiple_of(2) => Color::White,
            None => Color::Black,
        },
        _ => parse_side(side)?,
    };
    let black_moves = if side == Color::White { plies.div_ceil(2) } else { plies / 2 };
    let setup = setup
        .with_side_to_move(side)
        .with_hand(Color::White, parse_count("White's hand", white_hand)?)
        .with_hand(Color::Black, parse_count("Black's hand", black_hand)?)
        .with_quiet_plies(parse_count("the draw clock", clock)?)
        .with_move_number(black_moves + 1);
    let position = text.split_whitespace().skip(FIELDS).try_fold(setup, with_extension)?.build()?;
    if is_over && position.outcome().map(Outcome::winner) != Some(winner) {
        return refused("the outcome", outcome, "what the board shows under these rules");
    }
    Ok(position)
}

/// A position cannot hold an end such as a resignation, and to drop it would reopen the game.
fn parse_winner(outcome: &str) -> Result<Option<Color>, ParsePositionError> {
    match outcome.split_once(':').filter(|(_, reason)| ON_THE_BOARD.contains(reason)) {
        Some(("d", _)) => Ok(None),
        Some((side @ ("w" | "b"), _)) => parse_side(side).map(Some),
        _ => Err(ParsePositionError::field(
            "the outcome",
            outcome,
            "- or an end that the board shows, since a position can hold no other",
        )),
    }
}

fn with_extension(setup: Setup, extension: &str) -> Result<Setup, ParsePositionError> {
    let refused = || {
        ParsePositionError::field(
            "an extension",
            extension,
            "a valid lm= or pc=, or ul= with no line used",
        )
    };
    let (key, value) = extension.split_once('=').ok_or_else(refused)?;
    let sides = value.split_once(if key == "lm" { ';' } else { ',' }).ok_or_else(refused)?;
    <[&str; 2]>::from(sides).into_iter().try_fold(setup, |setup, value| match key {
        // The count of placements decides nothing under our rules.
        "pc" if value.parse::<u32>().is_ok() => Ok(setup),
        "ul" if value.parse() == Ok(0) => Ok(setup),
        "lm" => {
            let (from, to) = value.split_once(',').ok_or_else(refused)?;
            let point =
                |name: &str| (name != "-").then(|| name.parse()).transpose().map_err(|_| refused());
            Ok(match (point(from)?, point(to)?) {
                (Some(from), Some(to)) => with_last_mill(setup, from, to),
                _ => setup,
            })
        }
        _ => Err(refused()),
    })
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
    let text =
        format!("{VERSION} {PROFILE} {board} {turn} {white},{black} - {clock} {plies} {outcome}");
    let mills = last_mills(position)
        .map(|slide| slide.map_or("-,-".into(), |(from, to)| format!("{from},{to}")));
    if position.rules().mill_return() { text } else { format!("{text} lm={}", mills.join(";")) }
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
