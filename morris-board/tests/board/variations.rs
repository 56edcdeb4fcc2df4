use morris_board::{PlaySession, Variation};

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
fn undo_shortens_a_variation_but_stops_at_its_start() {
    let mut session = against_normal(MILL_NEXT);
    session.branch(2, &[], false).unwrap();
    play(&mut session, "g1 d7");
    session.undo().unwrap();
    assert_eq!(listed(&session), [(2, 1)]);
    session.undo().unwrap();
    assert!(listed(&session).is_empty() && session.undo().is_err());
    session.redo().unwrap();
    assert_eq!((listed(&session), session.game().moves().len()), (vec![(2, 1)], 4));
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
