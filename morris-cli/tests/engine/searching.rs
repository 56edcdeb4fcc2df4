use std::io::Write;
use std::process::Stdio;

use morris_core::Position;

use crate::support::*;

fn best_moves(lines: &[String]) -> Vec<&str> {
    let lines = lines.iter().filter(|line| line.starts_with("bestmove"));
    lines.map(|line| field(line, "bestmove")).collect()
}

#[test]
fn a_search_reports_every_field_and_ends_in_one_legal_move() {
    let lines = script("go depth 4\n");
    let names: Vec<_> = lines[3].split(' ').filter(|word| word.parse::<i64>().is_err()).collect();
    let expected = "info depth seldepth multipv score cp nodes nps hashfull time pv";
    assert_eq!(names[..11].join(" "), expected);
    assert_eq!(lines.len(), 5);
    let after = Position::default().after(field(&lines[4], "bestmove").parse().unwrap());
    after.unwrap().after(field(&lines[4], "ponder").parse().unwrap()).unwrap();
}

#[test]
fn every_kind_of_limit_ends_a_search() {
    let limits = ["nodes 500", "movetime 5", "wtime 90 btime 90 winc 1 binc 1 movestogo 9"];
    for limit in limits.into_iter().chain(["wtime -30", "movetime 0", "depth 0", "nodes 0"]) {
        let line = Gui::new().answer(&format!("go {limit}"), "bestmove");
        assert!(Position::default().after(field(&line, "bestmove").parse().unwrap()).is_ok());
    }
}

#[test]
fn a_forced_end_is_scored_in_moves_for_the_mover() {
    let score = |position| {
        let lines = script(format!("position fen {position}\ngo depth 4\n"));
        field(&lines[lines.len() - 2], "mate").to_owned()
    };
    assert_eq!(score("BB.B..../W.W...W./.......B b 0 0 0 30"), "1");
    assert_eq!(score("BB.B.BB./W..W..../.....W.. w 0 0 0 30"), "-1");
}

#[test]
fn go_mate_ends_once_the_win_is_found_or_there_is_none() {
    let lines = script(format!("position fen {WON_IN_THREE_PLIES}\ngo mate 50\n"));
    let info = &lines[lines.len() - 2];
    assert_eq!(field(info, "mate"), "2");
    assert_eq!(best_moves(&lines), [field(info, "pv")]);
    assert!(lines.len() < 10, "{lines:?}");

    let lines = script("go mate 2\n");
    assert!(lines.iter().all(|line| !line.contains("mate")));
    assert!(Position::default().after(best_moves(&lines)[0].parse().unwrap()).is_ok());
}

/// A plain search of the same depth misses these, since it prunes where the network is certain.
#[test]
fn go_mate_finds_a_blockade_in_a_position_that_is_surely_won() {
    for (position, moves) in [
        ("..BBBW../.W.WBWBW/..WWBBWB w 0 0 0 12", "3"),
        ("WB.WBBBB/.B..WWWW/..BW.B.W w 0 0 0 11", "4"),
        ("WBWWWBWW/WW.B..BB/BB.W.... b 0 0 0 12", "5"),
    ] {
        let lines = script(format!("position fen {position}\ngo mate {moves}\n"));
        assert_eq!(field(&lines[lines.len() - 2], "mate"), moves, "{position}");
    }
}

#[test]
fn several_lines_are_sorted_exact_and_of_one_depth() {
    for moves in ["d2 d6 f4 b4 b6 d3", "a1"] {
        let position = format!("position startpos moves {moves}");
        let lines = script(format!("setoption name MultiPV value 4\n{position}\ngo nodes 6500\n"));
        for report in lines[..lines.len() - 1].chunks(4) {
            let score = |line: &String| field(line, "cp").parse::<i32>().unwrap();
            assert!(report.iter().rev().map(score).is_sorted(), "{report:#?}");
            assert!(report.iter().all(|line| field(line, "depth") == field(&report[0], "depth")));
            assert!(report.iter().all(|line| !line.contains("bound")));
        }
    }
}

#[test]
fn a_score_from_an_unfinished_window_is_called_a_bound() {
    let position = "position fen ..W....B/.BW..W.W/B.W...BB b 3 4 0 6";
    let searches: String =
        (1..100).map(|n| format!("ucinewgame\n{position}\ngo nodes {}\n", 97 * n)).collect();
    let bounds = |dialect: &str, word: &str| {
        let lines = script(format!("{dialect}\nsetoption name Hash value 1\n{searches}"));
        lines.iter().filter(|line| line.contains(word)).count()
    };
    let lower_bounds = bounds("uci", " lowerbound nodes ");
    assert!(lower_bounds > 0);
    assert_eq!(bounds("gbgp", " upperbound pv "), lower_bounds, "Black is to move");
}

#[test]
fn searchmoves_restricts_the_root() {
    let lines = script("setoption name MultiPV value 5\ngo searchmoves a1 G7 depth 1\n");
    let mut moves = [field(&lines[0], "pv"), field(&lines[1], "pv")];
    moves.sort();
    assert_eq!((moves, field(&lines[1], "multipv"), lines.len()), (["a1", "g7"], "2", 3));
}

#[test]
fn piped_commands_wait_behind_a_bounded_search() {
    let lines = script("go depth 9\nposition startpos moves d6\nquery p1turn\ngo depth 2\n");
    let first = lines.iter().position(|line| line.starts_with("bestmove")).unwrap();
    assert_eq!(field(&lines[first - 1], "depth"), "9");
    assert_eq!(lines[first + 1], "response false");
    assert_eq!(best_moves(&lines).len(), 2);
}

