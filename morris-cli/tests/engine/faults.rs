//! Matches against scripted engines.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::tempdir;

use crate::resume::rounds;
use crate::support::*;

/// Waits until every process of the mock has ended. A zombie has.
fn assert_no_orphans(dir: &Path) {
    for pid in fs::read_to_string(dir.join("pids")).unwrap().lines() {
        wait_until(|| {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            matches!(state.trim_ascii().first(), None | Some(b'Z'))
        });
    }
}

fn assert_forfeits(mock: &str, ending: &str, reason: &str) {
    let dir = tempdir().unwrap();
    let arguments = "match --games 2 --json --pgn a.pgn --engine ENGINE --limit depth=1 --engine";
    let summary = run(dir.path(), &format!("{arguments} {mock}")).json();
    assert_eq!(summary["pairings"][0]["endings"][ending]["wins"], 2, "{summary}");
    assert_eq!([0, 1].map(|rank| summary["standings"][rank]["forfeits"].clone()), [0, 2]);
    for record in records(&dir.path().join("a.pgn")) {
        assert_eq!(record.tag("Termination"), Some(ending));
        assert!(record.tag("Forfeit").unwrap().contains(reason), "{record}");
    }
    assert_no_orphans(dir.path());
}

#[test]
fn a_crash_loses() {
    assert_forfeits("'MOCK crash' --depth 1", "crash", "3, after \"in search | out of cheese\"");
}

#[test]
fn a_hang_loses_under_any_limit() {
    assert_forfeits("'MOCK hang' --movetime 10 --margin 40", "time-forfeit", "within 50 ms");
    assert_forfeits("'MOCK hang' --movetime 10", "time-forfeit", "within 1010 ms");
    assert_forfeits("'MOCK hang' --depth 1 --timeout 4000", "hang", "no bestmove");
}

#[test]
fn silence_between_games_loses() {
    assert_forfeits("'MOCK deaf' --depth 1 --timeout 4000", "hang", "no readyok");
}

#[test]
fn a_flood_loses() {
    assert_forfeits("'MOCK flood' --depth 1", "flood", "50,000 lines");
    assert_forfeits("'MOCK endless-line' --depth 1", "flood", "64 KiB");
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("'MOCK illegal' --depth 1", "illegal-move", "a1-g7");
    assert_forfeits("'MOCK gibberish' --depth 1", "illegal-move", "none");
}

#[test]
fn a_clock_runs_down_over_the_moves() {
    assert_forfeits("'MOCK slow' --tc 0.8+0.01", "time-forfeit", "ran out of time");
}

#[test]
fn an_engine_is_restarted_after_a_forfeit() {
    let dir = tempdir().unwrap();
    let arguments = "--engine 'MOCK crash-once' --depth 1 --games 2 --max-plies 8 --json";
    let summary = run(dir.path(), &format!("match --engine ENGINE {arguments}")).json();
    let endings = &summary["pairings"][0]["endings"];
    assert_eq!((&endings["crash"]["wins"], &endings["max-plies"]["draws"]), (&1.into(), &1.into()));
}

#[test]
fn an_engine_that_cannot_start_ends_the_match_before_any_game() {
    let dir = tempdir().unwrap();
    for (engine, cause) in [
        ("./missing", "cannot start the engine \"./missing\""),
        ("'MOCK dead'", "no licence file"),
        ("'MOCK mute' --timeout 100", "no uciok or ugiok or gbgpok"),
    ] {
        let arguments = format!("match --engine {engine} --engine ENGINE --depth 1 --pgn a.pgn");
        run(dir.path(), &arguments).assert_fails_with(cause);
    }
    assert!(!dir.path().join("a.pgn").exists());
    assert_no_orphans(dir.path());
}

/// What the mock hears as White in a game of a few plies.
fn heard(mock: &str, opening: &str, flags: &str) -> String {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("book"), opening).unwrap();
    let engines = format!("--engine 'MOCK {mock}' --engine ENGINE --limit depth=1");
    let arguments = format!("match {engines} --games 1 --openings book --json {flags}");
    let summary = run(dir.path(), &arguments).json();
    assert_eq!(summary["pairings"][0]["endings"]["max-plies"]["draws"], 1, "{summary}");
    fs::read_to_string(dir.path().join("heard")).unwrap()
}

#[test]
fn ugi_and_gbgp_are_detected_and_spoken() {
    let (opening, flags) = ("w:wd6:bf4:2", "--tc 600+1 --max-plies 1");
    let ugi = "uginewgame\nisready\nposition fen ......../.W.B..../........ w 8 8 0 2\n\
        isready\ngo p1time 600000 p2time 600000 p1inc 1000 p2inc 1000\n";
    assert!(heard("ugi", opening, flags).contains(ugi));
    let gbgp = "\nnewgame\nisready\nposition pos w:wd6:bf4:2\ngo wtime 600000 btime 600000 winc";
    assert!(heard("gbgp", opening, flags).contains(gbgp));
}

#[test]
fn sanmill_gets_its_options_split_captures_and_a_stop() {
    let flags = "--movetime 5 --margin 60000 --max-plies 7 --variant twelve \
        --rule mill-return=off --rule endgame-draw-limit=20";
    let heard = heard("sanmill", "a7 b6 d7 d6", flags);
    for expected in [
        "SkillLevel value 30\n",
        "PiecesCount value 12\n",
        "RestrictRepeatedMillsFormation value true\n",
        "EndgameNMoveRule value 20\n",
        "HasDiagonalLines value true\n",
        "moves a7 b6 d7 d6\ngo movetime 60005\nstop\n",
        "moves a7 b6 d7 d6 g7\ngo movetime 60005\nstop\n",
        "moves a7 b6 d7 d6 g7 xb6 ",
    ] {
        assert!(heard.contains(expected), "no {expected:?} in {heard}");
    }
}

