//! The exchanges of the real front ends, replayed against a referee of their own.

use morris_core::{Color, Game, Rules, Variant};

use crate::support::*;

fn moves_of(game: &Game) -> String {
    let moves: String = game.moves().iter().map(|mv| format!(" {mv}")).collect();
    if moves.is_empty() { moves } else { format!(" moves{moves}") }
}

fn start_gbgp(twelve_men: bool) -> Gui {
    let mut gui = Gui::new();
    let greeting = gui.ask("gbgp", "gbgpok");
    assert!(greeting.contains(&"option name TwelveMensMorris type check default false".into()));
    assert_eq!(gui.ask("debug on\nnewgame\nisready", "readyok"), ["readyok"]);
    gui.send(&format!("setoption name TwelveMensMorris value {twelve_men}"));
    gui
}

#[test]
fn nine_morris_3d_plays_whole_games() {
    for variant in [Variant::Nine, Variant::Twelve] {
        let mut gui = start_gbgp(variant == Variant::Twelve);
        assert_eq!(gui.ask("stop\nnewgame\nisready", "readyok"), ["readyok"]);
        let mut game = Game::new(variant.into());
        let position = |game: &Game| format!("position pos w:w:b:1{}", moves_of(game));
        while game.outcome().is_none() {
            let lines =
                gui.ask(&format!("{}\ngo wtime 600 btime 600", position(&game)), "bestmove");
            game.play(field(lines.last().unwrap(), "bestmove").parse().unwrap()).unwrap();
        }
        let last_look = format!("{}\ngo movetime 100", position(&game));
        assert_eq!(gui.answer(&last_look, "bestmove"), "bestmove none");
    }
}

#[test]
fn muhle_player_resets_in_mid_search() {
    let mut gui = start_gbgp(false);
    gui.send("position startpos moves a7 b6 d7 d6 g7xb6\ngo wtime 180000000 btime 180000000");
    let lines = gui.ask("stop\nnewgame\nisready", "readyok");
    assert!(lines[lines.len() - 2].starts_with("bestmove "));
    assert_ne!(gui.answer("position startpos\ngo depth 4", "bestmove"), "bestmove none");
}

#[test]
fn gbgp_has_no_move_in_a_draw_and_never_otherwise() {
    let mut gui = start_gbgp(false);
    let mut best_move = |moves: &str| {
        gui.answer(&format!("position pos {MIDDLE_GAME} moves {moves}\ngo depth 2"), "bestmove")
    };
    assert_ne!(best_move(SHUFFLE), "bestmove none");
    assert_eq!(best_move(&format!("{SHUFFLE} {SHUFFLE}")), "bestmove none");
}

#[test]
fn gbgp_scores_are_for_white_in_few_lines_with_the_pv_last() {
    let mut gui = start_gbgp(false);
    let mut info = |position: &str| {
        let lines = gui.ask(&format!("position {position}\ngo depth 6"), "bestmove");
        assert!(lines.len() < 6, "{lines:?}");
        lines[lines.len() - 2].clone()
    };
    let black_is_ahead = info("pos BW.WBBW./..BBWB../B.W..WWB b 0 0 0 30");
    assert!((-100..-10).contains(&field(&black_is_ahead, "eval").parse().unwrap()));
    morris_core::Move::parse_list(black_is_ahead.split_once(" pv ").unwrap().1).unwrap();
    assert_eq!(field(&info("pos b:wb6,f6,b2:ba7,d7,g4,c4:30"), "win"), "-1");
    let error = gui.answer("setoption name the pv and score value 1", "info string");
    assert!(!error.contains("pv") && !error.contains("score"), "{error}");
}

#[test]
fn cutegames_plays_a_whole_game_from_an_opening_with_moves() {
    let mut gui = Gui::new();
    gui.ask("ugi", "ugiok");
    assert_eq!(gui.ask("isready\nuginewgame", "readyok"), ["readyok"]);
    let start = "......../......../........ w 9 9 0 1 moves d6 f4";
    let mut game =
        Game::from(morris_core::Position::parse_any("w:wd6:bf4:2", Rules::default()).unwrap());
    loop {
        let mut query = |question: &str| {
            let text = format!("position fen {start}{}\nquery {question}", moves_of(&game));
            gui.ask(&text, "response").concat()
        };
        let is_white = game.position().side_to_move() == Color::White;
        assert_eq!(query("p1turn"), format!("response {is_white}"));
        assert_eq!(query("gameover"), format!("response {}", game.outcome().is_some()));
        let result = match game.outcome().map(|outcome| outcome.result()) {
            None => "none",
            Some("1-0") => "p1win",
            Some("0-1") => "p2win",
            Some(_) => "draw",
        };
        assert_eq!(query("result"), format!("response {result}"));
        if game.outcome().is_some() {
            break;
        }
        let line = gui.answer("go p1time 100 p2time 100 p1inc 1 p2inc 1", "bestmove");
        game.play(line["bestmove ".len()..].parse().expect("two words exactly")).unwrap();
    }
}

#[test]
fn an_illegal_opening_ends_a_game_of_cutegames_with_no_result() {
    let responses = |dialect: &str| {
        let opening = "position fen startpos moves d6 d6";
        let lines = script(format!("{dialect}\n{opening}\nquery gameover\nquery result\n"));
        assert_error(&lines[lines.len() - 4], "d6 is occupied");
        lines.into_iter().filter(|line| line.starts_with("response")).collect::<Vec<_>>()
    };
    assert_eq!(responses("ugi"), ["response true", "response none"]);
    assert_eq!(responses("uci"), ["response none", "response none"]);
}

#[test]
fn a_position_may_come_in_any_format() {
    for text in [
        "w:wd6,f2:bf4,b4:3",
        "********/O*@O**@*/******** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        "MFEN/1.0 mill24-state-v1 ......../.W.BW..B/........ w p p 7,7 - 0 4 -",
    ] {
        let lines = script(format!("position fen {text} moves a7\nquery fen\n"));
        assert_eq!(lines, ["response W......./.W.BW..B/........ b 6 7 0 3"], "{text}");
    }
}

#[test]
fn gbgp_scores_every_finished_game() {
    let mut gui = start_gbgp(false);
    let mut last_look =
        |position: &str| gui.ask(&format!("position pos {position}\ngo"), "bestmove");
    let repeated = format!("{MIDDLE_GAME} moves {SHUFFLE} {SHUFFLE}");
    for drawn in [repeated, MIDDLE_GAME.replace("0 25", "100 90")] {
        assert_eq!(last_look(&drawn), ["info depth 0 score eval 0", "bestmove none"]);
    }
    assert_eq!(last_look(LOST), ["info depth 0 score win 0", "bestmove none"]);
}

#[test]
fn ugi_counts_a_mate_in_plies_and_uci_in_moves() {
    let mate = |dialect: &str, position: &str| {
        let lines = script(format!("{dialect}\nposition fen {position}\ngo depth 6\n"));
        field(&lines[lines.len() - 2], "mate").to_owned()
    };
    let lost_in_two_plies = "BB.B.BB./W..W..../.....W.. w 0 0 0 30";
    assert_eq!([mate("uci", WON_IN_THREE_PLIES), mate("ugi", WON_IN_THREE_PLIES)], ["2", "3"]);
    assert_eq!([mate("uci", lost_in_two_plies), mate("ugi", lost_in_two_plies)], ["-1", "-2"]);
}
