//! Engines' names, and engines that join a match late.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::*;

const MORRIS_NAME: &str = concat!("Morris ", env!("CARGO_PKG_VERSION"));

/// With the engine on `PATH`, so that saved games have the same command on every machine.
fn play(dir: &Path, engines: &str) -> Ran {
    let arguments = format!("match {engines} --max-plies 8 --json --pgn a.pgn");
    let mut command = command(dir, &arguments);
    command.env("PATH", Path::new(MORRIS).parent().unwrap());
    Ran::of(command)
}

fn named(names: &str) -> String {
    let engines = names.split(' ').map(|name| format!("--engine morris --name {name} "));
    engines.collect::<String>() + "--depth 1 --games 4"
}

/// What each name has beyond the engine's own, in alphabetical order.
fn suffixes(summary: &Value) -> Vec<String> {
    let names = summary["standings"].as_array().unwrap().iter().map(|row| &row["name"]);
    let mut names: Vec<_> =
        names.map(|name| name.as_str().unwrap().replace(MORRIS_NAME, "")).collect();
    names.sort();
    names
}

/// Each pairing has played two openings, with both colours.
#[track_caller]
fn assert_complete(dir: &Path, pairings: usize) {
    let summary = run(dir, "report a.pgn --json").json();
    assert_eq!(records(&dir.join("a.pgn")).len(), 4 * pairings);
    assert_eq!(summary["pairings"].as_array().unwrap().len(), pairings);
    for pairing in summary["pairings"].as_array().unwrap() {
        assert_eq!(pairing["pentanomial"], serde_json::json!([0, 0, 2, 0, 0]), "{pairing}");
    }
    assert_eq!(summary["repeated_games"], 0);
}

#[test]
fn default_names_say_what_differs_and_outlast_a_late_entrant() {
    let dir = tempdir().unwrap();
    let engines = "--engine morris --option Strength=3 --engine morris --option Strength=4";
    let common = "--option Hash=1 --depth 1 --games 4";
    let summary = play(dir.path(), &format!("{common} {engines}")).json();
    assert_eq!(suffixes(&summary), [" Strength=3", " Strength=4"]);
    let record = &records(&dir.path().join("a.pgn"))[0];
    let tags = ["WhiteCommand", "BlackOptions"].map(|tag| record.tag(tag).unwrap());
    assert_eq!(tags, ["morris", "Hash=1, Strength=4"]);

    let late = "--engine morris --limit depth=2";
    let summary = play(dir.path(), &format!("{common} {late} {engines}")).json();
    assert_eq!(suffixes(&summary), [" Strength=3", " Strength=4", " depth=2"]);
    assert_complete(dir.path(), 3);
}

#[test]
fn engines_that_differ_in_nothing_are_numbered() {
    let dir = tempdir().unwrap();
    let twins = |count| "--engine morris ".repeat(count) + "--depth 1 --games 4";
    assert_eq!(suffixes(&play(dir.path(), &twins(2)).json()), [" #1", " #2"]);
    assert_eq!(suffixes(&play(dir.path(), &twins(3)).json()), [" #1", " #2", " #3"]);
    assert_complete(dir.path(), 3);
}

#[test]
fn a_late_entrant_plays_only_the_missing_games_wherever_it_stands() {
    let dir = tempdir().unwrap();
    let (dir, mut earlier) = (dir.path(), String::new());
    play(dir, &named("A B").replace("--games 4", "--games 3")).ok();
    for (names, pairings) in [("C B A", 3), ("B D C A", 6), ("A B C D E", 10), ("E D C B A", 10)] {
        play(dir, &named(names)).ok();
        assert_complete(dir, pairings);
        let text = fs::read_to_string(dir.join("a.pgn")).unwrap();
        assert!(text.starts_with(&earlier));
        earlier = text;
    }
}

