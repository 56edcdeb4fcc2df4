//! Text that looks like moves is read rightly or refused, and never becomes a comment.

use morris_core::record::WarningKind;

use crate::record_forms::{entry, games, main_line};

/// Each text must be refused with a message that has the words beside it.
fn assert_refused(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|&(text, cause)| (text, cause, games(text)));
    let wrong: Vec<_> = wrong
        .filter(|(_, cause, games)| {
            !games.iter().any(|game| game.starts_with("line ") && game.contains(cause))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_read(texts: &[&str], moves: &str) {
    let read = texts.iter().map(|text| (text, games(text)));
    let wrong: Vec<_> = read.filter(|(_, games)| *games != [moves]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_slide_is_never_two_placements() {
    for joint in [" -> ", " → ", " => ", " > ", " --> ", " - ", " – ", "- ", " -", "->", "→"]
    {
        assert_refused(&[(&format!("1. d2 d6 2. d3{joint}e3"), "d3-e3 is illegal")]);
    }
    assert_refused(&[
        ("d3 -> e3", "d3-e3 is illegal"),
        ("1. d2 d6 2. d3 to e3", "\"to\" is not a move"),
        ("1. d2 d6 2. d3 -- e3", "\"--\" is not a move"),
        ("1. d2 d6 2. d3-", "\"d3-\" is not a move"),
        ("1. d2 d6 2. d3 ->\n3. e3", "\"d3-\" is not a move"),
    ]);
}

#[test]
fn other_notations_and_other_games_are_refused() {
    let ring_and_seat = "position fen ********/********/******** w p p 0 9 0 9 0 0 0 1 moves \
                         (2,8) (1,8) (3,6) -(3,1) (2,8)->(2,7)";
    assert_refused(&[
        (ring_and_seat, "\"(2,8)\" is not a move"),
        ("1. d6 f4 2. (2, 5) (2,7)", "is not a move"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "\"Nf3\" is not a move"),
        ("1. e4 e5 2. O-O", "\"O-O\" looks like moves"),
        ("1. c4 e5\n2. Nc3 Nf6", "\"Nc3\" is not a move"),
        ("1. Nf3 Nf6\n2. c4 e5", "\"Nf3\" is not a move"),
        ("[Event \"Draughts\"]\n1. 11-15 23-19 2. 8-11 22-17 *", "is not a move"),
        ("[Event \"?\"]\n5\n13\n20\n19", "looks like moves"),
        ("[Event \"?\"]\n1. top left\n2. middle right", "looks like moves"),
        ("[Event \"?\"]\n(d6 f4 d2) *", "is not a move"),
        ("[Event \"?\"]\n[\"d6\", \"f4\"]", "is not a move"),
        ("d6 f4 [d2] [b4]", "\"[d2]\" is not a move"),
        ("1. d6 f4 2. (d2) (b4)", "\"(d2)\" is not a move"),
        ("d6 f4 [2,5] [2,7]", "\"[2,5]\" is not a move"),
        ("a7 b6 d7 d6 g7 * b6", "a man must be taken"),
        ("a7 b6 d7 d6 g7\ntake b6", "a man must be taken"),
        ("d6 f4 @d2", "\"@d2\" is not a move"),
        ("d6 f4 W:d2 B:b4", "is not a move"),
        ("d6 f4 с4", "is not a move"),
        ("d6 f4\n20 11 7 8", "is not a move"),
        ("1. d6 f4 2. d 2 b 4", "is not a move"),
    ]);
}

#[test]
fn moves_told_in_words_are_refused() {
    for text in [
        "1\tPlace to c4\tPlace to a4\n2\tPlace to d6\tPlace to a1\n3\tb2 -> b4\ta7 -> d7",
        "White plays d6\nBlack plays f4",
        "White plays d6\nf4 d2 b4",
        "Place c4\nPlace a4\nPlace d6\n\n1. d6 f4",
        "I opened the game with d6 and then came f4 d2 b4 g7",
        "1. d6 f4\n2. White plays d2, Black plays b4",
        "1. d6 f4\nWhite plays d2",
        "1. d6 f4 and then d2",
        "1. d6 f4\nd2 good move",
        "1. d6 f4\n\n2. d2 a good move",
        "1. d6 f4\n2. pass",
        "1. d6 f4 2. d2 and Black answered with b4",
        "1. d6 f4\nand the game went on like this for a while 2. d2 b4",
        "d6; Place f4; Place d2",
        "[Event \"?\"]\nouter-1 middle-2 inner-3 *",
        "d6 f4\n\nWhite puts a man on d2\n\nBlack puts a man on b4",
        "d6 f4\nWeiß setzt d2\nb4",
        "d6 f4 1-0\nPlace to d6\nPlace to f4\nPlace to d2",
        "[Event \"?\"]\n1. d6 f4; 2. d2 b4 *",
        "[Event \"?\"]\n1. d6; f4\n2. d2; b4\n*",
    ] {
        assert_refused(&[(text, "looks like moves")]);
    }
}

#[test]
fn no_side_gets_the_other_s_moves() {
    assert_refused(&[
        ("1. d6 f4 2. d2 3. b4 g7", "move number 3 does not fit"),
        ("1. d6 f4 b4 2. d2", "move number 2 does not fit"),
        ("1. d6 -- 2. d2", "move number 2 does not fit"),
        ("1. d6 (f4) 2. d2 (b4)", "move number 2 does not fit"),
        ("7. d6 f4 8. d2", "begin at number 7"),
        ("1. d6 f4 * 2. d2 b4", "begin at number 2"),
        ("Black: d6\nWhite: f4", "listed as Black's"),
        ("White: d6 d2 a1\nBlack: f4 b4 g1", "listed as White's"),
        ("d6 f4 # d2 b4", "is not a move"),
        ("d6 f4 // d2 b4", "is not a move"),
        ("d6; f4; oops; d2; b4", "\"oops\" is not a move"),
    ]);
}

#[test]
fn a_set_up_never_becomes_a_comment() {
    for set_up in [
        "Start: ......../.W....../........ b 8 9 0 1",
        "......../.W?...../........ b 8 9 0 1",
        "From b:wd6:b:1",
    ] {
        assert_refused(&[(&format!("{set_up}\n1. f4 d2"), "looks like a set-up")]);
    }
    let after_a_game = "1. d6 1-0\nFinal: b:wd6:b:1\n[Event \"?\"]\n1. f4 *\nFinal: b:wf4:b:1";
    assert_eq!(games(after_a_game), ["d6", "f4"]);
}

#[test]
fn remarks_may_still_name_points() {
    let texts = [
        "The d6 f4 opening\n1. d6 f4 2. d2",
        "Table B2\n\nd6 f4 d2",
        "Played on 11/12/25 at 19:16\nd6 f4 d2",
        "1. d6 f4\nWhite threatens b6\n2. d2",
        "1. d6 f4 2. d2\nBlack should now play b4",
        "1. d6 f4 2. d2\nShould I have played b4 or g7?",
        "1. d6 f4 2. d2\n\nf4 was bad",
        "1. d6 f4 2. d2 1-0\nBetter: g7-g4",
        "1. d6 f4 2. d2 - a solid move",
        "1. d6 (12) f4 (3) 2. d2 # a remark",
        "1. d6 f4 2. d2\nIs b4 good?",
        "[Event \"?\"]\nRound 3\nd6 f4 d2",
        "- d6\n- f4\n- d2",
        "1. d6 - f4\n2. d2",
        "[Event \"?\"]\n1. d6; f4; 2. d2; *",
        "[Event \"?\"]\n1. d6; b4\nf4 2. d2 *",
        "[Event \"?\"]\n1. d6 f4 2. d2; b4\n*",
    ];
    assert_read(&texts, "d6 f4 d2");
}

#[test]
fn cutegames_gives_its_opening_in_the_set_up() {
    let texts = [
        "[FEN \"startpos\"]\n1. d6 f4 2. d2 b4 0-1",
        "[FEN \"startpos moves d6 f4\"]\n1. d2 b4 0-1",
        "[FEN \"startpos moves d6\"]\n1. f4 d2 2. b4 0-1",
        "[FEN \"startpos moves d6\"]\n1... f4 2. d2 b4 0-1",
    ];
    assert_read(&texts, "d6 f4 d2 b4");
    assert!(texts.iter().all(|text| entry(text).warnings().is_empty()));
    assert_refused(&[("[FEN \"startpos moves d6 d6\"]\n1. f4 *", "d6 is occupied")]);
}

#[test]
fn the_ply_count_of_other_programs_is_counted_again() {
    for (text, count) in [
        ("[FEN \"startpos moves d6 f4\"]\n[PlyCount \"2\"]\n1. d2 b4 0-1", Some("4")),
        ("[PlyCount \"6\"]\n1. a7 b6 2. d7 d6 3. g7 xb6 *", Some("5")),
        ("[MorrisFormat \"1\"]\n[PlyCount \"9\"]\n1. d6 *", Some("9")),
        ("[FEN \"startpos moves d6 f4\"]\n1. d2 *", None),
    ] {
        assert_eq!(entry(text).record().tag("PlyCount"), count, "{text}");
    }
}

#[test]
fn a_glyph_may_stand_before_the_capture() {
    for mill in ["g7!xb6", "g7! xb6", "g7xb6!", "g7 $1xb6", "g7$1xb6", "g7 $1 xb6"] {
        let record = entry(&format!("a7 b6 d7 d6 {mill} b6")).into_record();
        assert!(record.to_string().contains("3. g7xb6! b6"), "{record}");
    }
    let record = entry("1. b6 a7 2. d6 d7 3. f6! $14xd7 d7 *").into_record();
    assert!(record.to_string().contains("3. f6xd7! $14 d7"), "{record}");
}

#[test]
fn a_game_that_ends_before_a_capture_loses_only_that_move() {
    for end in ["", " *", " 1-0", "\n\nWhy can I take nothing?"] {
        let entry = entry(&format!("1. a7 b6 2. d7 d6 3. g7{end}"));
        let dropped = WarningKind::EndsBeforeCapture("g7".parse().unwrap());
        assert_eq!(main_line(entry.record()), "a7 b6 d7 d6");
        assert!(entry.warnings().iter().any(|warning| *warning.kind() == dropped));
    }
}

#[test]
fn a_record_cut_off_says_so() {
    let state = |text| (entry(text).is_cut_off(), entry(text).is_empty());
    assert_eq!(state("[Event \"Club\"]\n[Site \"Ha"), (true, true));
    assert_eq!(state("[Result \"1-0\"]\n1. d6"), (true, false));
    assert_eq!(state("[Result \"*\"]\n*"), (false, true));
    assert_eq!(state("b:wd6:b:1"), (false, false));
}
