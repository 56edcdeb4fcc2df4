//! What needs tables: `morris positions`, value-losing moves and adjudication.

#![cfg(feature = "tables")]

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use morris_core::{Position, Setup};
use morris_engine::drills::Drill;
use morris_engine::tables::Tables;
use serde_json::json;
use tempfile::tempdir;

use crate::support::*;

/// White closes a mill and wins, or gives the win away.
const WON: &str = "WW.W..../B.B...B./........ w 0 0 0 30";

/// Whoever closes a mill first wins.
const BOTH_THREATEN: &str = "WW.W..../BB....B./........ w 0 0 0 30";

/// One solve serves them all.
#[test]
fn tables_label_positions_judge_moves_and_end_games() {
    let dir = tempdir().unwrap();
    run(dir.path(), "solve --tables t --max-men 3").ok();
    labels_are_exact_and_distinct(dir.path());
    a_seed_fixes_the_positions(dir.path());
    all_positions_of_a_value_are_listed(dir.path());
    what_cannot_be_labelled_is_refused(dir.path());
    drills_are_drawn_from_what_is_solved(dir.path());
    value_losing_moves_are_counted_after_the_opening(dir.path());
    the_tables_adjudicate(dir.path());
}

fn labels_are_exact_and_distinct(dir: &Path) {
    let text = run(dir, "positions --tables t --count 30 --critical --move-values").ok().stdout;
    let (tables, mut classes) = (Tables::open(dir.join("t")).unwrap(), HashSet::new());
    assert!(text.starts_with("fen\tphase\tvalue\tkeeping_moves\tmove_values\n"));
    for row in text.lines().skip(1) {
        let [fen, phase, value, keeping, values] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let position: Position = fen.parse().unwrap();
        let exact = tables.probe(&position).unwrap().unwrap().value();
        assert_eq!((phase, value), ("flying", exact.to_string().as_str()));
        for mv in position.legal_moves() {
            let after = -tables.probe(&position.after(mv).unwrap()).unwrap().unwrap().value();
            assert_eq!(keeping.split(' ').any(|kept| kept == mv.to_string()), after == exact);
            assert!(values.split(' ').any(|item| item.starts_with(&format!("{mv}:{after}"))));
        }
        assert!(2 * keeping.split(' ').count() <= position.legal_moves().len());
        classes.insert(Setup::from(position.canonical()).with_move_number(1).build().unwrap());
    }
    assert_eq!(classes.len(), 30);
    fs::write(dir.join("own.tsv"), text).unwrap();
    let total = &run(dir, "suite own.tsv --depth 1 --tables t --json").json()["total"];
    assert_eq!((&total["positions"], &total["errors"]), (&30.into(), &0.into()));
}

fn a_seed_fixes_the_positions(dir: &Path) {
    let positions = |flags| run(dir, &format!("positions --tables t {flags}")).ok().stdout;
    let first = positions("--count 5 --threads 1");
    assert!(positions("--count 9 --threads 3 --material 3v3 --phase flying").starts_with(&first));
    assert_ne!(positions("--count 5 --seed 1"), first);
    fs::write(dir.join("first.tsv"), &first).unwrap();
    let others = positions("--count 5 --exclude first.tsv");
    assert!(others.lines().skip(1).all(|row| !first.contains(row)), "{others}");
}