#[test]
fn a_refused_file_says_which_setting_differs() {
    let dir = tempdir().unwrap();
    let (dir, same) = (dir.path(), named("A B C"));
    play(dir, &same).ok();
    let saved = fs::read(dir.join("a.pgn")).unwrap();
    for (flags, cause) in [
        (format!("{same} --variant twelve"), r#"rules "nine", and this match has "twelve""#),
        (format!("{same} --seed 7"), r#"openings "seed=0", and this match has "seed=7""#),
        (format!("{same} --adjudicate-draw 5"), r#"adjudication "max-plies=8", and"#),
        (
            format!("{same} --option Hash=1"),
            r#"C has the options "none", and this match has "Hash"#,
        ),
        (format!("{same} --limit depth=2"), r#"C has the limits "depth=1", and"#),
        (same.replacen("morris", "ENGINE", 1), r#"A has the command "morris", and"#),
        (named("A B Sea"), r#"C has the name "C", and this match has "Sea""#),
        (named("A B"), "games of C, which is not among the engines"),
        (named("B A C") + " --gauntlet --sprt 0,5", "the saved games have A before B"),
    ] {
        play(dir, &flags).assert_fails_with(cause);
        assert_eq!(fs::read(dir.join("a.pgn")).unwrap(), saved);
    }
}

#[test]
fn a_tournament_of_the_first_releases_resumes_and_takes_a_late_entrant() {
    let dir = tempdir().unwrap();
    let (dir, saved) = (dir.path(), include_str!("data/tournament-v1-unfinished.pgn"));
    let engines = "--engine morris --name A --engine morris --name B --option Level=Easy \
        --engine morris --name B --depth 1 --games 4";
    let with_entrant = format!("--engine morris --name Late {engines}");
    for (engines, pairings) in [(engines, 3), (&with_entrant, 6)] {
        fs::write(dir.join("a.pgn"), saved).unwrap();
        for _ in 0..2 {
            let names = suffixes(&play(dir, engines).json());
            assert_eq!(names[..3], ["A", "B #2", "B #3"]);
            assert_complete(dir, pairings);
        }
        assert!(fs::read_to_string(dir.join("a.pgn")).unwrap().starts_with(saved));
    }
    fs::write(dir.join("a.pgn"), saved).unwrap();
    play(dir, &engines.replace("depth 1", "depth 2")).assert_fails_with("A has the limits");
    play(dir, &engines.replace("Easy", "Normal")).assert_fails_with("did not record");
}

#[test]
fn a_stored_tournament_with_recorded_settings_resumes() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.pgn"), include_str!("data/tournament-v1-settings.pgn")).unwrap();
    assert!(play(dir.path(), &named("A B C")).ok().stderr.contains("after the 3 games"));
    assert_complete(dir.path(), 3);
}

#[test]
fn shards_of_two_releases_make_one_match() {
    let dir = tempdir().unwrap();
    let (dir, first) = (dir.path(), include_str!("data/tournament-v1-shard.pgn"));
    play(dir, &(named("A B C") + " --shard 2/2")).ok();
    let second = fs::read_to_string(dir.join("a.pgn")).unwrap();
    for joined in [format!("{first}{second}"), format!("{second}{first}")] {
        fs::write(dir.join("a.pgn"), &joined).unwrap();
        assert_eq!(play(dir, &named("A B C")).json()["games"], 12);
        assert_eq!(fs::read_to_string(dir.join("a.pgn")).unwrap(), joined);
        assert_complete(dir, 3);
    }
}

#[test]
fn a_match_of_the_first_releases_takes_a_namesake() {
    let dir = tempdir().unwrap();
    let (dir, late) = (dir.path(), "--engine morris --name A --option Hash=1");
    for engines in [format!("{} {late}", named("A B C")), format!("{late} {}", named("A B C"))] {
        fs::write(dir.join("a.pgn"), include_str!("data/tournament-v1-shard.pgn")).unwrap();
        for _ in 0..2 {
            play(dir, &engines).ok();
            assert_complete(dir, 6);
        }
    }
}

#[cfg(unix)]
#[test]
fn default_names_take_no_more_of_a_command_than_its_program() {
    let dir = tempdir().unwrap();
    let names = |engines: &str| {
        let common = "--depth 1 --games 1 --max-plies 6 --json";
        suffixes(&run(dir.path(), &format!("match {engines} {common}")).json())
    };
    let secret = "--engine 'env API_KEY=sk-123 ENGINE'";
    assert_eq!(names(&format!("{secret} --engine ENGINE --option Hash=1")), ["", " Hash=1"]);
    assert_eq!(names(&format!("{secret} --engine ENGINE")), [" env", " morris"]);
    assert_eq!(names(&format!("{secret} --engine 'env ENGINE'")), [" #1", " #2"]);
    fs::write(dir.path().join("id"), "").unwrap();
    assert_eq!(names("--engine 'MOCK ugi' --engine ENGINE"), ["", "sh"]);
}

#[cfg(unix)]
#[test]
fn an_engine_that_has_changed_its_own_name_is_refused() {
    let dir = tempdir().unwrap();
    let play_as = |name: &str| {
        fs::write(dir.path().join("id"), format!("id name {name}\n")).unwrap();
        let engines = "--engine 'MOCK ugi' --engine ENGINE";
        run(dir.path(), &format!("match {engines} --depth 1 --games 1 --max-plies 6 --pgn a.pgn"))
    };
    play_as("Bot 1.0").ok();
    for name in ["Bot 2.0", "Bot", "Bot 1"] {
        let cause = format!(r#"the name "Bot 1.0", and this match has "{name}""#);
        play_as(name).assert_fails_with(&cause);
    }
    play_as("Bot 1.0").ok();
}
