//! The list of games, and what is loaded in a game's place.

use std::fs;

use tempfile::tempdir;

use super::{assert_says, play};
use crate::morris;

const MATCH: &str = "[White \"Alpha\"]\n[Black \"Beta\"]\n\n1. a7 a1 *\n\n\
    [White \"Beta\"]\n[Black \"Alpha\"]\n[HouseRules \"men=3\"]\n\n\
    1. a7 {a corner} b6 2. d7 d6 3. g7xb6 1-0\n";

#[test]
fn games_are_put_away_reopened_exported_and_deleted() {
    let saves = tempdir().unwrap();
    play(saves.path(), "--two-players", "d6\nresign\nnew\n");
    let input = "games\nexport 1 first.pgn\na1\nopen 1\nhistory\ngames\n\
                 delete game 1\nn\ndelete game 1\ny\nopen 1\n";
    let (out, errors) = play(saves.path(), "--two-players", input);
    assert_says(&out, &["1)", "Two people: White won after 1. d6", "is put away", "1. d6"]);
    assert_says(&out, &["Unfinished after 1. a1", "for good?", "for good?", "No other games"]);
    assert_eq!(errors, "error: there is no game 1\n");
    assert_says(&fs::read_to_string(saves.path().join("first.pgn")).unwrap(), &["1. d6 1-0"]);
}

#[test]
fn a_number_from_the_list_of_games_deletes_no_variation_unasked() {
    let saves = tempdir().unwrap();
    let input = "d6\nnew\ntry a1\ngame\ngames\ndelete 1\nn\nvariations\ndelete 1\ny\n";
    let (out, errors) = play(saves.path(), "--two-players", input);
    assert_says(&out, &["variation 1. a1?", "1)  1. a1", "Deleted: 1. a1", "No variations yet."]);
    assert_eq!(errors, "");
}

#[test]
fn a_record_that_is_cut_off_in_its_moves_is_shown_before_it_replaces_anything() {
    let saves = tempdir().unwrap();
    fs::write(saves.path().join("cut.pgn"), "[Result \"*\"]\n\n1. a7 a1 2. d7").unwrap();
    let (out, errors) = play(saves.path(), "--level easy", "d6\nload cut.pgn\nn\nhistory\ntally\n");
    assert_says(&errors, &["may be cut off"]);
    assert_says(
        &out,
        &["Unfinished after 2. d7", "anyway?", "1. d6", "Easy       0      0       0"],
    );
}

#[test]
fn a_match_game_is_chosen_by_its_number_and_keeps_its_players_and_comments() {
    let saves = tempdir().unwrap();
    fs::write(saves.path().join("match.pgn"), MATCH).unwrap();
    for flags in ["match.pgn --game 2", "match.pgn --game 2 --level hard"] {
        let (out, _) = play(saves.path(), flags, "goto 1...\nhistory\n");
        assert_says(&out, &["Alpha\n", "White wins.", "Comment: a corner", "a corner\n  1. ..."]);
        assert!(!out.contains("computer") && !out.contains(": you"), "{out}");
    }
    let (out, errors) =
        play(saves.path(), "", "load match.pgn --game 3\nload match.pgn --game 2\nnew\n");
    assert_says(&out, &["Read: Beta against Alpha. White won", "the computer, Normal"]);
    assert_says(&errors, &["there is no game 3"]);
}

#[test]
fn a_position_or_a_link_is_played_from_the_command_line_or_pasted() {
    let saves = tempdir().unwrap();
    let position = "WW.W..../B.B...B./........ w 0 0 0 30";
    for flags in [&["--fen", position][..], &[position]] {
        let mut command = assert_cmd::Command::from_std(morris("play", saves.path()));
        let output = command.args(flags).write_stdin("g4-g7xb6\n").output().unwrap();
        assert_says(&String::from_utf8_lossy(&output.stdout), &["You win."]);
    }
    let link = "http://localhost/#morris=1&rules=nine&moves=d6,f4&plies=2";
    let (out, errors) = play(saves.path(), "", format!("{position}\nposition\n{link}\nhistory\n"));
    assert_says(&out, &["3 men against 3", position, "1. d6          f4"]);
    assert_eq!(errors, "");
}

#[test]
fn a_damaged_tally_or_progress_can_be_cleared() {
    let saves = tempdir().unwrap();
    for name in ["tally.json", "puzzles.json"] {
        fs::write(saves.path().join(name), b"{\xff").unwrap();
    }
    let (_, errors) = play(saves.path(), "", "clear tally\ny\npuzzle\nclear progress\ny\n");
    assert_says(&errors, &["tally.json", "Clear the tally", "puzzles.json", "Clear your progress"]);
    assert_eq!(fs::read(saves.path().join("tally.json.damaged")).unwrap(), b"{\xff");
    assert_eq!(play(saves.path(), "", "tally\npuzzle\nprogress\n").1, "");
}
