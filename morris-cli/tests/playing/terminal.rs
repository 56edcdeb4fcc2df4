//! Playing, saving and resuming.

mod games;
mod learning;

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use tempfile::tempdir;

use crate::morris;

const GAME: &str = include_str!("data/game-v1.json");
const TALLY: &str = include_str!("data/tally-v1.json");

/// Plays to the end of the input, and gives stdout and stderr.
fn play(saves: &Path, flags: &str, input: impl Into<Vec<u8>>) -> (String, String) {
    let mut command = assert_cmd::Command::from_std(morris("play", saves));
    command.current_dir(saves).args(flags.split_whitespace()).write_stdin(input);
    let output = command.assert().success().get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Starts a game, and leaves it running once it has printed `marker`.
fn play_until(saves: &Path, flags: &str, input: &str, marker: &str) -> Child {
    let mut command = morris("play", saves);
    command.args(flags.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(marker)));
    child
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1;
    }
}

#[test]
fn two_people_play_to_the_end_with_a_mill_taken_back() {
    let saves = tempdir().unwrap();
    let input = "a7\r\nB6\nd7\nd6\na1\nc3\ng1-g7\na1 g7\nundo\na1g7\nd7\nxb6\n";
    let (out, errors) = play(saves.path(), "--two-players --rule men=3", input);
    let mill = "Mill! Take one of b6 d6 c3, or undo.";
    assert_says(
        &out,
        &[mill, mill, "7  W-----------W-----------W", "White wins. Black has only two"],
    );
    assert_says(&errors, &["g1 holds no man of the side to move", "d7 holds no man of the opp"]);
    assert!(!out.contains('\x1b'));
}

#[test]
fn colour_is_used_where_it_is_wanted() {
    let saves = tempdir().unwrap();
    let output = morris("play", saves.path()).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(output.stdout.contains(&0x1b));
}

#[test]
fn hint_undo_resignation_and_the_tally() {
    let saves = tempdir().unwrap();
    let input = "d6\nhint\nundo\nhistory\nd2\nresign\nundo\nresign\n\
                 new\nd6\nnew hard\nn\nnew hard\ny\ntally\n";
    let (out, errors) = play(saves.path(), "--level easy --movetime 10", input);
    let one_loss = "Easy       0      0       1";
    assert_says(
        &out,
        &["The computer plays", "Hint: ", "No moves yet.", "You resigned.", one_loss],
    );
    assert_says(&out, &[one_loss, one_loss, "count as a loss", "The game goes on.", "Hard"]);
    assert_says(&out, &["Easy       0      0       2"]);
    assert_eq!(errors, "");
}

#[test]
fn a_seed_repeats_the_die_and_the_opening_and_fresh_ones_vary() {
    let saves = tempdir().unwrap();
    let with_die = || play(saves.path(), "--first die --seed 5", "").0;
    assert_says(&with_die(), &["The die: White throws", "begins."]);
    assert_eq!(with_die(), with_die());
    let flags = "--level easy --first computer";
    let openings: HashSet<_> = (0..12).map(|_| play(saves.path(), flags, "").0).collect();
    assert!(openings.len() > 1);
}

#[test]
fn bad_lines_are_named_and_change_nothing() {
    let saves = tempdir().unwrap();
    let mut input = b"z9\n\xff\xfe\nundo\nload missing\nnew --level silly\n".to_vec();
    input.extend("é".repeat(100_000).bytes().chain(*b"\nhistory\n"));
    let (out, errors) = play(saves.path(), "", input);
    let named = ["\"z9\"", "not a move", "no move to take back", "missing", "silly", "too long"];
    assert_says(&errors, &named);
    assert_says(&out, &["No moves yet."]);
}

