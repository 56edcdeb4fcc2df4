use morris_board::words::announcement;
use morris_board::{PlaySession, Settings, Variation};
use morris_core::{Color, Position, Rules};
use morris_engine::internal::Words;

use crate::{MILL_NEXT, against_normal, moves, play};

fn listed(session: &PlaySession) -> Vec<(usize, usize)> {
    session.variations().iter().map(|variation| (variation.ply, variation.moves.len())).collect()
}

#[test]
fn a_variation_leaves_the_game_alone_and_is_in_its_record() {
    let mut session = against_normal(MILL_NEXT);
    session.branch(2, &[], true).unwrap();
    play(&mut session, "g1");
    assert!(session.computer_to_move() && session.resign().is_err());
    play(&mut session, "d7");
    assert_eq!(session.line().moves(), moves("a7 b6 g1 d7"));
    session.close_variation();
    assert_eq!(session.line().moves(), moves(MILL_NEXT));
    assert_eq!(session.variations(), [Variation { ply: 2, moves: moves("g1 d7"), is_own: true }]);
    assert!(session.record().to_string().contains("2. d7 (2. g1 d7) 2... d6 *"));
}

#[test]
fn undo_steps_back_in_a_reopened_variation_and_leaves_it_whole() {
    let mut session = against_normal(MILL_NEXT);
    session.branch(2, &[], false).unwrap();
    play(&mut session, "g1 d7");
    session.close_variation();
    session.open_variation(0).unwrap();
    (0..2).for_each(|_| session.undo().unwrap());
    assert!(session.undo().is_err());
    assert_eq!((listed(&session), session.line().moves().len()), (vec![(2, 2)], 2));
    session.redo().unwrap();
    play(&mut session, "a1");
    assert_eq!((listed(&session), session.game().moves().len()), (vec![(2, 2), (2, 2)], 4));
}

#[test]
fn the_sides_stay_in_a_reopened_variation_and_in_a_best_line() {
    let start = Position::parse("WW.W..B./.....BW./......B. w 0 0 0 1", Rules::default()).unwrap();
    let choices = Settings::default();
    let mut session = PlaySession::from_position(start, choices.opponent, choices, 1, 1);
    let headline = |session: &PlaySession| announcement(session, Words::default()).unwrap().0;
    session.branch(0, &[], true).unwrap();
    play(&mut session, "g4-g7xa1");
    session.close_variation();
    session.open_variation(0).unwrap();
    assert_eq!(headline(&session), "You win");
    session.close_variation();
    session.show_line(0, &moves("g4-g7xd2")).unwrap();
    assert_eq!(headline(&session), "You win");
    session.show_line(0, &moves("g4-g1")).unwrap();
    assert!(!session.computer_to_move() && !session.is_computer(Color::White));
}

#[test]
fn a_variation_played_for_the_other_side_reopens_on_that_side() {
    let mut session = against_normal(MILL_NEXT);
    session.branch(1, &[], true).unwrap();
    play(&mut session, "g1 d1");
    session.close_variation();
    session.open_variation(0).unwrap();
    assert!(session.is_computer(Color::White) && !session.computer_to_move());
}

#[test]
fn a_line_that_is_only_looked_at_is_not_kept() {
    let mut session = against_normal(MILL_NEXT);
    session.branch(1, &moves("g1 d7 d1"), true).unwrap();
    assert!(!session.computer_to_move() && listed(&session).is_empty());
    session.branch(3, &[], false).unwrap();
    play(&mut session, "g7");
    assert_eq!((listed(&session), session.variation_start()), (vec![(1, 3)], Some(1)));
    session.delete_variation(0).unwrap();
    assert_eq!((listed(&session), session.variation_start()), (vec![], None));
}

#[test]
fn a_variation_outlives_the_moves_that_it_left() {
    let mut session = against_normal(MILL_NEXT);
    session.branch(3, &[], false).unwrap();
    play(&mut session, "g7");
    session.close_variation();
    (0..2).for_each(|_| session.undo().unwrap());
    assert_eq!(listed(&session), [(0, 4)]);
    assert!(session.record().to_string().contains("{Variation: a7 b6 d7 g7}"));
}

#[test]
fn a_variation_keeps_its_number_as_it_grows() {
    let mut session = against_normal(MILL_NEXT);
    for first in ["g1", "a1"] {
        session.branch(2, &[], false).unwrap();
        play(&mut session, first);
        session.close_variation();
    }
    session.open_variation(0).unwrap();
    play(&mut session, "d7");
    session.delete_variation(0).unwrap();
    assert_eq!(session.variations(), [Variation { ply: 2, moves: moves("a1"), is_own: true }]);
}

#[test]
fn moves_that_are_taken_back_become_a_variation_unless_they_were_a_slip() {
    let after = |undos: usize, go_on: fn(&mut PlaySession)| {
        let mut session = against_normal(MILL_NEXT);
        (0..undos).for_each(|_| session.undo().unwrap());
        go_on(&mut session);
        listed(&session)
    };
    assert_eq!(after(1, |session| play(session, "g1")), []);
    assert_eq!(after(2, |session| play(session, "g1")), [(0, 4)]);
    assert_eq!(after(2, |session| session.resign().unwrap()), [(0, 4)]);
    assert_eq!(after(2, |session| play(session, MILL_NEXT)), []);
}

#[test]
fn the_end_of_a_game_outlasts_an_undo_and_a_stray_move() {
    let start = Position::parse("WW.W..B./.....BW./......B. w 0 0 0 1", Rules::default()).unwrap();
    let choices = Settings::default();
    let mut session = PlaySession::from_position(start, choices.opponent, choices, 1, 1);
    play(&mut session, "g4-g7xa1");
    session.undo().unwrap();
    play(&mut session, "g4-g1");
    session.open_variation(0).unwrap();
    assert_eq!(announcement(&session, Words::default()).unwrap().0, "You win");
}
