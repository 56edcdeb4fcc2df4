use morris_core::{Color, Position, PositionFormat, Rules, Setup, Variant};
use proptest::prelude::*;

use crate::samples::{self, seeded};

const FORMATS: [PositionFormat; 4] =
    [PositionFormat::Morris, PositionFormat::Gbgp, PositionFormat::Sanmill, PositionFormat::Mfen];

const MALOM: &str = "1,0,-1,0,1,-1,-1,1,-1,-1,1,-1,-1,1,0,-1,-1,0,0,0,1,-1,1,-1,\
                     1,0,0,2,9,9,6,7,False,31,3,0,3,malom2";
const MFEN: &str = "MFEN/1.0 mill24-state-v1 WWW...../BBB...../........";

fn read(text: &str) -> Result<Position, String> {
    Position::parse_any(text, Rules::default()).map_err(|error| error.to_string())
}

#[test]
fn one_position_in_every_format() {
    let texts = [
        "W......./.W.B..../........ b 7 8 0 2",
        "b:wa7,d6:bf4:2",
        "********/O*@*****/*******O b p p 2 7 1 8 0 0 0 0 0 0 0 0 2",
        "MFEN/1.0 mill24-state-v1 W......./.W.B..../........ b p p 7,8 - 0 3 -",
    ];
    let position = read(texts[0]).unwrap();
    for (format, text) in FORMATS.into_iter().zip(texts) {
        assert_eq!(PositionFormat::detect(text), Some(format));
        assert_eq!(read(text), Ok(position));
        assert_eq!(position.to_text(format).unwrap(), text);
        assert_eq!(format.to_string().parse(), Ok(format));
    }
    assert_eq!(PositionFormat::detect("1. d6 f4"), None);
}

#[test]
fn other_spellings_are_read() {
    for (text, expected) in [
        ("W:BF4:WD6:2", "......../.W.B..../........ w 8 8 0 2"),
        (
            "********/O*@*****/*******O b p p 2 7 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes",
            "W......./.W.B..../........ b 7 8 0 2",
        ),
        ("***OOO**/*O******/@@*****@ b p p 4 4 3 5 0 0 5", "BBB...../..W...../....WWW. b 4 5 0 5"),
        (
            "***OOO**/*O******/@@*****@ b p p 4 4 3 5 0 0 0 5",
            "BBB...../..W...../....WWW. b 4 5 0 5",
        ),
        (
            "***OOO**/*O******/@@*****@ b m s 4 0 3 0 0 0 0 0 0 0 7 25",
            "BBB...../..W...../....WWW. b 0 0 7 25",
        ),
        (MALOM, "W.WB..BB/.B..BW../WWWB.B.. b 0 0 3 16"),
        (
            &format!("{MFEN} w m m 0,0 - 0 18 - lm=-,-;-,- pc=9,9 ul=0000,0000"),
            "WWW...../BBB...../........ w 0 0 0 10",
        ),
        ("w:wa1,a4,d7:bb2,b4,c5:40", ".W....WW/......BB/B....... w 0 0 0 40"),
        (
            "OOO*****/********/@@@***** b m p 3 0 3 0 0 0 0 0 0 0 0 7 30",
            ".BBB..../......../.WWW.... b 0 0 7 30",
        ),
        (
            "MFEN/1.0 mill24-state-v1 WWW...../BB....../........ - o o 0,0 - 0 41 w:fewer-than-minimum",
            "WWW...../BB....../........ b 0 0 0 21",
        ),
    ] {
        assert_eq!(read(text).unwrap().to_string(), expected);
    }
}

