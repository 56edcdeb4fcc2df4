use morris_board::{Import, PlaySession, Settings};
use morris_core::record::GameResult;
use morris_core::{Color, Rules};

use crate::{moves, play, played, two_people};

const ANNOTATED: &str = "[White \"Light\"]\n[Black \"Dark\"]\n[Result \"0-1\"]\n\n\
    1. d6 {usual} f4 (1... b4 2. d2) 2. d2 0-1";
const PLAYOK: &str = "[Site \"PlayOK\"]\n\n1. d6 f4 *";

fn loaded(text: &str) -> PlaySession {
    Import::read(text.as_bytes(), Rules::default(), 1).unwrap().into_session(two_people(), 1, 1)
}

#[test]
fn a_loaded_record_keeps_its_result_names_and_notes() {
    let mut session = loaded(ANNOTATED);
    assert_eq!(session.record(), ANNOTATED.parse().unwrap());
    assert_eq!(session.stated_result(), Some(GameResult::Win(Color::Black)));
    assert_eq!(session.variations()[0].moves, moves("b4 d2"));
    play(&mut session, "a1");
    let record = session.record();
    assert_eq!((record.tag("Black"), session.stated_result()), (Some("Dark"), None));
    assert!(record.to_string().contains("{usual} 1... f4 (1... b4 2. d2) 2. d2 a1 *"));
}

#[test]
fn a_record_that_is_cut_off_in_its_tags_is_refused() {
    for length in 1..ANNOTATED.find("\n\n").unwrap() {
        let cut = &ANNOTATED[..length];
        assert!(Import::read(cut.as_bytes(), Rules::default(), 1).is_err(), "{cut}");
    }
}

#[test]
fn the_rules_of_a_record_do_not_become_the_players() {
    let session = loaded(PLAYOK);
    assert!(session.game().rules().double_capture());
    assert_eq!(session.settings().rules, Rules::default());
    let forced = Import::read_forced(PLAYOK.as_bytes(), Rules::default(), 1).unwrap();
    assert_eq!(forced.into_session(two_people(), 1, 1).game().rules(), Rules::default());
}

#[test]
fn a_sessions_own_record_brings_its_opponent_back() {
    let rules = "lasker flying=off".parse().unwrap();
    let settings = Settings { rules, side: Color::Black, ..Settings::default() };
    let mut session = played(settings, 1, "a7 b6 a7-d7");
    session.resign().unwrap();
    let pgn = session.record().to_string();
    let import = Import::read(pgn.as_bytes(), Rules::default(), 1).unwrap();
    assert_eq!((import.opponent, import.side), (Some(settings.opponent), Color::Black));
    assert_eq!(import.into_session(settings, 2, 2).game(), session.game());
}
