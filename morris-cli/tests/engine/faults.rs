//! Matches against scripted engines.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::support::*;

/// Waits until every process of the mock has ended. A zombie has.
pub fn assert_no_orphans(dir: &Path) {
    for pid in fs::read_to_string(dir.join("pids")).unwrap().lines() {
        wait_until(|| {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            matches!(state.trim_ascii().first(), None | Some(b'Z'))
        });
    }
}

fn assert_forfeits(mock: &str, ending: &str, reason: &str) {
    let dir = tempdir().unwrap();
    let arguments = "match --games 2 --json --pgn a.pgn --engine ENGINE --limit depth=1 --engine";
    let summary = run(dir.path(), &format!("{arguments} {mock}")).json();
    assert_eq!(summary["pairings"][0]["endings"][ending]["wins"], 2, "{summary}");
    for record in records(&dir.path().join("a.pgn")) {
        assert_eq!(record.tag("Termination"), Some(ending));
        assert!(record.tag("Forfeit").unwrap().contains(reason), "{record}");
    }
    assert_no_orphans(dir.path());
}

#[test]
fn a_crash_loses() {
    assert_forfeits("'MOCK crash' --depth 1", "crash", "Mock crashed");
}

#[test]
fn a_hang_loses_under_any_limit() {
    assert_forfeits("'MOCK hang' --movetime 10 --margin 40", "time-forfeit", "within 50 ms");
    assert_forfeits("'MOCK hang' --movetime 10", "time-forfeit", "within 1010 ms");
    assert_forfeits("'MOCK hang' --depth 1 --timeout 4000", "hang", "no bestmove");
}

#[test]
fn silence_between_games_loses() {
    assert_forfeits("'MOCK deaf' --depth 1 --timeout 4000", "hang", "no readyok");
}

#[test]
fn a_flood_loses() {
    assert_forfeits("'MOCK flood' --depth 1", "flood", "50,000 lines");
    assert_forfeits("'MOCK endless-line' --depth 1", "flood", "64 KiB");
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("'MOCK illegal' --depth 1", "illegal-move", "a1-g7");
    assert_forfeits("'MOCK gibberish' --depth 1", "illegal-move", "none");
}

#[test]
fn a_clock_runs_down_over_the_moves() {
    assert_forfeits("'MOCK slow' --tc 0.8+0.01", "time-forfeit", "ran out of time");
}

#[test]
fn an_engine_is_restarted_after_a_forfeit() {
    let dir = tempdir().unwrap();
    let arguments = "--engine 'MOCK crash-once' --depth 1 --games 2 --max-plies 8 --json";
    let summary = run(dir.path(), &format!("match --engine ENGINE {arguments}")).json();
    let endings = &summary["pairings"][0]["endings"];
    assert_eq!((&endings["crash"]["wins"], &endings["max-plies"]["draws"]), (&1.into(), &1.into()));
}

#[test]
fn an_engine_that_cannot_start_ends_the_match_before_any_game() {
    let dir = tempdir().unwrap();
    for (engine, cause) in [
        ("./missing", "cannot start the engine \"./missing\""),
        ("'MOCK dead'", "no licence file"),
        ("'MOCK mute' --timeout 100", "no uciok or ugiok or gbgpok"),
    ] {
        let arguments = format!("match --engine {engine} --engine ENGINE --depth 1 --pgn a.pgn");
        run(dir.path(), &arguments).assert_fails_with(cause);
    }
    assert!(!dir.path().join("a.pgn").exists());
    assert_no_orphans(dir.path());
}

/// What the mock hears as White in a game of a few plies.
fn heard(mock: &str, opening: &str, flags: &str) -> String {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("book"), opening).unwrap();
    let engines = format!("--engine 'MOCK {mock}' --engine ENGINE --limit depth=1");
    let arguments = format!("match {engines} --games 1 --openings book --json {flags}");
    let summary = run(dir.path(), &arguments).json();
    assert_eq!(summary["pairings"][0]["endings"]["max-plies"]["draws"], 1, "{summary}");
    fs::read_to_string(dir.path().join("heard")).unwrap()
}

#[test]
fn ugi_and_gbgp_are_detected_and_spoken() {
    let (opening, flags) = ("w:wd6:bf4:2", "--tc 600+1 --max-plies 1");
    let ugi = "uginewgame\nisready\nposition fen ......../.W.B..../........ w 8 8 0 2\n\
        go p1time 600000 p2time 600000 p1inc 1000 p2inc 1000\n";
    assert!(heard("ugi", opening, flags).contains(ugi));
    let gbgp = "\nnewgame\nisready\nposition pos w:wd6:bf4:2\ngo wtime 600000 btime 600000 winc";
    assert!(heard("gbgp", opening, flags).contains(gbgp));
}

#[test]
fn sanmill_gets_its_options_split_captures_and_a_stop() {
    let flags = "--movetime 5 --margin 60000 --max-plies 7 --variant twelve";
    let heard = heard("sanmill", "a7 b6 d7 d6", flags);
    for expected in [
        "SkillLevel value 30\n",
        "PiecesCount value 12\n",
        "HasDiagonalLines value true\n",
        "moves a7 b6 d7 d6\ngo movetime 60005\nstop\n",
        "moves a7 b6 d7 d6 g7\ngo movetime 60005\nstop\n",
        "moves a7 b6 d7 d6 g7 xb6 ",
    ] {
        assert!(heard.contains(expected), "no {expected:?} in {heard}");
    }
}
