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
fn bad_input_is_named() {
    explore("d6 d6").assert_fails_with("illegal move d6 at ply 2");
    explore("d6 z9").assert_fails_with("z9");
    explore("--fen WB").assert_fails_with("position");
    explore("--tables no-such-folder").assert_fails_with("no-such-folder");
}
