use morris_core::record::{Reader, Record};
use serde_json::Value;

use crate::{complaint, morris, output};

/// Black could take a third man from White and win, but lets White win instead.
const THROWN: &str = "[White \"Light\"]\n[FEN \"WW..W.../BB...B../........ b 0 0 0 30\"]\n\
                      30... d2-d3 {my note} 31. g1-g7xd3 1-0\n";

fn analyze(flags: &[&str], input: &str) -> String {
    output(&[&["analyze", "-", "--depth", "4"], flags].concat(), input)
}

fn json(flags: &[&str], input: &str) -> Value {
    serde_json::from_str(&analyze(&[&["--to", "json"], flags].concat(), input)).unwrap()
}

#[test]
fn the_text_gives_each_mistake_the_better_move_and_a_graph() {
    let run = morris(&["analyze", "-", "--depth", "4"], THROWN);
    let mistakes: Vec<&str> = run.out.lines().filter(|line| line.contains("better")).collect();
    let [mistake] = mistakes[..] else { panic!("{}", run.out) };
    assert!(mistake.starts_with("30... d2-d3??") && mistake.contains("blunder, better d2-f6x"));
    assert!(run.out.contains("White │ ██\n") && run.out.contains("Black │█\n"), "{}", run.out);
    assert!(run.out.contains("White: 0 blunders") && run.out.contains("Black: 1 blunder,"));
    assert!(run.succeeded && run.err.contains("3/3 positions"), "{}", run.err);
    assert!(
        !run.out.contains("31. g1-g7xd3") && analyze(&["--all"], THROWN).contains("31. g1-g7xd3")
    );
}

#[test]
fn annotated_pgn_keeps_the_record_and_adds_the_better_line() {
    let record: Record = analyze(&["--to", "pgn"], THROWN).parse().unwrap();
    assert_eq!(record.to_game(), THROWN.parse::<Record>().unwrap().to_game());
    assert_eq!(record.tag("White"), Some("Light"));
    let blunder = &record.main_line().plies()[0];
    assert_eq!((blunder.nags(), blunder.comments()[0].as_str()), (&[4][..], "my note"));
    assert!(blunder.comments()[1].starts_with("[%eval #1] blunder"));
    assert!(blunder.variations()[0].plies()[0].played().is_capture());
}

#[test]
fn analysing_an_annotated_file_changes_nothing() {
    let once = analyze(&["--to", "pgn"], THROWN);
    assert_eq!(analyze(&["--to", "pgn"], &once), once);
}

#[test]
fn a_forced_win_in_an_unlearned_set_up_is_no_estimate() {
    let position = "WWW.W.../B.B...B./........ w 3 0 0 30";
    let report = analyze(&[], position);
    assert!(report.contains("wins in one move") && !report.contains("estimate"), "{report}");
    assert_eq!(json(&[], position)["basis"]["limitations"][1], "unlearned-set-up");
}

#[test]
fn every_report_says_what_it_rests_on() {
    let why = "the computer's estimate";
    assert!(analyze(&[], THROWN).contains(why) && analyze(&["--to", "pgn"], THROWN).contains(why));
    let basis = &json(&[], THROWN)["basis"];
    assert!(basis["text"].as_str().unwrap().contains(why) && basis["exact"] == false);
    assert_eq!(basis["limitations"][0], "no-tables");
    let opening = json(&[], "1. b2 d6 2. a4 g4 3. d3 d2 4. c4 b4 *");
    assert_eq!(opening["positions"][8]["exact"]["value"], "loss");
    assert_eq!(opening["positions"][8]["known"]["source"], "book");
    let basis = &opening["basis"];
    assert!(basis["from_book"] == 9 && basis["from_search"] == 9 && basis["exact"] == false);
}

#[test]
fn a_move_decides_only_a_game_with_a_result() {
    assert!(analyze(&[], THROWN).contains("Decided by 30... d2-d3??"));
    let going_on = THROWN.replace("31. g1-g7xd3 1-0", "*");
    assert!(!analyze(&[], &going_on).contains("ecided"));
    assert_eq!(json(&[], &going_on)["moves"][0]["decisive"], false);
}

#[test]
fn json_scores_every_position_for_white() {
    let report = json(&["--lines", "2"], THROWN);
    let (positions, moves) = (report["positions"].as_array().unwrap(), &report["moves"]);
    let scores: Vec<&Value> = positions.iter().map(|position| &position["score"]["text"]).collect();
    assert_eq!(scores, ["#-1", "#1", "1-0"]);
    assert_eq!(report["version"], 1);
    assert_eq!(positions[0]["lines"].as_array().unwrap().len(), 2);
    assert_eq!(moves[0]["fault"]["severity"], "blunder");
    assert!(moves[1]["fault"].is_null() && moves[0]["exact"].is_null());
}

