use std::collections::HashSet;

use morris_board::{First, PlaySession, Settings};
use morris_core::Color;

use crate::{MILL_NEXT, against_normal, moves, play, played, two_people};

#[test]
fn undo_returns_to_the_persons_last_turn_and_redo_comes_back() {
    let as_black = Settings { side: Color::Black, ..Settings::default() };
    for (settings, whole, left) in [
        (Settings::default(), "a7 b6 d7 d6", "a7 b6"),
        (Settings::default(), "a7 b6 d7", "a7 b6"),
        (as_black, "a7 b6 d7", "a7"),
        (two_people(), "a7 b6 d7 d6", "a7 b6 d7"),
    ] {
        let mut session = played(settings, 1, whole);
        session.undo().unwrap();
        assert_eq!(session.game().moves(), moves(left));
        session.redo().unwrap();
        assert_eq!((session.game().moves(), session.can_redo()), (&moves(whole)[..], false));
    }
    assert!(played(as_black, 1, "a7").undo().is_err());
}

#[test]
fn another_move_ends_the_redo() {
    let mut session = played(two_people(), 1, MILL_NEXT);
    (0..2).for_each(|_| session.undo().unwrap());
    play(&mut session, "d7");
    assert!(session.can_redo());
    play(&mut session, "g1");
    assert!(session.redo().is_err());
}

#[test]
fn a_mill_waits_for_its_capture() {
    let mut session = against_normal(MILL_NEXT);
    let turn = session.step("g7".parse().unwrap()).unwrap().unwrap();
    assert_eq!((turn.takeable().len(), session.game().moves().len()), (2, 4));
    assert!(session.step("g7xb6".parse().unwrap()).unwrap().is_none());
    let refusal = session.step("a1".parse().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "it is the computer's turn");
}

#[test]
fn the_higher_throw_begins() {
    let settings = Settings { first: First::Die, ..Settings::default() };
    let beginners = (0..40).map(|seed| {
        let session = PlaySession::new(settings, 1, seed);
        let [white, black] = session.dice().unwrap();
        let first = session.game().start().side_to_move();
        assert!(if first == Color::White { white > black } else { black > white });
        first
    });
    assert_eq!(beginners.collect::<HashSet<_>>().len(), 2);
}
