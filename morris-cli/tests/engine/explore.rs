//! `morris explore`.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

fn explore(words: &str) -> Ran {
    run(Path::new("."), &format!("explore {words}"))
}

#[test]
fn the_json_groups_mirror_images_and_counts_replies() {
    let answer = explore("--json").json();
    assert_eq!((&answer["version"], &answer["reach"]), (&json!(1), &json!("book")));
    let fields = |row: &Value| {
        let images = 1 + row["same"].as_array().unwrap().len();
        json!([images, row["value"], row["replies"], row["losing_replies"]]).to_string()
    };
    let mut rows: Vec<String> = answer["moves"].as_array().unwrap().iter().map(fields).collect();
    rows.sort();
    let (four, eight) = (r#"[4,"draw",23,0]"#, r#"[8,"draw",23,0]"#);
    assert_eq!(rows, [four, four, eight, eight]);
}

#[test]
fn moves_follow_the_position_that_is_given() {
    let after_two = explore("d6 f4 --json").json()["position"].clone();
    let from_there = explore(&format!("--fen {after_two} d2 b4")).ok().stdout;
    assert_eq!(from_there, explore("'D6 f4' d2 b4").ok().stdout);
    assert!(from_there.ends_with("men placed.\n"), "{from_there}");
    assert_eq!(explore(&format!("--fen '{LOST}'")).ok().stdout, "The game is over.\n");
}

#[test]
fn moves_are_read_as_records_write_them() {
    let position = |words: &str| explore(&format!("{words} --json")).json()["position"].clone();
    let (plain, after_two) = (position("d6 f4 d2 b4"), position("d6 f4"));
    for pasted in ["1. d6 f4 2. d2 b4", "'1.d6 f4 {a cross} 2.d2! 2... b4? *'", "D6,F4,D2,B4"] {
        assert_eq!(position(pasted), plain, "{pasted}");
    }
    assert_eq!(position(&format!("--position {after_two} 2. d2 b4")), plain);
}

#[cfg(feature = "tables")]
#[test]
fn a_solve_is_advised_for_the_games_own_rules_if_they_can_be_solved() {
    let advice = |rule| explore(&format!("--fen '{WON_IN_THREE_PLIES}' --rule {rule}")).ok().stderr;
    assert!(advice("men=4").contains("`morris solve --variant nine --rule men=4`"));
    assert_eq!(advice("mill-return=off"), "");
}

#[test]
fn bad_input_is_named() {
    explore("d6 d6").assert_fails_with("ply 2: d6 is illegal");
    explore("d6 f4 d").assert_fails_with("\"d\" is not a move");
    explore("a7 a1 d7 d1 g7").assert_fails_with("a man must be taken");
    explore("d6 f4 1. d2").assert_fails_with("several games");
    explore("3. d6 f4").assert_fails_with("number 3");
    explore("d6 z9").assert_fails_with("z9");
    explore("--fen WB").assert_fails_with("position");
    explore("--tables no-such-folder").assert_fails_with("no-such-folder");
}