#[test]
fn a_game_that_ends_in_a_repetition_ends_even() {
    let shuffle = "a7-d7 b6-d6 d7-a7 d6-b6 ".repeat(2);
    let report = json(&[], &format!("W.W.W.W./B.B.B.B./W.W..... w 0 0 0 20\n{shuffle}"));
    assert_eq!(report["positions"][8]["score"]["cp"], 0);
    assert!(report["positions"][0]["score"]["cp"].as_i64().unwrap() > 0);
}

#[test]
fn games_are_picked_by_number_and_bad_ones_are_passed_over() {
    let file = "1. d6 *\n1. d6 d6 *\n1. b4 f4 *\n";
    let run = morris(&["analyze", "-", "--depth", "2"], file);
    assert!(!run.succeeded && run.err.contains("game 2, line 2, ply 2"));
    assert!(run.out.contains("Game 1:") && run.out.contains("Game 3:"));
    assert_eq!(json(&["--game", "3"], file)["moves"][0]["move"], "b4");
    assert!(complaint(&["analyze", "-", "--game", "4"], file).contains("there is no game 4"));
}

#[test]
fn a_position_alone_gets_its_best_lines() {
    let text = analyze(&[], "WW..W.../BB...B../........ w 0 0 0 30");
    assert!(text.contains("White wins in one move (#1 for White)\n      30. g1-g7x"), "{text}");
}

#[cfg(feature = "tables")]
#[test]
fn tables_give_exact_values_and_the_deciding_move() {
    let folder = tempfile::tempdir().unwrap();
    let tables = ["--tables", folder.path().to_str().unwrap()];
    output(&[&["solve", "--max-men", "3"], &tables[..]].concat(), "");
    let moves = &json(&tables, THROWN)["moves"];
    assert_eq!([&moves[0]["exact"]["value"], &moves[1]["exact"]["value"]], ["loss", "win"]);
    assert_eq!([&moves[0]["decisive"], &moves[1]["decisive"]], [true, false]);
    let text = analyze(&tables, THROWN);
    assert!(text.contains("Decided by 30... d2-d3??"), "{text}");
    assert!(text.contains("For White  Exact value") && text.contains("loss 2 for Black"), "{text}");
    let start = &json(&tables, THROWN)["positions"][0];
    assert_eq!(start["values"].as_array().unwrap().len(), 56);
    assert_eq!(start["values"][0]["exact"], start["lines"][0]["exact"]);

    let imposed = format!("[OpeningPlies \"1\"]\n{THROWN}");
    let text = analyze(&tables, &[THROWN, THROWN, &imposed].join("\n"));
    assert!(
        text.contains("\nBlack: 2 of 2, 1000.0 per 1,000") && text.contains("\nLight: 0 of 3,")
    );
    assert!(!analyze(&tables, &imposed).contains("??"));

    let other_rules = format!("[HouseRules \"mill-protection=never\"]\n{THROWN}");
    assert!(analyze(&tables, &other_rules).contains("on this computer has other rules"));
    let forced = analyze(&[&tables[..], &["--force-rules"]].concat(), &other_rules);
    assert!(forced.contains("Exact values, from the solved game."), "{forced}");

    for file in std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()) {
        let mut bytes = std::fs::read(&file).unwrap();
        bytes.iter_mut().step_by(100).for_each(|byte| *byte = !*byte);
        std::fs::write(file, bytes).unwrap();
    }
    let run = morris(&[&["analyze", "-", "--depth", "4"], &tables[..]].concat(), THROWN);
    assert!(run.succeeded && run.out.contains("blunder"), "{}", run.err);
    assert!(run.err.contains("error: ") && run.out.contains("is damaged"), "{}", run.out);
}

fn puzzles(flags: &[&str]) -> Vec<Record> {
    let text = output(&[&["puzzles"], flags].concat(), "");
    Reader::new(text.as_bytes()).map(|entry| entry.unwrap().into_record()).collect()
}

#[test]
fn without_tables_puzzles_come_from_the_shipped_ones() {
    let flags = ["--count", "4", "--phase", "placing", "--theme", "double-threat"];
    let records = puzzles(&flags);
    assert!(records.len() == 4 && records.iter().all(|r| r.tag("Phase") == Some("placing")));
    assert!(
        records == puzzles(&flags) && records != puzzles(&[&flags[..], &["--seed", "1"]].concat())
    );
    assert!(complaint(&["puzzles", "--count", "9999"], "").contains("no more are shipped"));
    assert!(complaint(&["puzzles", "--variant", "twelve"], "").contains("needs its tables"));
}

#[cfg(feature = "tables")]
#[test]
fn with_tables_puzzles_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let tables = ["--tables", folder.path().to_str().unwrap()];
    output(&[&["solve", "--max-men", "3"], &tables[..]].concat(), "");
    let records = puzzles(&[&["--count", "2", "--phase", "flying"], &tables[..]].concat());
    assert_eq!(records.len(), 2);
    for record in records {
        let winner = record.to_game().outcome().unwrap().winner();
        assert_eq!(winner, Some(record.start().side_to_move()));
    }
}
