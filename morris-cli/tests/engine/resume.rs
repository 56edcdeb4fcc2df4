//! The saved games of a match that is broken off, made longer or split.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::tempdir;

use crate::faults::assert_no_orphans;
use crate::support::*;

const MATCH: &str = "match --engine ENGINE --engine ENGINE --option Level=Normal --depth 2";

fn rounds(path: &Path) -> Vec<u32> {
    records(path).iter().map(|record| record.tag("Round").unwrap().parse().unwrap()).collect()
}

#[test]
fn a_match_resumes_after_any_signal_and_leaves_no_child() {
    let arguments = "match --engine ENGINE --engine 'MOCK hang-in-game-3' --depth 1 --games 4 \
        --max-plies 8 --timeout 600000 --pgn a.pgn --json";
    for signal in ["INT", "TERM", "KILL"] {
        let dir = tempdir().unwrap();
        let (dir, pgn) = (dir.path(), dir.path().join("a.pgn"));
        let child = command(dir, arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut running = Running(child.unwrap());
        let games_saved = || fs::read_to_string(&pgn).unwrap().matches("PlyCount").count();
        wait_until(|| dir.join("hanging").exists() && games_saved() == 2);
        run(dir, arguments).assert_fails_with("another match is writing");

        let kill = format!("kill -s {signal} {}", running.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(!running.exits_cleanly());
        assert_no_orphans(dir);
        assert_eq!(rounds(&pgn), [1, 2]);

        assert_eq!(run(dir, arguments).json()["pairings"][0]["draws"], 4);
        assert_eq!(rounds(&pgn), [1, 2, 3, 4]);
    }
}

#[test]
fn a_game_cut_short_anywhere_is_played_again() {
    let dir = tempdir().unwrap();
    let (arguments, pgn) = (format!("{MATCH} --games 2 --pgn a.pgn"), dir.path().join("a.pgn"));
    let summary = run(dir.path(), &arguments).ok().stdout;
    let whole = fs::read(&pgn).unwrap();
    for length in (3..whole.len()).step_by(97).chain([whole.len() - 1, whole.len()]) {
        fs::write(&pgn, &whole[..length]).unwrap();
        assert_eq!(run(dir.path(), &arguments).ok().stdout, summary);
        assert_eq!(rounds(&pgn), [1, 2]);
    }
}

#[test]
fn a_file_of_anything_else_is_left_alone() {
    let dir = tempdir().unwrap();
    let pgn = dir.path().join("a.pgn");
    run(dir.path(), &format!("{MATCH} --games 1 --seed 5 --pgn a.pgn")).ok();
    let other_match = fs::read_to_string(&pgn).unwrap();
    for text in [&other_match, other_match.trim_end(), "1. d6 f4 1-0\n\n", "[notes]\nx = 1\n"] {
        fs::write(&pgn, text).unwrap();
        run(dir.path(), &format!("{MATCH} --pgn a.pgn")).assert_fails_with("left as it is");
        assert_eq!(fs::read_to_string(&pgn).unwrap(), text);
    }
}

#[test]
fn a_longer_match_and_merged_shards_equal_the_whole() {
    let dir = tempdir().unwrap();
    let play = |flags: &str| run(dir.path(), &format!("{MATCH} --json {flags}")).json();
    let whole = play("--games 10");
    play("--games 3 --pgn a.pgn");
    assert_eq!(play("--games 10 --pgn a.pgn"), whole);

    let shard = |i| play(&format!("--games 10 --shard {i}/3 --pgn {i}.pgn"))["games"].clone();
    assert_eq!([1, 2, 3].map(shard), [4, 4, 2]);
    assert_eq!(run(dir.path(), "report --json 3.pgn 1.pgn 2.pgn a.pgn").json(), whole);
}