fn all_positions_of_a_value_are_listed(dir: &Path) {
    let rows = |flags| {
        let text = run(dir, &format!("positions --tables t --material 3v3 {flags}")).ok().stdout;
        text.lines().skip(1).map(String::from).collect::<Vec<_>>()
    };
    let draws = rows("--all --value draw --threads 1");
    assert_eq!(draws.len(), 269);
    assert!(draws.iter().all(|row| row.contains("\tflying\tdraw\t")));
    assert_eq!(rows("--all --value draw --material 3v3 --threads 3"), draws);

    let sample = run(dir, "positions --tables t --count 2 --value draw").ok().stdout;
    fs::write(dir.join("draws.tsv"), sample).unwrap();
    assert_eq!(rows("--all --value draw --exclude draws.tsv").len(), 267);

    for (flags, cause) in [
        ("", "--material"),
        ("--material 3v3 --count 1", "--count"),
        ("--material 3v3 --material 5v4", "`morris solve --max-men 5`"),
    ] {
        let refused = run(dir, &format!("positions --tables t --all {flags}"));
        refused.assert_fails_with(cause);
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn a_request_that_no_position_can_meet_says_why_and_advises_no_solve() {
    let dir = tempdir().unwrap();
    let refused = |flags: &str, cause| {
        let ran = run(dir.path(), &format!("positions {flags}"));
        ran.assert_fails_with(cause);
        assert!(!ran.stderr.contains("morris solve"), "{flags}: {}", ran.stderr);
    };
    for (flags, cause) in [
        ("--material 3v3 --phase moving", "with three men flies, so"),
        ("--material 4v3 --phase flying", "only a mover with three men"),
        ("--material 3v3 --phase flying --rule flying=off", "nobody flies"),
        ("--material 2v5", "fewer than three"),
        ("--material 4v10", "only 9 men"),
        ("--material 4294967295v4294967295", "only 9 men"),
        ("--material 3v3 --rule mill-return=off", "cannot be solved"),
    ] {
        refused(&format!("--count 1 {flags}"), cause);
        refused(&format!("--all {flags}"), cause);
    }
    refused("--count 1 --phase flying --rule flying=off", "nobody flies");
    refused("--count 1 --phase moving --rule men=3", "with three men flies, so");
    refused("--count 1 --material 12v12 --phase moving --variant twelve", "fills the board");
    refused("--count 1 --critical --value loss", "none is critical");
    refused("--all --material 4v4 --phase placing", "empty hands");

    run(dir.path(), "solve --tables t --max-men 4 --values-only").ok();
    refused("--tables t --count 1 --material 3v4 --value loss", "never have that value");
    let none = run(dir.path(), "positions --tables t --all --material 3v4 --value loss").ok();
    assert!(none.stdout.lines().count() == 1 && none.stderr.contains("no position"));
    let some = run(dir.path(), "positions --tables t --count 1 --material 3v3 --material 2v3").ok();
    assert!(some.stderr.contains("warning: 2v3 gives no position"), "{}", some.stderr);
}

#[test]
fn a_list_holds_the_blocked_positions_too() {
    let dir = tempdir().unwrap();
    let run = |words| run(dir.path(), &format!("{words} --tables t --rule flying=off")).ok();
    run("solve --max-men 4");
    let stats = run("tables stats").stdout;
    let row = stats.lines().find(|row| row.starts_with("3\t4\t")).unwrap();
    let losses = run("positions --all --material 3v4 --value loss").stdout;
    assert_eq!(row.split('\t').nth(3).unwrap().parse(), Ok(losses.lines().count() - 1));
    assert!(losses.contains("\tmoving\tloss\t\tnine flying=off"));

    fs::write(dir.path().join("losses.tsv"), &losses).unwrap();
    let rest = run("positions --all --material 3v4 --value loss --exclude losses.tsv").stdout;
    assert_eq!(rest.lines().count(), 1);
    fs::write(dir.path().join("none.tsv"), rest).unwrap();
    run("positions --count 1 --exclude none.tsv");

    let (blocked, playable): (Vec<_>, Vec<_>) =
        losses.lines().partition(|row| row.contains("\t\t"));
    fs::write(dir.path().join("two.tsv"), [playable[0], blocked[0], playable[1]].join("\n"))
        .unwrap();
    let graded = run("suite two.tsv --depth 1 --json");
    assert!(graded.stderr.contains("their game is over: 1"), "{}", graded.stderr);
    assert_eq!(graded.json()["total"]["positions"], 1);
}

fn what_cannot_be_labelled_is_refused(dir: &Path) {
    for (flags, cause) in [
        ("", "morris solve"),
        ("--tables t --phase placing", "no such positions"),
        ("--tables t --material 4v3", "no such positions"),
        ("--tables t --material 4", "as in 5v4"),
        ("--tables t --variant twelve", "twelve"),
    ] {
        run(dir, &format!("positions --count 1 {flags}")).assert_fails_with(cause);
    }
}

fn drills_are_drawn_from_what_is_solved(dir: &Path) {
    let text = run(dir, "drills 3v3 3V3 --count 2 --tables t").ok().stdout;
    let goals = text.lines().map(|line| line.parse::<Drill>().unwrap().goal().to_string());
    assert_eq!(goals.collect::<Vec<_>>(), ["win", "win", "draw", "draw"]);
    for (words, cause) in [
        ("3v3", "morris solve"),
        ("3v3 4v7 --tables t", "7v4 need tables with distances"),
        ("10v3 --tables t", "only 9 men"),
        ("2v3 --tables t", "from 3 up"),
    ] {
        let refused = run(dir, &format!("drills {words}"));
        refused.assert_fails_with(cause);
        assert_eq!(refused.stdout, "");
    }
}

fn value_losing_moves_are_counted_after_the_opening(dir: &Path) {
    let losses = |opening_plies: u32| {
        let tags = format!("[White \"A\"]\n[Black \"B\"]\n[OpeningPlies \"{opening_plies}\"]");
        let game = format!("{tags}\n[FEN \"{BOTH_THREATEN}\"]\n\n30. g4-e3 b2-f6xe3 0-1\n");
        fs::write(dir.join("game.pgn"), game).unwrap();
        let summary = run(dir, "report game.pgn --tables t --json").json();
        [1, 0].map(|rank| summary["standings"][rank]["value_losses"]["flying"].clone())
    };
    let no_error = json!({"moves": 1, "losing": 0, "per_1000": 0.0});
    assert_eq!(losses(0), [json!({"moves": 1, "losing": 1, "per_1000": 1000.0}), no_error.clone()]);
    assert_eq!(losses(1), [json!({"moves": 0, "losing": 0, "per_1000": null}), no_error]);
}

fn the_tables_adjudicate(dir: &Path) {
    fs::write(dir.join("book"), WON).unwrap();
    let play = "match --engine ENGINE --engine ENGINE --depth 1 --games 2 --openings book";
    let played = run(dir, &format!("{play} --tables t --pgn played.pgn")).ok().stdout;
    assert!(played.contains("two-men") && played.contains("0.0 (0/1)"), "{played}");
    assert_eq!(run(dir, "report played.pgn --tables t").ok().stdout, played);
    assert!(!run(dir, "report played.pgn").ok().stdout.contains("Value-losing"));

    let summary = run(dir, &format!("{play} --tables t --adjudicate-tables --json")).json();
    let endings = json!({"by-tables": {"wins": 1, "draws": 0, "losses": 1}});
    assert_eq!(summary["pairings"][0]["endings"], endings);
    run(dir, &format!("{play} --adjudicate-tables")).assert_fails_with("needs tables");
}
