//! Each error names its cause.

use morris_core::{Move, Position, Rules};

#[test]
fn illegal_moves_name_the_rule() {
    let placing = "WW....../BBB...../...B.... w 7 5 0 5";
    let moving = "WW.W..W./BBB...../...B.... w 0 0 0 20";
    let over = "WW....../BBB...../........ w 0 0 0 20";
    for (start, mv, expected) in [
        (placing, "a7", "a7 is occupied"),
        (placing, "a7-a4", "all men must be placed before one moves"),
        (placing, "g7", "g7 closes a mill, so a man must be taken"),
        (placing, "g7xb6", "b6 is in a mill"),
        (placing, "g7xa7", "a7 holds no man of the opponent"),
        (placing, "g7xe4xb6", "only one man may be taken"),
        (placing, "g1xe4", "g1 closes no mill, so nothing may be taken"),
        (moving, "g1", "there is no man left to place"),
        (moving, "b6-b4", "b6 holds no man of the side to move"),
        (moving, "a1-g1", "a1 is not next to g1"),
        (over, "a7-a4", "the game is over (0-1 two-men)"),
    ] {
        let error = start.parse::<Position>().unwrap().after(mv.parse().unwrap()).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn bad_moves_name_the_token() {
    for (text, cause) in [
        ("d4", "\"d4\" is not a point"),
        ("a1-", "\"a1-\" is not a move"),
        ("xb6", "a capture needs a move before it"),
        ("g7xb6xd6xf6", "at most two men"),
        ("a1 a4", "write one move"),
        ("", "write one move"),
    ] {
        let message = text.parse::<Move>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!("é".repeat(10_000).parse::<Move>().unwrap_err().to_string().len() < 300);
}

#[test]
fn bad_positions_name_the_field() {
    for (text, cause) in [
        ("......../......../........ w 9 9", "6 fields, but this has 4"),
        ("......../........ w 9 9 0 1", "the board is"),
        ("Q......./......../........ w 9 9 0 1", "the board is"),
        ("......../......../........ x 9 9 0 1", "the side to move is \"x\""),
        ("......../......../........ w -1 9 0 1", "White's hand is \"-1\""),
        ("......../......../........ w 9 9 99999999999 1", "the draw clock"),
        ("B......./......../........ w 9 4294967295 0 1", "Black has 4294967296 men"),
        ("WW....../BB....../........ w 0 0 0 1", "both sides have fewer than three men"),
        ("......../......../........ w 9 9 0 0", "counted from 1"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn bad_rules_name_the_choices() {
    for (text, cause) in [
        ("six", "unknown variant \"six\""),
        ("nine hopping=on", "unknown house rule \"hopping\""),
        ("nine men=13", "men cannot be \"13\": it takes 3 to 12"),
        ("nine flying", "it takes on or off"),
        ("nine mill-protection=off", "standard, always or never"),
        ("nine draw-limit=65536", "1 to 65535 plies, or none"),
        ("nine endgame-draw-limit=65536", "endgame-draw-limit cannot be \"65536\": it takes 1 to"),
        ("nine mill-return=never", "it takes on or off"),
    ] {
        let message = text.parse::<Rules>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