#[test]
fn the_next_command_and_the_end_of_input_stop_an_unbounded_search() {
    let lines = replies("go infinite\nquery p1turn\ngo ponder movetime 9999999\ngo\n");
    assert_eq!((best_moves(&lines).len(), lines[1].as_str()), (3, "response true"));
}

#[test]
fn stop_reaches_queued_searches_and_their_moves_come_before_readyok() {
    let mut gui = Gui::new();
    for _ in 0..20 {
        let lines =
            gui.ask("go depth 99\ngo movetime 9999999\ngo infinite\nstop\nisready", "readyok");
        let moves = best_moves(&lines);
        assert!(moves.len() == 3 && !moves.contains(&"none"), "{lines:?}");
    }
    assert_eq!(gui.ask("stop\nponderhit\nisready", "readyok"), ["readyok"]);
}

#[test]
fn isready_and_errors_are_answered_during_a_search_and_leave_it_running() {
    let mut gui = Gui::new();
    for go in ["go infinite", "go depth 99\nquery fen", "go perft 15"] {
        let lines = gui.ask(&format!("{go}\nisready"), "readyok");
        assert!(best_moves(&lines).is_empty());
        assert!(best_moves(&gui.ask("nonsense", "info string error")).is_empty());
        let lines = gui.ask("stop\nisready", "readyok");
        assert_eq!(best_moves(&lines).len(), usize::from(!go.contains("perft")));
    }
}

#[test]
fn a_search_that_ends_early_holds_its_move() {
    let mut gui = Gui::new();
    for (go, release) in [("go infinite depth 2", "stop"), ("go ponder depth 2", "ponderhit")] {
        gui.ask(go, "info depth 2");
        assert_eq!(gui.ask("isready", "readyok"), ["readyok"]);
        assert_eq!(gui.ask(release, "bestmove").len(), 1);
    }
}

#[test]
fn a_ponder_hit_starts_the_clock() {
    let mut gui = Gui::new();
    assert!(best_moves(&gui.ask("go ponder movetime 1", "info depth 11")).is_empty());
    assert_ne!(gui.answer("ponderhit", "bestmove"), "bestmove none");
}

#[test]
fn quit_ends_any_search_while_the_input_is_still_open() {
    for go in ["go depth 99\ngo infinite", "go perft 14"] {
        let mut gui = Gui::new();
        gui.ask(&format!("{go}\nisready"), "readyok");
        gui.send("quit");
        assert!(gui.engine.exits_cleanly());
    }
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let pipes = || Stdio::piped();
    let child = morris().stdin(pipes()).stdout(pipes()).stderr(pipes()).spawn().unwrap();
    let mut engine = Running(child);
    drop(engine.0.stdout.take());
    writeln!(engine.0.stdin.as_ref().unwrap(), "go infinite").unwrap();
    assert!(engine.exits_cleanly());
    assert_eq!(std::io::read_to_string(engine.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
fn no_command_panics_when_nobody_reads_its_output() {
    let dir = tempfile::tempdir().unwrap();
    for (arguments, code) in [
        ("perft 2", 0),
        ("perft 1 --fen W", 1),
        ("bench --depth 1", 0),
        ("play --saves .", 0),
        ("convert missing.pgn", 1),
        ("nonsense", 2),
    ] {
        let unread = || std::io::pipe().unwrap().1;
        let mut morris = command(dir.path(), arguments);
        let status = morris.stdin(Stdio::null()).stdout(unread()).stderr(unread()).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}

#[test]
fn perft_divides_by_move_and_a_stopped_one_gives_no_total() {
    let lines = script("go perft 3\ngo perft 0\ngo perft 64\n");
    assert_eq!(lines.len(), 27);
    assert!(lines.contains(&"d6: 506".into()));
    let ends = ["Nodes searched: 12144", "Nodes searched: 1", "info string perft stopped"];
    assert_eq!(lines[24..], ends);
}

#[test]
fn only_a_game_that_cannot_go_on_has_no_move() {
    let queries = "query outcome\nquery gameover\nquery result\nquery moves\ngo depth 2";
    let lost = replies(format!("position fen {LOST}\n{queries}\n"));
    let expected = ["response 0-1 two-men", "response true", "response p2win", "response "];
    assert_eq!(lost, [&expected[..], &["bestmove none"]].concat());

    let drawn =
        replies(format!("position fen {MIDDLE_GAME} moves {SHUFFLE} {SHUFFLE}\n{queries}\n"));
    assert_eq!(drawn[..3], ["response 1/2-1/2 repetition", "response true", "response draw"]);
    assert_ne!(best_moves(&drawn), ["none"]);
}

#[test]
fn a_history_of_ten_thousand_plies_is_searched() {
    let moves = [SHUFFLE; 2500].join(" ");
    let lines =
        replies(format!("position fen {MIDDLE_GAME} moves {moves}\nquery fen\ngo depth 5\n"));
    assert!(lines[0].ends_with("w 0 0 10000 5025"), "{lines:?}");
    assert_ne!(best_moves(&lines), ["none"]);
}

#[test]
fn the_position_can_be_shown_judged_and_forgotten() {
    let lines = script(
        "position startpos moves a7 b6 d7 d6 G7 xB6\nd\neval\nquery value\nucinewgame\nquery fen\n",
    );
    assert_eq!(lines[0], "7  W-----------W-----------W");
    assert_eq!(lines[15], "Fen: WWW...../.B....../........ b 6 7 0 3");
    let shown = lines[15]["Fen: ".len()..].parse().unwrap();
    assert_eq!(field(&lines[16], "evaluation:").parse(), Ok(morris_engine::evaluate(&shown)));
    assert_eq!(lines[17..], ["response unknown", "response ......../......../........ w 9 9 0 1"]);
}
