use std::collections::HashSet;
use std::fs;

use morris_core::Game;
use tempfile::tempdir;

use crate::support::*;

/// A match that ends each game with its opening.
const MATCH: &str = "match --engine ENGINE --engine ENGINE --depth 1 --max-plies 0 --pgn a.pgn";

fn from_file(text: &str, games: u32) -> Result<Vec<String>, Ran> {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("book"), text).unwrap();
    let ran = run(dir.path(), &format!("{MATCH} --openings book --games {games}"));
    if !ran.is_ok {
        return Err(ran);
    }
    let records = records(&dir.path().join("a.pgn"));
    Ok(records.iter().step_by(2).map(|record| record.to_game().position().to_string()).collect())
}

#[test]
fn seeded_openings_are_distinct_moves_from_the_start_played_with_both_colours() {
    let dir = tempdir().unwrap();
    let ran = run(dir.path(), &format!("{MATCH} --opening-plies 2 --games 100")).ok();
    assert!(ran.stderr.contains("46 openings for 50 pairs"), "{}", ran.stderr);
    let mut seen = HashSet::new();
    for pair in records(&dir.path().join("a.pgn")).chunks(2) {
        let game = pair[0].to_game();
        assert_eq!((game.start(), game.moves().len()), (Game::default().start(), 2));
        assert_eq!((&pair[1].to_game(), pair[1].tag("Black")), (&game, pair[0].tag("White")));
        seen.insert(game.position().canonical());
    }
    assert_eq!(seen.len(), 46);
}

#[test]
fn a_seed_gives_the_same_opening_everywhere() {
    let opening = |seed| {
        let dir = tempdir().unwrap();
        run(dir.path(), &format!("{MATCH} --games 1 --seed {seed}")).ok();
        format!("{:?}", records(&dir.path().join("a.pgn"))[0].to_game().moves())
    };
    assert_eq!(opening(0), "[d2, g7, b4, g1]");
    assert_ne!(opening(1), opening(0));
}

#[test]
fn a_file_may_hold_move_lists_positions_or_records() {
    let expected = ["......../.W.B..../........ w 8 8 0 2", "W......./......../........ b 8 9 0 1"];
    for text in [
        "# The third mirrors the first.\r\nd6 f4\r\n\r\nA7\r\nd6 b4\r\n",
        "w:wd6:bf4:2\n......../......../........ w 9 9 0 1 moves a7\n",
        "[Event \"One\"]\n\n1. d6 f4 *\n\n[Event \"Two\"]\n\n1. a7 *\n",
        "1. d6 f4\n1. a7\n",
        "d6,f4\na7\n",
        "Openings\n\"d6;f4\";;\n;;\na7;;\n",
        "d6 f4 # the cross\na7# a corner, then b6\n",
        "d6 f4 {the cross, #1} *\na7 *\n",
        "1. d6 # White\n1... f4\n\na7\n",
        "w:wd6:bf4:2 # set up\nstartpos moves a7 # played\n",
    ] {
        let found = from_file(text, 6).map_err(|ran| ran.stderr).unwrap();
        assert_eq!(found, [expected[0], expected[1], expected[0]], "{text}");
    }
}

#[test]
fn a_bad_file_names_its_line() {
    for (text, cause) in [
        ("d6 f4\nd6 d6\n", "line 2"),
        ("d6 f4\nWWW...../......../........ w 9 9 0 1\n", "line 2"),
        ("[Variant \"Lasker Morris\"]\n\n1. d6 *\n", "for lasker, not nine"),
        ("d6 f4\na7 b9\n", "line 2"),
        ("d6 f4\na7 bb\n", "line 2: \"bb\" is not a move"),
        ("# Numbered\n1. d6 f4\n2. d2 d2\n", "line 3"),
        ("1. d6 f4\na7 b6\n", "line 2: \"a7 b6\" may go on"),
        (LOST, "no opening"),
        ("", "no opening"),
    ] {
        from_file(text, 2).err().unwrap().assert_fails_with(cause);
    }
}

#[test]
fn a_shuffled_file_keeps_its_openings_in_an_order_that_the_seed_fixes() {
    let order = |flags: &str| {
        let dir = tempdir().unwrap();
        fs::write(dir.path().join("book"), "a7\nb6\nd6\nd7\na7 d7\na7 g7\n").unwrap();
        run(dir.path(), &format!("{MATCH} --openings book --games 12 {flags}")).ok();
        let records = records(&dir.path().join("a.pgn"));
        records.iter().step_by(2).map(|r| format!("{:?}", r.to_game().moves())).collect::<Vec<_>>()
    };
    let (plain, shuffled) = (order(""), order("--shuffle-openings --seed 1"));
    assert_eq!(order("--shuffle-openings --seed 1"), shuffled);
    assert!(plain != shuffled && order("--shuffle-openings --seed 2") != shuffled);
    assert_eq!(plain.iter().collect::<HashSet<_>>(), shuffled.iter().collect());
}
