//! Games that end by the engines' scores.

#![cfg(unix)]

use std::fs;

use tempfile::tempdir;

use crate::support::*;

/// The result, ending and length of a game from the moving phase, or from `opening`.
fn game(scores: [&str; 2], opening: &str, flags: &str) -> (String, String, usize) {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("book"), opening).unwrap();
    let [white, black] = scores.map(|score| format!("--engine 'MOCK scoring \"{score}\"'"));
    let common = "--depth 1 --games 1 --openings book --max-plies 6 --pgn a.pgn";
    run(dir.path(), &format!("match {white} {black} {common} {flags}")).ok();
    let record = &records(&dir.path().join("a.pgn"))[0];
    let ending = record.tag("Termination").unwrap().into();
    (record.result().to_string(), ending, record.main_line().plies().len())
}

#[test]
fn scores_end_a_game_only_when_asked_to() {
    let full_length = ("1/2-1/2", "max-plies", 6);
    for (scores, opening, flags, expected) in [
        (["cp 0", "mate -9"], MIDDLE_GAME, "", full_length),
        (["cp 0", "cp -300"], MIDDLE_GAME, "--adjudicate-resign 300,2", ("1-0", "by-score", 4)),
        (["mate -9", ""], MIDDLE_GAME, "--adjudicate-resign 300", ("0-1", "by-score", 5)),
        (["cp 900", "cp -299"], MIDDLE_GAME, "--adjudicate-resign 300,1", full_length),
        (["cp 10", "cp -10"], MIDDLE_GAME, "--adjudicate-draw 10,2", ("1/2-1/2", "by-score", 4)),
        (["cp 0", ""], MIDDLE_GAME, "--adjudicate-draw 10,1", full_length),
        (["cp 0", "cp 0"], "startpos", "--adjudicate-draw 10,1", full_length),
    ] {
        let (result, ending, plies) = game(scores, opening, flags);
        assert_eq!((result.as_str(), ending.as_str(), plies), expected, "{scores:?} {flags}");
    }
}
