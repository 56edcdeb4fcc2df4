use morris_board::{Import, PlaySession, Settings, link_to};
use morris_core::record::GameResult;
use morris_core::{Color, Game, Position, Rules};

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

#[test]
fn comments_follow_the_moves_into_variations() {
    let session = loaded("{A lesson} 1. d6 {usual} f4 ({or} 1... b4 {solid} 2. d2) 2. d2 {fine} *");
    assert_eq!(session.comments(&moves("d6 f4 d2 a1")), ["A lesson", "usual", "", "fine", ""]);
    assert_eq!(session.comments(&moves("d6 b4 a1")), ["A lesson", "usual or", "solid", ""]);
}

#[test]
fn each_variation_of_a_record_can_be_deleted_alone() {
    let record = "1. d6 f4 (1... b4 2. d2 (2. a1 a4) 2... g1) (1... b4 2. g7) 2. d2 (2. d2 c3) *";
    let all = loaded(record).variations();
    assert_eq!(all.len(), 4);
    for index in 0..all.len() {
        let (mut session, mut left) = (loaded(record), all.clone());
        session.delete_variation(index).unwrap();
        left.remove(index);
        let downloaded = loaded(&session.record().to_string()).variations();
        assert!(left.iter().all(|variation| downloaded.contains(variation)), "{index}");
        assert_eq!((session.variations().len(), downloaded.len()), (3, 3), "{index}");
    }
}

#[test]
fn after_undo_the_record_has_every_variation_that_is_listed() {
    let mut session = loaded(ANNOTATED);
    (0..2).for_each(|_| session.undo().unwrap());
    assert_eq!(session.variations()[0].moves, moves("b4 d2"));
    assert_eq!(loaded(&session.record().to_string()).variations(), session.variations());
}

#[test]
fn a_link_holds_a_game_whole_and_one_that_is_cut_short_is_refused() {
    let rules = "lasker flying=off".parse().unwrap();
    let start = Position::parse("WW....../.B...B../........ b 8 8 0 3", rules).unwrap();
    let mut game = Game::from(start);
    moves("d6-d5 g7xd2").into_iter().for_each(|mv| game.play(mv).unwrap());
    game.resign(Color::Black).unwrap();
    let link = "#morris=1&rules=lasker_flying=off&start=WW....../.B...B../........_b_8_8_0_3\
                &moves=d6-d5,g7xd2&end=1-0_resignation&plies=2";
    assert_eq!(link_to(&game), link);
    assert_eq!(loaded(&format!(" https://example.org/a_b/{link}.\n")).game(), &game);
    assert_eq!(loaded(&link.replace(',', "%2C").replace('/', "%2f")).game(), &game);
    assert_eq!(loaded(&link_to(&start.into())).game().position(), &start);
    let read = |text: &str| Import::read(text.as_bytes(), Rules::default(), 1).unwrap_err();
    for length in "#morris=".len()..link.len() {
        assert!(read(&link[..length]).to_string().contains("cut short"), "{length}");
    }
    assert!(read(&link.replace("morris=1", "morris=2")).to_string().contains("newer release"));
}