#[test]
fn a_record_is_saved_once_and_loaded_with_its_opponent() {
    let saves = tempdir().unwrap();
    let input = "save my.pgn\nsave my.pgn\nhistory\n";
    let (first, errors) = play(saves.path(), "--level easy --side black", input);
    assert_says(&errors, &["cannot save to my.pgn"]);
    let (out, _) = play(saves.path(), "my.pgn", "history\n");
    assert_says(&out, &["White: the computer, Easy", first.lines().last().unwrap()]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_the_computer_thinks_loses_nothing() {
    let saves = tempdir().unwrap();
    let mut child = play_until(saves.path(), "--level hard --movetime 60000", "d6\n", "thinking");
    // SAFETY: `kill` touches no memory, and the id is that of our own live child.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGINT) }, 0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let (out, _) = play(saves.path(), "--movetime 10", "history\n");
    assert_says(&out, &["Resuming", "The computer plays", "Hard", "1. d6"]);
}

#[test]
fn a_second_terminal_leaves_the_first_ones_game_alone() {
    let saves = tempdir().unwrap();
    let mut first = play_until(saves.path(), "--two-players", "d6\nhistory\n", "1. d6");
    assert_says(&play(saves.path(), "", "history\n").0, &["No moves yet."]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_says(&play(saves.path(), "--level easy", "").1, &["stays saved"]);
    assert_says(&play(saves.path(), "", "history\n").0, &["Resuming", "1. d6"]);
}

fn stock(saves: &Path, game: &str, tally: &str) {
    fs::create_dir_all(saves.join("terminal")).unwrap();
    fs::write(saves.join("terminal/0000000000000001.json"), game).unwrap();
    fs::write(saves.join("tally.json"), tally).unwrap();
}

#[test]
fn files_of_version_1_are_read() {
    let saves = tempdir().unwrap();
    stock(saves.path(), GAME, TALLY);
    let (out, _) = play(saves.path(), "", "history\nresign\n");
    assert_says(&out, &["nine flying=off", "2. d7", "Easy       2      0       1"]);
    assert_says(&out, &["Hard       0      1       0"]);
}

#[test]
fn newer_and_damaged_files_are_named_and_kept() {
    let saves = tempdir().unwrap();
    let newer = |text: &str| text.replace("\"version\": 1", "\"version\": 99");
    for (game, cause) in [
        (newer(GAME), "format version 99"),
        (GAME.replace("d7 d6", "d7 d7"), "d7 is occupied"),
        (GAME[..90].into(), "damaged at line"),
    ] {
        stock(saves.path(), &game, TALLY);
        assert_says(&play(saves.path(), "", "").1, &["0000000000000001.json", cause]);
        let kept = fs::read_to_string(saves.path().join("terminal/0000000000000001.json"));
        assert_eq!(kept.unwrap(), game);
    }
    stock(saves.path(), GAME, &newer(TALLY));
    let output = morris("play", saves.path()).output().unwrap();
    assert!(!output.status.success());
    assert_says(&String::from_utf8_lossy(&output.stderr), &["tally.json", "format version 99"]);
}

#[test]
fn each_step_of_the_ladder_has_its_own_row_in_the_tally() {
    let saves = tempdir().unwrap();
    let input = "d6\nresign\nnew 2\nd6\nresign\nnew 11\nnew easy\n";
    let (out, errors) = play(saves.path(), "--strength 1", input);
    let rows = ["Step 1     0      0       1", "Step 2     0      0       1"];
    assert_says(&out, &["the computer, Step 1", rows[0], rows[0], rows[1], "the computer, Easy"]);
    assert_says(&errors, &["11"]);
}

#[test]
fn a_win_on_the_ladder_offers_the_next_step() {
    let saves = tempdir().unwrap();
    let input = "setup\nwhite a7 d7 g4\nblack a1 d2 c3\ndone\ng4-g7xa1\n";
    assert_says(&play(saves.path(), "--strength 3", input).0, &["You win.", "Step 4? Type new 4."]);
}

#[test]
fn play_goes_on_after_a_failed_save_and_the_next_one_catches_up() {
    let saves = tempdir().unwrap();
    stock(saves.path(), GAME, TALLY);
    let obstacle = saves.path().join("terminal/0000000000000001.draft");
    fs::create_dir(&obstacle).unwrap();
    let mut child = play_until(saves.path(), "", "undo\nd2\n", "The computer plays");
    fs::remove_dir(obstacle).unwrap();
    drop(child.stdin.take());
    assert!(child.wait_with_output().unwrap().status.success());
    assert_says(&play(saves.path(), "", "history\n").0, &["Resuming", ". d2"]);
}

#[test]
fn quitting_with_an_unsaved_game_asks_first_and_fails() {
    let saves = tempdir().unwrap();
    stock(saves.path(), GAME, TALLY);
    fs::create_dir(saves.path().join("terminal/0000000000000001.draft")).unwrap();
    let mut command = assert_cmd::Command::from_std(morris("play", saves.path()));
    command.current_dir(saves.path()).write_stdin("quit\nn\nsave rescued.pgn\n");
    let output = command.assert().failure().get_output().clone();
    assert_says(&String::from_utf8_lossy(&output.stdout), &["Quit anyway?", "Saved to"]);
    assert_says(&String::from_utf8_lossy(&output.stderr), &["the game is not saved"]);
}

/// The binary, started by a shell that has run `prelude`.
#[cfg(unix)]
fn play_after(prelude: &str, saves: &Path) -> std::process::Command {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{prelude}; exec \"$0\" play --two-players --saves .")]);
    shell.arg(env!("CARGO_BIN_EXE_morris")).current_dir(saves).env("MORRIS_TABLES", "");
    shell
}

