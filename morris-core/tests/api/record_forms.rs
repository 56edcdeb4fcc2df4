//! The forms that people's records come in.

use morris_core::record::{Entry, GameResult, Reader, Record, WarningKind, decode_text};
use morris_core::{Color, Rules, Variant};

pub const GAME: &str = "a7 b6 d7 d6 g7xb6 b6 f6 b4 b2 c4 a4 e4 a1xe4 e4 d2 d3 f2xd3 f4 \
                        g7-g4 d6-d5 g4-g7xd5 c4-c5";
pub const FILES: [&str; 6] = [
    GAME,
    include_str!("../data/records/columns.txt"),
    include_str!("../data/records/message.txt"),
    include_str!("../data/records/playok.txt"),
    include_str!("../data/records/punctuated.txt"),
    include_str!("../data/records/sanmill.pgn"),
];

pub fn main_line(record: &Record) -> String {
    record.main_line().moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// The main line of each game, or its error.
pub fn games(input: impl AsRef<[u8]>) -> Vec<String> {
    let games = Reader::new(input.as_ref());
    games.map(|game| game.map_or_else(|e| e.to_string(), |game| main_line(game.record()))).collect()
}

pub fn entry(text: &str) -> Entry {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_form_reads_the_same_however_it_was_saved() {
    for file in FILES {
        let marked = format!("\u{FEFF}{file}");
        let dashed = file.replace('-', "–").replace('x', "×");
        let legacy = dashed.replace('（', "(").replace('）', ")");
        for (index, bytes) in [
            file.into(),
            file.replace('\n', "\r\n").into(),
            file.replace('\n', "\r").into(),
            file.replace('\n', "\n\n").into(),
            file.replace(' ', "\t").into(),
            file.replace(' ', "\u{A0}").into(),
            file.to_uppercase().into(),
            format!("Round 3, board A1 (2026-03-11)\n=====\n\n{file}").into(),
            format!("1. Mühle-Cup\n{file}\n\nThanks, 1-0 was fair!").into(),
            format!("```\n{file}\n```\n\u{1A}").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(file, u16::to_le_bytes),
            utf16(file, u16::to_be_bytes),
            encoding_rs::WINDOWS_1252.encode(&legacy).0.into_owned(),
            marked.into(),
            dashed.into(),
        ]
        .into_iter()
        .enumerate()
        {
            assert_eq!(games(bytes), [GAME], "variation {index} of {file}");
        }
    }
}

#[test]
fn small_habits_are_understood() {
    for text in [
        "1. d6 2. f4 3. d2",
        "1) d6 f4 2) d2",
        "1 d6 f4\n2 d2",
        "1. d6 - f4 2. d2",
        "1. d6 {a} 1... f4 2. d2!? $14",
        "1. d6\n1. ... f4\n2. d2.",
        "My game: 1. d6 f4 2. d2",
        "1. White: d6, Black: f4\n2. White: d2",
        "W: d6\nB: f4\nW: d2",
        "Moves: d6, f4, d2",
        "position startpos moves d6 f4 d2",
        "1. d6 f4 a usual reply 2. d2",
        "1. d6 f4 ; b4 is as good\n2. d2",
        "1. d6 f4; b4 is as good\n2. d2",
        "1. d6; f4; 2. d2;",
        "[Event \"?\"]\n1. d6 f4 ; b4 d2\n% d7\n2. d2 *",
        "| 1. | d6 | f4 |\n| 2. | d2 | |",
        "> 1. d6 f4\n> 2. d2",
        "１．ｄ６　ｆ４　２．ｄ２",
        "1. d6 f4 (bad; b4 was better) 2. d2 1/2–1/2",
        "d6 f4 d2\n\nd5 would be my next move",
    ] {
        assert_eq!(games(text), ["d6 f4 d2"], "{text}");
    }
}

#[test]
fn games_are_told_apart() {
    let two = ["d6 f4", "d6 d2"];
    assert_eq!(games("1. d6 f4 * 1. d6 d2 1-0"), two);
    assert_eq!(games("First\n1. d6 f4\n\nSecond\n1. d6 d2"), two);
    assert_eq!(games("[Round \"1\"]\n1. d6 f4\n[Round \"2\"]\n1. d6 d2"), two);
    assert_eq!(games(format!("{GAME}\n{GAME}\nd6 f4\n")), [GAME, GAME, "d6 f4"]);
    assert_eq!(games(FILES[1..].concat()), [GAME; 5]);
    assert_eq!(games(" \n\n"), [""; 0]);
}

#[test]
fn playok_takes_two_for_a_double_mill() {
    let moves = "1. 1 4 2. 2 6 3. 15 7 4. 24 9 5. 3x4x6";
    for text in [moves.to_owned(), format!("[GameType \"70,0\"]\n{moves}")] {
        let record = entry(&text).into_record();
        assert_eq!(main_line(&record), "a7 b6 d7 f6 g4 c5 g1 e5 g7xb6xf6");
        assert_eq!(record.rules().to_string(), "nine double-capture=on");
    }
}

#[test]
fn a_record_s_own_rules_outrank_the_reader_s() {
    let lasker = Rules::new(Variant::Lasker);
    let rules_of = |text: &str| {
        Reader::new(text.as_bytes()).with_rules(lasker).next().unwrap().unwrap().record().rules()
    };
    assert_eq!(rules_of("d6 f4 d6-d5"), lasker);
    assert_eq!(rules_of("[Variant \"Custom\"] d6"), lasker);
    assert_eq!(rules_of("[Variant \"Twelve Men’s Morris\"] d6"), Variant::Twelve.into());
}

#[test]
fn set_ups_come_in_any_position_format() {
    for text in [
        "[FEN \"b:wd6:b:1\"] 1... f4 2. d2",
        "[FEN \"********/O*******/******** b p p 1 8 0 9 0 0 -1 -1 -1 -1 0 0 1\"] 1. f4 d2",
        "FEN: ......../.W....../........ b 8 9 0 1\nf4 d2",
        "position fen ......../.W....../........ b 8 9 0 1 moves f4 d2",
    ] {
        let game = entry(text).record().to_game();
        assert_eq!(game.position().to_string(), "......../.W.B.W../........ b 7 8 0 2");
    }
}

#[test]
fn repairs_are_reported_and_keep_the_text() {
    let there_and_back =
        "g7-g4 c5-c4 g4-g1 c4-c5 ".to_owned() + &"g1-g4 c5-c4 g4-g1 c4-c5 ".repeat(3);
    for (text, warning, kept) in [
        ("A title\nd6", "line 1: \"A title\" is kept as a comment", "{A title} 1. d6"),
        ("d6 f4 (d2 d2 b4)", "d2 is occupied", "(1... d2 {d2 b4})"),
        ("d6 f4 (d6 d2)", "d6 is occupied", "f4 {d6 d2}"),
        ("1. d6 f4 3. d2", "move number 3 is out of sequence", "2. d2"),
        ("1... d6 2. f4", "Black begins", "b 9 9 0 1"),
        ("[Result \"1-0\"] d6 0-1", "the result is 0-1", "d6 0-1"),
        ("[Result \"*\"] d6", "may be cut off", "d6 *"),
        ("[White \"Ann\nd6", "the tag White is malformed", "[White \"Ann\"]"),
        ("[Variant \"Custom\"] d6", "read as \"nine\"", "[SourceVariant \"Custom\"]"),
        (&format!("{GAME} {there_and_back}"), "past a draw (1/2-1/2 repetition)", "c4-c5 1/2-1/2"),
    ] {
        let entry = entry(text);
        let warnings: Vec<String> = entry.warnings().iter().map(|w| w.to_string()).collect();
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{warnings:?}");
        assert!(entry.record().to_string().replace('\n', " ").contains(kept), "{}", entry.record());
    }
    assert_eq!(entry(FILES[1]).warnings(), []);
}

#[test]
fn windows_1252_is_decoded_with_a_warning() {
    let entry = Reader::new(&b"d6 {M\xFChle \x96 gut}"[..]).next().unwrap().unwrap();
    assert_eq!(entry.record().main_line().plies()[0].comments(), ["Mühle – gut"]);
    assert_eq!(entry.warnings()[0].kind(), &WarningKind::Windows1252);
}

#[test]
fn other_text_files_are_decoded_as_records_are() {
    let text = "Mühle\r\nd6 – f4\rb4";
    let marked = format!("\u{FEFF}{text}");
    for bytes in [
        utf16(text, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        marked.into(),
    ] {
        assert_eq!(decode_text(&bytes).unwrap(), "Mühle\nd6 – f4\nb4\n");
    }
}

#[test]
fn a_resignation_in_words_gives_the_result() {
    let record = entry("d6, f4; d2, Black resigns").into_record();
    assert_eq!(record.result(), GameResult::Win(Color::White));
    assert_eq!(record.to_game().outcome().unwrap().to_string(), "1-0 resignation");
}