#[test]
fn what_is_no_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("w:wa1:b", "4 fields"),
        ("w:wa1:ba1:2", "named before"),
        ("w:wd4:b:2", "points joined by commas"),
        ("w:wa1:wa4:2", "for the other side"),
        ("w:wa1,a4:b:1", "White has 11 men"),
        ("OOO*****/@@******/******** w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3", "a removal is pending"),
        ("O*******/********/******** b p p 2 7 0 9 0 0 -1 -1 -1 -1 0 0 1", "what the board shows"),
        ("X*******/********/******** b p p 0 8 0 9 0 0 -1 -1 -1 -1 0 0 1", "marked"),
        ("********/********/******** w p p", "17 fields"),
        ("********/********/******** w p p 0 9 0 9 0 0 0 0 0 1", "but this has 14"),
        ("********/********/******** w p p 0 9 0 9 0 0 0 1 c:w-1-8", "c:w-1-8"),
        ("OOO*****/@@******/******** w p p 3 6 2 7 1 0 3", "a removal is pending"),
        (&MALOM.replace("False", "True"), "a removal is pending"),
        (&MALOM.replace("9,9,6,7", "9,9,7,7"), "what the board shows"),
        (&MALOM.replace("9,9,6,7", "12,12,6,7"), "men placed"),
        (&MALOM.replacen("1", "n/a", 1), "a point is \"n/a\""),
        (&MALOM.replace(",malom2", ""), "38 fields"),
        (&format!("{MFEN} w m m 0,0 - 0 18 - x-bonus=1"), "x-bonus=1"),
        (&format!("{MFEN} w m m 0,0 - 0 18 - junk"), "junk"),
        (&format!("{MFEN} w m m 0,0 - 0 18 - ul=0001,0000"), "no line used"),
        (&format!("{MFEN} - o o 0,0 - 0 18 w:resignation"), "w:resignation"),
        (&format!("{MFEN} w m m 0,0 - 0 18 d:agreement"), "d:agreement"),
        (&format!("{MFEN} - o o 0,0 - 0 18 b:no-legal-move"), "what the board shows"),
        (&format!("{MFEN} w o o 0,0 - 0 18 -"), "when the game is over"),
        ("MFEN/2.0 anything", "must be MFEN/1.0"),
        (
            "MFEN/1.0 mill24-state-v1 WWW...../BB....../........ w p r 6,7 w:mill:b:b:1:000300:b 0 5 -",
            "a removal is pending",
        ),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn gbgp_holds_only_hands_that_follow_from_a_move_number() {
    let gbgp = |text| read(text).unwrap().to_text(PositionFormat::Gbgp);
    assert_eq!(gbgp("WWW...../BBB...../........ w 0 0 5 1").unwrap(), "w:wa7,d7,g7:bb6,d6,f6:10");
    assert!(gbgp("......../......../........ b 9 9 0 1").is_err());
    let lasker = Rules::new(Variant::Lasker);
    assert!(Position::new(lasker).to_text(PositionFormat::Gbgp).is_err());
    assert!(Position::parse_any("w:w:b:1", lasker).is_err());
}

#[test]
fn a_barred_return_is_written_as_the_last_mill() {
    let rules = "morabaraba mill-return=off".parse().unwrap();
    let position = Position::parse("W.W...../WWWB.B.B/...B.B.. b 0 0 0 30 d6-d7", rules).unwrap();
    for (format, field) in
        [(PositionFormat::Sanmill, " 24 16 0 0 "), (PositionFormat::Mfen, " lm=d7,d6;-,-")]
    {
        let text = position.to_text(format).unwrap();
        assert!(text.contains(field), "{text}");
        assert_eq!(Position::parse_any(&text, rules), Ok(position));
    }
    assert!(position.to_text(PositionFormat::Gbgp).is_err());
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn set_ups_round_trip(position in samples::position()) {
        for format in FORMATS {
            let Ok(text) = position.to_text(format) else {
                prop_assert_eq!(format, PositionFormat::Gbgp);
                continue;
            };
            let read_back = Position::parse_any(&text, position.rules()).unwrap();
            // A finished game in MFEN names no side to move.
            if format == PositionFormat::Mfen && position.outcome().is_some() {
                prop_assert_eq!(read_back.outcome(), position.outcome());
            } else if format == PositionFormat::Gbgp {
                prop_assert!(read_back.repeats(&position));
            } else {
                prop_assert_eq!(read_back, position);
            }
        }
    }

    #[test]
    fn positions_from_play_round_trip(
        game in samples::game_from(samples::rules().prop_map(Position::new)),
    ) {
        let (position, rules) = (*game.position(), game.rules());
        let via = |format| Position::parse_any(&position.to_text(format).unwrap(), rules);
        prop_assert_eq!(via(PositionFormat::Mfen), Ok(position));
        prop_assert_eq!(via(PositionFormat::Sanmill), Ok(position));
        let is_barred = [Color::White, Color::Black].map(|side| position.barred_move(side)) != [None; 2];
        if rules.variant() != Variant::Lasker && !is_barred {
            let without_clock = Setup::from(position).with_quiet_plies(0).build().unwrap();
            prop_assert_eq!(via(PositionFormat::Gbgp), Ok(without_clock));
        }
    }
}
