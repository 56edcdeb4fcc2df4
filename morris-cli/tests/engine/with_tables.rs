#![cfg(feature = "tables")]

use std::fs;

use morris_engine::Value;
use tempfile::tempdir;

use crate::support::*;

const WON: &str = "WW.W..../B.B...B./........ w 0 0 0 30";
const SLOW_WIN: &str = "WBWWBB../......../........ w 0 0 0 30";
const DRAWN: &str = "......../.W.WB.../...BBW.. w 0 0 0 40";

#[test]
fn gbgp_keeps_a_win_from_the_tables_within_the_bar() {
    let dir = tempdir().unwrap();
    run(dir.path(), "solve --tables . --max-men 3").ok();
    let mut gui = Gui::of(command(dir.path(), ""));
    gui.ask("gbgp\nsetoption name TablePath value .", "info string");
    let lines = gui.ask(&format!("position pos {SLOW_WIN}\ngo depth 1"), "bestmove");
    assert_eq!(field(&lines[lines.len() - 2], "eval"), "150");
}

#[test]
fn the_engine_says_once_why_its_tables_do_not_apply() {
    let dir = tempdir().unwrap();
    run(dir.path(), "solve --tables . --max-men 3").ok();
    let mut gui = Gui::of(command(dir.path(), ""));
    gui.ask("setoption name TablePath value .", "info string");
    assert!(
        gui.ask("go depth 1", "bestmove")[0].contains("no exact values: the tables are partial")
    );
    let mut value_with = |option: &str| {
        gui.ask(&format!("setoption name {option}\nposition fen {WON}\nquery value"), "response")
    };
    assert_eq!(value_with("Repetition value false"), ["response win 1"]);
    let lines = value_with("Flying value false");
    assert!(lines[0].starts_with("info string no exact values") && lines[0].contains("flying=off"));
    assert_eq!(lines[1..], value_with("Flying value false"));
    assert_eq!(lines[1..], ["response unknown"]);
}

#[test]
fn query_values_ranks_every_move_and_counts_the_history() {
    let dir = tempdir().unwrap();
    run(dir.path(), "solve --tables . --max-men 3").ok();
    let mut gui = Gui::of(command(dir.path(), ""));
    assert_eq!(gui.ask("query values", "response"), ["response unknown"]);
    gui.ask("setoption name TablePath value .", "info string");
    let mut ask = |position: &str, question: &str| -> Vec<String> {
        let line = gui.answer(&format!("position fen {position}\nquery {question}"), "response");
        line.split_whitespace().skip(1).map(String::from).collect()
    };
    let values = ask(WON, "values");
    assert_eq!(values.len(), ask(WON, "moves").len());
    assert!(values[0].contains('x') && values[0].ends_with(":win:1"), "{values:?}");
    let value = |entry: &String| entry.split(':').nth(1).unwrap().parse::<Value>().unwrap();
    assert!(values.iter().rev().map(value).is_sorted(), "{values:?}");

    // The start is won for White, but not when it arises a third time.
    let (there, back) = ("g4-g1 b6-d6", "g1-g4 d6-b6");
    let repeating = format!("{WON} moves {there} {back} {there} g1-g4");
    assert_eq!(ask(&repeating, "values").iter().filter(|entry| *entry == "d6-b6:draw").count(), 1);
    assert!(ask(&format!("{repeating} d6-b6"), "values").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn table_path_can_be_set_again_with_no_file_to_spare() {
    let dir = tempdir().unwrap();
    run(dir.path(), "solve --tables . --max-men 3").ok();
    let set = format!("setoption name TablePath value .\nposition fen {WON}\nquery value");
    let mut gui = Gui::of(command(dir.path(), ""));
    let first = gui.ask(&set, "response");
    let pid = gui.engine.0.id();
    let open_files = fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count() as u64;
    // One more, to list the folder.
    let limit = libc::rlimit { rlim_cur: open_files + 1, rlim_max: open_files + 1 };
    // SAFETY: `limit` outlives the call, and the id is that of our own live child.
    let failed =
        unsafe { libc::prlimit(pid as i32, libc::RLIMIT_NOFILE, &limit, std::ptr::null_mut()) };
    assert_eq!(failed, 0);
    assert_eq!(gui.ask(&set, "response"), first);
    let lines = gui.ask("setoption name TablePath value missing\nquery value", "response");
    assert_error(&lines[0], "missing");
    assert_eq!(lines[1..], ["response win 1"]);
}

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
