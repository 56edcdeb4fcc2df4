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

/// Text made of everything that means something to the reader.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces =
        "{|}|(|)|[|]|\"|\\|;|%|\n|\r| | | |\0|d6|1.|1-0|*|[Event \"x\"]|\"]|｝|（|”|é|word";
    vec(select(pieces.split('|').collect::<Vec<_>>()), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn games_round_trip(mut game in samples::game(), resigns: bool) {
        if resigns && game.outcome().is_none() {
            game.resign(Color::Black).unwrap();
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
