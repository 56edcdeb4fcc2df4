//! Tournaments whose engines come from a file.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::*;

fn entry(name: &str, command: &str) -> String {
    let command = command.replace("ENGINE", MORRIS).replace("MOCK", &mock());
    format!("[[engine]]\nname = {name:?}\ncommand = {command:?}\n")
}

fn play(dir: &Path, roster: impl AsRef<[u8]>, flags: &str) -> Ran {
    fs::write(dir.join("roster.toml"), roster).unwrap();
    let common = "--depth 1 --games 2 --max-plies 8 --json --pgn a.pgn";
    run(dir, &format!("match --roster roster.toml {common} {flags}"))
}

#[test]
fn a_roster_gives_names_options_and_limits_however_it_was_saved() {
    let roster = include_str!("data/roster-v1.toml").replace("'morris'", "\"morris\"");
    let roster = roster.replace("\"morris\"", &format!("{MORRIS:?}"));
    let windows = format!("\u{feff}{}", roster.replace('\n', "\r\n"));
    let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [roster.into_bytes(), windows.into_bytes(), utf_16] {
        let dir = tempdir().unwrap();
        play(dir.path(), bytes, "--option Hash=1").ok();
        let record = &records(&dir.path().join("a.pgn"))[0];
        for (tag, value) in [
            ("White", "Step 4"),
            ("WhiteOptions", "Hash=1, Move Overhead=5, Ponder=false, Strength=4, TablePath="),
            ("WhiteLimits", "depth=1"),
            ("Black", "Zoë's \"best\""),
            ("BlackLimits", "tc=600+1 depth=2"),
        ] {
            assert_eq!(record.tag(tag), Some(value));
        }
    }
}

#[test]
fn an_engine_that_cannot_start_is_left_out_until_it_is_mended() {
    let dir = tempdir().unwrap();
    let (dir, good) = (dir.path(), entry("A", "ENGINE") + &entry("B", "ENGINE"));
    let fussy = entry("Fussy", "ENGINE") + "options = { Level = 'Silly' }\n";
    let broken = entry("Gone", "./missing") + &fussy + &good;
    play(dir, &broken, "--gauntlet").assert_fails_with("cannot start the engine \"./missing\"");
    play(dir, fussy + &entry("A", "ENGINE"), "").assert_fails_with("fewer than two");
    play(dir, &broken, "--shard 1/2").assert_fails_with("needs every engine, and Gone cannot play");
    let ran = play(dir, &broken, "");
    assert!(ran.stderr.contains("Gone is left out") && ran.stderr.contains("Fussy is left out"));
    assert_eq!(ran.json()["games"], 2);
    assert_eq!(play(dir, entry("Gone", "ENGINE") + &good, "").json()["games"], 6);

    let withdrawn = play(dir, good + &entry("Late", "ENGINE"), "");
    assert!(withdrawn.stderr.contains("Gone does not play"), "{}", withdrawn.stderr);
    assert_eq!(withdrawn.json()["games"], 10);
    play(dir, entry("X", "ENGINE") + &entry("Y", "ENGINE"), "").assert_fails_with("not among");
    assert_eq!(records(&dir.join("a.pgn")).len(), 10);
}

#[cfg(unix)]
#[test]
fn the_others_play_on_when_an_engine_cannot_start_again() {
    let dir = tempdir().unwrap();
    let roster = entry("M", "MOCK fatal-crash") + &entry("A", "ENGINE") + &entry("B", "ENGINE");
    let ran = play(dir.path(), roster, "");
    assert_eq!(ran.stderr.matches("M is left out of 3 games").count(), 1, "{}", ran.stderr);
    assert_eq!(ran.json()["games"], 3);
}

#[cfg(unix)]
#[test]
fn a_match_that_cannot_go_on_without_an_engine_fails() {
    let [m, a, b] = [entry("M", "MOCK fatal-crash"), entry("A", "ENGINE"), entry("B", "ENGINE")];
    for (roster, flags, cause) in [
        (format!("{a}{m}"), "--sprt 0,5", "fewer than two"),
        (format!("{m}{a}{b}"), "--gauntlet", "error: cannot start the engine"),
    ] {
        play(tempdir().unwrap().path(), roster, flags).assert_fails_with(cause);
    }
}

#[cfg(unix)]
#[test]
fn more_games_are_not_advised_for_an_engine_that_is_left_out() {
    let dir = tempdir().unwrap();
    let roster = entry("A", "ENGINE") + &entry("M", "MOCK fatal-crash") + &entry("B", "ENGINE");
    // It is left out first during play, and then at the start.
    for _ in 0..2 {
        let stderr = play(dir.path(), &roster, "--gauntlet --sprt 0,5").ok().stderr;
        assert!(stderr.contains("A vs B has no verdict"), "{stderr}");
        assert!(!stderr.contains("A vs M has no verdict"), "{stderr}");
    }
}

#[test]
fn a_wrong_roster_names_its_fault() {
    let dir = tempdir().unwrap();
    let good = entry("A", "ENGINE") + &entry("B", "ENGINE");
    for (roster, cause) in [
        (String::new(), "from 2 to 256 [[engine]] entries, and has 0"),
        (format!("version = 2\nrounds = 3\n{good}"), "needs a newer release"),
        (format!("{good}option = {{ Hash = 1 }}"), "unknown field `option`"),
        (format!("{good}[[engine]]\nname = 'C'"), "missing field `command`"),
        (format!("{good}options = {{ Hash = [1] }}"), "engine 2: the option \"Hash\" takes"),
        (format!("{good}limits = {{ speed = 3 }}"), "unknown limit \"speed\""),
        (format!("{good}dialect = uci"), "line 7"),
        (format!("{good}[[engine]]\ncommand = \"C:\\tools\\new\""), "single quotes"),
        (good.clone() + &entry("A", "ENGINE"), "two engines are called \"A\""),
    ] {
        play(dir.path(), roster, "").assert_fails_with(cause);
    }
    play(dir.path(), &good, "--engine ENGINE").assert_fails_with("cannot be used with");
    play(dir.path(), &good, "--log roster.toml").assert_fails_with("a file of its own");
}
