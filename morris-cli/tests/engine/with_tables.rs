#![cfg(feature = "tables")]

use std::fs;

use tempfile::tempdir;

use crate::support::*;

const WON: &str = "WW.W..../B.B...B./........ w 0 0 0 30";
const DRAWN: &str = "......../.W.WB.../...BBW.. w 0 0 0 40";

#[test]
fn tables_answer_queries_and_sift_openings() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, "solve --tables 'my tables' --max-men 3").ok();
    let query = format!("position fen {WON}\nquery value");

    let mut gui = Gui::of(command(dir, ""));
    assert_eq!(gui.ask(&query, "response"), ["response unknown"]);
    let lines = gui.ask("setoption name TablePath value my tables\nquery value", "response");
    assert!(lines[0].starts_with("info string tables in my tables"), "{lines:?}");
    assert_eq!(lines[1..], ["response win 1"]);
    let lines = gui.ask("setoption name TablePath value\nquery value", "response");
    assert_eq!(lines, ["response unknown"]);

    let mut by_itself = command(dir, "");
    by_itself.env("MORRIS_TABLES", "my tables");
    let mut gui = Gui::of(by_itself);
    assert!(gui.ask("isready", "readyok")[0].starts_with("info string tables in"));
    assert_eq!(gui.ask(&query, "response"), ["response win 1"]);

    fs::write(dir.join("book.txt"), format!("{WON}\n{DRAWN}\n")).unwrap();
    let drawn = "match --engine ENGINE --engine ENGINE --depth 1 --games 2 --drawn-openings";
    run(dir, &format!("{drawn} --tables 'my tables' --openings book.txt --pgn a.pgn")).ok();
    assert_eq!(records(&dir.join("a.pgn"))[0].start().to_string(), DRAWN);
    run(dir, &format!("{drawn} --tables 'my tables'")).assert_fails_with("the tables do not know");
    run(dir, drawn).assert_fails_with("needs tables");
}
