use std::io::Write;
use std::process::{Child, Command, Stdio};

use crate::{complaint, morris, output};

const MOVES: [&str; 4] = ["convert", "-", "--to", "moves"];
const FEN: &str = "......../.W.B..../........ w 8 8 0 2";

#[test]
fn a_typed_file_becomes_pgn_that_converts_to_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.txt");
    std::fs::write(&path, b"M\xFChle\r\n1. A7 B6 2. D7 D6? 3. G7\xD7B6\r\n").unwrap();
    let run = morris(&["convert", path.to_str().unwrap()], "");
    assert!(run.succeeded && run.err.contains("warning: ") && run.err.contains("Windows-1252"));
    assert!(run.out.ends_with("\n{Mühle} 1. a7 b6 2. d7 d6? 3. g7xb6 *\n\n"), "{}", run.out);
    assert_eq!(output(&["convert", "-"], &run.out), run.out);
    assert_eq!(output(&MOVES, &run.out), "a7 b6 d7 d6 g7xb6\n");
}

#[test]
fn a_bad_game_fails_the_command_but_not_its_neighbours() {
    let run = morris(&MOVES, "1. d6 f4 *\n1. d6 d6 *\n1. b4 *\n");
    assert_eq!((run.succeeded, run.out.as_str()), (false, "d6 f4\nb4\n"));
    assert!(run.err.contains("game 2, line 2, ply 2: d6 is illegal: d6 is occupied"));
}

#[test]
fn input_without_a_game_is_refused() {
    assert!(complaint(&MOVES, "").contains("stdin is empty"));
    assert!(complaint(&MOVES, "hello").contains("no game found"));
    assert!(complaint(&["convert", "absent.pgn"], "").contains("cannot open absent.pgn"));
    assert!(complaint(&["convert", "."], "").contains("cannot "));
}

#[test]
fn flags_give_the_rules_of_a_record_that_names_none() {
    assert!(complaint(&MOVES, "d6 f4 d6-d5").contains("all men must be placed"));
    let args = ["convert", "-", "--variant", "lasker", "--rule", "flying=off"];
    let pgn = output(&args, "d6 f4 d6-d5");
    assert!(pgn.contains("[Variant \"Lasker Morris\"]\n[HouseRules \"flying=off\"]"), "{pgn}");
}

#[test]
fn the_flags_that_a_failure_names_read_the_game() {
    let game = "[Variant \"Nine Men's Morris\"]\n1. a7 d7 2. b6 d6 3. c5xd7 g1 *";
    let flags = "--variant twelve --force-rules";
    assert!(complaint(&MOVES, game).contains(flags));
    let args: Vec<&str> = MOVES.into_iter().chain(flags.split(' ')).collect();
    assert_eq!(output(&args, game), "a7 d7 b6 d6 c5xd7 g1\n");
    let twelve_men = ["convert", "--fen", "......../......../........ w 12 12 0 1"];
    assert!(complaint(&twelve_men, "").contains("--variant twelve"));
}

#[test]
fn a_flag_is_not_taken_for_a_position() {
    for command in ["convert", "explore", "play", "perft"] {
        for flag in ["--variant", "-h", "-"] {
            let error = complaint(&[command, "--fen", flag, "1"], "");
            assert!(error.contains(&format!("'{flag}' for '--fen <TEXT>': expected")), "{error}");
        }
    }
    let malom = format!("{}0,0,0,1,0,0,0,0,False,0,0,0,3,malom2", "-1,".repeat(24));
    assert_eq!(output(&["perft", "1", "--fen", &malom], ""), "24\n");
}

#[test]
fn rules_that_are_set_aside_are_told() {
    let playok = "[GameType \"70,0\"]\n1. 5 13 *";
    let run = morris(&["convert", "-", "--variant", "nine"], playok);
    assert!(run.out.contains("double-capture=on") && run.err.contains("--force-rules"));
    let run = morris(&["convert", "-", "--force-rules"], playok);
    assert!(!run.out.contains("double-capture") && run.err.contains("set aside"));
}

#[test]
fn any_position_format_becomes_any_other() {
    let formats = ["fen", "gbgp", "sanmill", "mfen"];
    let texts = formats.map(|format| output(&["convert", "--fen", FEN, "--to", format], ""));
    assert_eq!(texts[1], "w:wd6:bf4:2\n");
    for (format, text) in formats.into_iter().zip(&texts) {
        assert_eq!(output(&["convert", "-", "--to", format], &texts.concat()), text.repeat(4));
        assert_eq!(output(&["convert", "-", "--to", format], "1. d6 f4"), *text);
        assert_eq!(output(&["convert", text.trim()], ""), texts[0]);
        assert_eq!(output(&["convert", "-"], text), texts[0]);
    }
}

#[test]
fn what_a_format_cannot_hold_is_told() {
    let to_gbgp = ["convert", "-", "--to", "gbgp"];
    assert!(complaint(&to_gbgp, &FEN.replace("8 8", "2 8")).contains("cannot hold"));
    let run = morris(&to_gbgp, "WWW...../BBB...../........ w 0 0 7 30");
    assert!(run.succeeded && run.err.contains("w 0 0 0 30"), "{}", run.err);
}

#[test]
fn one_game_can_be_picked_past_a_bad_one() {
    let games = "1. d6 f4 *\n1. d6 d6 *\n1. b4 *\n";
    let pick = |number| ["convert", "-", "--to", "moves", "--game", number];
    assert_eq!(output(&pick("3"), games), "b4\n");
    assert!(complaint(&pick("2"), games).contains("game 2, line 2, ply 2: d6 is illegal"));
    assert!(complaint(&pick("4"), games).contains("there is no game 4: the file has 3"));
}

#[test]
fn a_picture_shows_one_position() {
    let picture = output(&["convert", "--fen", FEN, "--to", "svg"], "");
    assert!(picture.starts_with("<svg ") && picture.contains(&format!("<title>{FEN}</title>")));
    let games = "1. b4 *\n1. d6 f4 *\n";
    assert_eq!(output(&["convert", "-", "--to", "svg", "--game", "2"], games), picture);
    let run = morris(&["convert", "-", "--to", "svg"], games);
    assert!(!run.succeeded && run.out.is_empty() && run.err.contains("--game N"), "{}", run.err);
}

fn spawn_convert(stdout: Stdio) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_morris"));
    command.args(MOVES).stdin(Stdio::piped()).stdout(stdout).spawn().unwrap()
}

#[test]
fn a_closed_stdout_ends_the_command_quietly() {
    let mut child = spawn_convert(Stdio::piped());
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"d6 f4\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat_on_100_000_games() {
    let thousand = "[Event \"Flat\"]\n\n1. d6 f4 {a comment} 2. d2 (2. b4) b4 *\n\n".repeat(1000);
    let mut child = spawn_convert(Stdio::null());
    let mut stdin = child.stdin.take().unwrap();
    let mut peak_kilobytes_after = |thousands| -> u64 {
        (0..thousands).for_each(|_| stdin.write_all(thousand.as_bytes()).unwrap());
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        peak.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let (early, late) = (peak_kilobytes_after(5), peak_kilobytes_after(95));
    drop(stdin);
    assert!(child.wait().unwrap().success());
    assert!(late < early + 1024, "{early} kB grew to {late} kB");
}
