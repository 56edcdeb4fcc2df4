//! The saved games of a match that is broken off, made longer or split.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::*;

const MATCH: &str = "match --engine ENGINE --engine ENGINE --option Level=Normal --depth 2";

pub fn rounds(path: &Path) -> Vec<u32> {
    records(path).iter().map(|record| record.tag("Round").unwrap().parse().unwrap()).collect()
}

#[test]
fn a_game_cut_short_anywhere_is_played_again() {
    let dir = tempdir().unwrap();
    let (arguments, pgn) =
        (format!("{MATCH} --games 2 --max-plies 10 --pgn a.pgn"), dir.path().join("a.pgn"));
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
    fs::remove_file(&pgn).unwrap();
    run(dir.path(), &format!("{MATCH} --games 1 --pgn a.pgn")).ok();
    let this_match = fs::read_to_string(&pgn).unwrap();
    for text in [
        &other_match,
        other_match.trim_end(),
        &other_match[..other_match.find("\n\n").unwrap()],
        "1. d6 f4 1-0\n\n",
        "[notes]\nx = 1\n",
        "[Result \"1-0\"]\n[White \"Ann\"]\n",
        "[Event \"Morris match\"]\n[White \"Ann\"]\n[Black \"Ben\"]\n",
        "[Event \"Morris match\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"1\"]\n[White \"Ann\"]\n",
        &format!("{}\nMy notes on this game\n", this_match.trim_end()),
        &format!("{this_match}My notes on this game\n"),
    ] {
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

#[test]
fn a_huge_file_is_refused_at_its_start() {
    let dir = tempdir().unwrap();
    // Where files can have holes, one that no machine could hold in memory.
    let length = if cfg!(target_os = "linux") { 1 << 40 } else { 8 << 20 };
    let path = dir.path().join("a.pgn");
    fs::File::create(&path).unwrap().set_len(length).unwrap();
    let ran = run(dir.path(), &format!("{MATCH} --pgn a.pgn"));
    ran.assert_fails_with("left as it is");
    assert_eq!(path.metadata().unwrap().len(), length);
}

#[test]
fn a_match_of_the_first_release_resumes_and_its_report_keeps_every_field() {
    let dir = tempdir().unwrap();
    let (dir, saved) = (dir.path(), include_str!("data/match-v1-unfinished.pgn"));
    fs::write(dir.join("a.pgn"), saved).unwrap();
    let earlier = serde_json::from_str(include_str!("data/match-v1-unfinished.json")).unwrap();
    assert_contains(&run(dir, "report a.pgn --json").json(), &earlier);

    let arguments = "match --engine morris --name A --limit tc=600+0.5 --limit depth=1 --engine \
        morris --name B --option Level=Easy --depth 1 --max-plies 8 --rule flying=off --games 4 \
        --pgn a.pgn";
    let output = command(dir, arguments).env("PATH", Path::new(MORRIS).parent().unwrap()).output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    assert!(fs::read_to_string(dir.join("a.pgn")).unwrap().starts_with(saved));
    assert_eq!(rounds(&dir.join("a.pgn")), [1, 2, 3, 4]);
}

fn assert_contains(found: &Value, part: &Value) {
    match part {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| assert_contains(found.get(key).unwrap(), field));
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| assert_contains(&found[index], item));
        }
        _ => assert_eq!(found, part),
    }
}