#[test]
fn sanmill_s_own_rules_are_warned_of() {
    let dir = tempdir().unwrap();
    let warnings = |rules: &str| {
        let engines = "--engine ENGINE --engine 'MOCK sanmill' --depth 1 --games 1 --max-plies 0";
        let stderr = run(dir.path(), &format!("match {engines} {rules}")).ok().stderr;
        stderr.lines().filter(|line| line.starts_with("warning: Mock")).collect::<String>()
    };
    assert_eq!(warnings("--variant morabaraba --rule endgame-draw-limit=20"), "");
    for (rules, warning) in [
        ("--rule mill-return=off", "illegal move"),
        ("--variant lasker", "empty hand"),
        ("--variant lasker --rule endgame-draw-limit=20", "men in hand"),
        ("--rule endgame-draw-limit=120", "above the draw-limit"),
    ] {
        assert!(warnings(rules).contains(warning), "{rules}");
    }
}

#[test]
fn a_repeating_clock_counts_its_moves_down() {
    let heard = heard("uci", "startpos", "--tc 2/600 --max-plies 5");
    let searches: Vec<_> = heard.lines().filter(|line| line.starts_with("go ")).collect();
    assert_eq!(
        searches.iter().map(|go| field(go, "movestogo")).collect::<Vec<_>>(),
        ["2", "1", "2"]
    );
    assert!(field(searches[2], "wtime").parse::<u32>().unwrap() > 600_000, "{heard}");
}

#[test]
fn each_move_is_saved_with_its_score_for_white_its_depth_and_its_time() {
    let dir = tempdir().unwrap();
    let engines = "--engine 'MOCK uci \"cp 35\"' --engine 'MOCK ugi \"mate 5\"'";
    run(dir.path(), &format!("match {engines} --depth 1 --games 1 --max-plies 6 --pgn a.pgn")).ok();
    let record = &records(&dir.path().join("a.pgn"))[0];
    let comments: Vec<_> =
        record.main_line().plies().iter().map(|p| p.comments().concat()).collect();
    assert_eq!(comments[..4], [""; 4]);
    assert!(comments[4].starts_with("[%eval +0.35] [%depth 7] [%emt 0:0"), "{record}");
    assert!(comments[5].starts_with("[%eval #-3] [%depth 7] [%emt 0:0"), "{record}");
}

#[test]
fn the_log_has_every_line_of_all_three_streams() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("log"), "earlier\n").unwrap();
    let play = "match --engine 'MOCK crash' --name M --engine ENGINE --depth 1 --games 1 --log log";
    run(dir.path(), play).ok();
    let [log, heard] =
        ["log", "heard"].map(|name| fs::read_to_string(dir.path().join(name)).unwrap());
    let stream = |arrow: &str| {
        let lines = log.lines().filter(|line| line.contains(" M ["));
        lines.filter_map(|line| Some(line.split_once(arrow)?.1)).collect::<Vec<_>>()
    };
    assert!(log.starts_with("earlier\n"));
    assert_eq!(stream("] <- "), heard.lines().collect::<Vec<_>>());
    assert!(stream("] -> ").ends_with(&["id name Mock", "uciok", "readyok", "readyok"]), "{log}");
    assert_eq!(stream("] 2> "), ["in search", "out of cheese"]);
    let marks: Vec<_> = log.lines().filter_map(|line| Some(line.split_once(" == ")?.1)).collect();
    assert!(marks.len() == 2 && marks[0].starts_with("game begins: round 1, M ["), "{log}");
    assert!(marks[1].starts_with("game ends: round 1") && marks[1].contains("0-1 (M crashed"));
    run(dir.path(), &format!("{play} --pgn ./log")).assert_fails_with("a file of its own");
}

#[test]
fn a_rule_that_an_engine_cannot_be_told_is_named() {
    let dir = tempdir().unwrap();
    let play = |rule| {
        let engines = "--engine ENGINE --engine 'MOCK uci' --depth 1 --games 1 --max-plies 0";
        run(dir.path(), &format!("match {engines} --rule {rule}"))
    };
    assert!(play("flying=off").ok().stderr.contains("Mock has no option for flying=off"));
    for rule in ["mill-return=off", "endgame-draw-limit=20"] {
        play(rule).assert_fails_with(&format!("Mock cannot play under {rule}"));
    }
}

fn send_signal(signal: &str, to: &Running) {
    let kill = format!("kill -s {signal} {}", to.0.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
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

        assert_eq!(run(dir, "report a.pgn --json").json()["games"], 2);
        send_signal(signal, &running);
        assert!(!running.exits_cleanly());
        assert_no_orphans(dir);
        assert_eq!(rounds(&pgn), [1, 2]);

        assert_eq!(run(dir, arguments).json()["pairings"][0]["draws"], 4);
        assert_eq!(rounds(&pgn), [1, 2, 3, 4]);
    }
}

#[test]
fn a_match_under_nohup_outlasts_a_hang_up() {
    let dir = tempdir().unwrap();
    let arguments = "match --engine 'MOCK wait-for-file' --engine ENGINE --depth 1 --games 2 \
        --max-plies 6 --pgn a.pgn";
    let mut nohup = Command::new("nohup");
    nohup.arg(MORRIS).args(command(dir.path(), arguments).get_args()).env("MORRIS_TABLES", "");
    let child = nohup.current_dir(&dir).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut running = Running(child.unwrap());
    wait_until(|| dir.path().join("waiting").exists());
    send_signal("HUP", &running);
    fs::write(dir.path().join("proceed"), "").unwrap();
    assert!(running.exits_cleanly());
    assert_eq!(rounds(&dir.path().join("a.pgn")), [1, 2]);
}
