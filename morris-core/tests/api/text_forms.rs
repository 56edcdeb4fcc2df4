//! What prints also parses, and serde uses the same text.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use morris_core::{Action, Color, Game, MillProtection, Outcome, Phase, Reason, Step};
use proptest::prelude::*;

use crate::samples::{self, seeded};

fn assert_names<T: FromStr<Err: Debug> + Display>(names: &str) {
    for name in names.split(", ") {
        for spelling in [name.to_owned(), name.to_uppercase(), name.to_lowercase()] {
            assert_eq!(spelling.parse::<T>().unwrap().to_string(), name);
        }
    }
}

#[test]
fn names_parse_in_any_case() {
    assert_names::<Color>("White, Black");
    assert_names::<Phase>("placing, moving, flying");
    assert_names::<Step>("start, drop, take, done");
    assert_names::<Action>("lift a7, drop d6, take c4");
    assert_names::<MillProtection>("standard, always, never");
    assert_names::<Reason>(
        "two-men, blocked, repetition, no-capture, full-board, resignation, agreement, time",
    );
    assert_names::<Outcome>("1-0 two-men, 0-1 time, 1/2-1/2 repetition, 1/2-1/2 agreement");
}

#[test]
fn a_bad_name_lists_the_choices() {
    let message = "red".parse::<Color>().unwrap_err().to_string();
    assert_eq!(message, "\"red\" is not a colour: write White or Black");
    for impossible in ["1-0 repetition", "1/2-1/2 two-men", "2-0 blocked", "1-0", ""] {
        let message = impossible.parse::<Outcome>().unwrap_err().to_string();
        assert!(message.contains("is not an outcome"), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn games_parse_with_their_ending(
        mut game in prop_oneof![samples::game(), samples::game_between_mills()],
        ending in 0..4,
    ) {
        match ending {
            _ if game.outcome().is_some() => {}
            0 => game.resign(Color::White).unwrap(),
            1 => game.lose_on_time(Color::Black).unwrap(),
            2 => game.agree_draw().unwrap(),
            _ => {}
        }
        prop_assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use morris_core::{Move, Moves, Points, Position, Rules};
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn values_are_their_text() {
        let rules: Rules = "twelve flying=off".parse().unwrap();
        let mv: Move = "d6-f6xa1".parse().unwrap();
        let values = (rules, mv, mv.captures(), Position::default(), Position::new(rules));
        let expected = json!([
            "twelve flying=off",
            "d6-f6xa1",
            ["a1"],
            "......../......../........ w 9 9 0 1",
            "twelve flying=off: ......../......../........ w 12 12 0 1",
        ]);
        assert_eq!(json!(values), expected);
        assert_eq!(values, from_value(expected).unwrap());
    }

    #[test]
    fn bad_text_keeps_its_reason() {
        let error = from_value::<Position>(json!("......../......../........ w 12 12 0 1"));
        assert!(error.unwrap_err().to_string().contains("White has 12 men"));
        assert!(
            from_value::<Game>(json!("1. d6 d6")).unwrap_err().to_string().contains("occupied")
        );
        assert!(
            from_value::<Points>(json!(["d4"])).unwrap_err().to_string().contains("not a point")
        );
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn games_and_their_parts_round_trip(
            game in prop_oneof![samples::game(), samples::game_between_mills()],
        ) {
            let parts: (Position, Moves, Option<Outcome>, Game) = (*game.position(), game.legal_moves(), game.outcome(), game);
            prop_assert_eq!(&parts, &from_value(json!(parts)).unwrap());
        }
    }
}