#[cfg(unix)]
#[test]
fn a_record_that_cannot_be_written_leaves_no_file() {
    let saves = tempdir().unwrap();
    let mut no_room =
        assert_cmd::Command::from(play_after("trap '' XFSZ; ulimit -f 0", saves.path()));
    let output = no_room.write_stdin("d6\nsave my.pgn\n").output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), &["cannot save to my.pgn"]);
    let left = fs::read_dir(saves.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(left.collect::<Vec<_>>(), ["terminal"]);
}

#[cfg(unix)]
#[test]
fn a_hang_up_that_was_ignored_at_launch_stays_ignored() {
    let saves = tempdir().unwrap();
    let mut command = play_after("trap '' HUP", saves.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().is_some());
    // SAFETY: `kill` touches no memory, and the id is that of our own live child.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGHUP) }, 0);
    child.stdin.take().unwrap().write_all(b"hint\n").unwrap();
    assert!(lines.any(|line| line.unwrap().starts_with("Hint: ")));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_loaded_record_keeps_its_names_notes_and_result_but_not_its_rules() {
    let saves = tempdir().unwrap();
    let record =
        "[White \"Club A\"]\n[Variant \"twelve\"]\n[Result \"0-1\"]\n\n1. d6 {central} d2 0-1\n";
    fs::write(saves.path().join("in.pgn"), record).unwrap();
    let (out, errors) = play(saves.path(), "--two-players", "load in.pgn\nsave out.pgn\nnew\n");
    assert_says(&out, &["Rules: twelve", "with 0-1", "Rules: nine"]);
    assert_eq!(errors, "");
    let saved = fs::read_to_string(saves.path().join("out.pgn")).unwrap();
    assert_says(&saved, &["Club A", "central", "0-1"]);
    let (out, _) = play(saves.path(), "in.pgn --force-rules --variant lasker", "");
    assert_says(&out, &["Rules: lasker"]);
}

#[test]
fn a_record_cut_off_in_its_tags_replaces_nothing() {
    let saves = tempdir().unwrap();
    fs::write(saves.path().join("cut.pgn"), "[Event \"Cup\"]\n[White \"Club A\"]\n").unwrap();
    let (out, errors) = play(saves.path(), "--level easy", "d6\nload cut.pgn\nhistory\ntally\n");
    assert_says(&errors, &["cannot load cut.pgn"]);
    assert_says(&out, &["1. d6", "Easy       0      0       0"]);
}
