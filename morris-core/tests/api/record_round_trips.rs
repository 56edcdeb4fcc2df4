use morris_core::record::{EditError, GameResult, Reader, Record};
use morris_core::{Color, Game, Move};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::record_forms::{FILES, entry, main_line};
use crate::samples::{self, seeded};

const VERSION_1: &str = include_str!("../data/records/version-1.pgn");

#[test]
fn format_version_1_reads_and_writes_unchanged() {
    let entry = entry(VERSION_1);
    let record = entry.record();
    assert_eq!(entry.warnings(), []);
    assert_eq!(record.to_string(), VERSION_1.replace('\r', ""));
    assert_eq!(record.rules().to_string(), "lasker flying=off double-capture=on");
    assert_eq!(record.tag("event"), Some("A \"friendly\" game"));
    assert_eq!(record.result(), GameResult::Win(Color::White));
    assert_eq!(main_line(record), "d2 g7xb6xf6 c5-d5");
    assert_eq!(record.main_line().introduction(), ["Two mills are open."]);
    let first = &record.main_line().plies()[0];
    assert_eq!(first.nags(), [2, 18]);
    let nested = &first.variations()[0].plies()[1].variations()[0];
    assert_eq!(nested.plies()[0].played().to_string(), "a1");
}

#[test]
fn whatever_is_read_is_written_without_loss() {
    for file in FILES {
        let record = entry(file).into_record();
        let again = entry(&record.to_string());
        assert_eq!((again.record(), again.warnings()), (&record, &[][..]));
    }
}

#[test]
fn edits_that_would_spoil_a_record_are_refused() {
    let mut record: Record = "d6 f4".parse().unwrap();
    let (before, d6) = (record.clone(), "d6".parse::<Move>().unwrap());
    assert!(matches!(record.set_tag("two words", ""), Err(EditError::BadTagName(_))));
    assert!(matches!(record.set_tag("fen", ""), Err(EditError::DerivedTag(_))));
    assert_eq!(record.add_comment(2, "late"), Err(EditError::NoSuchPly(2)));
    assert!(matches!(record.add_variation(1, &[d6]), Err(EditError::IllegalMove(..))));
    assert_eq!(record, before);
}

#[test]
fn a_command_in_a_comment_is_not_wrapped() {
    let mut record = entry(FILES[0]).into_record();
    let plies = record.main_line().plies().len();
    (0..plies).for_each(|ply| record.add_comment(ply, "[%eval +0.35] [%emt 0:00:01]").unwrap());
    let text = record.to_string();
    assert_eq!(
        ["[%eval +0.35]", "[%emt 0:00:01]"].map(|command| text.matches(command).count()),
        [plies; 2]
    );
}

/// Text made of everything that means something to the reader.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces =
        "{|}|(|)|[|]|\"|\\|;|%|\n|\r| | | |\0|d6|1.|1-0|*|[Event \"x\"]|\"]|｝|（|”|é|word";
    vec(select(pieces.split('|').collect::<Vec<_>>()), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn games_round_trip(mut game in samples::game(), ending in 0..4) {
        match ending {
            _ if game.outcome().is_some() => {}
            0 => game.resign(Color::Black).unwrap(),
            1 => game.agree_draw().unwrap(),
            2 => game.lose_on_time(Color::White).unwrap(),
            _ => {}
        }
        let record = Record::from(&game);
        let read: Record = record.to_string().parse().unwrap();
        prop_assert_eq!(&read, &record);
        prop_assert_eq!(read.to_game(), game);
    }

    #[test]
    fn notes_and_tags_round_trip(
        game in samples::game(),
        value in awkward_text(),
        notes in vec((any::<Index>(), awkward_text(), any::<u8>(), 0..5_usize), 0..8),
    ) {
        let mut record = Record::from(&game);
        record.set_tag("White", &value).unwrap();
        for (ply, comment, nag, length) in notes.into_iter().filter(|_| !game.moves().is_empty()) {
            let ply = ply.index(game.moves().len());
            let mut branch = Game::from(game.positions()[ply]);
            for _ in 0..length {
                if let Some(&mv) = branch.position().legal_moves().last() {
                    branch.play_past_draw(mv).unwrap();
                }
            }
            record.add_comment(ply, &comment).unwrap();
            record.add_nag(ply, nag % 12).unwrap();
            record.add_variation(ply, branch.moves()).unwrap();
        }
        let text = record.to_string().repeat(2);
        let read: Vec<Record> = Reader::new(text.as_bytes()).map(|e| e.unwrap().into_record()).collect();
        prop_assert_eq!(read, [record.clone(), record]);
    }
}

fn movetext(record: &Record) -> String {
    let text = record.to_string();
    assert_eq!(&text.parse::<Record>().unwrap(), record);
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn moves(text: &str) -> Vec<Move> {
    Move::parse_list(text).unwrap()
}

#[test]
fn playing_on_keeps_tags_and_notes_and_withdraws_the_result() {
    let text = "[White \"Light\"] [Termination \"resignation\"] 1. d6! {usual} (1. d2) f4 1-0";
    let mut record: Record = text.parse().unwrap();
    let before = record.clone();
    assert!(record.play(moves("d6")[0]).is_err());
    assert_eq!(record.set_game(&record.to_game()), Ok(()));
    assert_eq!(record, before);

    record.play(moves("d2")[0]).unwrap();
    assert_eq!(movetext(&record), "1. d6! {usual} (1. d2) 1... f4 2. d2 *");
    assert_eq!(record.tags().collect::<Vec<_>>(), [("White", "Light")]);
    assert_eq!(record.undo(), Some(moves("d2")[0]));

    let mut game = record.to_game();
    game.undo();
    game.play(moves("b4")[0]).unwrap();
    game.resign(Color::White).unwrap();
    record.set_game(&game).unwrap();
    assert_eq!(movetext(&record), "1. d6! {usual} (1. d2) 1... b4 (1... f4) 0-1");
    assert_eq!(record.to_game(), game);
    let lasker = Game::new("lasker".parse().unwrap());
    assert_eq!(record.set_game(&lasker), Err(EditError::OtherStart));
}

#[test]
fn lines_are_added_walked_and_removed() {
    let mut record: Record = "d6 f4".parse().unwrap();
    for line in ["d6", "d6 b4", "d6 b4 d2", "d6 b4 f4", "d6 f4 a1", "d6 f4 a1 g1", "d6 b4"] {
        record.add_line(&moves(line)).unwrap();
    }
    assert_eq!(movetext(&record), "1. d6 f4 (1... b4 2. d2 (2. f4)) (1... f4 2. a1 g1) *");
    let next = |line| -> Vec<Move> {
        record.continuations(&moves(line)).iter().map(|ply| ply.played()).collect()
    };
    assert_eq!([next("d6"), next("d6 b4"), next("d6 f4")], ["f4 b4", "d2 f4", "a1"].map(moves));
    assert_eq!(next("a1"), []);
    assert!(record.add_line(&moves("d6 d6")).is_err());

    assert!(record.remove_line(&moves("d6 b4 d2")) && record.remove_line(&moves("d6 f4")));
    assert!(!record.remove_line(&moves("d6")));
    assert_eq!(movetext(&record), "1. d6 f4 (1... b4 2. f4) *");
}
