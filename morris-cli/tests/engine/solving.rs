//! `solve` and `tables`, and the engine beside damaged tables.

#![cfg(feature = "tables")]

use std::fs::{self, File};

use tempfile::tempdir;

use crate::support::*;

const THREE_MEN: &str = "solve --tables t --max-men 3";

#[test]
fn a_solve_gives_the_published_counts_and_passes_verification() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, &format!("{THREE_MEN} --values-only")).ok();
    let counts = "mover\topponent\twins\tlosses\tdraws\n3\t3\t140621\t28736\t269\n";
    assert_eq!(run(dir, "tables stats --tables t").ok().stdout, counts);
    assert!(run(dir, THREE_MEN).ok().stdout.contains("the draw limit spoils 0 of"));
    assert_eq!(run(dir, "tables stats --tables t").ok().stdout, counts);
    assert!(run(dir, "tables verify --tables t --full").ok().stdout.starts_with("ok"));
}

#[test]
fn damage_is_named_played_around_and_repaired() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, THREE_MEN).ok();
    let path = dir.join("t/moving-3-3.wins");
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    run(dir, "tables verify --tables t").assert_fails_with("moving-3-3.wins");

    let mut gui = Gui::of(command(dir, ""));
    gui.send("setoption name TablePath value t");
    let lines =
        gui.ask("position fen WW.W..../B.B...B./........ w 0 0 0 30\ngo depth 3", "bestmove");
    assert!(lines.iter().any(|line| line.contains("moving-3-3.wins")), "{lines:?}");
    assert!(lines.last().unwrap().starts_with("bestmove g4-g7x"), "{lines:?}");

    run(dir, THREE_MEN).ok();
    assert_eq!(fs::read(&path).unwrap(), whole);
}

#[test]
fn a_solve_that_cannot_start_says_why() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, "solve --tables t --max-men 2").assert_fails_with("from 3 to 9");
    run(dir, "solve").assert_fails_with("--tables DIR");
    run(dir, "tables stats --tables .").assert_fails_with("holds no tables");

    fs::create_dir(dir.join("t")).unwrap();
    let lock = File::create(dir.join("t/solve.lock")).unwrap();
    lock.lock().unwrap();
    run(dir, THREE_MEN).assert_fails_with("another solve");
}
